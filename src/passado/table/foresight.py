"""From a fight's state and log to the snapshots that advice, review and automatic turns are asked about."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from passado.core.errors import BadInput, PassadoError
from passado.core.input.phrases import MOD, PASS, read_phrase
from passado.core.line import is_move
from passado.core.menu import NO_DEFENCE
from passado.core.position import Position
from passado.core.settings import HouseRules
from passado.core.state import Standing
from passado.engine.model.states import Modifiers
from passado.engine.scenario import Scenario
from passado.files.encounters import Encounter
from passado.questions.review.entries import Act, Choice, Entry
from passado.questions.snapshot import Snapshot
from passado.questions.terms import make_scenario
from passado.table.log import phrases
from passado.table.play.step import Step
from passado.table.position.effects import Effect
from passado.table.position.state import FightState

ROUNDS_FORESEEN = 6
"""A modifier that lasts longer counts for the whole fight."""
_ORDERS = "tactics", "targets", "morale"


class Foresight:
    """`first` is the fight as it began, and `orders` are its encounter's. `terms` are for `make_scenario`."""

    def __init__(
        self, first: FightState, rules: HouseRules, orders: Mapping[str, Mapping[str, Any]], **terms: Any
    ) -> None:
        self._first, self._rules, self._orders, self._terms = first, rules, orders, terms
        self._scenarios: dict[object, Scenario] = {}

    @staticmethod
    def recalls(state: FightState) -> int:
        """How many of the last steps tell who has been attacking whom."""
        return 8 * len(state.members)

    def snapshot(self, state: FightState, log: Iterable[Step]) -> Snapshot:
        """`log` is the last few steps."""
        scenario = self._scenario(state)
        slots = {role.fighter.name: slot for slot, role in enumerate(scenario.roles)}
        fighters = tuple(
            state.combatant(name) if name in state.members else scenario.start.fighters[slot]
            for name, slot in slots.items()
        )
        attacks = ((step.actor, step.target) for step in log if step.kind == "do")
        foes = {
            slots[actor]: slots[target]
            for actor, target in attacks
            if actor in state.members and target in state.opponents(actor)
        }
        absent = frozenset(slot for name, slot in slots.items() if name not in state.members)
        return Snapshot(
            scenario, Position(fighters, state.clock, state.round), absent, tuple(sorted(foes.items()))
        )

    def to_advise(
        self, state: FightState, log: Iterable[Step], who: str | None, against: str | None
    ) -> tuple[Snapshot, list[int], tuple[str, ...]]:
        """The snapshot with the turn given to whoever asks, the target that they name, and what it omits."""
        if state.turn is None:
            raise BadInput("nobody in this fight can act any more")
        me, foe = state.turn if who is None else state.named(who), against and state.named(against)
        if me != state.turn and me not in state.waiting:
            raise BadInput(f"it is {state.turn}'s turn, and {me} holds no action", "who")
        if state.standing(me) >= Standing.OUT:
            raise BadInput(f"{me} is out of the fight; go on to the next turn")
        if foe and foe not in state.opponents(me):
            whose = f"it is {me}'s own turn" if foe == me else f"{foe} is on {me}'s side"
            raise BadInput(f"{whose}; name an opponent", "against")
        if foe and state.standing(foe) >= Standing.OUT:
            raise BadInput(f"{foe} is already out of the fight", "against")
        if all(state.standing(name) >= Standing.OUT for name in state.opponents(me)):
            raise BadInput(f"{me} has no opponent left in the fight")
        snapshot = self.snapshot(state, log).led_by(me)
        held = (name for name, wait in state.waiting.items() if name != me and not wait.used)
        notes = tuple(f"{name}'s held action is not counted." for name in held)
        return snapshot, [snapshot.now.names.index(foe)] if foe else [], notes

    def to_review(self, history: Sequence[tuple[Step, FightState]]) -> Iterator[Entry]:
        """From initiative on. `history` has each step with the fight after it."""
        begun = [pair for pair in history if pair[1].round] or history[-1:]
        log = [step for step, _ in begun]
        for at, (step, state) in enumerate(begun):
            after = self.snapshot(state, log[max(0, at + 1 - self.recalls(state)) : at + 1])
            act = _act_of(step, begun[at - 1][1]) if at else None
            yield Entry(step.number, step.round, step.verdict, after, act, step.kind not in ("do", "next"))

    def _scenario(self, state: FightState) -> Scenario:
        """Those who began the fight stay in its scenario, so that a mook's flight changes no habits."""
        cast = self._first.members | state.members
        lasting = {name: _modifiers(state, name) for name in state.members}
        terms = [
            (name, member.side, member.sheet.id, lasting.get(name) or ()) for name, member in cast.items()
        ]
        places = [self._place(state, name) for name in cast]
        if (key := (*terms, *places, state.players)) not in self._scenarios:
            sides: dict[str, Any] = {}
            for (name, member), place in zip(cast.items(), places, strict=True):
                where = self._cover(name) | ({} if place is None else {"place": place})
                fighter = member.sheet.fighter(where, name)
                sides[member.side] = (*sides.get(member.side, ()), fighter.changed({"name": name}))
            known = {*sides, *cast}
            tactics, targets, morale = (
                {name: order for name, order in self._orders.get(kind, {}).items() if name in known}
                for kind in _ORDERS
            )
            encounter = Encounter(sides, state.game.id, state.players, HouseRules(), tactics, targets, morale)
            scenario = make_scenario(encounter, self._rules, **self._terms)
            roles = (role._replace(modifiers=lasting.get(role.fighter.name, ())) for role in scenario.roles)
            self._scenarios[key] = replace(scenario, roles=tuple(roles))
        return self._scenarios[key]

    def _cover(self, name: str) -> dict[str, Any]:
        """What they began behind or near, as keys of a `[state]` table."""
        first = self._first
        state = first.game.state(*first.combatant(name)) if name in first.members else {}
        return {key: state[key] for key in ("cover", "cover_at") if key in state}

    def _place(self, state: FightState, name: str) -> int | None:
        """Where they began, or else where they first could have. None if they are not on the line."""
        now, first = (
            some.game.footing(some.views[name].stance) if name in some.members else None
            for some in (state, self._first)
        )
        if name in state.members and not now:
            return None
        return first.place if first else 0 if now else None


