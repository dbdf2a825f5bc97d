"""Initiative, and whose turn it is."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from passado.core.dice import Dice
from passado.core.game import AnyGame
from passado.core.notes import Modifier
from passado.core.rulebook import TURNS
from passado.core.state import AnyView, Moment

Bonuses = tuple[tuple[str, tuple[Modifier, ...]], ...]


class Clock(NamedTuple):
    """A point in a round. It does not count rounds, so that a duel has finitely many."""

    order: tuple[str, ...] = ()
    """Highest initiative first; empty until it is rolled."""
    turns: tuple[str, ...] = ()
    """This round's turns, in which a fast fighter appears more than once."""
    moment: Moment = Moment.NEW_ROUND
    at: int = 0
    """A place in `turns`, or at the round's end in `order`."""

    @property
    def name(self) -> str:
        """Whom this moment concerns."""
        return (self.order if self.moment is Moment.ROUND_END else self.turns)[self.at]

    def advanced(self) -> "Clock":
        order, turns, moment, at = self
        if moment is Moment.TURN_START:
            return Clock(order, turns, Moment.ACT, at)
        if moment is Moment.ACT:
            return Clock(order, turns, Moment.TURN_END, at)
        if moment is Moment.TURN_END:
            if at + 1 < len(turns):
                return Clock(order, turns, Moment.TURN_START, at + 1)
            return Clock(order, (), Moment.ROUND_END)
        return Clock(order, (), moment, at + 1) if at + 1 < len(order) else Clock(order)


def start_round(game: AnyGame, ordered: Sequence[AnyView]) -> Clock:
    """The first moment of a round, for fighters in order of initiative."""
    counts = {view.name: game.turns(view) for view in ordered}
    phases = range(max(counts.values()))
    turns = tuple(name for phase in phases for name, count in counts.items() if count > phase)
    return Clock(tuple(counts), turns, Moment.TURN_START if turns else Moment.ROUND_END)


@dataclass(frozen=True)
class Initiative:
    """Fighters in tiers of equal score. The scores are only for show, so like orders merge."""

    tiers: tuple[tuple[str, ...], ...]
    scores: dict[str, int] = field(compare=False)


def roll_initiative(dice: Dice, game: AnyGame, views: Sequence[AnyView]) -> tuple[list[str], dict[str, int]]:
    """The fighters from first to last, and the score that each rolled."""
    bonuses = {view.name: game.initiative_bonus(view) for view in views}
    return order_by_initiative(dice, game, bonuses, {view.name for view in views if game.wins_ties(view)})


def order_by_initiative(
    dice: Dice, game: AnyGame, bonuses: dict[str, tuple[Modifier, ...]], favoured: Collection[str]
) -> tuple[list[str], dict[str, int]]:
    """As `roll_initiative`, for a caller who has kept each bonus, and who wins ties."""
    listed = tuple(bonuses.items())
    # A crowd has too many orders to enumerate, so only a pair's initiative is a step.
    rolled = dice.step(_scores, game, listed) if len(listed) == 2 else _scores(dice, game, listed)
    if game.initiative_ties_rerolled:
        return _untie(dice, game, rolled, bonuses), rolled.scores
    order = [name for tier in rolled.tiers for name in sorted(tier, key=lambda name: name not in favoured)]
    return order, rolled.scores


def initiative_score(dice: Dice, game: AnyGame, name: str, bonus: tuple[Modifier, ...]) -> int:
    purpose = f"{name}'s initiative"
    roll = Modifier(dice.step(game.initiative_roll, purpose), "roll", bonus[0].rule if bonus else TURNS.id)
    return dice.add(purpose, *bonus, roll)


def _scores(dice: Dice, game: AnyGame, bonuses: Bonuses) -> Initiative:
    scores = {name: dice.step(initiative_score, game, name, bonus) for name, bonus in bonuses}
    tiers: dict[int, list[str]] = {score: [] for score in sorted(scores.values(), reverse=True)}
    for name, score in scores.items():
        tiers[score].append(name)
    return Initiative(tuple(map(tuple, tiers.values())), scores)


def _tiebreak(dice: Dice, game: AnyGame, bonuses: Bonuses) -> Initiative | None:
    dice.note(TURNS.id, "{} are tied, and roll again.", " and ".join(name for name, _ in bonuses))
    rolled = _scores(dice, game, bonuses)
    return rolled if len(rolled.tiers) > 1 else None


def _untie(
    dice: Dice, game: AnyGame, rolled: Initiative, bonuses: dict[str, tuple[Modifier, ...]]
) -> list[str]:
    order: list[str] = []
    for tier in rolled.tiers:
        if len(tier) > 1:
            again = dice.reroll(_tiebreak, game, tuple((name, bonuses[name]) for name in tier))
            order += _untie(dice, game, again, bonuses)
        else:
            order += tier
    return order
