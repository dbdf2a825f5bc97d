"""A duel's answer."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, Self

from passado.core.driver import Until
from passado.core.result import Result
from passado.engine.scenario import Scenario
from passado.questions.matchup import Side

if TYPE_CHECKING:
    from passado.engine.evaluator import Option

Method = Literal["exact", "search"]
First = Literal["a", "b", "roll"]
SIDES: tuple[Side, Side] = "a", "b"


@dataclass(frozen=True)
class Prospect:
    """One thing that a fighter can do now, and their side's chances if everyone plays well afterwards."""

    do: str
    win: float
    lose: float
    draw: float
    defend: str | None
    """The foe's best defence, where there is a choice of one."""
    tied: bool
    """Whether it shares the first place, as far as anyone could tell."""
    margin: float = 0.0
    """The 95% margin of its chances, or 0 if they are exact."""
    target: str | None = None
    """In a group, whom it is aimed at."""
    any_down: float = 0.0
    """The chance that someone on the side goes down."""
    hp_lost: float | None = None
    """The mean HP that the side loses from here on. None for an exact figure."""

    @classmethod
    def of(cls, option: "Option", scenario: Scenario, side: int) -> Self:
        (action, target, defence), outlook, is_tied = option
        win, draw = outlook.win[side], outlook.draw.value
        lose = max(0.0, 1 - win.value - draw)
        is_aimed = any(verb.targeted for verb in scenario.game.verbs if verb.name == action.verb)
        return cls(
            do=str(action),
            win=win.value,
            lose=lose,
            draw=draw,
            defend=defence and str(defence),
            tied=is_tied,
            margin=win.margin,
            target=scenario.roles[target].fighter.name if is_aimed and not scenario.is_duel else None,
            any_down=outlook.any_down[side].value if outlook.any_down else lose,
            hp_lost=outlook.hp_lost[side].value if outlook.hp_lost else None,
        )


@dataclass(frozen=True)
class PlanStep:
    """A plan is followed by taking its first step that applies and is legal."""

    when: str
    """In words that can follow "when"; or "", for any time."""
    do: str
    against: str | None
    """For a defence, the verb of the attack."""
    used: float
    """How often it is taken in a fight, when the plan is played as written."""
    spends: str = ""
    """The game's name for its points, if `do` spends some. With too few, it takes what is left."""
    needs: tuple[str, ...] = ()
    """Words that it sometimes needs as well, such as "drop=pistol"."""
    prepares: bool = False
    """Whether it only makes ready for what follows, as drawing a weapon does."""


@dataclass(frozen=True)
class Check:
    """The duel's play, fought out afresh on other dice. `margin` is at 95%."""

    win: Mapping[str, float]
    margin: float
    fights: int
    seed: int


@dataclass(frozen=True)
class Duel(Result):
    """A duel's answer, under all the rules but those in `left_out`. Mappings are by side: "a" and "b"."""

    names: Mapping[str, str]
    win: Mapping[str, float]
    """Each side's chance, and that of a "draw": both go down together, or the fight never ends."""
    method: Method
    margin: float
    """The 95% margin of `win`, or 0 if that is exact but for floating point."""
    fights: int
    """How many fights were played out to measure `win`."""
    settled: bool
    """False if the search's budget ran out first, so that better play might move the figure."""
    rounds: float
    """The mean length, counting the round in which it ends."""
    first: First
    mover: Side
    """Whose `options` these are, given the first turn."""
    tactics: Mapping[str, str]
    until: Until
    weighed: tuple[str, ...]
    left_out: tuple[str, ...]
    positions: int
    saved: str
    """The game's name for the points that both sides were told to keep unspent."""
    distance: int | None
    """The metres between the two at the start; None if they are simply in reach."""
    gunners: tuple[str, ...]
    """Who starts in reach with a weapon in hand that would serve from a distance."""
    options: tuple[Prospect, ...] = ()
    why: str = ""
    """What sets the best option above the next."""
    steps: Mapping[str, tuple[PlanStep, ...]] = field(default_factory=dict)
    plan: Mapping[str, str] = field(default_factory=dict)
    """The steps in words."""
    plan_win: Mapping[str, float] = field(default_factory=dict)
    """What each side wins by keeping to their plan, against the other's best play."""
    plan_margin: float = 0.0
    check: Check | None = None
    provisional: bool = False
    """Whether the search had yet to finish."""
    seconds: float = field(default=0.0, compare=False)
