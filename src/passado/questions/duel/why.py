"""One sentence on what sets the best option above the next. Each figure is exact, and is of a whole turn."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from passado.core.input.phrases import PASS
from passado.core.position import Position
from passado.core.state import Moment
from passado.engine.arena import Arena
from passado.engine.evaluator import Decision, Option
from passado.engine.policy.blows import LONGEST_TURN

Standing = tuple[int, int, int]
"""My view, the foe's, and the foe's body."""
LEADING = 6
"""How many of the best options are looked through for one to set beside the best."""


class _Turn(NamedTuple):
    damage: float
    ends: float
    """The chance that it ends the fight."""
    actions: list[int]
    """The turn's actions, as it most likely goes."""


def why(arena: Arena, position: Position, options: Sequence[Option]) -> str:
    """The best option, set beside the first of the leading options that is clearly worse."""
    if not options or options[0].decision.action == PASS:
        return ""
    side, teller = position.mover, _Teller(arena, position)
    # A free step before the very same turn is no contrast.
    gaps = ((o, (options[0].outlook.lead(side) - o.outlook.lead(side)) / 2) for o in options[1:LEADING])
    rival, gap = next(
        (
            (option, gap)
            for option, gap in gaps
            if gap > max(0.01, option.outlook.win[side].margin)
            and option.decision.action != PASS
            and not teller.leads_to(option.decision, options[0].decision)
        ),
        (None, 0.0),
    )
    if rival is None:
        return f"{teller.told(options[0].decision)}."
    points = round(100 * gap)
    roughly = "about " * (rival.outlook.win[side].margin > 0.02)
    less = f"wins {roughly}{points} point{'s' * (points > 1)} less"
    return f"{teller.told(options[0].decision)}. {teller.told(rival.decision)}; it {less}."


class _Teller:
    def __init__(self, arena: Arena, position: Position) -> None:
        self._model, self._blows, side = arena.model, arena.blows, position.mover
        (me, _, _), (foe, body, _) = (
            arena.model.numbered(at, position.fighters[at]) for at in (side, 1 - side)
        )
        self._start, self._foe = (me, foe, body), 1 - side

    def leads_to(self, first: Decision, second: Decision) -> bool:
        phrases = self._model.phrases
        if first.action.verb not in self._blows.untargeted or first.action == PASS:
            return False
        mine, theirs, _ = self._blows.blow(*self._start[:2], phrases[first.action]).after[0]
        return self._model.is_legal(mine, theirs, phrases[second.action]) and not first.action.item

    def told(self, decision: Decision) -> str:
        model, (me, foe, body), said = self._model, self._start, f"`{decision.action}`"
        if decision.action == PASS:
            return f"{said} does nothing"
        action = model.phrases[decision.action]
        defence = model.phrases[decision.defence] if decision.defence else None
        after = self._after(self._start, action, defence)
        mine, theirs, _ = max(after, key=lambda standing: (self._alters(standing[1]), after[standing]))
        works = sum(chance for (_, view, _), chance in after.items() if self._alters(view))
        turn = self._turn(self._start, action, defence)
        if 0.01 <= works < 1 - 1e-9 and turn.damage < 0.5:
            said += f" works {works:.0%} of the time"
        elif turn.damage:
            is_closed = model.are_apart(me, foe) and not model.are_apart(mine, theirs)
            return f"{said}{self._rest(turn)}{' gets in reach and' * is_closed} {self._deals(turn)}"
        elif model.gap(mine, theirs) != model.gap(me, foe):
            return f"{said} ends {model.gap(mine, theirs)} m from {model.names[self._foe]}"
        else:
            said += " does no harm this turn"
        mine = model.likeliest_after(model.rested(mine), Moment.TURN_START)
        opened = [a for a in self._blows.legal(mine, theirs) if not model.is_legal(me, foe, a)]
        if opened := [a for a in opened if self._blows.blow(mine, theirs, a).harm > 0]:
            best = max(opened, key=lambda a: self._blows.turn_harm(mine, theirs, a))
            if (turn := self._turn((mine, theirs, body), best)).damage:
                said += f", and opens the way to `{model.phrases.listed[best]}`, which {self._deals(turn)}"
        return said

    def _rest(self, turn: _Turn) -> str:
        first, *later = turn.actions
        if others := [self._model.phrases.listed[a] for a in dict.fromkeys(later) if a != first]:
            return "".join(f" and then `{phrase}`" for phrase in others)
        return {0: "", 1: " twice"}.get(len(later), f" {len(turn.actions)} times")

    def _deals(self, turn: _Turn) -> str:
        ends = f", which ends the fight {turn.ends:.0%} of the time" * (turn.ends >= 0.05)
        return f"deals {turn.damage:.1f} {self._model.health(self._start[2]).label} a turn on average{ends}"

    def _alters(self, view: int) -> bool:
        model = self._model
        now, before = (model.views[model.rested(each)].stance for each in (view, self._start[1]))
        return bool(now != before)

    def _turn(self, start: Standing, first: int, defence: int | None = None) -> _Turn:
        """The rest of the turn is played for the most harm. Wounds are taken to tell only after it."""
        model, actions = self._model, [first]
        spread = self._after(start, first, defence)
        for _ in range(LONGEST_TURN - 1):
            going, spread, taken = spread, defaultdict(float), defaultdict[int, float](float)
            for (me, foe, body), chance in going.items():
                action = self._blows.best_turn(me, foe)[1]
                if action and model.is_legal(me, foe, action) and not model.has_lost(model.body_forms[body]):
                    taken[action] += chance
                    for standing, share in self._after((me, foe, body), action).items():
                        spread[standing] += chance * share
                else:
                    spread[me, foe, body] += chance
            actions += [action for action, chance in taken.items() if chance > 0.5]
        lost = sum(
            p * (model.health(start[2]).left - model.health(body).left) for (_, _, body), p in spread.items()
        )
        return _Turn(
            lost,
            sum(p * model.has_lost(model.body_forms[body]) for (_, _, body), p in spread.items()),
            actions,
        )

    def _after(self, start: Standing, action: int, defence: int | None = None) -> dict[Standing, float]:
        model, (me, foe, body), after = self._model, start, defaultdict[Standing, float](float)
        for branch in model.exchange(
            me, foe, action, defence or self._blows.defence(me, foe, action).value
        ).value:
            bodies = {body: branch.chance}
            for harm in (harm for slot, harm in branch.harms if slot == self._foe):
                before, bodies = bodies, defaultdict(float)
                for hurt, chance in before.items():
                    for result, share in model.spread(hurt, harm).items():
                        bodies[model.results.listed[result][0]] += chance * share
            for hurt, chance in bodies.items():
                after[model.edited(me, branch.me), model.edited(foe, branch.foe), hurt] += chance
        return after
