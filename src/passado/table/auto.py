"""Turns at the table, played by the simulator's policies as ordinary steps."""

import random
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from passado.analysis.policy.orders import (
    FOCUS,
    MOST_MOVES,
    RANDOM,
    Orders,
    Role,
    Scenario,
    Tactic,
    loses_heart,
    make_scenario,
)
from passado.analysis.progress import Progress, unwatched
from passado.core.driver import has_lost
from passado.core.errors import IllegalAction
from passado.core.input.phrases import PASS, Phrase
from passado.core.position import Position
from passado.core.rulebook import TURNS
from passado.core.settings import HouseRules
from passado.core.state import Standing
from passado.files.encounters import Encounter
from passado.table.actions import targeted
from passado.table.state import FightState
from passado.table.step import Step

if TYPE_CHECKING:
    from passado.analysis.rollout.lineup import Lineup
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
    scenario = make_scenario(
        _encounter(fight, position), fight.rules, tactics=tactics, targets=targets, morale=morale
    )
    player = _Autopilot(fight, scenario, revision, seed, progress or unwatched)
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
        self, fight: "Fight", scenario: Scenario, revision: int, seed: int | None, progress: Progress
    ) -> None:
        self._fight, self._scenario, self._revision, self._progress = fight, scenario, revision, progress
        self._roles: dict[str, Role] = {role.fighter.name: role for role in scenario.roles}
        self._searched: Lineup | None = None
        self._seeds = None if seed is None else random.Random(seed)
        self._last_targets = {
            step.actor: step.target
            for step in fight.log(last=8 * len(scenario.roles))
            if step.kind == "do" and step.target
        }
        self.steps: list[Step] = []

    def play_turn(self, position: FightState) -> FightState:
        name, fight = position.turn or "", self._fight
        if position.acting and name not in position.waiting:
            if loses_heart(
                position.game, self._roles[name].morale, position.views[name].sheet, position.bodies[name]
            ):
                return self._take(fight.remove, name)
            foe = ""
            for _ in range(MOST_MOVES):
                if not (position.acting and (foes := _foes(position, name))):
                    break
                foe = foe if foe in foes else self._target(position, name, foes)
                action, defence = self._move(position, name, foe)
                if action == PASS:
                    break
                target = foe if targeted(position.game, action) else None
                position = self._take(fight.do, str(action), defence and str(defence), target=target)
                self._last_targets[name] = foe
        return self._take(fight.next)

    def _move(self, position: FightState, name: str, foe: str) -> tuple[Phrase, Phrase | None]:
        """The action, and the defence if the target's tactic chooses one."""
        from passado.analysis.rollout.lineup import Lineup

        if position.game.spent(position.views[name]):
            return PASS, None
        roles = tuple(role for role in self._scenario.roles if role.fighter.name in position.members)
        now = Position(
            tuple(position.combatant(role.fighter.name) for role in roles), position.clock, position.round
        )
        # Someone with no HP left fights on at the table, for as long as the rules let them.
        down = any(has_lost(position.game, position.views[who].form) for who in (name, foe))
        scenario = replace(
            self._scenario, roles=roles, until="dead" if down or not self._scenario.is_searched else "down"
        )
        # A script is weighed afresh for each decision, so that it sees HP and armour as they are now.
        lineup = (
            self._searched
            if self._searched and self._searched.scenario == scenario
            else Lineup(scenario, now, position.game)
        )
        self._searched = lineup if scenario.is_searched else None
        orders, target = lineup.orders(self._progress), now.names.index(foe)
        action = orders[now.mover].policy.action(now, target)
        return action, None if action == PASS else orders[target].policy.defence(now, target, action)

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
