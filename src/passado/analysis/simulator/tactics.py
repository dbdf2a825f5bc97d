"""From a fighter's tactic to what they do next, and how the foe defends."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from passado.analysis.policy.orders import BEST, GREEDY, tactic_name
from passado.analysis.policy.styles import styled_action
from passado.analysis.simulator.cast import Actor
from passado.analysis.simulator.custom import CustomTactic, Seen, Turn
from passado.analysis.simulator.greedy import Greedy
from passado.analysis.simulator.memory import Memory
from passado.analysis.simulator.names import FOE, ME, Swap
from passado.analysis.simulator.poses import Harm, Pose
from passado.analysis.simulator.solved import Solved
from passado.core.clock import Clock
from passado.core.errors import BadInput, IllegalAction
from passado.core.input.phrases import COMMON_WORDS, PASS, Phrase, read_phrase
from passado.core.input.spelling import squash
from passado.core.state import Landing

_WORDS = [word for word in COMMON_WORDS if word.name not in ("target", "blows")]


Harms = Sequence[tuple[str | None, Harm]]
"""Each with the name of whoever is to suffer it; None is the target."""


class Now(Protocol):
    round: int

    @property
    def clock(self) -> Clock: ...


@dataclass(frozen=True, slots=True)
class Move:
    """Its results hold both actors' new poses."""

    action: Phrase
    defence: Phrase
    bounds: Sequence[float]
    results: Sequence[tuple[Pose, Pose, Landing, Harms]]

    @property
    def personal(self) -> bool:
        """Whether any result depends on who is who."""
        return any(me.names or foe.names or any(n for n, _ in harms) for me, foe, _, harms in self.results)

    def swapped(self, swap: Swap) -> "Move":
        new = dict(swap)
        results = [
            (me.swapped(swap), foe.swapped(swap), landing, [(n and new.get(n, n), harm) for n, harm in harms])
            for me, foe, landing, harms in self.results
        ]
        return Move(self.action, self.defence, self.bounds, results)


