"""Turns at the table, played by the simulator's tactics as ordinary steps."""

import random
from collections import Counter
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from passado.analysis.policy.orders import BEST, FOCUS, RANDOM, Orders, Plan, Role, Tactic, make_plan
from passado.analysis.progress import Progress, unwatched
from passado.analysis.simulator.cast import Actor, entrance
from passado.analysis.simulator.fight import MOST_MOVES
from passado.analysis.simulator.memory import Memory
from passado.analysis.simulator.solved import Solved, solve_plan
from passado.analysis.simulator.tactics import Move, Tactics
from passado.analysis.simulator.targets import loses_heart
from passado.core.errors import IllegalAction
from passado.core.rulebook import TURNS
from passado.core.settings import HouseRules
from passado.core.state import Standing
from passado.files.encounters import Encounter
from passado.table.actions import targeted
from passado.table.state import FightState
from passado.table.step import Step

if TYPE_CHECKING:
    from passado.table.fight import Fight

MOST_ROUNDS = 30
"""In one call, where no player is left to stop at."""


def auto(
    fight: "Fight",
    *,
    until_player: bool = False,
    tactics: Orders[Tactic] = None,
    targets: Orders[str] = None,
    morale: Orders[float | str] = None,
    seed: int | None = None,
    expect: int | None = None,
    progress: Progress | None = None,
) -> list[Step]:
    """Play the rest of this turn and end it; with `until_player`, every turn up to a player's.

    Orders are as for `simulate`, and come after those of the fight's encounter. It stops once a side has won.
    Each step is saved as it is made, and can be undone.
    """
    revision = fight.revision if expect is None else expect
    position = fight.position()
    if (name := position.turn) is None or not _foes(position, name):
        raise IllegalAction("nobody is left to fight", TURNS.id)
    if (
        until_player
        and _is_players(fight, position)
        and position.acting
        and not position.game.spent(position.views[name])
    ):
        raise IllegalAction(f"it is a player's turn: {name} has yet to act or pass", TURNS.id)
    plan = make_plan(
        _encounter(fight, position), fight.rules, tactics=tactics, targets=targets, morale=morale
    )
    solved = solve_plan(plan, position.clock, progress or unwatched)
    player = _Autopilot(fight, plan, solved, revision, seed)
    decided, last_round = position.winner is not None, position.round + MOST_ROUNDS
    while True:
        position = player.play_turn(position)
        over = (
            position.turn is None or not _foes(position, position.turn) or (position.winner and not decided)
        )
        if over or not until_player or _is_players(fight, position) or position.round >= last_round:
            return player.steps


class _Autopilot:
    def __init__(
        self, fight: "Fight", plan: Plan, solved: Solved | None, revision: int, seed: int | None
    ) -> None:
        self._fight, self._solved, self._revision = fight, solved, revision
        self._roles: dict[str, Role] = {role.fighter.name: role for role in plan.roles}
        self._seeds = None if seed is None else random.Random(seed)
        self._last_targets = {
            step.actor: step.target
            for step in fight.log(last=8 * len(plan.roles))
            if step.kind == "do" and step.target
        }
        self.steps: list[Step] = []

    def play_turn(self, position: FightState) -> FightState:
        name, fight = position.turn or "", self._fight
        if position.acting and name not in position.waiting:
            if loses_heart(self._actor(position, name, _memory(position))):
                return self._take(fight.remove, name)
            foe = ""
            for _ in range(MOST_MOVES):
                if not (position.acting and (foes := _foes(position, name))):
                    break
                foe = foe if foe in foes else self._target(position, name, foes)
                if not (move := self._move(position, name, foe)):
                    break
                target = foe if targeted(position.game, move.action) else None
                defence = str(move.defence) if self._roles[foe].tactic == BEST else None
                position = self._take(fight.do, str(move.action), defence, target=target)
                self._last_targets[name] = foe
        return self._take(fight.next)

    def _move(self, position: FightState, name: str, foe: str) -> Move | None:
        """Each decision is weighed afresh, so that it sees HP and armour as they are now."""
        memory = _memory(position)
        me, target = (self._actor(position, who, memory) for who in (name, foe))
        return Tactics(memory, None, self._solved).move(me, target, position) if me.pose.acts else None

    def _actor(self, position: FightState, name: str, memory: Memory) -> Actor:
        return Actor(entrance(memory, self._roles[name], position.combatant(name)))

    def _target(self, position: FightState, name: str, foes: list[str]) -> str:
        """As in a simulation, with the log for a memory of who is fighting whom."""
        role, last = self._roles[name], self._last_targets
        if role.targets == RANDOM:
            return random.Random(f"{self._revision} {name}").choice(foes)
        if role.targets != FOCUS and last.get(name) in foes:
            return last[name]
        allies = _standing(position, position.sides[position.members[name].side], Standing.UP)
        attackers = Counter(last.get(ally) for ally in allies)
        if role.targets == FOCUS:
            return min(foes, key=lambda foe: (-attackers[foe], _health(position, foe)))
        return min(foes, key=lambda foe: (attackers[foe], last.get(foe) != name))

    def _take(self, make: Callable[..., Step], *args: Any, **words: Any) -> FightState:
        seed = self._seeds and self._seeds.randrange(10**9)
        self.steps.append(make(*args, **words, seed=seed, expect=self._revision))
        self._revision += 1
        return self._fight.position()


def _encounter(fight: "Fight", position: FightState) -> Encounter:
    """The fighters as they now are, with the orders for those who are still there."""
    sides = {side: tuple(map(position.fighter, names)) for side, names in position.sides.items()}
    present = {*sides, *position.members}
    orders = {key: {n: o for n, o in given.items() if n in present} for key, given in fight.orders.items()}
    tactics, targets, morale = (orders.get(key, {}) for key in ("tactics", "targets", "morale"))
    return Encounter(sides, fight.game.id, fight.players, HouseRules(), tactics, targets, morale)


def _memory(position: FightState) -> Memory:
    """At the table, someone with no HP left fights on for as long as the rules let them."""
    memory = Memory(position.game, "dead")
    memory.names.learn(position.members)
    return memory


def _is_players(fight: "Fight", position: FightState) -> bool:
    return position.turn is not None and position.members[position.turn].side in fight.players


def _foes(position: FightState, name: str) -> list[str]:
    """Whoever is in a hold with this fighter; else those on their feet; else those who can still act."""
    opponents = position.opponents(name)
    partners = [partner for partner in position.partners(name) if partner in opponents]
    return (
        _standing(position, partners, Standing.DOWN)
        or _standing(position, opponents, Standing.UP)
        or _standing(position, opponents, Standing.DOWN)
    )


def _standing(position: FightState, names: Iterable[str], worst: Standing) -> list[str]:
    return [name for name in names if position.standing(name) <= worst]


def _health(position: FightState, name: str) -> int:
    return position.game.gauges(position.views[name].sheet, position.bodies[name])[0].left
