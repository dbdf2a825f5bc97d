"""Answering the compiled loop's questions from the model, in rows of numbers."""

from array import array
from collections.abc import Callable
from functools import cache

import numpy as np

from passado.core.clock import Clock
from passado.core.errors import TooBig
from passado.core.state import Moment
from passado.engine.model.forks import Fork, Forks, Leaf
from passado.engine.model.numbering import Numbering
from passado.engine.policy.blows import Blows
from passado.engine.policy.script import Script
from passado.engine.rollout import layout as x
from passado.engine.rollout.exchanges import Exchanges
from passado.engine.rollout.index import store
from passado.engine.rollout.rows import Rows
from passado.engine.scenario import Morale
from passado.engine.search.guide import Guide

MOMENTS = tuple(Moment)
MOST_FIELDS = 62
"""The most fields in a form and a stance together, since each has a bit in one word."""


class Tables:
    def __init__(self, blows: Blows) -> None:
        self.model = model = blows.model
        if model.width > MOST_FIELDS:
            raise TooBig(f"a form and a stance may have {MOST_FIELDS - 1} fields between them; nest some")
        self.scripts, self.morales = Numbering[Script](), Numbering[Morale]()
        assert self.morales[None] == 0
        self.guide: Guide | None = None
        self.guides = 0
        """How many guides have been followed. Each guide's answers are kept under its number."""
        self._forks = Forks(model, model.game), Forks(model, model.coarse_game)
        self._keyed, self._entries = np.zeros((4096, 2), np.int64), 0
        self._views, self._bodies, rows = array("q"), array("q"), Rows()
        self.rows, self._once, self._distribution = rows.numbers, rows.once, rows.distribution
        self._draw_row = cache(
            lambda is_coarse, draw: rows.write_distribution(self._forks[is_coarse].draws[draw])
        )
        self.exchanges = Exchanges(blows, rows)
        self.facing, self.has_copies = self.exchanges.facing, self.exchanges.has_copies
        self._answering: dict[int, Callable[..., int]] = {
            x.SIMPLIFIED: self._simplified,
            x.RANKED: self._ranked,
            x.DEFENCE: self._defence,
            x.RESCUE: self._rescue,
            x.EXCHANGE: self.exchanges.answer,
            x.BAND: self._band,
            x.EDITED: self._edited,
            x.RECOUNT: self._recount,
            x.ROOT: self._root,
            x.BRANCH: lambda node, drawn, is_coarse, *_: self._packed(
                is_coarse, self._forks[is_coarse].branch(node, drawn)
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
            kind, form, lost, out, acts, turns, partners, named, _, footing, hinders = model.facts[view]
            flags = acts * x.ACTS | lost * x.LOST | out * x.OUT | bool(partners) * x.IN_HOLD
            flags |= bool(named) * x.NAMES | bool(footing) * x.PLACED
            self._views.extend(
                (flags, turns, form, kind, -1 if hinders is None else hinders, *model.fields[view])
            )
        for body in range(len(self._bodies) // 3, len(model.bodies)):
            self._bodies.extend((model.body_forms[body], *model.health(body)[1:]))
        rows, views, bodies = (
            np.frombuffer(flat, np.int64) for flat in (self.rows, self._views, self._bodies)
        )
        return x.Answers(self._keyed, rows, views.reshape(-1, width), bodies.reshape(-1, 3))

    def answer(self, questions: x.Ints) -> None:
        """Answer and keep these questions. Each is the end of a fight's state, from `KEY` on."""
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
            old, self._keyed = self._keyed, np.zeros((1 << (2 * self._entries).bit_length(), 2), np.int64)
            store(self._keyed, old)
        store(self._keyed, entries)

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

    def _band(self, gap: int, action: int, *_: int) -> int:
        """Those who are in reach keep their true gap, since one may drag the other."""
        return gap if (band := self.model.band(gap, action)) == self.model.band(0, action) else band

    def _situations(self, questions: list[list[int]]) -> list[int]:
        assert self.guide
        moments = []
        for views, conditions, clock, gap in questions:
            a, b, _ = self.facing(views >> x.HALF, views & x.LOW, gap, 0)
            moments.append(((a, b), divmod(conditions, 1 << 16), duel_clock(tuple(self.model.names), clock)))
        return [node << 1 | is_alike for node, is_alike in self.guide.nodes(moments)]

    # One fighter

    def _edited(self, view: int, edit: int, more: int, *_: int) -> int:
        view = self.model.placed(self.model.edited(view, edit), 0)
        return self.model.edited(view, more) if more else view

    def _recount(self, use: int, supply: int, others_supply: int, *_: int) -> int:
        supply, edit = self.model.supplies.after(use, supply, others_supply)
        return supply << x.HALF | self.model.edits[edit]

    def _root(self, body: int, harm: int, is_coarse: int, roll: int, *_: int) -> int:
        if roll:
            model, (rolled,) = self.model, self.exchanges.rolls.listed[roll]
            harm = model.harms[model.game.with_roll(model.harms.listed[harm], rolled)]
        return self._packed(is_coarse, self._forks[is_coarse].root(body, harm))

    def _packed(self, is_coarse: int, answer: Fork | Leaf) -> int:
        if type(answer) is Fork:
            return answer[1] << x.HALF | self._draw_row(is_coarse, answer[0]) << 1 | 1
        return answer[0] << x.HALF | answer[1] << 1

    def _following(self, view: int, partner: int, slot: int, partner_slot: int, there: int, *_: int) -> int:
        model = self.model
        view, step = self._stepped(model.following(view, slot, model.placed(partner, there), partner_slot))
        return view << x.HALF | step + x.STEP_ZERO

    def _stepped(self, view: int) -> tuple[int, int]:
        """A view that stood at the start of the line: back there, with how far it had gone."""
        footing = self.model.facts[view].footing
        return (self.model.placed(view, 0), footing.place) if footing and footing.place else (view, 0)

    def _upkeep(self, view: int, moment: int, *_: int) -> int:
        ticks = self.model.upkeep(view, MOMENTS[moment])
        if len(ticks) == 1 and ticks[0][1:] == (view, ()):
            return x.NOTHING
        return self._distribution(
            tuple([(self._once(*self._stepped(new), len(harms), *harms), p) for p, new, harms in ticks])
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


@cache
def duel_clock(names: tuple[str, ...], packed: int) -> Clock:
    """As `deciding` packs it."""
    mover, first, turns, phase = packed & 1, packed >> 1 & 1, divmod(packed >> 2 & 0xFFFF, 256), packed >> 18
    order = first, 1 - first
    listed = [(step, slot) for step in range(max(turns)) for slot in order if turns[slot] > step]
    ordered, in_turn = tuple(names[slot] for slot in order), tuple(names[slot] for _, slot in listed)
    return Clock(ordered, in_turn, Moment.ACT, listed.index((phase, mover)))
