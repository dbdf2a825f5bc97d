"""Ammunition: the rounds left in each of a fighter's guns.

A game with guns keeps them in one field of its stance, `rounds`, which is empty for a fighter with none to
count. A rule asks only whether there are enough for an attack, or room for more.
"""

from collections.abc import Collection, Iterable, Mapping
from typing import Annotated, Any, NamedTuple

from pydantic import AfterValidator, BeforeValidator, Field

from passado.core.dice import Dice
from passado.core.errors import BadInput, suggest
from passado.core.input.own import pairs_from_text
from passado.core.input.spelling import find
from passado.core.state import Gauge, Refusal

COUNTS_ROUNDS = "ammunition"
"""The name of the game's setting that turns counting off."""
MOST_ROUNDS = 1000
Count = Annotated[int, Field(ge=0, le=MOST_ROUNDS)]


class _Counts(dict[str, int]):
    """A fighter file's fields must hash."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))


Loaded = Annotated[
    dict[str, Count],
    Field(max_length=100, description="The rounds left in each gun, by its name: rifle=15."),
    BeforeValidator(pairs_from_text),
    AfterValidator(_Counts),
]
ALL_AS_LISTED = _Counts()


FEW_ATTACKS = 4
"""An attack is heavy fire if a full gun holds no more than so many of it, as with a pistol's bursts."""


class Magazine(NamedTuple):
    gun: str
    left: int
    most: int
    costs: tuple[int, ...] = (1,)
    """The rounds that each of the gun's attacks uses."""

    def plainest(self) -> "Magazine":
        """With the fewest rounds that no rule can tell from these, and that allow as much heavy fire."""
        heavy = (left for cost in self.costs if self.is_heavy(cost) for left in range(cost, self.most, cost))
        return self._replace(left=max(n for n in (0, *self.costs, *heavy, self.most) if n <= self.left))

    def is_heavy(self, cost: int) -> bool:
        return self.most <= FEW_ATTACKS * cost


Rounds = tuple[Magazine, ...]


def setting() -> Any:
    return Field(True, description="Whether rounds are counted. If not, no gun runs dry or needs reloading.")


def of(rounds: Rounds, gun: str) -> Magazine | None:
    """None if that gun's rounds are not counted."""
    return next((magazine for magazine in rounds if magazine.gun == gun), None)


def in_order(magazines: Iterable[Magazine]) -> Rounds:
    return tuple(sorted(magazines))


def refuse_firing(rounds: Rounds, gun: str, cost: int, rule: str) -> Refusal | None:
    if (magazine := of(rounds, gun)) is None or magazine.left >= cost:
        return None
    lack = "is empty" if cost == 1 else f"has fewer than the {cost} rounds that this takes"
    return Refusal(f"the {gun} {lack}{'; reload it' * (magazine.most >= cost)}", rule)


def fired(dice: Dice, rounds: Rounds, gun: str, cost: int, rule: str) -> Rounds:
    if (magazine := of(rounds, gun)) is None:
        return rounds
    dice.note(rule, "Left for the {}: {} -> {}.", gun, magazine.left, magazine.left - cost)
    return _with(rounds, gun, magazine.left - cost)


def refuse_reloading(rounds: Rounds, gun: str, rule: str) -> Refusal | None:
    if (magazine := of(rounds, gun)) is None:
        return Refusal(f"the {gun} needs no reloading, as its rounds are not counted", rule)
    return Refusal(f"the {gun} is full", rule) if magazine.left == magazine.most else None


def reloaded(dice: Dice, rounds: Rounds, gun: str, rule: str) -> Rounds:
    if (magazine := of(rounds, gun)) is None:
        return rounds
    dice.note(rule, "Left for the {}: {} -> {}.", gun, magazine.left, magazine.most)
    return _with(rounds, gun, magazine.most)


def _with(rounds: Rounds, gun: str, left: int) -> Rounds:
    return tuple(magazine._replace(left=left) if magazine.gun == gun else magazine for magazine in rounds)


def read(rounds: Rounds, loaded: Mapping[str, int], guns: Collection[str]) -> Rounds:
    """With what a `[state]` table says is `loaded`. It may name any of the `guns`, counted or not."""
    for typed, left in loaded.items():
        if (gun := typed if typed in guns else find(typed, guns)) is None:
            raise BadInput(f'"{typed[:40]}" is not one of their guns; {suggest(typed, guns)}', "state.loaded")
        if (magazine := of(rounds, gun)) and left > magazine.most:
            raise BadInput(f"{left} is more than the {magazine.most} that it holds", f"state.loaded.{gun}")
        rounds = _with(rounds, gun, left)
    return rounds


def written(rounds: Rounds, unsaid: Rounds) -> dict[str, dict[str, int]]:
    """As the key of a `[state]` table, for those that differ from what is `unsaid`."""
    loaded = {magazine.gun: magazine.left for magazine in rounds if magazine not in unsaid}
    return {"loaded": loaded} if loaded else {}


def counters(rounds: Rounds) -> list[Gauge]:
    return [Gauge(magazine.gun, magazine.left, magazine.most) for magazine in rounds]
