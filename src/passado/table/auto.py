"""Turns at the table, played by the simulator's policies as ordinary steps."""

import random
from collections.abc import Iterable
from typing import Any, Protocol, cast

from passado.core.errors import BadInput, IllegalAction
from passado.core.input.phrases import PASS, Phrase
from passado.core.rulebook import TURNS
from passado.core.state import Standing
from passado.engine.progress import Progress, unwatched
from passado.engine.rollout.rollouts import MOST_MOVES
from passado.engine.scenario import Tactic
from passado.questions.auto import Autopilot
from passado.questions.terms import Orders
from passado.table.dice.pending import Pending, Request
from passado.table.dice.rolling import How, WaitFor
from passado.table.foresight import Foresight
from passado.table.log.waiting import in_full
from passado.table.play.actions import STEPS_IN, targeted
from passado.table.play.step import Step
from passado.table.play.toggles import Toggles, only_modifiers
from passado.table.position.state import FightState

MOST_ROUNDS = 30
"""In one call, where no player is left to stop at."""


class _Fight(Protocol):
    """As much of a `Fight` as is needed here."""

    @property
    def revision(self) -> int: ...
    def position(self) -> FightState: ...
    def log(self, last: int | None = None) -> list[Step]: ...
    def _foresight(self, **terms: Any) -> Foresight: ...
    def _take(self, request: Request, how: How) -> Step: ...


def auto(
    fight: _Fight,
    *,
    until_player: bool = False,
    tactics: Orders[Tactic] = None,
    targets: Orders[str] = None,
    morale: Orders[float | str] = None,
    seed: int | None = None,
    expect: int | None = None,
    progress: Progress | None = None,
    wait: WaitFor | None = None,
    toggles: Toggles | None = None,
) -> list[Step]:
    """Play the rest of this turn and end it; with `until_player`, every turn up to a player's.

    Orders are as for `simulate`, and come after those of the fight's encounter. It stops once a side has won.
    Each step is saved as it is made, and can be undone. With `wait`, it raises Paused where a step waits.
    """
    revision = fight.revision if expect is None else expect
    position = fight.position()
    if (name := position.turn) is None or not _has_foes(position):
        raise IllegalAction("nobody is left to fight", TURNS.id)
    if (
        until_player
        and _is_players(position)
        and position.acting
        and not position.game.spent(position.views[name])
    ):
        raise IllegalAction(f"it is a player's turn: {name} has yet to act or pass", TURNS.id)
    foresight = fight._foresight(tactics=tactics, targets=targets, morale=morale)
    again = {"until_player": until_player, "tactics": tactics, "targets": targets, "morale": morale}
    taker = _Taker(fight, revision, seed, wait, toggles or {}, again | {"winner": position.winner})
    autopilot, log = Autopilot(progress or unwatched), fight.log(foresight.recalls(position))
    decided, last_round = position.winner is not None, position.round + MOST_ROUNDS
    while True:
        position = _play_turn(position, autopilot, foresight, log, taker)
        over = not _has_foes(position) or (position.winner and not decided)
        if over or taker.interrupted or not until_player or _is_players(position):
            return taker.steps
        if position.round >= last_round:
            return taker.steps


def go_on(fight: _Fight, answered: Pending, revision: int) -> None:
    """Take up automatic play where one of its steps had to wait."""
    position, again = fight.position(), dict(answered.request.then or {})
    just_won, new_turn = again.pop("winner") != position.winner, answered.request.move != "do"
    if not (just_won and position.winner) and not (
        new_turn and (_is_players(position) or not again["until_player"])
    ):
        auto(fight, **again, expect=revision, wait=answered.wait)


