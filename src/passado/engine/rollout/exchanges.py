"""Answering the compiled loop's questions about an exchange, and about its area."""

from functools import cache, partial
from typing import Any, NamedTuple

from passado.core.driver import named_in
from passado.core.errors import TooBig
from passado.core.state import Landing
from passado.engine.model.model import PASSING, UNDEFENDED, Branch, backfires
from passado.engine.model.numbering import Memo, Numbering
from passado.engine.model.recall import Answer
from passado.engine.model.states import NO_EDIT, Swap
from passado.engine.policy.blows import Blows
from passado.engine.rollout import layout as x
from passado.engine.rollout.rows import Rows

LANDINGS = tuple(Landing)


class _Change(NamedTuple):
    """What an exchange does to one fighter, as the loop plays it."""

    edit: int
    """It names the fighters themselves, and not their kinds."""
    step: int
    names_anyone: bool


def _changed(branch: Branch, changes: tuple[_Change, _Change]) -> Branch:
    mine, theirs = changes
    return branch._replace(me=mine.edit, foe=theirs.edit, steps=(mine.step, theirs.step))


class Exchanges:
    def __init__(self, blows: Blows, rows: Rows) -> None:
        self.model, self._blows, self._rows = blows.model, blows, rows
        self.has_copies = len(set(self.model.kinds)) < len(self.model.kinds)
        self.rolls = Numbering[tuple[Any, ...]]()
        """The results of areas' rolls, each alone in a tuple. The first is none."""
        assert self.rolls[()] == 0
        self._rules = Numbering[tuple[Any, ...]]()
        self._forked: dict[tuple[int, ...], tuple[int, int]] = {}
        """Answers for which the loop was given a fork. It will ask again from there."""
        self._looking = {
            verb.name for verb in self.model.game.verbs if verb.looks_around and self.model.on_line
        }
        self._row, self.area_row = cache(self._write), cache(self._write_area)
        self._exposures, self._roll = cache(self._write_exposures), cache(self._write_roll)

    def facing(self, me: int, foe: int, gap: int, slots: int) -> tuple[int, int, Swap]:
        """The two as the first fighters of their kinds, at their gap. Also gives the swap back."""
        model = self.model
        if gap > 0:
            foe = model.placed(foe, gap)
        if not slots:
            return me, foe, ()
        swap = model.to_kinds((*divmod(slots - 1, 1024), *model.facts[me].named, *model.facts[foe].named))
        return model.swapped(me, swap), model.swapped(foe, swap), tuple([(new, old) for old, new in swap])

    def answer(self, me: int, foe: int, gap: int, slots: int, asked: int, defence: int, fork: int) -> int:
        """A leaf of the loop's decision tree; or a fork, if the answer rests on more of the fields."""
        question = me, foe, gap, slots, asked, defence
        row, read = self._forked.pop(question) if question in self._forked else self._work_out(*question)
        numbers, (theirs, mine) = self._rows.numbers, divmod(read, 1 << self.model.width)
        known = (numbers[fork + x.MY_FIELDS], numbers[fork + x.FOES_FIELDS]) if fork else (1, 1)
        if not (mine & ~known[0] or theirs & ~known[1]):
            return row
        self._forked[question] = row, read
        return self._rows.once(True, mine | known[0], theirs | known[1])

    def _work_out(self, me: int, foe: int, gap: int, slots: int, asked: int, defence: int) -> Answer[int]:
        if defence == x.CAUGHT:
            return self._caught(me, asked)
        return self._played(*self.facing(me, foe, gap, slots), bool(slots), asked, defence)

    def _played(
        self, me: int, foe: int, back: Swap, is_personal: bool, asked: int, defence: int
    ) -> Answer[int]:
        model, blows, action = self.model, self._blows, asked >> x.ACTION_AT
        if model.phrases.listed[action].verb in self._looking and not asked & x.LOOKED:
            return Answer(x.LOOK_AROUND, 0)
        if asked & x.BACKWARD:
            me, foe = self._turned(me, foe)
        is_legal, read = model.legality(me, foe, action)
        if not is_legal:
            action, more = blows.adapted(me, foe, action) if asked & x.ADAPTS else (PASSING, 0)
            read |= more
            if action == PASSING:
                return Answer(x.NOTHING, read)
        if defence >= x.INSISTED:
            defence -= x.INSISTED
        elif defence != x.PLAINLY:
            is_legal, more = model.may_defend(me, foe, action, defence)
            defence, read = defence if is_legal else x.PLAINLY, read | more
        if defence == x.PLAINLY:
            defence, more = blows.defence(me, foe, action)
            read |= more
        branches, more = model.exchange(me, foe, action, defence, bool(asked & x.ENGAGED))
        if self.has_copies or model.on_line:
            way = -1 if asked & x.BACKWARD else 1
            mine, theirs = (Memo(partial(self._change, view, back, way)) for view in (me, foe))
            changes = [(mine[branch.me], theirs[branch.foe]) for branch in branches]
            made = *mine.values(), *theirs.values()
            if self.has_copies and not is_personal and any(change.names_anyone for change in made):
                return Answer(x.PERSONAL, read | more)
            if back or any(change.step for change in made):
                branches = tuple(map(_changed, branches, changes))
        kinds = model.facts[me].kind, model.facts[foe].kind
        return Answer(self._row(*kinds, action, defence, branches, back), read | more)

    def _caught(self, view: int, rule: int) -> Answer[int]:
        (branches, read), kind = self.model.catch(view, self._rules.listed[rule]), self.model.facts[view].kind
        return Answer(self._row(kind, kind, PASSING, UNDEFENDED, branches, ()), read)

    def _turned(self, me: int, foe: int) -> tuple[int, int]:
        """The two at their gap, placed so that `line.toward` leads back along the line."""
        model = self.model
        if gap := model.gap(me, foe):
            return me, model.placed(foe, -gap)
        return model.placed(me, 1), model.placed(foe, 1)

    def _change(self, view: int, back: Swap, way: int, edit: int) -> _Change:
        model, after = self.model, self.model.stance_after(view, edit)
        was, now, names = model.facts[view].footing, model.game.footing(after), model.game.names_in(after)
        if back and names and edit != NO_EDIT:
            edit = model.edit_like(edit, model.swapped(model.edited(view, edit), back))
        step = (now.place - was.place) * way if was and now else 0
        return _Change(edit, step, bool(names))

    def _write(
        self, actor: int, target: int, action: int, defence: int, branches: tuple[Branch, ...], back: Swap
    ) -> int:
        victims, results = dict(back) | {actor: x.THE_ACTOR, target: x.THE_TARGET}, []
        for chance, me, foe, harms, landing, spent, area, uses, steps in branches:
            if len(harms) > x.MOST_HARMS:
                raise TooBig(f"one exchange deals {len(harms)} harms, and the limit is {x.MOST_HARMS}")
            dealt = [number for slot, harm in harms for number in (victims.get(slot, slot), harm)]
            around = self.area_row(area, actor, target, action)
            result = me, foe, *steps, *spent, *uses, around, LANDINGS.index(landing), len(harms), *dealt
            results.append((self._rows.once(*result), chance))
        danger = self._danger(actor, target, action, branches)
        costs = (max([branch.spent[whose] for branch in branches]) for whose in (0, 1))
        row = self._rows.write(False, action, defence, *costs, danger)
        self._rows.write_distribution(results)
        return row

    def _danger(self, actor: int, target: int, action: int, branches: tuple[Branch, ...]) -> int:
        model = self.model
        if not (areas := [area for branch in branches if (area := model.areas.listed[branch.area])]):
            return x.NOTHING
        if backfires(branches, actor):
            return x.BACKFIRES
        span = min(area.span[0] for area in areas), max(area.span[1] for area in areas)
        return self.area_row(model.areas[areas[0]._replace(span=span)], actor, target, action)

    def _write_area(self, number: int, actor: int, target: int, action: int) -> int:
        area, sides = self.model.areas.listed[number], self.model.sides
        if area is None:
            return x.NOTHING
        spared, hit = sides[actor] if area.spares_friends else None, None if area.is_wide else sides[target]
        rolled = self._roll(area.roll) if area.roll else x.NOTHING
        exposures = self._exposures(action, spared, hit)
        return self._rows.once(self._rules[area.rule], rolled, *area.span, area.from_actor, exposures)

    def _write_exposures(self, action: int, spared: int | None, hit: int | None) -> int:
        """`spared` is a side that is never caught, and `hit` one that is caught without places."""
        model = self.model
        if (named := named_in(model.phrases.listed[action], model.names)) is not None:
            return self._rows.once(*[x.OTHERWISE * (name in named) for name in model.names])
        return self._rows.once(
            *[0 if side == spared else x.BY_PLACE | x.OTHERWISE * (side == hit) for side in model.sides]
        )

    def _write_roll(self, step: tuple[Any, ...]) -> int:
        weights, total = self.model.enumerator.chances(*step)
        return self._rows.write_distribution(
            [(self.rolls[rolled,], weights[rolled] / total) for rolled in weights]
        )
