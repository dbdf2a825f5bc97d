"""A fighter as a user gives it: a validated file, before any house rules apply."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from passado.core.doubts import MOST_WARNINGS, Doubt, read_doubts
from passado.core.errors import BadInput, suggest
from passado.core.game import AnyGame, FighterSpec
from passado.core.input.paths import leaves, with_values
from passado.core.input.spelling import find, flag, whole
from passado.core.line import MOST_DISTANCE, FootingSpec
from passado.core.registry import game_class, game_ids
from passado.core.state import Combatant, View


@dataclass(frozen=True)
class Fighter:
    spec: FighterSpec
    source: str = field(default="", compare=False)
    warnings: tuple[str, ...] = field(default=(), compare=False)
    """What its reader left out, or found odd. Each is a `Doubt`, which goes when its field is changed."""

    @classmethod
    def from_dict(cls, fields: Mapping[str, Any], source: str = "") -> "Fighter":
        """Validate the fields of a fighter file, which may hold the `warnings` that `to_json` gave."""
        key = find("game", map(str, fields))
        if key is None:
            raise BadInput(f"this field is required; {suggest('', game_ids())}", "game", source)
        try:
            game = game_class(str(fields[key]))
        except BadInput as error:
            raise error.within(source) from None
        sheet = {**fields, key: game.id}
        saved = sheet.pop("warnings", None)
        fighter = cls(game.fighter_model.read(sheet, source), source)
        return fighter.warned(read_doubts(saved, source)) if saved else fighter

    @property
    def game(self) -> str:
        return self.spec.game

    @property
    def name(self) -> str:
        return self.spec.name

    @property
    def place(self) -> int | None:
        """On the line, if their state gives one."""
        state = getattr(self.spec, "state", None)
        return state.place if isinstance(state, FootingSpec) else None

    def to_dict(self) -> dict[str, Any]:
        return self.spec.document()

    def to_json(self) -> dict[str, Any]:
        """The fields, and under `warnings` any that there are, as plain data for `from_dict`."""
        saved = [Doubt.of(warning).to_json() for warning in self.warnings]
        return self.to_dict() | ({"warnings": saved} if saved else {})

    def warned(self, warnings: Iterable[str]) -> "Fighter":
        """A copy that has these warnings too, less any whose field has changed since it was given."""
        doubts = [Doubt.of(warning) for warning in dict.fromkeys((*self.warnings, *warnings))]
        if any(doubt.field for doubt in doubts):
            # A default counts the same whether or not it is written out, as a form may write it.
            fields = self.spec.model_dump(mode="json", by_alias=True, exclude_defaults=True)
            doubts = [still for doubt in doubts if (still := doubt.checked(fields))]
        if len(doubts) > MOST_WARNINGS:
            kept = MOST_WARNINGS - 1
            doubts[kept:] = [Doubt(f"there are {len(doubts) - kept} more warnings")]
        return replace(self, warnings=tuple(doubts))

    def changed(self, changes: Mapping[str, Any]) -> "Fighter":
        """A copy with dotted paths set, like `{"state.hp": 18}`. None removes a field.

        A change that only confirms what its reader assumed ends that warning, and is not applied again.
        """
        changes, warnings = dict(changes), []
        for doubt in map(Doubt.of, self.warnings):
            if doubt.assumed and (key := find(doubt.assumed, changes)) and flag(str(changes[key])):
                del changes[key]
            else:
                warnings.append(doubt)
        try:
            fields = with_values(self.to_dict(), leaves(changes))
        except BadInput as error:
            raise error.within(self.source) from None
        return Fighter.from_dict(fields, self.source).warned(warnings)

    def with_state(self, state: Mapping[str, Any]) -> "Fighter":
        """A copy whose whole `[state]` table is replaced."""
        return Fighter.from_dict({**self.to_dict(), "state": state}, self.source).warned(self.warnings)

    def placed(self, place: int) -> "Fighter":
        """A copy that stands so many metres along the line."""
        game = game_class(self.game)
        if not game.has_movement():
            raise BadInput(
                f"{game.title} has no rules for movement, so all are in reach; leave it out", "distance"
            )
        return self.changed({"state.place": place})

    def enlist(self, game: AnyGame, name: str = "") -> Combatant:
        try:
            sheet, body, stance = game.enlist(self.spec)
        except BadInput as error:
            raise error.within(self.source or self.name) from None
        view = View(name or self.name, sheet, game.form(sheet, body), stance)
        return Combatant(view._replace(stance=game.react(view, None)), body)


def common_game(fighters: Iterable[Fighter]) -> str:
    first, *others = fighters
    for other in others:
        if other.game != first.game:
            raise BadInput(
                f"{first.name} is from {game_class(first.game).title} and {other.name} is from "
                f"{game_class(other.game).title}; fighters must come from the same game"
            )
    return first.game


def lined_up(sides: Iterable[Iterable[Fighter]], distance: object) -> list[tuple[Fighter, ...]]:
    """Each side `distance` metres beyond the one before. With None, they stay as they are."""
    if distance is None:
        return [tuple(side) for side in sides]
    metres = whole(str(distance).strip().removesuffix("m").strip())
    if metres is None or not 0 <= metres <= MOST_DISTANCE:
        raise BadInput(f"give whole metres, from 0 to {MOST_DISTANCE}", "distance")
    return [tuple(fighter.placed(rank * metres) for fighter in side) for rank, side in enumerate(sides)]


def distinct_names(names: Iterable[str], taken: Iterable[str] = ()) -> list[str]:
    """Number the namesakes: Ganger 1, Ganger 2."""
    wanted = list(names)
    given = list(taken)
    already = len(given)
    used = {name.casefold() for name in given}
    repeats = Counter(name.casefold() for name in wanted)
    numbers = Counter(used)
    for name in wanted:
        unique, key = name, name.casefold()
        while unique.casefold() in used or repeats[unique.casefold()] > (unique == name):
            numbers[key] += 1
            unique = f"{name} {numbers[key]}"
        used.add(unique.casefold())
        given.append(unique)
    return given[already:]


def stem(name: str) -> str | None:
    """Ganger, for Ganger 2."""
    numbered = re.fullmatch(r"(.+) \d+", name)
    return numbered[1] if numbered else None


def warned_once(warned: Iterable[tuple[str, tuple[str, ...]]]) -> list[tuple[str, tuple[str, ...]]]:
    """Each name that has warnings. Numbered copies who share theirs are listed once, with no number."""
    families: dict[tuple[str, tuple[str, ...]], set[str]] = {}
    for name, warnings in warned:
        if warnings:
            families.setdefault((stem(name) or name, warnings), set()).add(name)
    return [(family if len(names) > 1 else min(names), told) for (family, told), names in families.items()]
