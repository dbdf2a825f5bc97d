"""Going through a fight's log, and sharing out the change in the chances.

The choices' share is the sum of what the moves did, and the GM's is measured at each ruling. The dice have
the rest.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from math import hypot

from passado.engine.budget import Budget
from passado.engine.estimate import compare
from passado.engine.evaluator import Evaluator, SearchEvaluator, evaluator_for
from passado.engine.progress import Progress
from passado.engine.rollout.rollouts import Trial
from passado.engine.rollout.samples import Floats, Sample
from passado.engine.scenario import Scenario
from passado.questions.evaluators import group_evaluator
from passado.questions.review.costs import Difference, Weighing
from passado.questions.review.entries import Act, Entry
from passado.questions.review.results import Move, Point, Review, Stake
from passado.questions.snapshot import Snapshot

WORK = 500_000
"""Steps, times fighters, times the fights for each step. So a long fight is measured less finely."""
FEWEST_FIGHTS = 150
BATCH = 25
"""Steps whose positions are played out at once."""
NO_DOUBT = 0.9
"""A win was never in doubt if its chance never fell below this."""


class Reviewer:
    def __init__(
        self, entries: Sequence[Entry], progress: Progress, early: Callable[[Review], None] | None
    ) -> None:
        self._entries, self._progress, self._early, self._budget = entries, progress, early, Budget()
        fights = WORK // (len(entries) * len(entries[-1].after.scenario.roles))
        self._fights = min(max(fights, FEWEST_FIGHTS), self._budget.most_fights)
        self._sides: dict[str, set[str]] = {}
        for scenario, _ in groupby(entry.after.scenario for entry in entries):
            for role in scenario.roles:
                self._sides.setdefault(scenario.sides[role.side], set()).add(role.fighter.name)
        self._chart = list[Point]()
        self._moves: dict[Move, float] = {}
        """In order, each with what it added to its side's score."""
        self._gains = {cause: dict.fromkeys(self._sides, 0.0) for cause in ("choices", "rulings")}
        self._margin, self._is_settled = 0.0, True
        self._last: dict[str, Floats] = {}
        """By side, the wins from the last position on the chart."""

    def review(self) -> Review:
        entries = self._entries
        for _, stretch in groupby(range(len(entries)), lambda at: entries[at].after.scenario):
            places = list(stretch)
            search = self._search([entries[at].after for at in places])
            for _, alike in groupby(places, lambda at: (entries[at].after.absent, at // BATCH)):
                first = entries[(batch := list(alike))[0]].after
                if search and not first.absent:
                    self._take(batch, search)
                else:
                    with group_evaluator(first, self._budget, self._report) as group:
                        self._take(batch, group)
        return self._so_far(provisional=False)

    def _search(self, snapshots: Sequence[Snapshot]) -> Evaluator | None:
        """For a duel: one search, which starts from every decision of the fight."""
        contested = [snapshot.position for snapshot in snapshots if len(snapshot.fighting()) == 2]
        if not (snapshots[0].scenario.is_duel and contested):
            return None
        evaluator = evaluator_for(snapshots[0].scenario, "search", self._budget, self._report)
        assert isinstance(evaluator, SearchEvaluator)
        if any(role.is_smart for role in evaluator.scenario.roles):
            evaluator.study(list(dict.fromkeys(contested)))
        self._is_settled &= evaluator.is_settled
        return evaluator

    def _take(self, places: Sequence[int], evaluator: Evaluator) -> None:
        """Some steps with the same fighters after each: their chances, and the moves that were made next."""
        entries = self._entries
        orders, snapshots = evaluator.orders(), [entries[at].after for at in places]
        trials = [Trial(snapshot.position, orders, None, snapshot.foes) for snapshot in snapshots]
        with evaluator.stages.of("Reviewing"):
            evaluator.samples.of(trials, self._fights)
            for at, trial in zip(places, trials, strict=True):
                # The shares of the dice and the GM rest on these positions, so they are measured best.
                matters = at in (0, len(entries) - 1) or any(
                    entry.is_ruling for entry in entries[at : at + 2]
                )
                (sample,) = evaluator.samples.of(
                    [trial], self._budget.most_fights if matters else self._fights
                )
                self._plot(entries[at], sample)
                if at + 1 < len(entries) and (act := entries[at + 1].act):
                    self._judge(evaluator, entries[at].after, entries[at + 1].step, act)
        if self._early and places[-1] + 1 < len(entries):
            self._early(self._so_far(provisional=True))

    def _plot(self, entry: Entry, sample: Sample) -> None:
        snapshot, outlook, wins = entry.after, sample.outlook(), self._wins(entry.after, sample)
        if entry.is_ruling and self._chart:
            self._credit("rulings", wins, self._last)
        win, any_down = dict.fromkeys(self._sides, 0.0), dict.fromkeys(self._sides, 0.0)
        for side, name in enumerate(snapshot.scenario.sides):
            win[name] = outlook.win[side].value
            any_down[name] = 1.0 if snapshot.fallen(side) else outlook.any_down[side].value
        self._chart.append(Point(entry.step, entry.round, win, any_down, entry.verdict))
        self._last = wins

    def _judge(self, evaluator: Evaluator, before: Snapshot, step: int, act: Act) -> None:
        weighing = Weighing.of(evaluator, before, act, self._fights)
        self._note(before, step, act.who, act.do, weighing.action() if weighing else None)
        if weighing and act.target and (difference := weighing.defence()):
            self._note(before, step, act.target, str(act.defence), difference, act.who, act.unasked)
        if weighing and (ruling := weighing.ruling()):
            self._credit("rulings", *(self._wins(before, sample) for sample in ruling))

    def _note(
        self,
        before: Snapshot,
        step: int,
        who: str,
        do: str,
        found: Difference | None,
        against: str | None = None,
        unasked: bool = False,
    ) -> None:
        side = before.scenario.roles[before.now.names.index(who)].side
        move, score = Move(step, who, before.scenario.sides[side], do, do, against=against), 0.0
        if found:
            best, chosen, usual, keeps_points = found
            self._credit("choices", self._wins(before, chosen), self._wins(before, usual))
            win, score = (
                compare(chosen.wins(side), usual.wins(side)),
                compare(chosen.scores(side), usual.scores(side)).value,
            )
            move = replace(
                move,
                best=str(best) if score < 0 else do,
                win=win.value,
                margin=win.margin,
                any_down=float(chosen.any_down[side].mean() - usual.any_down[side].mean()),
                hp_lost=float(chosen.hp_lost[side].mean() - usual.hp_lost[side].mean()),
                routine=unasked or (keeps_points and score > 0),
            )
        self._moves[move] = score

    def _wins(self, snapshot: Snapshot, sample: Sample) -> dict[str, Floats]:
        """A side that has yet to join wins nothing."""
        own = {name: sample.wins(side) for side, name in enumerate(snapshot.scenario.sides)}
        return dict.fromkeys(self._sides, 0 * sample.wins(0)) | own

    def _credit(self, cause: str, after: dict[str, Floats], before: dict[str, Floats]) -> None:
        gains = {side: compare(after[side], before[side]) for side in self._sides}
        for side, gain in gains.items():
            self._gains[cause][side] += gain.value
        self._margin = hypot(self._margin, max(gain.margin for gain in gains.values()))

    def _report(self, stage: str, done: float) -> None:
        self._progress(stage, len(self._chart) / len(self._entries) if stage == "Reviewing" else done)

    def _so_far(self, provisional: bool) -> Review:
        chart, last = self._chart, self._entries[len(self._chart) - 1].after
        scenario, choices, rulings = last.scenario, *map(dict, self._gains.values())
        side = scenario.sides[scenario.players[0] if scenario.players else 0]
        standing = {scenario.sides[scenario.roles[slot].side] for slot in last.fighting()}
        is_sure = len(self._sides[side]) > 1 and all(point.win[side] >= NO_DOUBT for point in chart)
        stake: Stake = "any_down" if is_sure and chart[0].any_down[side] < 1 else "win"
        scores = {_costed(move, score, stake): score for move, score in self._moves.items()}
        chosen = (move for move in scores if move.side == side and not move.routine)
        own = sorted(chosen, key=lambda move: -abs(scores[move]))
        view, body = last.now.fighters[0]
        return Review(
            name="",
            side=side,
            winner=min(standing) if len(standing) == 1 else None,
            labels={name: min(who) if len(who) == 1 else name for name, who in self._sides.items()},
            stake=stake,
            start=chart[0].win,
            luck={s: chart[-1].win[s] - chart[0].win[s] - choices[s] - rulings[s] for s in self._sides},
            choices=choices,
            rulings=rulings,
            margin=self._margin,
            chart=tuple(chart),
            moves=tuple(move for move in scores if not move.against),
            defences=tuple(move for move in scores if move.against),
            costliest=tuple(sorted((move for move in own if scores[move] < 0), key=lambda move: -move.cost)),
            finest=tuple(move for move in own if scores[move] > 0),
            gauge=scenario.game.gauges(view.sheet, body)[0].label,
            settled=self._is_settled,
            assumed=tuple(_assumed(scenario)),
            reserve=scenario.game.reserve_name,
            provisional=provisional,
        )


def _costed(move: Move, score: float, stake: Stake) -> Move:
    """A mistake that only lost HP took nothing from the stake."""
    lost = -move.win if stake == "win" else move.any_down
    return replace(move, cost=lost) if score < 0 < lost else move


def _assumed(scenario: Scenario) -> Iterator[str]:
    yield "Each chance is for good play from that moment, until one side is down."
    game = scenario.game
    if scenario.roles[0].saves and game.reserve_name:
        yield f"Good play spends no {game.reserve_name}."
    elif any(game.reserve(view.stance) for view, _ in scenario.start.fighters):
        yield f"Good play spends {game.reserve_name}, so saving it can count as a mistake."
