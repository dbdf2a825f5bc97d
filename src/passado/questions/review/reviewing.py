"""Going through a fight's log, and sharing out the change in the chances.

The choices' share is the sum of what the moves did, and the GM's is measured at each ruling. The dice have
the rest.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from itertools import groupby
from math import hypot

from passado.engine.budget import Budget
from passado.engine.estimate import compare
from passado.engine.evaluator import DuelEvaluator, Evaluator, evaluator_for
from passado.engine.progress import Progress
from passado.engine.rollout.samples import Floats, Sample
from passado.engine.scenario import Scenario
from passado.questions.evaluators import group_evaluator
from passado.questions.review.costs import Difference, Weighing
from passado.questions.review.entries import Act, Choice, Entry
from passado.questions.review.results import Move, Point, Review, Stake
from passado.questions.snapshot import Snapshot

WORK = 500_000
"""Steps, times fighters, times the fights for each step. So a long fight is measured less finely."""
FEWEST_FIGHTS = 150
NO_DOUBT = 0.9
"""A win was never in doubt if its chance never fell below this."""
THE_GM = "The GM"


class Reviewer:
    def __init__(self, entries: Sequence[Entry], progress: Progress) -> None:
        self._entries, self._progress, self._budget = entries, progress, Budget()
        scenario = entries[-1].after.scenario
        fights = WORK // (len(entries) * len(scenario.roles))
        self._fights = min(max(fights, FEWEST_FIGHTS), self._budget.most_fights)
        self._side = scenario.sides[scenario.players[0] if scenario.players else 0]
        members = defaultdict[str, set[str]](set)
        for cast, _ in groupby(entry.after.scenario for entry in entries):
            for role in cast.roles:
                members[cast.sides[role.side]].add(role.fighter.name)
        self._labels = {side: min(who) if len(who) == 1 else side for side, who in members.items()}
        self._is_team = len(members[self._side]) > 1
        self._chart, self._moves = list[Point](), list[Move]()
        self._gains = defaultdict[str, dict[str, float]](lambda: dict.fromkeys(members, 0.0))
        """By cause, and then by side."""
        self._margin, self._is_settled = 0.0, True
        self._last: dict[str, Floats] = {}
        """By side, the wins from the last position on the chart."""

    def review(self, early: Callable[[Review], None] | None) -> Review:
        snapshots = (entry.after for entry in self._entries)
        for _, alike in groupby(snapshots, lambda snapshot: (snapshot.scenario, snapshot.absent)):
            with self._evaluator(stretch := list(alike)) as evaluator, evaluator.stages.of("Reviewing"):
                for at in range(len(self._chart), len(self._chart) + len(stretch)):
                    if early and at:
                        early(self._so_far())
                    evaluator.stages.done = at / len(self._entries)
                    self._take(evaluator, *self._entries[at : at + 2])
        return self._so_far()

    def _evaluator(self, stretch: Sequence[Snapshot]) -> AbstractContextManager[Evaluator]:
        """A duel gets one search, which starts from every decision that was made in it."""
        first = stretch[0]
        contested = dict.fromkeys(snapshot.position for snapshot in stretch if len(snapshot.fighting()) == 2)
        if not (first.scenario.is_duel and contested):
            return group_evaluator(first, self._budget, self._progress)
        evaluator = evaluator_for(first.scenario, "search", self._budget, self._progress)
        assert isinstance(evaluator, DuelEvaluator)
        if any(role.is_smart for role in first.scenario.roles):
            evaluator.study(list(contested))
        self._is_settled &= evaluator.is_settled
        return nullcontext(evaluator)

    def _take(self, evaluator: Evaluator, entry: Entry, following: Entry | None = None) -> None:
        """The chances after a step, and the move that was made next."""
        # The shares of the dice and the GM rest on the ends and the rulings, so those are measured best.
        matters = not (self._chart and following) or entry.is_ruling or following.is_ruling
        snapshot, fights = entry.after, self._budget.most_fights if matters else self._fights
        (sample,) = evaluator.samples.of([evaluator.trial(snapshot.position, None, snapshot.foes)], fights)
        outlook, wins = sample.outlook(), self._wins(snapshot, sample)
        if entry.is_ruling and self._chart:
            self._credit(THE_GM, wins, self._last)
        win, any_down = dict.fromkeys(self._labels, 0.0), dict.fromkeys(self._labels, 0.0)
        for side, name in enumerate(snapshot.scenario.sides):
            win[name] = outlook.win[side].value
            any_down[name] = 1.0 if snapshot.fallen(side) else outlook.any_down[side].value
        self._chart.append(Point(entry.step, entry.round, win, any_down, entry.verdict))
        self._last = wins
        if following and following.act:
            self._judge(evaluator, snapshot, following.step, following.act)

    def _judge(self, evaluator: Evaluator, before: Snapshot, step: int, act: Act) -> None:
        weighing = Weighing.of(evaluator, before, act, self._fights)
        self._moves.append(self._move(before, step, act.action, weighing.action() if weighing else None))
        if weighing and act.defence and (found := weighing.defence()):
            self._moves.append(replace(self._move(before, step, act.defence, found), against=act.action.who))
        if weighing and (ruling := weighing.ruling()):
            self._credit(THE_GM, *(self._wins(before, sample) for sample in ruling))

    def _move(self, before: Snapshot, step: int, choice: Choice, found: Difference | None) -> Move:
        scenario, (who, do, _, is_automatic) = before.scenario, choice
        side = scenario.roles[before.now.names.index(who)].side
        move = Move(step, who, scenario.sides[side], do, do, routine=is_automatic)
        if not found:
            return move
        chosen, usual, better, keeps_points = found
        cause = f"Choices by {self._labels[move.side]}"
        if routine := is_automatic or (keeps_points and not better):
            cause = "Automatic play" if is_automatic else f"Keeping {scenario.game.reserve_name}"
        self._credit(cause, self._wins(before, chosen), self._wins(before, usual))
        win = compare(chosen.wins(side), usual.wins(side))
        return replace(
            move,
            best=str(better) if better and not routine else do,
            win=win.value,
            margin=win.margin,
            any_down=float(chosen.any_down[side].mean() - usual.any_down[side].mean()),
            hp_lost=float(chosen.hp_lost[side].mean() - usual.hp_lost[side].mean()),
            routine=routine,
        )

    def _wins(self, snapshot: Snapshot, sample: Sample) -> dict[str, Floats]:
        """A side that has yet to join wins nothing."""
        own = {name: sample.wins(side) for side, name in enumerate(snapshot.scenario.sides)}
        return dict.fromkeys(self._labels, 0 * sample.wins(0)) | own

    def _credit(self, cause: str, after: dict[str, Floats], before: dict[str, Floats]) -> None:
        gains = {side: compare(after[side], before[side]) for side in self._labels}
        for side, gain in gains.items():
            self._gains[cause][side] += gain.value
        self._margin = hypot(self._margin, max(gain.margin for gain in gains.values()))

    def _so_far(self) -> Review:
        side, chart, last = self._side, self._chart, self._entries[len(self._chart) - 1].after
        scenario, (view, body) = last.scenario, last.now.fighters[0]
        standing = {scenario.sides[scenario.roles[slot].side] for slot in last.fighting()}
        is_sure = self._is_team and all(point.win[side] >= NO_DOUBT for point in chart)
        stake: Stake = "any_down" if is_sure and chart[0].any_down[side] < 1 else "win"

        def loss(move: Move) -> tuple[float, ...]:
            """The stake comes first."""
            return -move.win if stake == "win" else move.any_down, move.any_down, move.hp_lost, -move.win

        moves = [replace(m, cost=max(0.0, loss(m)[0])) if m.best != m.do else m for m in self._moves]
        own = sorted((m for m in moves if m.side == side and any(loss(m)) and not m.routine), key=loss)
        rulings = dict(self._gains[THE_GM])
        explained = {s: sum(gains[s] for gains in self._gains.values()) for s in self._labels}
        luck = {s: chart[-1].win[s] - chart[0].win[s] - explained[s] for s in self._labels}
        causes = {cause: gains[side] for cause, gains in sorted(self._gains.items()) if gains[side]}
        return Review(
            name="",
            side=side,
            winner=min(standing) if len(standing) == 1 else None,
            labels=self._labels,
            stake=stake,
            start=chart[0].win,
            luck=luck,
            choices={s: explained[s] - rulings[s] for s in self._labels},
            rulings=rulings,
            causes={"The dice": luck[side]} | causes,
            margin=self._margin,
            chart=tuple(chart),
            moves=tuple(move for move in moves if not move.against),
            defences=tuple(move for move in moves if move.against),
            costliest=tuple(move for move in reversed(own) if move.best != move.do),
            finest=tuple(move for move in own if move.best == move.do),
            gauge=scenario.game.gauges(view.sheet, body)[0].label,
            settled=self._is_settled,
            assumed=tuple(_assumed(scenario)),
            provisional=len(chart) < len(self._entries),
        )


def _assumed(scenario: Scenario) -> Iterator[str]:
    yield "Each chance is for good play from that moment, until one side is down."
    game = scenario.game
    if scenario.roles[0].saves and game.reserve_name:
        yield f"Good play spends no {game.reserve_name}."
    elif any(game.reserve(view.stance) for view, _ in scenario.start.fighters):
        yield f"Good play spends {game.reserve_name}, so saving it can count as a mistake."