class Tactics:
    def __init__(self, memory: Memory, only: Collection[str] | None, solved: Solved | None) -> None:
        self._memory, self._only, self._solved = memory, only, solved
        self._greedy = Greedy(memory, self._allowed)
        self._usual = Phrase(memory.game.verbs[0].name)
        self._styled: dict[tuple[str, Pose, Pose], Phrase] = {}
        self._moves: dict[tuple[str, Pose, Pose], Move | None] = {}
        self._given: dict[tuple[Pose, Pose, Phrase, Phrase | None], Move | None] = {}
        self._personal: set[tuple[str, Pose, Pose]] = set()
        self.known: dict[tuple[Any, Pose, Pose], Move] = {}
        """Moves by tactic and both actors' own poses, wherever nothing else bears on them."""

    def move(self, me: Actor, foe: Actor, now: Now) -> Move | None:
        """None ends the turn."""
        if self._solved and BEST in (me.tactic, foe.tactic):
            return self._with_solver(self._solved, me, foe, now)
        if callable(me.tactic):
            return self._custom(me.tactic, me, foe, now.round)
        key = me.tactic, me.pose, foe.pose
        if not (me.pose.names or foe.pose.names or key in self._personal):
            if (move := self.fixed(me.tactic, me.pose, foe.pose.named(FOE))) is None:
                return None
            if not move.personal:
                self.known[key] = move
                return move
            self._personal.add(key)
        return self.fixed(me.tactic, me.pose.named(me.name), foe.pose.named(foe.name))

    def fixed(self, tactic: str, me: Pose, foe: Pose) -> Move | None:
        """The move of a tactic that looks at poses alone."""
        key = tactic, me, foe
        if key not in self._moves:
            self._moves[key] = self._work_out(tactic, me, foe)
            self._memory.size += 2
        return self._moves[key]

    def _work_out(self, tactic: str, me: Pose, foe: Pose) -> Move | None:
        """What Ganger 4 does is what Ganger 1 would do in their place."""
        if swap := self._memory.names.to_eldest(me.names | foe.names | {me.view.name, foe.view.name}):
            move = self.fixed(tactic, me.swapped(swap), foe.swapped(swap))
            return move and move.swapped(tuple([(new, old) for old, new in swap]))
        action = self._greedy.choose(me, foe) if tactic == GREEDY else self._in_style(tactic, me, foe)
        return self._move(me, foe, action) if action and action != PASS else None

    def _in_style(self, style: str, me: Pose, foe: Pose) -> Phrase:
        """The plainest target will do, unless the style turns to an action that looks at more of them."""
        plain = foe.as_target(self._usual)
        if (action := self._styled.get((style, me, plain))) is None:
            action = self._styled[style, me, plain] = styled_action(
                self._memory.menu(me, plain), style, self._allowed
            )
        if action != PASS and foe.as_target(action) is plain:
            return action
        return styled_action(self._memory.menu(me, foe), style, self._allowed)

    def _move(self, me: Pose, foe: Pose, action: Phrase, defence: Phrase | None = None) -> Move:
        if defence is None:
            defence, *others = self._memory.defences(me, foe, action)
            defence = self._greedy.answer(me, foe.as_target(action), action).defence if others else defence
        bounds, results = self._memory.exchange(me, foe, action, defence)
        target = foe.view.name
        unnamed = [
            (
                mine.named(ME),
                theirs.named(ME),
                landing,
                [(None if n == target else n, harm) for n, harm in harms],
            )
            for mine, theirs, harms, landing in results
        ]
        return Move(action, defence, bounds, unnamed)

    def _allowed(self, action: Phrase) -> bool:
        return self._only is None or action.verb in self._only

    def _with_solver(self, solved: Solved, me: Actor, foe: Actor, now: Now) -> Move | None:
        mine, theirs, clock = me.pose.named(me.name), foe.pose.named(foe.name), now.clock
        if callable(me.tactic):
            move = self._custom(me.tactic, me, foe, now.round)
        elif me.tactic != BEST:
            move = self.fixed(me.tactic, mine, theirs)
        elif (action := solved.action(me, foe, clock)) == PASS:
            return None
        else:
            move = (action and self._if_legal(mine, theirs, action, None)) or self.fixed(
                solved.fallback(me.side), mine, theirs
            )
        if move and foe.tactic == BEST and len(legal := self._memory.defences(mine, theirs, move.action)) > 1:
            defence = solved.defence(me, foe, clock, move.action)
            return self._if_legal(mine, theirs, move.action, defence) if defence in legal else move
        return move

    def _if_legal(self, me: Pose, foe: Pose, action: Phrase, defence: Phrase | None) -> Move | None:
        key = me, foe, action, defence
        if key not in self._given:
            refused = self._memory.menu(me, foe).refusal(action)
            self._given[key] = None if refused else self._move(me, foe, action, defence)
        return self._given[key]

    def _custom(self, tactic: CustomTactic, me: Actor, foe: Actor, round_: int) -> Move | None:
        mine, theirs = me.pose.named(me.name), foe.pose.named(foe.name)
        menu = self._memory.menu(mine, theirs)
        options = tuple(str(action) for action in menu.actions() if self._allowed(action))
        said = tactic(Turn(self._seen(me), self._seen(foe), round_, options))
        if said is None:
            return self.fixed(GREEDY, mine, theirs)
        who = f"the tactic {tactic_name(tactic)} for {me.name}"
        if not isinstance(said, str):
            raise BadInput(f"must return a phrase or None, not {type(said).__name__}", source=who)
        if squash(said) == PASS.verb:
            return None
        try:
            actions = menu.actions_meant(read_phrase(said, menu.game.verbs, _WORDS))
        except BadInput as error:
            raise BadInput(str(error), source=who) from None
        except IllegalAction as error:
            reason = f'{who} chose "{said}", which is not in turn.options: {error.reason}'
            raise IllegalAction(reason, error.rule) from None
        if not self._allowed(actions[0]):
            raise BadInput(f'chose "{said}", which `only` rules out', source=who)
        option = max((self._greedy.answer(mine, theirs, action) for action in actions), key=lambda o: o.harm)
        return self._move(mine, theirs, option.action)

    def _seen(self, actor: Actor) -> Seen:
        game, health = self._memory.game, actor.body.health
        conditions = tuple(game.conditions(*actor.combatant))
        return Seen(actor.name, health.left, health.most, conditions, game.state(*actor.combatant))
