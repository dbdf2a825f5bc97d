"""Answering the compiled loop's questions from the model, in rows of numbers."""

from array import array
from collections.abc import Callable, Sequence
from functools import cache
from itertools import accumulate

import numpy as np

from passado.core.clock import Clock
from passado.core.errors import TooBig
from passado.core.state import Landing, Moment
from passado.engine.dice import CERTAIN
from passado.engine.model.forks import Fork, Forks, Leaf
from passado.engine.model.model import PASSING, Branch
from passado.engine.model.numbering import Numbering
from passado.engine.model.recall import Answer
from passado.engine.model.states import NO_EDIT, Swap
from passado.engine.policy.blows import Blows
from passado.engine.policy.script import Script
from passado.engine.rollout import layout as x
from passado.engine.rollout.index import store
from passado.engine.scenario import Morale
from passado.engine.search.guide import Guide

MOMENTS, LANDINGS = tuple(Moment), tuple(Landing)
MOST_FIELDS = 62
"""In a form and a stance together. Each has a bit in one word."""


class Tables:
    def __init__(self, blows: Blows) -> None:
        self.model = model = blows.model
        if model.width > MOST_FIELDS:
            raise TooBig(f"a form and a stance may have {MOST_FIELDS - 1} fields between them; nest some")
        self.scripts, self.morales = Numbering[Script](), Numbering[Morale]()
        assert self.morales[None] == 0
        self.guide: Guide | None = None
        self.guides = 0
        """How many it has followed. A guide's answers are kept under its number."""
        self.has_copies = len(set(model.kinds)) < len(model.kinds)
        self._blows, self._forks = blows, (Forks(model, model.game), Forks(model, model.sketch))
        self._keyed, self._entries = np.zeros((4096, 2), np.int64), 0
        self.rows, self._views, self._bodies = array("q", [0] * x.FIRST_ROW), array("q"), array("q")
        self._once, self._distribution = cache(self._write), cache(self._write_distribution)
        self._draw_row = cache(lambda sketch, draw: self._write_distribution(self._forks[sketch].draws[draw]))
        self._exchange_row = cache(self._write_exchange)
        self._answering: dict[int, Callable[..., int]] = {
            x.SIMPLIFIED: self._simplified,
            x.RANKED: self._ranked,
            x.DEFENCE: self._defence,
            x.RESCUE: self._rescue,
            x.EXCHANGE: self._exchange,
            x.EDITED: lambda view, edit, *_: model.standing(model.edited(view, edit), 0),
            x.ROOT: lambda body, harm, sketch, *_: self._packed(sketch, self._forks[sketch].root(body, harm)),
            x.BRANCH: lambda node, drawn, sketch, *_: self._packed(
                sketch, self._forks[sketch].branch(node, drawn)
            ),
            x.REACTION: lambda view, form, upshot, *_: model.reacted(view, form, upshot),
            x.DEALING: lambda view, upshot, *_: model.after_dealing(view, upshot),
            x.PARTNERS: lambda view, *_: self._once(len(held := model.facts[view].partners), *held),
            x.FOLLOWING: self._following,
            x.WITHDRAWAL: lambda view, *_: model.withdrawn(view) if model.facts[view].partners else view,
            x.UPKEEP: self._upkeep,
            x.INITIATIVE: self._initiative,
            x.LOSES_HEART: self._loses_heart,
        }

    @property
    def size(self) -> int:
        """Roughly the bytes that it holds, the model's included."""
        return 250 * self._entries + 2000 * len(self.model.views) + 600 * self.model.recall.runs

    def follow(self, guide: Guide) -> None:
        if guide is not self.guide:
            self.guide, self.guides = guide, self.guides + 1
            self._answering |= {
                x.ANCHOR: lambda body, *_: (placed := guide.place(body))[0] << x.HALF | placed[1],
                x.IN_CONDITION: lambda view, condition, *_: guide.in_condition(view, condition),
                x.CLIPPED: lambda phrase, points, *_: guide.clipped(phrase, points),
                x.LIKE: lambda node, action, *_: guide.like(node, action),
            }

    def known(self) -> x.Answers:
        """The arrays share their memory with these tables, so let go of them before anything is answered."""
        model, width = self.model, x.FIELDS + self.model.width
        for view in range(len(self._views) // width, len(model.views)):
            kind, form, lost, out, acts, turns, partners, named, _, footing = model.facts[view]
            flags = acts * x.ACTS | lost * x.LOST | out * x.OUT | bool(partners) * x.IN_HOLD
            flags |= bool(named) * x.NAMES | bool(footing) * x.PLACED
            self._views.extend((flags, turns, form, kind, *model.fields[view]))
        for body in range(len(self._bodies) // 3, len(model.bodies)):
            self._bodies.extend((model.body_forms[body], *model.health(body)[1:]))
        rows, views, bodies = (
            np.frombuffer(flat, np.int64) for flat in (self.rows, self._views, self._bodies)
        )
        return x.Answers(self._keyed, rows, views.reshape(-1, width), bodies.reshape(-1, 3))

    def answer(self, questions: x.Ints) -> None:
        """Each is the end of a fight's state, from its key on."""
        questions = questions[np.unique(questions[:, 0], return_index=True)[1]]
        entries, are_situations = questions[:, :2].copy(), questions[:, 1] == x.SITUATION
        answering = self._answering
        entries[~are_situations, 1] = [
            answering[row[0]](*row[1:]) for row in questions[~are_situations, 1:].tolist()
        ]
        if are_situations.any():
            entries[are_situations, 1] = self._situations(questions[are_situations, 2:6].tolist())
        self._entries += len(entries)
        if 2 * self._entries > len(self._keyed):
            old, self._keyed = self._keyed, np.zeros((1 << (4 * self._entries).bit_length(), 2), np.int64)
            store(self._keyed, old)
        store(self._keyed, entries)

    def facing(self, me: int, foe: int, gap: int, slots: int) -> tuple[int, int, Swap]:
        """The two as the first fighters of their kinds, at their gap. Also gives the swap back."""
        model = self.model
        if gap > 0:
            foe = model.standing(foe, gap)
        if not slots:
            return me, foe, ()
        swap = model.to_kinds((*divmod(slots - 1, 1024), *model.facts[me].named, *model.facts[foe].named))
        return model.swapped(me, swap), model.swapped(foe, swap), tuple([(new, old) for old, new in swap])

    # Scripts

    def _simplified(self, script: int, view: int, attacker: int, *_: int) -> int:
        return self.scripts.listed[script].simplified(view, None if attacker == x.NO_ONE else attacker)

    def _ranked(self, me: int, foe: int, gap: int, slots: int, asking: int, hurt: int, _: int) -> int:
        script, views = self.scripts.listed[asking >> 16], self.facing(me, foe, gap, slots)[:2]
        actions = script.ranked(*views, asking & 0xFFFF, divmod(hurt, 256))
        return self._once(len(actions), *actions)

    def _defence(self, me: int, foe: int, gap: int, slots: int, asking: int, action: int, _: int) -> int:
        script, views = self.scripts.listed[asking >> 16], self.facing(me, foe, gap, slots)[:2]
        return script.defend(*views, action, asking & 0xFFFF) or x.PLAINLY

    def _rescue(self, me: int, foe: int, gap: int, slots: int, asking: int, *_: int) -> int:
        return self.scripts.listed[asking >> 16].rescue(*self.facing(me, foe, gap, slots)[:2])

    def _situations(self, questions: list[list[int]]) -> list[int]:
        assert self.guide
        moments = []
        for views, conditions, clock, gap in questions:
            a, b, _ = self.facing(views >> x.HALF, views & x.LOW, gap, 0)
            moments.append(((a, b), divmod(conditions, 1 << 16), duel_clock(tuple(self.model.names), clock)))
        return [node << 1 | is_alike for node, is_alike in self.guide.nodes(moments)]

    # Exchanges

    def _exchange(self, me: int, foe: int, gap: int, slots: int, action: int, defence: int, fork: int) -> int:
        """A leaf of the loop's decision tree; or a fork, if the answer rests on more fields than were asked."""
        row, read = self._played(*self.facing(me, foe, gap, slots), bool(slots), *divmod(action, 2), defence)
        theirs, mine = divmod(read, 1 << self.model.width)
        asked = (self.rows[fork + x.MY_FIELDS], self.rows[fork + x.FOES_FIELDS]) if fork else (1, 1)
        mine, theirs = mine & ~asked[0], theirs & ~asked[1]
        return self._once(True, mine | asked[0], theirs | asked[1]) if mine or theirs else row

    def _played(
        self, me: int, foe: int, back: Swap, is_personal: bool, action: int, adapts: int, defence: int
    ) -> Answer[int]:
        model, blows = self.model, self._blows
        is_legal, read = model.legality(me, foe, action)
        if not is_legal:
            action, more = blows.adapted(me, foe, action) if adapts else (PASSING, 0)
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
        branches, more = model.exchange(me, foe, action, defence)
        if self.has_copies or model.on_line:
            after = [(model.edited(me, branch.me), model.edited(foe, branch.foe)) for branch in branches]
            if self.has_copies and not is_personal and any(model.facts[v].named for vs in after for v in vs):
                return Answer(x.PERSONAL, read | more)
            branches = tuple(
                [self._as_played(me, foe, *pair, back) for pair in zip(branches, after, strict=True)]
            )
        kinds = model.facts[me].kind, model.facts[foe].kind
        return Answer(self._exchange_row(*kinds, action, defence, branches, back), read | more)

    def _as_played(self, me: int, foe: int, branch: Branch, after: tuple[int, int], back: Swap) -> Branch:
        """With the steps that the two take, and with edits that name the very fighters and not their kinds."""
        model, edits, steps = self.model, [branch.me, branch.foe], [0, 0]
        for whose, (before, now) in enumerate(zip((me, foe), after, strict=True)):
            if (was := model.facts[before].footing) and (footing := model.facts[now].footing):
                steps[whose] = footing.place - was.place
            if back and edits[whose] != NO_EDIT:
                edits[whose] = model.edit_like(edits[whose], model.swapped(now, back))
        return branch._replace(me=edits[0], foe=edits[1], steps=(steps[0], steps[1]))

    def _write_exchange(
        self, actor: int, target: int, action: int, defence: int, branches: tuple[Branch, ...], back: Swap
    ) -> int:
        victims, results = dict(back) | {actor: x.THE_ACTOR, target: x.THE_TARGET}, []
        for chance, me, foe, harms, landing, spent, steps in branches:
            if len(harms) > x.MOST_HARMS:
                raise TooBig(f"one exchange deals {len(harms)} harms, and the limit is {x.MOST_HARMS}")
            dealt = [number for slot, harm in harms for number in (victims.get(slot, slot), harm)]
            results.append(
                (self._once(me, foe, *steps, *spent, LANDINGS.index(landing), len(harms), *dealt), chance)
            )
        costs = (max([branch.spent[whose] for branch in branches]) for whose in (0, 1))
        row = self._write(False, action, defence, *costs)
        self._write_distribution(results)
        return row

    # One fighter

    def _packed(self, sketch: int, answer: Fork | Leaf) -> int:
        if type(answer) is Fork:
            return answer[1] << x.HALF | self._draw_row(sketch, answer[0]) << 1 | 1
        return answer[0] << x.HALF | answer[1] << 1

    def _following(self, view: int, partner: int, slot: int, partner_slot: int, there: int, *_: int) -> int:
        model = self.model
        view = model.following(view, slot, model.standing(partner, there), partner_slot)
        step = footing.place if (footing := model.facts[view].footing) else 0
        return model.standing(view, 0) << x.HALF | step + x.STEP_ZERO

    def _upkeep(self, view: int, moment: int, *_: int) -> int:
        ticks = self.model.upkeep(view, MOMENTS[moment])
        if len(ticks) == 1 and ticks[0][1:] == (view, ()):
            return x.NOTHING
        return self._distribution(
            tuple([(self._once(new, len(harms), *harms), p) for p, new, harms in ticks])
        )

    def _initiative(self, view: int, *_: int) -> int:
        game, (weights, total) = self.model.game, self.model.initiative(view)
        favoured = not game.initiative_ties_rerolled and game.wins_ties(self.model.views[view])
        return self._distribution(
            tuple([(2 * score + favoured, weights[score] / total) for score in sorted(weights)])
        )

    def _loses_heart(self, body: int, morale: int, *_: int) -> int:
        model, nerve = self.model, self.morales.listed[morale]
        if isinstance(nerve, str):
            return model.game.badly_hurt(model.sheet(body), model.bodies[body])
        return model.health(body).left < (nerve or 0) * model.health(body).most

    # Rows

    def _write(self, *numbers: int) -> int:
        self.rows.extend(numbers)
        return len(self.rows) - len(numbers)

    def _write_distribution(self, results: Sequence[tuple[int, float]]) -> int:
        bounds = [int(bound * CERTAIN) for bound in accumulate([chance for _, chance in results])]
        return self._write(len(results), *bounds, *[result for result, _ in results])


@cache
def duel_clock(names: tuple[str, ...], packed: int) -> Clock:
    """As `deciding` packs it."""
    mover, first, turns, phase = packed & 1, packed >> 1 & 1, divmod(packed >> 2 & 0xFFFF, 256), packed >> 18
    order = first, 1 - first
    listed = [(step, slot) for step in range(max(turns)) for slot in order if turns[slot] > step]
    ordered, in_turn = tuple(names[slot] for slot in order), tuple(names[slot] for _, slot in listed)
    return Clock(ordered, in_turn, Moment.ACT, listed.index((phase, mover)))
