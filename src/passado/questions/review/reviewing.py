"""Going through a fight's log, and sharing out the change in the chances.

The choices' share is the sum of what the moves cost, and the GM's is measured at each ruling. The dice have
the rest.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import groupby
from math import hypot

from passado.core.state import Moment
from passado.engine.budget import Budget
from passado.engine.estimate import compare
from passado.engine.evaluator import Evaluator, GroupEvaluator, SearchEvaluator, evaluator_for
from passado.engine.progress import Progress
from passado.engine.rollout.rollouts import Trial
from passado.engine.rollout.samples import Floats, Sample
from passado.questions.evaluators import group_evaluator
from passado.questions.review.costs import Mistake, Weighing
from passado.questions.review.entries import Entry
from passado.questions.review.results import Move, Point, Review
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
        self._group: GroupEvaluator | None = None
        self._chart, self._moves = list[Point](), list[Move]()
        self._regrets: dict[Move, float] = {}
        """What each mistake took from its side's score."""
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
                self._take(list(alike), search)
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

    def _take(self, places: Sequence[int], search: Evaluator | None) -> None:
        """Some steps with the same fighters after each: their chances, and the moves that were made next."""
        entries, first = self._entries, self._entries[places[0]].after
        if search and not first.absent:
            evaluator = search
        else:
            evaluator = self._group = group_evaluator(first, self._budget, self._report, self._group)
        orders, ends = evaluator.orders(), {0, len(entries) - 1}
        with evaluator.stages.of("Reviewing"):
            trials = [
                self._judge(evaluator, at) or Trial(snapshot.position, orders, None, snapshot.foes)
                for at, snapshot in ((at, entries[at].after) for at in places)
            ]
            evaluator.samples.of(trials, self._fights)
            for at, trial in zip(places, trials, strict=True):
                # The shares of the dice and the GM rest on these positions, so they are measured best.
                matters = at in ends or any(entry.is_ruling for entry in entries[at : at + 2])
                fights = self._budget.most_fights if matters else self._fights
                self._plot(entries[at], evaluator.samples.of([trial], fights)[0])
        if self._early and places[-1] + 1 < len(entries):
            self._early(self._so_far(provisional=True))

    def _plot(self, entry: Entry, sample: Sample) -> None:
        snapshot, outlook, wins = entry.after, sample.outlook(), self._wins(entry.after, sample)
        if entry.is_ruling and self._chart:
            self._credit("rulings", wins, self._last)
        scenario, here = snapshot.scenario, {*snapshot.fighting(), *snapshot.absent}
        bereft = {role.side for slot, role in enumerate(scenario.roles) if slot not in here}
        win, any_down = dict.fromkeys(self._sides, 0.0), dict.fromkeys(self._sides, 0.0)
        for side, name in enumerate(scenario.sides):
            win[name] = outlook.win[side].value
            any_down[name] = 1.0 if side in bereft else outlook.any_down[side].value
        self._chart.append(Point(entry.step, entry.round, win, any_down, entry.verdict))
        self._last = wins

    def _judge(self, evaluator: Evaluator, at: int) -> Trial | None:
        """Weigh the move that follows this entry, if one does. Gives the fights after the best move there."""
        if at + 1 == len(self._entries) or not (act := self._entries[at + 1].act):
            return None
        before, step = self._entries[at].after, self._entries[at + 1].step
        scenario, mover = before.scenario, before.now.names.index(act.who)

        def move_of(slot: int, do: str, against: str | None = None) -> Move:
            return Move(
                step,
                before.now.names[slot],
                scenario.sides[scenario.roles[slot].side],
                do,
                do,
                against=against,
            )

        self._moves.append(move_of(mover, act.do))
        if not (
            before.now.clock.moment is Moment.ACT and mover in before.fighting() and before.opponents(mover)
        ):
            return None
        weighing = Weighing(evaluator, before.led_by(act.who), act, self._fights)
        if not weighing.is_foreseeable:
            return None
        best, mistake = weighing.action(
            scenario.is_duel or scenario.roles[mover].side in (scenario.players or (0,))
        )
        if mistake:
            self._moves[-1] = self._charged(self._moves[-1], before, mistake)
        if mistake := weighing.defence():
            self._moves.append(
                self._charged(move_of(mistake.slot, str(act.defence), act.who), before, mistake)
            )
        if ruling := weighing.ruling():
            self._credit("rulings", *(self._wins(before, sample) for sample in ruling))
        return best if mover == before.now.mover else None

    def _charged(self, move: Move, before: Snapshot, mistake: Mistake) -> Move:
        slot, best, chosen, better = mistake
        side = before.scenario.roles[slot].side
        self._credit("choices", self._wins(before, chosen), self._wins(before, better))
        cost = compare(better.wins(side), chosen.wins(side))
        move = replace(
            move,
            best=str(best),
            cost=cost.value,
            margin=cost.margin,
            any_down=float(chosen.any_down[side].mean() - better.any_down[side].mean()),
            hp_lost=float(chosen.hp_lost[side].mean() - better.hp_lost[side].mean()),
        )
        self._regrets[move] = compare(better.scores(side), chosen.scores(side)).value
        return move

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
        view, body = last.now.fighters[0]
        return Review(
            name="",
            side=side,
            winner=min(standing) if len(standing) == 1 else None,
            labels={name: min(who) if len(who) == 1 else name for name, who in self._sides.items()},
            stake="any_down"
            if len(self._sides[side]) > 1 and all(p.win[side] >= NO_DOUBT for p in chart)
            else "win",
            start=chart[0].win,
            luck={s: chart[-1].win[s] - chart[0].win[s] - choices[s] - rulings[s] for s in self._sides},
            choices=choices,
            rulings=rulings,
            margin=self._margin,
            chart=tuple(chart),
            moves=tuple(move for move in self._moves if not move.against),
            defences=tuple(move for move in self._moves if move.against),
            costliest=tuple(
                sorted((m for m in self._regrets if m.side == side), key=lambda m: -self._regrets[m])
            ),
            gauge=scenario.game.gauges(view.sheet, body)[0].label,
            settled=self._is_settled,
            assumed=("Each chance is for good play from that moment, until one side is down.",),
            provisional=provisional,
        )
