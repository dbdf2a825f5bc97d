"""What a simulation found."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from passado.analysis.policy.orders import Plan, tactic_name
from passado.analysis.simulator.replay import Replay, replay
from passado.analysis.simulator.solved import Solved
from passado.analysis.simulator.stage import Stage
from passado.analysis.simulator.tally import Estimate, Tally, mean, share
from passado.core.driver import Until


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


@dataclass(frozen=True)
class Simulation:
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
    _plan: Plan = field(repr=False, compare=False)
    _solved: Solved | None = field(repr=False, compare=False)
    _replayable: int = field(repr=False, compare=False)

    @property
    def win(self) -> dict[str, float]:
        """Each side's share of the fights, and "draw"."""
        return {name: side.win.value for name, side in self.sides.items()} | {"draw": self.draw.value}

    def replay(self, number: int = 1) -> Replay:
        """One of these fights, counted from 1, blow by blow."""
        return replay(Stage(self._plan, self._solved), self.seed, number, self.fights, self._replayable)

    def to_json(self) -> dict[str, Any]:
        return {
            "win": self.win,
            "margin": self.margin,
            "fights": self.fights,
            "seed": self.seed,
            "seconds": self.seconds,
            "until": self.until,
            "gauge": self.gauge,
            "sides": {name: _figures(side) for name, side in self.sides.items()},
            "draw": self.draw.to_json(),
            "fighters": {name: _figures(fighter) for name, fighter in self.fighters.items()},
            "rounds": self.rounds and self.rounds.to_json(),
            "lengths": {str(rounds): part for rounds, part in self.lengths.items()},
        }


def summarise(stage: Stage, tally: Tally, seed: int, seconds: float, replayable: int) -> Simulation:
    plan, fights, decided = stage.plan, tally.fights, tally.rounds.total()
    healths: list[Counter[int]] = [Counter() for _ in plan.roles]
    for (place, left), count in tally.health.items():
        healths[place][left] = count
    fighters = {}
    for place, (name, role, pose) in enumerate(stage.entrances):
        most = pose.kind.start.health.most
        fighters[name] = FighterResult(
            name=name,
            side=plan.sides[role.side],
            down=share(tally.down[place], fights),
            quit=share(tally.quit[place], fights) if role.morale else Estimate(0.0, 0.0),
            hp_left=mean(healths[place], most),
            max_hp=most,
            tactics=tactic_name(role.tactic),
            targets=role.targets,
            morale=role.morale,
        )
    return Simulation(
        sides={
            name: SideResult(name, share(tally.wins[side], fights), share(tally.any_down[side], fights))
            for side, name in enumerate(plan.sides)
        },
        draw=share(tally.wins[None], fights),
        fighters=fighters,
        rounds=mean(tally.rounds, max(tally.rounds)) if decided else None,
        lengths={rounds: count / decided for rounds, count in sorted(tally.rounds.items())},
        margin=tally.margin(),
        fights=fights,
        until=plan.until,
        gauge=stage.entrances[0].pose.kind.start.health.label,
        seed=seed,
        seconds=seconds,
        _plan=plan,
        _solved=stage.solved,
        _replayable=replayable,
    )


def _figures(result: SideResult | FighterResult) -> dict[str, Any]:
    fields = {key: value for key, value in vars(result).items() if key != "name"}
    return {key: value.to_json() if isinstance(value, Estimate) else value for key, value in fields.items()}
