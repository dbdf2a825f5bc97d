"""What a simulation found."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any

from pydantic import Field, computed_field
from pydantic.json_schema import SkipJsonSchema

from passado.core.driver import Until
from passado.core.errors import BadInput
from passado.core.result import Result
from passado.engine.estimate import Estimate
from passado.questions.simulate.replay import Replay


@dataclass(frozen=True)
class SideResult:
    name: str
    win: Estimate
    any_down: Estimate
    """That at least one of them goes down, or under `until="dead"` dies."""


@dataclass(frozen=True)
class FighterResult:
    name: str
    side: str
    down: Estimate
    """That they go down, or under `until="dead"` die."""
    quit: Estimate
    hp_left: Estimate
    """The mean over all fights, of HP or the game's nearest thing."""
    max_hp: int
    tactics: str
    targets: str
    morale: float | str | None
    habit: str = ""
    """Under `smart` in a group, what playouts chose for them, in words."""
    behind_cover: bool = False
    """At the start."""


@dataclass(frozen=True)
class Variant:
    """The same fight, if the foes of `side` played otherwise."""

    foes: str
    """How they play: "plainly", or "best, ganging up"."""
    side: str
    win: Estimate
    any_down: Estimate


@dataclass(frozen=True)
class Simulation(Result):
    """Every figure is sampled, and has its own 95% margin."""

    sides: Mapping[str, SideResult]
    draw: Estimate
    fighters: Mapping[str, FighterResult]
    rounds: Estimate | None
    """The mean length of the fights that someone won; None if there were none."""
    lengths: Mapping[int, float]
    """The share of those fights that ended in each round."""
    margin: float
    """The widest margin of any chance."""
    fights: int
    until: Until
    gauge: str
    """What the game calls HP."""
    seed: int
    seconds: float = field(compare=False)
    settled: bool
    """For a duel with best play, as `duel` has it."""
    retell: Annotated[SkipJsonSchema[Callable[[int], Any] | None], Field(exclude=True)] = field(
        default=None, repr=False, compare=False
    )
    hangs_on: tuple[Variant, ...] = ()
    """For a group, unless tactics or a number of fights were asked for."""
    left_out: tuple[str, ...] = ()
    """What the table would do in this fight, and the simulation does not."""
    distance: int | None = None
    """The metres between the nearest foes at the start; None if all are simply in reach."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def win(self) -> dict[str, float]:
        """Each side's share of the fights, and "draw"."""
        return {name: side.win.value for name, side in self.sides.items()} | {"draw": self.draw.value}

    def replay(self, number: int = 1) -> Replay:
        """One of these fights, counted from 1, blow by blow."""
        if not (self.retell and isinstance(number, int) and 1 <= number <= self.fights):
            raise BadInput(
                f"there is no fight {number}; these are numbered from 1 to {self.fights}", "replay"
            )
        told: Replay = self.retell(number)
        return told
