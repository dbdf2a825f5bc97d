"""The play that does the most harm this turn, against the defence that lets through the least.

Contests are weighed as the fighters stand now, and damage against the armour that they began with. That
keeps bodies, which are many, out of every decision.
"""

from collections.abc import Callable
from typing import NamedTuple

from passado.analysis.simulator.memory import Memory, Result
from passado.analysis.simulator.names import FOE
from passado.analysis.simulator.poses import TURN_START, Body, Change, Harm, Kind, Pose
from passado.core.input.phrases import Phrase
from passado.core.state import Standing

LONGEST_PLAN = 5
"""Actions in one turn: let go, draw, two blows and a special move."""
TURNS_AHEAD = 4
"""Two for each fighter, when a turn might be well spent on getting out of trouble."""
SHORTLIST = 4
HASTE = 0.001
"""What waiting for one more action takes from a harm, so that an idle free action never ties."""
SCRATCH = 0.5
"""The worth of a harm that worsens a body but costs no HP."""
WEAR = 2
"""The worth of a point of armour worn away, which every later hit will gain by."""
RELIEF = 0.01
"""The worth of being rid of a condition, so that a fighter gets up when it costs nothing."""
EVEN = 1e-9


class Weighed(NamedTuple):
    action: Phrase
    defence: Phrase
    harm: float
    """The mean HP that it costs the foe, less what it costs me."""
    after: list[tuple[Pose, Pose, float]]
    """Both poses afterwards, with their chance."""


