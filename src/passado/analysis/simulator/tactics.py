"""From a fighter's tactic to what they do next, and how the foe defends."""

from collections.abc import Collection
from typing import Any, NamedTuple, Protocol

from passado.analysis.simulator.cast import Actor
from passado.analysis.simulator.custom import CustomTactic, Seen, Turn
from passado.analysis.simulator.greedy import Greedy
from passado.analysis.simulator.memory import Memory, Pose, Result
from passado.analysis.simulator.plan import BEST, GREEDY
from passado.analysis.simulator.sampler import Lottery
from passado.analysis.simulator.solved import Solved
from passado.analysis.styles import styled_action
from passado.core.clock import Clock
from passado.core.errors import BadInput, IllegalAction
from passado.core.phrases import COMMON_WORDS, PASS, Phrase, read_phrase
from passado.core.spelling import squash

_WORDS = [word for word in COMMON_WORDS if word.name not in ("target", "blows")]


class Now(Protocol):
    round: int

    @property
    def clock(self) -> Clock: ...


class Move(NamedTuple):
    action: Phrase
    defence: Phrase
    results: Lottery[Result] | None = None
    """None if real names matter, as in a hold: then the driver has to play it."""


class Tactics:
    def __init__(self, memory: Memory, only: Collection[str] | None, solved: Solved | None) -> None:
        self._memory, self._only, self._solved = memory, only, solved
        self._idle = {verb.name for verb in memory.game.verbs if verb.duel == "never"}
        self._greedy = Greedy(memory, self._worth_weighing)
        self.known: dict[tuple[Any, Pose, Pose], Move | None] = {}
        """Moves by tactic and both actors' own poses, wherever nothing else bears on them."""

    def move(self, me: Actor, foe: Actor, now: Now) -> Move | None:
        """None ends the turn."""
        if self._solved and BEST in (me.tactic, foe.tactic):
            return self._with_solver(self._solved, me, foe, now)
        if callable(me.tactic):
            return self._custom(me.tactic, me, foe, now.round)
        mine, theirs = me.facing(foe)
        move = self.fixed(me.tactic, mine, theirs)
        if mine is me.pose:
            self.known[me.tactic, me.pose, foe.pose] = move
        return move

    def fixed(self, tactic: str, me: Pose, foe: Pose) -> Move | None:
        """The move of a tactic that looks at poses alone."""
        key = tactic, me, foe
        if key not in self.known:
            if tactic == GREEDY:
                option = self._greedy.choose(me, foe)
            else:
                action = styled_action(self._memory.menu(me, foe), tactic, self._allowed)
                option = None if action == PASS else self._greedy.answer(me, foe, action)
            self.known[key] = option and self._move(me, foe, option.action, option.defence)
        return self.known[key]

    def _move(self, me: Pose, foe: Pose, action: Phrase, defence: Phrase) -> Move:
        results = self._memory.exchange(me, foe, action, defence)
        loose = me.loose and foe.loose and all(r.me.loose and r.foe.loose for r in results.results)
        if not loose:
            return Move(action, defence)
        unnamed = [result._replace(foe=result.foe.named(me.view.name)) for result in results.results]
        return Move(action, defence, Lottery(results.bounds, unnamed))

    def _allowed(self, action: Phrase) -> bool:
        return self._only is None or action.verb in self._only

    def _worth_weighing(self, action: Phrase) -> bool:
        return action.verb not in self._idle if self._only is None else action.verb in self._only

    def _with_solver(self, solved: Solved, me: Actor, foe: Actor, now: Now) -> Move | None:
        mine, theirs, clock = me.pose.named(me.name), foe.pose.named(foe.name), now.clock
        menu = self._memory.menu(mine, theirs)
        if callable(me.tactic):
            move = self._custom(me.tactic, me, foe, now.round)
        elif me.tactic != BEST:
            move = self.fixed(me.tactic, mine, theirs)
        elif action := solved.action(me, foe, clock, menu):
            move = None if action == PASS else Move(*self._greedy.answer(mine, theirs, action)[:2])
        else:
            move = self.fixed(solved.fallback(me.side), mine, theirs)
        if move is None:
            return None
        defence = solved.defence(me, foe, clock, menu, move.action) if foe.tactic == BEST else None
        return Move(move.action, defence or move.defence)

    def _custom(self, tactic: CustomTactic, me: Actor, foe: Actor, round_: int) -> Move | None:
        mine, theirs = me.pose.named(me.name), foe.pose.named(foe.name)
        menu = self._memory.menu(mine, theirs)
        options = tuple(str(action) for action in menu.actions() if self._allowed(action))
        said = tactic(Turn(self._seen(me), self._seen(foe), round_, options))
        if said is None:
            return self.fixed(GREEDY, *me.facing(foe))
        who = f"the tactic {getattr(tactic, '__name__', 'given')} for {me.name}"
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
        return Move(option.action, option.defence)

    def _seen(self, actor: Actor) -> Seen:
        game, health = self._memory.game, actor.body.health
        conditions = tuple(game.conditions(*actor.combatant))
        return Seen(actor.name, health.left, health.most, conditions, game.state(*actor.combatant))