def _act_of(step: Step, before: FightState) -> Act | None:
    """Holding an action is not one. Ending a turn that has something left of it is."""
    game, name = before.game, before.acting
    if step.kind == "next" and name and name not in before.waiting and not game.spent(before.views[name]):
        return Act(Choice(name, str(PASS), PASS, step.automatic))
    if (
        step.kind == "do"
        and step.actor
        and any(verb.name == step.do.partition(" ")[0] for verb in game.verbs)
    ):
        # An older release may have logged a phrase that can no longer be read.
        with suppress(PassadoError):
            phrase, defence = phrases.read_action(game, step.do).without("by", "target"), NO_DEFENCE
            if step.defend not in (None, str(NO_DEFENCE)):
                defence = read_phrase(step.defend or "", game.defence_verbs, (MOD,))
            if game.parting_attack and is_move(phrase) and before.hindering(step.actor):
                return None  # No figure counts the attack that this may have cost.
            answer = Choice(step.target, str(defence), defence, step.unasked) if step.target else None
            return Act(Choice(step.actor, step.do, phrase, step.automatic), answer)
    return None


def _modifiers(state: FightState, name: str) -> Modifiers:
    """An effect that ends within a round counts for all of it, if the fighter acts before it ends."""
    order = state.clock.order

    def lasts(effect: Effect, rounds: int) -> bool:
        if effect.ends_in is None or not rounds:
            return True
        too_late = effect.ends_at in order and order.index(name) >= order.index(effect.ends_at or "")
        return state.round + rounds <= effect.ends_in - too_late

    if not (mine := [e for e in state.effects if e.on == name and (e.attack or e.defence)]):
        return ()
    by_round = [[effect for effect in mine if lasts(effect, rounds)] for rounds in range(ROUNDS_FORESEEN)]
    sums = [(sum(e.attack for e in effects), sum(e.defence for e in effects)) for effects in by_round]
    while sums[1:] and sums[-1] == sums[-2]:
        sums.pop()
    return tuple(sums)