class Greedy:
    def __init__(self, memory: Memory, allowed: Callable[[Phrase], bool]) -> None:
        self._memory, self._allowed = memory, allowed
        verbs = memory.game.verbs
        self._usual = Phrase(verbs[0].name)
        self._chores = {verb.name for verb in verbs if not verb.targeted}
        self._special = {verb.name for verb in verbs if verb.duel == "never"}
        self._errands = self._chores & self._special
        self._worths: dict[tuple[Kind, Harm], float] = {}
        self._answers: dict[tuple[Pose, Pose, Phrase], Weighed] = {}
        self._menus: dict[tuple[Pose, Pose], list[Phrase]] = {}
        self._rankings: dict[tuple[Pose, Pose, int], list[tuple[float, Phrase]]] = {}
        self._plans: dict[tuple[Pose, Pose, int], tuple[float, Phrase | None]] = {}
        self._outlooks: dict[tuple[Pose, Pose, int, int], float] = {}
        self._fresh_merits: dict[tuple[Kind, Kind], dict[Phrase, float]] = {}
        self._ways_out: dict[tuple[Pose, Pose], Phrase | None] = {}
        self._chores_due: dict[tuple[Pose, Pose], Phrase | None] = {}

    def choose(self, me: Pose, foe: Pose) -> Phrase | None:
        """None ends the turn."""
        best = self._plan(me, foe, LONGEST_PLAN)[1]
        if best is None or me.partners or not self._is_legal(me, foe, best):
            return self._way_out(me, foe)
        if me.rested.view.stance == me.kind.ready.view.stance:
            return best
        return self._chore(me, foe) or best

    def answer(self, me: Pose, foe: Pose, action: Phrase) -> Weighed:
        """An action, with the foe's best defence against it."""
        if (option := self._answers.get((me, foe, action))) is None:
            options = [self._weigh(me, foe, action, d) for d in self._memory.defences(me, foe, action)]
            option = min(options, key=lambda o: _sting(o, foe)) if len(options) > 1 else options[0]
            self._answers[me, foe, action] = option
            self._memory.size += 2
        return option

    # One exchange

    def _weigh(self, me: Pose, foe: Pose, action: Phrase, defence: Phrase) -> Weighed:
        harm = 0.0
        after: dict[tuple[Pose, Pose], float] = {}
        for result, chance in self._memory.exchange(me, foe, action, defence).chances():
            if result.harms:
                harm += chance * self._balance(result)
            after[result.me, result.foe] = after.get((result.me, result.foe), 0) + chance
        return Weighed(action, defence, harm, [(*poses, chance) for poses, chance in after.items()])

    def _balance(self, result: Result) -> float:
        balance = 0.0
        for name, harm in result.harms:
            if name == result.foe.view.name:
                balance += self._worth(result.foe.kind, harm)
            elif name == result.me.view.name:
                balance -= self._worth(result.me.kind, harm)
        return balance

    def _worth(self, kind: Kind, harm: Harm) -> float:
        if (worth := self._worths.get((kind, harm))) is None:
            fates = kind.start.fates(harm)
            worth = sum(chance * self._cost(kind.start, body, change) for body, change, chance in fates)
            self._worths[kind, harm] = worth
        return worth

    def _cost(self, start: Body, body: Body, change: Change) -> float:
        """In HP. Putting someone out costs them all that they have."""
        if body is start and change is start.change:
            return 0.0
        if (lost := start.health.left - body.health.left) < 0:
            return lost
        game = self._memory.game
        if game.standing(change.form) > game.standing(start.change.form):
            return max(start.health.left, SCRATCH)
        before, after = (game.gauges(start.kind.sheet, b.value)[1:] for b in (start, body))
        worn = max((old.left - new.left for old, new in zip(before, after, strict=False)), default=0)
        return max(lost + WEAR * worn, SCRATCH)

    # One turn

    def _plan(self, me: Pose, foe: Pose, length: int) -> tuple[float, Phrase | None]:
        """The most harm that the rest of this turn can do, and the action that begins it."""
        if not (me.acts and length):
            return 0.0, None
        foe = foe.as_target(self._usual)
        if (plan := self._plans.get((me, foe, length))) is None:
            names = me.view.name, foe.view.name
            mine, theirs = me.anonymous(*names), foe.anonymous(*names)
            if (plan := self._plans.get((mine, theirs, length))) is None:
                plan = self._plans[mine, theirs, length] = self._search(mine, theirs, length)
            self._plans[me, foe, length] = plan
            self._memory.size += 1
        return plan

    def _search(self, me: Pose, foe: Pose, length: int) -> tuple[float, Phrase | None]:
        """Wounds never help, so an action is worth at most what it would be to someone unhurt."""
        unhurt = me.unhurt
        most, best = 0.0, None
        for ceiling, action in self._ranking(unhurt, foe, length):
            if ceiling <= most + EVEN:
                break
            if me is not unhurt and not self._is_legal(me, foe, action):
                return next(iter(self._ranking(me, foe, length)), (0.0, None))
            if (harm := self._harm(me, foe, action, length)) > most + EVEN:
                most, best = harm, action
        return most, best

    def _ranking(self, me: Pose, foe: Pose, length: int) -> list[tuple[float, Phrase]]:
        """Every action that leads to any harm this turn, the best first."""
        if (ranking := self._rankings.get((me, foe, length))) is None:
            harms = [(self._harm(me, foe, action, length), action) for action in self._shortlist(me, foe)]
            ranking = sorted((pair for pair in harms if pair[0] > EVEN), key=lambda pair: -round(pair[0], 9))
            self._rankings[me, foe, length] = ranking
        return ranking

    def _shortlist(self, me: Pose, foe: Pose) -> list[Phrase]:
        """The few blows that do most between fresh fighters, and all that is new or leaves time for more."""
        actions = [action for action in self._legal(me, foe) if action.verb not in self._errands]
        merits = self._merits(me.kind, foe.kind)
        known = sorted((a for a in actions if merits.get(a, 0) > EVEN), key=lambda a: -round(merits[a], 9))
        kept = set(known[:SHORTLIST]) if known else set(actions)
        return [action for action in actions if action in kept or action not in merits]

    def _merits(self, mine: Kind, theirs: Kind) -> dict[Phrase, float]:
        """The harm of each action that would take a fresh fighter's whole turn."""
        if (merits := self._fresh_merits.get((mine, theirs))) is None:
            me, foe = mine.ready, theirs.ready.named(FOE).as_target(self._usual)
            options = [self.answer(me, foe, a) for a in self._legal(me, foe) if a.verb not in self._errands]
            merits = {o.action: o.harm for o in options if not any(after.acts for after, _, _ in o.after)}
            self._fresh_merits[mine, theirs] = merits
        return merits

    def _harm(self, me: Pose, foe: Pose, action: Phrase, length: int) -> float:
        option = self.answer(me, foe, action)
        later = [chance * self._plan(mine, theirs, length - 1)[0] for mine, theirs, chance in option.after]
        return option.harm + (1 - HASTE) * sum(later)

    def _legal(self, me: Pose, foe: Pose) -> list[Phrase]:
        """Someone who is already down gets no special move: it would be misjudged, and may be first aid."""
        if (actions := self._menus.get((me, foe))) is None:
            menu = self._memory.menu(me, foe)
            barred = () if self._is_up(foe) else self._special - self._chores
            offered = (a for a in menu.offered() if self._allowed(a) and a.verb not in barred)
            actions = self._menus[me, foe] = [action for action in offered if not menu.refusal(action)]
        return actions

    def _is_up(self, pose: Pose) -> bool:
        return self._memory.game.standing(pose.view.form) is Standing.UP

    def _is_legal(self, me: Pose, foe: Pose, action: Phrase) -> bool:
        return self._memory.menu(me, foe).refusal(action) is None

    # Getting out of trouble

    def _way_out(self, me: Pose, foe: Pose) -> Phrase | None:
        """For someone in a hold, or unable to hurt. The foe's wounds are overlooked, where that will do."""
        names = me.view.name, foe.view.name
        mine, theirs = me.anonymous(*names), foe.unhurt.anonymous(*names)
        if (mine, theirs) not in self._ways_out:
            self._ways_out[mine, theirs] = self._best_ahead(mine, theirs, self._legal(mine, theirs))
        action = self._ways_out[mine, theirs]
        if action and self._is_up(foe) and self._is_legal(me, foe, action):
            return action
        return self._best_ahead(me, foe, self._legal(me, foe))

    def _chore(self, me: Pose, foe: Pose) -> Phrase | None:
        """Getting up, drawing or picking up, where it pays against this kind of foe."""
        key = mine, theirs = me.anonymous(me.view.name, foe.view.name), foe.kind.ready.named(FOE)
        if key not in self._chores_due:
            self._chores_due[key] = self._weigh_chores(mine, theirs)
        chore = self._chores_due[key]
        return chore if chore and self._is_legal(me, foe, chore) else None

    def _weigh_chores(self, me: Pose, foe: Pose) -> Phrase | None:
        usual = self._legal(me.kind.ready, foe)
        if not (chores := [a for a in self._legal(me, foe) if a.verb in self._chores and a not in usual]):
            return None
        harm, attack = self._plan(me, foe, LONGEST_PLAN)
        for chore in chores:
            free = self._harm(me, foe, chore, LONGEST_PLAN + 1) >= (1 - HASTE) * harm - EVEN
            if free and self._relief(me, self.answer(me, foe, chore)):
                return chore
        best = self._best_ahead(me, foe, [attack, *chores] if attack else chores)
        return best if best in chores else None

    def _best_ahead(self, me: Pose, foe: Pose, actions: list[Phrase]) -> Phrase | None:
        """The action that leads to the best next few turns, if any is better than none."""
        options = [self.answer(me, foe, action) for action in actions]
        options = [o for o in options if o.action.verb not in self._errands or self._relief(me, o)]
        if len(options) == 1 and options[0].harm > 0:
            return options[0].action
        most, best = self._handover(me, foe, TURNS_AHEAD), None
        for option in options:
            value = option.harm or self._relief(me, option) - HASTE
            value += sum([c * self._outlook(m, f, TURNS_AHEAD, LONGEST_PLAN) for m, f, c in option.after])
            if value > most + EVEN:
                most, best = value, option.action
        return best

    def _relief(self, me: Pose, option: Weighed) -> float:
        def troubles(pose: Pose) -> int:
            return len(self._memory.game.conditions(pose.rested.view, pose.kind.start.value))

        return RELIEF * sum([chance for mine, _, chance in option.after if troubles(mine) < troubles(me)])

    def _outlook(self, me: Pose, foe: Pose, turns: int, length: int) -> float:
        """The balance of harm over the rest of my turn and `turns` more, each played for itself alone."""
        if (value := self._outlooks.get((me, foe, turns, length))) is None:
            action = self._plan(me, foe, length)[1]
            if action and self._is_legal(me, foe, action):
                option = self.answer(me, foe, action)
                value = option.harm + sum(
                    [c * self._outlook(m, f, turns, length - 1) for m, f, c in option.after]
                )
            else:
                value = self._handover(me, foe, turns)
            self._outlooks[me, foe, turns, length] = value
            self._memory.size += 1
        return value

    def _handover(self, me: Pose, foe: Pose, turns: int) -> float:
        return -self._outlook(foe.after(TURN_START), me.rested, turns - 1, LONGEST_PLAN) if turns else 0.0


def _sting(option: Weighed, foe: Pose) -> tuple[float, float]:
    """Where defences let through equal harm, as against a Grab, the better one changes less."""
    return round(option.harm, 9), sum([chance for _, after, chance in option.after if after is not foe])
