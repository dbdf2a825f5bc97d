"""What a fighter does on a turn that is played for them."""

from dataclasses import replace

from passado.engine.evaluator import Decision, Evaluator, evaluator_for
from passado.engine.progress import Progress
from passado.engine.scenario import GREEDY, SPREAD
from passado.questions.evaluators import HASTY, group_evaluator
from passado.questions.snapshot import Snapshot


class Autopilot:
    """The table is waiting, so it has a small budget. A player's points are never spent."""

    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._duel: tuple[object, Evaluator] | None = None
        """A search, after the turn that it serves."""

    def decide(self, snapshot: Snapshot, seed: int) -> Decision | None:
        """None if the mover quits the fight. `seed` settles any tie between targets."""
        scenario, mover = snapshot.scenario, snapshot.now.mover
        players = [slot for slot, role in enumerate(scenario.roles) if role.side in scenario.players]
        snapshot = snapshot.under(replace(scenario.changing(players, saves=True), until=snapshot.until_for()))
        if len(pair := snapshot.fighting()) == 2 and scenario.roles[mover].is_smart:
            decision = self._in_a_duel(snapshot, pair)
            return decision and decision._replace(target=pair[decision.target])
        return self._in_a_group(snapshot, seed)

    def _in_a_duel(self, snapshot: Snapshot, pair: list[int]) -> Decision | None:
        duel, turn = snapshot.between(pair), (pair, snapshot.scenario.until, snapshot.now[1:])
        if not self._duel or self._duel[0] != turn:
            self._duel = turn, evaluator_for(duel.scenario, "search", HASTY, self._progress)
        return self._duel[1].move(duel.position)

    def _in_a_group(self, snapshot: Snapshot, seed: int) -> Decision | None:
        """Only the mover's side needs habits. Those who are down keep their holds, but are left alone."""
        scenario, mover = snapshot.scenario, snapshot.now.mover
        side = scenario.roles[mover].side
        others = [slot for slot, role in enumerate(scenario.roles) if role.side != side and role.is_smart]
        scenario = replace(scenario.changing(others, tactic=GREEDY, targets=SPREAD), until="dead")
        down = {*snapshot.fighting("dead")} - {*snapshot.fighting("down"), mover, *snapshot.partners(mover)}
        absent = snapshot.absent | down if snapshot.opponents(mover, "down") else snapshot.absent
        snapshot = replace(snapshot, scenario=scenario, absent=absent)
        with group_evaluator(snapshot, HASTY, self._progress) as evaluator:
            return evaluator.move(snapshot.position, snapshot.foes, seed)
