"""A scenario made ready to fight: its model, its scripts, and the loop that plays them."""

from functools import cache, cached_property

from passado.core.enumerator import Enumerator
from passado.engine.model.model import Model
from passado.engine.model.states import Cast
from passado.engine.policy.blows import Blows
from passado.engine.policy.custom import Custom
from passado.engine.policy.greedy import Greedy
from passado.engine.policy.habits import Habit, Habitual
from passado.engine.policy.script import Script
from passado.engine.policy.styles import Style
from passado.engine.rollout.rollouts import Rollouts
from passado.engine.scenario import GREEDY, Role, Scenario


class Arena:
    """Arenas of one game may share an `enumerator`, and with it the chances of their dice."""

    def __init__(self, scenario: Scenario, enumerator: Enumerator | None = None) -> None:
        self.scenario, roles, game = scenario, scenario.roles, scenario.game
        cast = Cast(
            scenario.start.fighters, [role.side for role in roles], [role.modifiers for role in roles]
        )
        self.model = Model(game, cast, scenario.until, enumerator)
        fresh = {kind: roles[kind].fighter.with_state({}).enlist(game).view for kind in set(self.model.kinds)}
        self.blows = Blows(self.model, fresh, scenario.allows)
        self.greedy = Greedy(self.blows)
        self.script = cache(self._script)

    @cached_property
    def rollouts(self) -> Rollouts:
        return Rollouts(self.greedy, self.scenario.first)

    def ordered_policy(self, role: Role) -> Script | Custom:
        """The policy of a fighter who has been given a tactic, and so is not `smart`."""
        return Custom(role.tactic, self.blows) if callable(role.tactic) else self.script(role.tactic)

    def _script(self, tactic: str | Habit) -> Script:
        if isinstance(tactic, str):
            return self.greedy if tactic == GREEDY else Style(self.blows, tactic)
        usual = self.script(tactic.style or GREEDY)
        return usual if tactic == Habit(tactic.style) else Habitual(self.greedy, usual, tactic)
