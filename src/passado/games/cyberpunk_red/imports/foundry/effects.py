"""Active effects and role abilities: what they do to an actor's numbers, and which were not used."""

import operator
from collections.abc import Callable, Iterator
from typing import NamedTuple

from passado.core.input.nodes import Node
from passado.core.input.spelling import flag, squash, whole
from passado.games.cyberpunk_red.imports.foundry.actor import Actor, Document, counts
from passado.games.cyberpunk_red.printed.names import OTHER_SKILLS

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
_UNUSED = (
    *(f"stats{stat}" for stat in ("int", "cool", "emp")),
    *(f"bonuses{skill}" for skill in OTHER_SKILLS),
)
"""The starts of the keys, squashed, whose changes cannot matter."""


class Change(NamedTuple):
    key: str
    """Without its `system.` or `data.`."""
    mode: str
    value: str
    source: str
    item: Document | None
    counts: bool
    """If not, it is situational, and off until a player ticks it."""


class Marker(NamedTuple):
    """An effect as a token shows it."""

    name: str
    statuses: tuple[str, ...]
    has_changes: bool


class Effects:
    """The changes in force. Each is struck off as it is used, so that the rest can be named."""

    def __init__(self, actor: Actor) -> None:
        active = list(_active(actor))
        self.markers = [Marker(name, _statuses(e), bool(_listed(e))) for name, e, _ in active]
        self._by_key: dict[str, list[Change]] = {}
        self._read: set[str] = set()
        for change in (*(change for each in active for change in _changes(*each)), *_from_roles(actor)):
            self._by_key.setdefault(squash(change.key), []).append(change)
        sources = (*(item for _, _, item in active), *(change.item for change in self.changes))
        actor.accounted_for.update(filter(None, sources))

    @property
    def changes(self) -> list[Change]:
        return [change for changes in self._by_key.values() for change in changes]

    def take(self, wanted: Callable[[Change], object]) -> list[Change]:
        """Remove the changes that our own rules will make, so that none counts twice."""
        taken = list(filter(wanted, self.changes))
        self._by_key = {key: [c for c in changes if not wanted(c)] for key, changes in self._by_key.items()}
        return [change for change in taken if change.counts]

    def apply(self, key: str, number: int = 0) -> int:
        self._read.add(squash(key))
        changes = filter(_is_usable, self._by_key.get(squash(key), ()))
        for change in sorted(changes, key=lambda change: list(_MODES).index(change.mode)):
            if abs(number) < _FAR_PAST_ANY_SHEET:
                number = _MODES[change.mode](number, whole(change.value) or 0)
        return number

    def bonus(self, *keys: str) -> int:
        return sum(self.apply(f"bonuses.{key}") for key in dict.fromkeys(map(squash, keys)))

    def is_on(self, key: str) -> bool:
        return any(flag(change.value) for change in self.take(lambda change: change.key == key))

    def warnings(self) -> Iterator[str]:
        for key, changes in self._by_key.items():
            for change in changes:
                if key.startswith(_UNUSED) or (change.mode == "add" and whole(change.value) == 0):
                    continue
                what = f"left out {change.source}: its change to {change.key[:60]}"
                if not change.counts and key in self._read:
                    yield f"{what} is situational; add it with mod= when it applies"
                elif change.counts and not (key in self._read and _is_usable(change)):
                    yield f"{what} has no rule here"


def _is_usable(change: Change) -> bool:
    return change.counts and change.mode in _MODES and whole(change.value) is not None


def _active(actor: Actor) -> Iterator[tuple[str, Node, Document | None]]:
    # Foundry 10 copies an item's effect to the actor, and the copy is the one that gets switched off.
    on_actor = [(e, actor.by_id.get(e.text("origin").rpartition(".")[2])) for e in actor.effects]
    copies = {(item.id, _label(effect)) for effect, item in on_actor if item}
    on_items = [(e, item) for item in actor.items for e in item.effects if (item.id, _label(e)) not in copies]
    for effect, item in (*on_actor, *on_items):
        if not effect.flag("disabled") and (not item or _in_use(actor, item)):
            yield _label(effect) or (item.name if item else "an effect"), effect, item


def _statuses(effect: Node) -> tuple[str, ...]:
    ids = (*effect.members("statuses"), effect.text("flags.core.statusId"))
    return tuple(str(status).rpartition(".")[2].removeprefix("cpr-") for status in ids if status)


def _listed(effect: Node) -> list[Node]:
    return effect.nodes("changes") or effect.nodes("system.changes")


def _changes(name: str, effect: Node, item: Document | None) -> Iterator[Change]:
    for place, change in enumerate(_listed(effect)):
        key = change.text("key").removeprefix("system.").removeprefix("data.")
        mode = _NUMBERED.get(change.text("mode"), change.text("type"))
        is_on = counts(effect, f"flags.cyberpunk-red-core.changes.situational.{place}.")
        yield Change(key, mode, change.text("value"), name, item, is_on)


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


def _from_roles(actor: Actor) -> Iterator[Change]:
    """A role ability adds its rank, divided by its ratio, to each thing that it lists."""
    for role in actor.of_kind("role"):
        for ability in role, *role.nodes("abilities"):
            amount = (ability.number("rank") or 0) // (ability.number("bonusRatio") or 1)
            skills = (*ability.nodes("bonuses"), *ability.nodes("skillBonuses"))
            keys = [f"universal{str(kind).capitalize()}" for kind in ability.members("universalBonuses")]
            for key in (*keys, *(skill.text("name") for skill in skills)) if amount else ():
                source = _label(ability) or role.name
                yield Change(f"bonuses.{key}", "add", str(amount), source, role, counts(ability))