class _Taker:
    """Takes the steps, each for the fight as the last one left it."""

    def __init__(
        self,
        fight: _Fight,
        revision: int,
        seed: int | None,
        wait: WaitFor | None,
        toggles: Toggles,
        again: dict[str, Any],
    ) -> None:
        self._fight, self._toggles, self._again = fight, toggles, again
        self._seeds = None if seed is None else random.Random(seed)
        self._wait = None if wait is None else _for_players_only(wait)
        if wait is not None and not _is_data(again):
            raise BadInput("cannot be saved with tactics that are written in Python", "wait")
        self.revision = revision
        self.steps: list[Step] = []

    @property
    def interrupted(self) -> bool:
        return bool(self.steps) and self.steps[-1].do == STEPS_IN

    def do(
        self, position: FightState, action: Phrase, defence: Phrase | None, target: str | None
    ) -> FightState:
        (last,) = self._fight.log(last=1)
        under_way = last.kind == "do" and last.actor == position.turn and last.do != STEPS_IN
        # A player's defence is not the tactic's to choose.
        chosen = defence and not (self._wait and target and position.is_player(target))
        given = {"phrase": str(action), "defend": str(defence) if chosen else None, "target": target}
        unless = [] if under_way else self._holders(position)
        return self._take("do", **given, toggles=self._toggles, unless=unless)

    def next(self, position: FightState) -> FightState:
        """A held action lapses at its fighter's next turn, so they are asked before that."""
        clock = position.clock
        coming = _standing(position, (*clock.turns[clock.at + 1 :], *clock.order), Standing.DOWN)[:1]
        self._toggles = only_modifiers(self._toggles)
        return self._take("next", unless=[name for name in self._holders(position) if name in coming])

    def remove(self, name: str) -> FightState:
        self._toggles = only_modifiers(self._toggles)
        return self._take("remove", typed=name)

    def _holders(self, position: FightState) -> list[str]:
        held = (name for name, wait in position.waiting.items() if not wait.used and name != position.turn)
        return _standing(position, filter(position.is_player, held), Standing.DOWN) if self._wait else []

    def _take(self, move: str, **given: Any) -> FightState:
        request = Request(move, given, self._again | {"toggles": self._toggles})
        seed = None if self._seeds is None else self._seeds.randrange(10**9)
        self.steps.append(
            self._fight._take(request, {"seed": seed, "expect": self.revision, "wait": self._wait})
        )
        self.revision += 1
        return self._fight.position()


def _for_players_only(wait: WaitFor) -> WaitFor:
    """The GM has asked not to be asked."""
    return cast(
        WaitFor, {matter: "players" if who == "everyone" else who for matter, who in in_full(wait).items()}
    )


def _is_data(value: object) -> bool:
    return all(map(_is_data, value.values())) if isinstance(value, dict) else not callable(value)


def _play_turn(
    position: FightState, autopilot: Autopilot, foresight: Foresight, earlier: list[Step], taker: _Taker
) -> FightState:
    """Nobody strikes on once their blow has won the fight."""
    name, winner, seed = position.turn or "", position.winner, (taker.steps or earlier)[-1].seed
    for _ in range(MOST_MOVES):
        if not position.acting or name in position.waiting or position.game.spent(position.views[name]):
            break
        if position.winner != winner or not _has_foes(position):
            break
        snapshot = foresight.snapshot(position, [*earlier, *taker.steps])
        if (decision := autopilot.decide(snapshot, seed)) is None:
            return taker.remove(name)
        if decision.action == PASS:
            break
        target = snapshot.now.names[decision.target] if targeted(position.game, decision.action) else None
        position = taker.do(position, decision.action, decision.defence, target)
        if taker.interrupted:
            return position
    return taker.next(position)


def _is_players(position: FightState) -> bool:
    return position.is_player(position.turn or "")


def _has_foes(position: FightState) -> bool:
    """Whether any opponent of the fighter whose turn it is can still act."""
    return bool(position.turn and _standing(position, position.opponents(position.turn), Standing.DOWN))


def _standing(position: FightState, names: Iterable[str], worst: Standing) -> list[str]:
    return [name for name in names if position.standing(name) <= worst]
