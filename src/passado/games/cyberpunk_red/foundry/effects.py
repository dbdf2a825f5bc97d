"""Active effects and role abilities: what they do to an actor's numbers, and which were not used."""

import operator
from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

from passado.core.input.spelling import flag, squash, whole
from passado.games.cyberpunk_red.foundry.actor import Actor, Document, Node

_MODES: dict[str, Callable[[int, int], int]] = {
    "multiply": operator.mul,
    "add": operator.add,
    "subtract": operator.sub,
    "downgrade": min,
    "upgrade": max,
    "override": lambda _, value: value,
}
"""In the order that Foundry applies them."""
_NUMBERED = {"1": "multiply", "2": "add", "3": "downgrade", "4": "upgrade", "5": "override"}
_FAR_PAST_ANY_SHEET = 10**6


class Change(NamedTuple):
    key: str
    """Without its `system.` or `data.`."""
    mode: str
    value: str
    source: str


class Effects:
    """The changes in force. Those of `except_from` are left to the rules, which already apply them."""

    def __init__(self, actor: Actor, except_from: Collection[Document]) -> None:
        self._unused: dict[Change, None] = {}
        self._by_key: dict[str, list[Change]] = {}
        active = list(_active(actor, except_from))
        self.markers = [name for name, effect in active if not _listed(effect)]
        """The names of the effects that change nothing."""
        from_effects = (change for name, effect in active for change in _changes(name, effect))
        for change in (*from_effects, *_from_roles(actor, except_from)):
            self._unused[change] = None
            if change.mode in _MODES and whole(change.value) is not None:
                self._by_key.setdefault(squash(change.key), []).append(change)
        for changes in self._by_key.values():
            changes.sort(key=lambda change: list(_MODES).index(change.mode))

    def apply(self, key: str, number: int = 0) -> int:
        for change in self._by_key.get(squash(key), ()):
            if abs(number) < _FAR_PAST_ANY_SHEET:
                number = _MODES[change.mode](number, whole(change.value) or 0)
            self._unused.pop(change, None)
        return number

    def is_on(self, key: str) -> bool:
        changes = [change for change in self._unused if change.key == key]
        for change in changes:
            del self._unused[change]
        return any(flag(change.value) for change in changes)

    def unused(self) -> list[Change]:
        return [change for change in self._unused if change.mode != "add" or whole(change.value) != 0]


def _active(actor: Actor, except_from: Collection[Document]) -> Iterator[tuple[str, Node]]:
    # Foundry 10 copies an item's effect to the actor, and the copy is the one that gets switched off.
    on_actor = [(e, actor.by_id.get(e.text("origin").rpartition(".")[2])) for e in actor.effects]
    copies = {(item.id, _label(effect)) for effect, item in on_actor if item}
    on_items = [(e, item) for item in actor.items for e in item.effects if (item.id, _label(e)) not in copies]
    for effect, item in (*on_actor, *on_items):
        if not effect.flag("disabled") and (not item or (item not in except_from and _in_use(actor, item))):
            yield _label(effect) or (item.name if item else "an effect"), effect


def _listed(effect: Node) -> list[Node]:
    return effect.nodes("changes") or effect.nodes("system.changes")


def _changes(name: str, effect: Node) -> Iterator[Change]:
    for place, change in enumerate(_listed(effect)):
        situation = f"flags.cyberpunk-red-core.changes.situational.{place}"
        if not effect.flag(f"{situation}.isSituational") or effect.flag(f"{situation}.onByDefault"):
            key = change.text("key").removeprefix("system.").removeprefix("data.")
            yield Change(
                key, _NUMBERED.get(change.text("mode"), change.text("type")), change.text("value"), name
            )


def _label(effect: Node) -> str:
    return effect.text("name") or effect.text("label")


def _in_use(actor: Actor, item: Document) -> bool:
    match item.text("usage"):
        case "equipped":
            return item.text("equipped") == "equipped"
        case "carried":
            return item.text("equipped") != "owned"
        case "installed":
            return actor.has_installed(item)
    return True


def _from_roles(actor: Actor, except_from: Collection[Document]) -> Iterator[Change]:
    """A role ability adds its rank, divided by its ratio, to each thing that it lists."""
    for role in actor.of_kind("role"):
        for ability in () if role in except_from else (role, *role.nodes("abilities")):
            amount = (ability.number("rank") or 0) // (ability.number("bonusRatio") or 1)
            skills = (*ability.nodes("bonuses"), *ability.nodes("skillBonuses"))
            keys = [f"universal{str(kind).capitalize()}" for kind in ability.members("universalBonuses")]
            if amount and (ability.flag("onByDefault") or not ability.flag("isSituational")):
                for key in (*keys, *(skill.text("name") for skill in skills)):
                    yield Change(f"bonuses.{key}", "add", str(amount), _label(ability) or role.name)
