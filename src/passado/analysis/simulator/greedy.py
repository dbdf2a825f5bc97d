"""The play that does the most harm this turn, against the defence that lets through the least.

Contests are weighed as the fighters stand now, and damage against the armour that they began with. That
keeps bodies, which are many, out of every decision.
"""

from collections.abc import Callable
from typing import NamedTuple

from passado.analysis.simulator.memory import TURN_START, Harm, Kind, Memory, Pose, Result
from passado.core.phrases import Phrase

LONGEST_PLAN = 5
"""Actions in one turn: let go, draw, two blows and a special move."""
TURNS_AHEAD = 4
"""Two for each fighter, when a turn might be well spent on getting out of trouble."""
HASTE = 0.999
"""Harm counts a little less for each action before it, so that an idle free action never ties."""
SCRATCH = 0.5
"""The worth of a harm that worsens a body but costs no HP."""
RELIEF = 0.01
"""The worth of being rid of a condition, so that a fighter gets up when it costs nothing."""


class Option(NamedTuple):
    action: Phrase
    defence: Phrase
    harm: float
    """The mean HP that it costs the foe, less what it costs me."""
    after: tuple[tuple[Pose, Pose, float], ...]
    """Both poses afterwards, with their chance."""


class Greedy:
    def __init__(self, memory: Memory, allowed: Callable[[Phrase], bool]) -> None:
        self._memory, self._allowed = memory, allowed
        self._worths: dict[tuple[Kind, Harm], float] = {}
        self._options: dict[tuple[Pose, Pose], list[Option]] = {}
        self._plans: dict[tuple[Pose, Pose, int], tuple[float, Option | None]] = {}
        self._outlooks: dict[tuple[Pose, Pose, int, int], float] = {}

    def choose(self, me: Pose, foe: Pose) -> Option | None:
        """None ends the turn."""
        harm, option = self._plan(me, foe, LONGEST_PLAN)
        if harm > 0 and me.rested().view.stance == me.kind.ready.view.stance:
            return option
        return self._way_out(me, foe)

    def answer(self, me: Pose, foe: Pose, action: Phrase) -> Option:
        """An action, with the foe's best defence against it."""
        options = [self._weigh(me, foe, action, d) for d in self._memory.menu(me, foe).defences(action)]
        return options[0] if len(options) == 1 else min(options, key=lambda o: self._sting(me, foe, o))

    def _sting(self, me: Pose, foe: Pose, option: Option) -> tuple[float, float]:
        """Where defences let through equal harm, as against a Grab, the better one changes less."""
        return round(option.harm, 9), sum(chance for _, after, chance in option.after if after is not foe)

    def _weigh(self, me: Pose, foe: Pose, action: Phrase, defence: Phrase) -> Option:
        harm = 0.0
        after: dict[tuple[Pose, Pose], float] = {}
        for result, chance in self._memory.exchange(me, foe, action, defence).chances():
            if result.harms:
                harm += chance * self._balance(result)
            after[result.me, result.foe] = after.get((result.me, result.foe), 0) + chance
        return Option(action, defence, harm, tuple([(*poses, chance) for poses, chance in after.items()]))

    def _balance(self, result: Result) -> float:
        balance = 0.0
        for name, harm in result.harms:
            if name == result.foe.view.name:
                balance += self._worth(result.foe.kind, harm)
            elif name == result.me.view.name:
                balance -= self._worth(result.me.kind, harm)
        return balance

    def _worth(self, kind: Kind, harm: Harm) -> float:
        """A harm's mean cost in HP. Putting someone out costs them all that they have."""
        if (worth := self._worths.get((kind, harm))) is None:
            game, start = self._memory.game, kind.start
            worth = 0.0
            for body, change, chance in start.fates(harm):
                out = game.standing(change.form) > game.standing(start.change.form)
                cost = start.health.left - (0 if out else body.health.left)
                worth += chance * max(cost, SCRATCH * (body is not start or change is not start.change))
            self._worths[kind, harm] = worth
        return worth

    def _menu(self, me: Pose, foe: Pose) -> list[Option]:
        if (options := self._options.get((me, foe))) is None:
            menu = self._memory.menu(me, foe)
            actions = [a for a in menu.offered() if self._allowed(a) and menu.refusal(a) is None]
            options = self._options[me, foe] = [self.answer(me, foe, action) for action in actions]
        return options

    def _plan(self, me: Pose, foe: Pose, length: int) -> tuple[float, Option | None]:
        """The most harm that the rest of this turn can do, and the action that begins it."""
        if not (me.acts and length):
            return 0.0, None
        if (best := self._plans.get((me, foe, length))) is None:
            best = 0.0, None
            for option in self._menu(me, foe):
                harm = option.harm
                for mine, theirs, chance in option.after:
                    if mine.acts:
                        harm += HASTE * chance * self._plan(mine, theirs, length - 1)[0]
                if harm > best[0] + 1e-9:
                    best = harm, option
            self._plans[me, foe, length] = best
        return best

    def _way_out(self, me: Pose, foe: Pose) -> Option | None:
        """For someone held, floored, disarmed or unable to hurt: the action with the best next few turns."""
        best, most = None, self._handover(me, foe, TURNS_AHEAD)
        troubles = self._troubles(me)
        for option in self._menu(me, foe):
            value = option.harm
            for mine, theirs, chance in option.after:
                value += chance * self._outlook(mine, theirs, TURNS_AHEAD, LONGEST_PLAN)
                value += chance * RELIEF * (not option.harm and self._troubles(mine) < troubles)
            value -= (1 - HASTE) * (not option.harm)
            if value > most + 1e-9:
                best, most = option, value
        return best

    def _troubles(self, me: Pose) -> int:
        return len(self._memory.game.conditions(me.rested().view, me.kind.start.value))

    def _outlook(self, me: Pose, foe: Pose, turns: int, length: int) -> float:
        """The balance of harm over the rest of my turn and `turns` more, each played for itself alone."""
        if (value := self._outlooks.get((me, foe, turns, length))) is None:
            if option := self._plan(me, foe, length)[1]:
                later = (c * self._outlook(m, f, turns, length - 1) for m, f, c in option.after)
                value = option.harm + sum(later)
            else:
                value = self._handover(me, foe, turns)
            self._outlooks[me, foe, turns, length] = value
        return value

    def _handover(self, me: Pose, foe: Pose, turns: int) -> float:
        if not turns:
            return 0.0
        return -self._outlook(foe.after(TURN_START), me.rested(), turns - 1, LONGEST_PLAN)
