"""A scenario made ready to fight: its fighters, their model and their policies."""

import json
from collections.abc import Sequence
from functools import cached_property

from passado.analysis.model.model import Model
from passado.analysis.policy.custom import Custom
from passado.analysis.policy.greedy import Greedy
from passado.analysis.policy.orders import BEST, GREEDY, Role, Scenario, Tactic
from passado.analysis.policy.policy import Policy, Script
from passado.analysis.policy.styles import Style
from passado.analysis.progress import Progress, unwatched
from passado.analysis.rollout.rollouts import Orders, Rollouts
from passado.analysis.search.guide import Guide
from passado.analysis.search.rounds import Terms, searched
from passado.core.clock import Clock
from passado.core.driver import Melee
from passado.core.errors import BadInput
from passado.core.game import AnyGame
from passado.core.position import Position
from passado.core.state import Combatant


class Lineup:
    """`now` is a moment in a fight of these fighters; left out, the fight is yet to begin."""

    def __init__(self, scenario: Scenario, now: Position | None = None, game: AnyGame | None = None) -> None:
        self.scenario, self.game, roles = scenario, game or scenario.game(), scenario.roles
        self.start = now or Position(enlist(self.game, roles, scenario.hold))
        self.lent: list[Orders] | None = None
        """Orders that stand in for the scenario's own."""
        self.forget()

    def forget(self) -> None:
        """Start afresh with the model, and with all that is kept from it."""
        scenario, roles = self.scenario, self.scenario.roles
        moving = any(callable(role.tactic) for role in roles)
        self.model = Model(
            self.game, self.start.fighters, scenario.until, [role.side for role in roles], moving
        )
        fresh = {
            kind: roles[kind].fighter.with_state({}).enlist(self.game).view for kind in set(self.model.kinds)
        }
        self.greedy = Greedy(self.model, fresh, scenario.allows)
        self.rollouts = Rollouts(self.greedy)
        self._scripts: dict[str, Script] = {GREEDY: self.greedy, BEST: self.greedy}
        self._orders: list[Orders] = []

    def orders(self, progress: Progress = unwatched) -> list[Orders]:
        """The first call may take a search."""
        if not (self.lent or self._orders):
            over = any(self.model.has_lost(self.model.form(view.form)) for view, _ in self.start.fighters)
            guide = self._guide(progress) if self.scenario.is_searched and not over else None
            self._orders = [
                Orders(
                    role.side,
                    guide if guide and role.tactic == BEST else self.policy(role.tactic),
                    role.targets,
                    role.morale,
                )
                for role in self.scenario.roles
            ]
        return self.lent or self._orders

    def policy(self, tactic: Tactic) -> Policy:
        return Custom(tactic, self.greedy, self.scenario.allows) if callable(tactic) else self.script(tactic)

    def script(self, name: str) -> Script:
        if name not in self._scripts:
            self._scripts[name] = Style(self.model, name, self.scenario.allows)
        return self._scripts[name]

    @cached_property
    def starts(self) -> list[Position]:
        """Of a duel: as it is to be played, and then with each side who may have the first turn."""
        first = self.scenario.first
        if self.start.clock != Clock():
            return [self.start]
        if first is None:
            return [self.start, *(self.start.led_by(self.game, side) for side in (0, 1))]
        return [self.start.led_by(self.game, first)]

    def terms(self, effort: float = 1.0) -> Terms:
        """For the search. It answers a fixed tactic as such, and expects the best play of anyone else."""
        tactics = (role.tactic for role in self.scenario.roles)
        scripts = [None if callable(tactic) or tactic == BEST else self.script(tactic) for tactic in tactics]
        return Terms(
            [start.clock for start in self.starts],
            self.scenario.allows,
            scripts,
            self.scenario.saving,
            effort,
        )

    def _guide(self, progress: Progress) -> Guide:
        return searched(self.greedy, self.terms(), progress)


def enlist(game: AnyGame, roles: Sequence[Role], hold: int | None = None) -> tuple[Combatant, ...]:
    """Copies of one fighter are enlisted once, and so share a sheet."""
    originals: dict[str, Combatant] = {}
    fighters = []
    for fighter, *_ in roles:
        likeness = json.dumps(fighter.to_dict() | {"name": ""}, sort_keys=True)
        view, body = originals.get(likeness) or originals.setdefault(likeness, fighter.enlist(game))
        fighters.append(Combatant(view._replace(name=fighter.name), body))
    melee = Melee(game, fighters)
    names = list(melee.views)
    for name in names:
        if absent := set(game.partners(melee.views[name].stance)) - (set(names) - {name}):
            raise BadInput(f"is in a hold with {min(absent)}, who is no other fighter here", "state", name)
        melee.agree(name)
    if hold is not None:
        melee.hold(names[hold], names[1 - hold])
    return melee.combatants()
