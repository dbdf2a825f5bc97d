"""The evaluator of a duel that the exact solver can hold. A search supplies its play, but no figure."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Self

from passado.core.errors import TooBig
from passado.core.input.phrases import PASS
from passado.core.position import Position
from passado.core.rounds import COUNTS_ROUNDS
from passado.core.settings import HouseRules
from passado.engine.arena import Arena
from passado.engine.budget import Budget
from passado.engine.estimate import Estimate
from passado.engine.evaluator.base import Decision, Option
from passado.engine.evaluator.duel import DuelEvaluator
from passado.engine.exact.explored import LIMITS, Explored, Limits
from passado.engine.exact.solution import Line, Solution, Worth, solve
from passado.engine.model.supplies import Supplies
from passado.engine.policy.styles import PLAIN
from passado.engine.progress import Progress, unwatched
from passado.engine.rollout.rollouts import Foes
from passado.engine.rollout.samples import Outlook
from passado.engine.scenario import Scenario

TIE = 0.005
"""An option within this much of the best one's chance is as good, as far as any table could tell."""


class ExactEvaluator(DuelEvaluator):
    method = "exact"

    def __init__(self, arena: Arena, budget: Budget, progress: Progress, solution: Solution) -> None:
        super().__init__(arena, budget, progress)
        self.solution = solution

    @classmethod
    def if_quick(cls, arena: Arena, budget: Budget, progress: Progress) -> Self:
        """Raises TooBig if the duel cannot be solved quickly."""
        limits = Limits(budget.quick_positions, budget.quick_situations, budget.quick_bodies)
        return cls(arena, budget, progress, solve(_explored(arena, limits, progress), progress))

    @classmethod
    def as_asked(cls, arena: Arena, budget: Budget, progress: Progress) -> Self:
        """If the duel is too big, the TooBig that is raised names a narrower one that will fit."""
        try:
            return cls(arena, budget, progress, solve(_explored(arena, LIMITS, progress), progress))
        except TooBig as error:
            progress("Looking for a smaller duel", 0)
            raise TooBig(f"this duel has {error}; {_way_out(arena.scenario)}") from None

    @property
    def positions(self) -> int:
        return self.solution.explored.positions

    def value(
        self, position: Position | None = None, margin: float | None = None, foes: Foes = ()
    ) -> Outlook:
        if position not in (None, self.scenario.start):
            return super().value(position, margin, foes)
        return self._outlook(self.solution.worth(self.solution.explored.start))

    def _weighed(self, position: Position, targets: Sequence[int], foes: Foes) -> list[Option]:
        """Of equal ways to win, the quickest comes first."""
        side, solution = position.mover, self.solution
        if position != self.first_turns()[0]:
            return super()._weighed(position, targets, foes)
        lines = sorted(
            solution.openings()
            or [Line(PASS, None, solution.worth(solution.explored.start))] * bool(self.scenario.now),
            key=lambda line: (
                round(-line.worth.lead(side), 9),
                round(line.worth.rounds, 6) * (line.worth.lead(side) > 0),
                line.action == PASS,
            ),
        )
        level = sum(worth.lead(side) >= lines[0].worth.lead(side) - 2 * TIE for _, _, worth in lines)
        return [
            Option(Decision(action, 1 - side, defence), self._outlook(worth), level > 1 and place < level)
            for place, (action, defence, worth) in enumerate(lines)
        ]

    def _outlook(self, worth: Worth) -> Outlook:
        rounds = worth.rounds + self.scenario.start.round * bool(self.solution.explored.explorer.decisions)
        rounds *= worth.draw < 1
        return Outlook((Estimate(worth.a), Estimate(worth.b)), Estimate(worth.draw), rounds)


def _explored(arena: Arena, limits: Limits, progress: Progress) -> Explored:
    scenario, game = arena.scenario, arena.scenario.game
    if any(callable(role.tactic) or role.morale for role in scenario.roles):
        raise TooBig("morale or a tactic in Python, which the exact solver cannot follow")
    if any(arena.model.reserves):
        raise TooBig(f"{game.reserve_name or 'points'} to spend, which the exact solver does not count")
    scripts = [None if role.is_smart else arena.script(str(role.tactic)) for role in scenario.roles]
    start = scenario.start
    return Explored.of(
        arena.blows, scripts, start, start if start.clock.order else start.led_by(game, 0), limits, progress
    )


def _way_out(scenario: Scenario) -> str:
    for how, narrower in _narrower(scenario):
        with suppress(TooBig):
            _explored(Arena(narrower), LIMITS._replace(situations=LIMITS.situations // 3), unwatched)
            return f"it can be solved with {how}, or searched without --method exact"
    return "no choice of actions is small enough, so leave out --method exact"


def _narrower(scenario: Scenario) -> Iterator[tuple[str, Scenario]]:
    """Smaller duels, the fullest first, each with how to ask for it."""
    game, always = scenario.game, []
    if any(game.reserve(view.stance) for view, _ in scenario.start.fighters):
        always.append("--save")
        yield "--save", (scenario := scenario.changing((0, 1), saves=True))
    if any(Supplies(game, view.stance).of(view.stance) for view, _ in scenario.start.fighters):
        always.append(f"--rule {COUNTS_ROUNDS}=false")
        scenario = replace(scenario, rules=scenario.rules | HouseRules({COUNTS_ROUNDS: False}))
        yield " ".join(always), scenario
    if changes := {
        name: value for name, value in game.plainer_rules.items() if value != getattr(game.rules, name)
    }:
        always += (f"--rule {name}={str(value).lower()}" for name, value in changes.items())
        scenario = replace(scenario, rules=scenario.rules | HouseRules(changes))
    verbs = [
        verb
        for verb in game.verbs
        if verb.duel == "always" and not verb.serves and verb.name in (scenario.only or [verb.name])
    ]
    # Moving items about is what multiplies stances.
    choices = verbs, [verb for verb in verbs if verb is verbs[0] or not verb.item], verbs[:1]
    for until in dict.fromkeys((scenario.until, "down")):
        for names in dict.fromkeys(tuple(verb.name for verb in choice) for choice in choices):
            how = [*always, f"--only {','.join(names)}", *["--until down"] * (until != scenario.until)]
            yield " ".join(how), (smallest := replace(scenario.narrowed(names), until=until))
    if smart := [slot for slot, role in enumerate(scenario.roles) if role.is_smart]:
        how += (f"--tactics {'ab'[slot]}={PLAIN}" for slot in smart)
        yield " ".join(how), smallest.changing(smart, tactic=PLAIN)
