"""One fighter's bodies, and what each harm does to each of them."""

from collections import defaultdict
from functools import cached_property
from itertools import filterfalse
from typing import Any, NamedTuple

from passado.engine.model.chains import Spread, Spreads
from passado.engine.model.model import Model
from passado.engine.model.numbering import Memo, Numbering
from passado.engine.model.states import NOBODY

LOST = 0
"""The number of the one body, and of the one form, that stands for all those that have lost."""


class Fate(NamedTuple):
    """All that a stance needs to know of a harm's result."""

    form: int
    upshot: int
    worse: bool
    """Whether the body changed."""


class Result(NamedTuple):
    body: int
    fate: Fate


class Bodies:
    """It grows as the duel is explored: every harm met in a form is dealt to every body of that form.

    The sweep needs each side's bodies, forms and harms numbered from 0, so they have numbers of their own.
    """

    def __init__(self, model: Model, side: int) -> None:
        self._model, self._game, self._sheet = model, model.game, model.fighters[side].view.sheet
        self.bodies: list[Any] = [None]
        self.form_of = [LOST]
        self.forms = Numbering[int]()
        """By the model's number."""
        assert self.forms[model.facts[NOBODY].form] == LOST
        self.of_form: list[list[int]] = [[LOST]]
        self.harms = Numbering[int]()
        self.results = Numbering[Result]()
        self.spreads: dict[tuple[int, int], Spread] = {}
        """By body and harm."""
        self.fates: defaultdict[tuple[int, int], Numbering[Fate]] = defaultdict(Numbering)
        """By form and harm."""
        self.places: defaultdict[tuple[int, int], dict[int, int]] = defaultdict(dict)
        """By form and harm: the place of each result's fate among `fates`."""
        self.waiting: list[tuple[int, int]] = []
        self._numbers = Memo(self._add)
        self._harms_in: list[list[int]] = [[]]
        self._spreads = Spreads(model.enumerator, Memo(self._result))
        self._ending_in: defaultdict[int, list[int]] = defaultdict(list)
        self.start = self._numbers[model.fighters[side].body]

    def meet(self, form: int, harm: int) -> None:
        if harm not in self._harms_in[form]:
            self._harms_in[form].append(harm)
            self.waiting += [(body, harm) for body in self.of_form[form]]

    def work(self, most: int) -> None:
        """Deal some of the harms that are waiting."""
        for _ in range(most):
            if not self.waiting:
                break
            self._deal(*self.waiting.pop())

    @cached_property
    def gauges(self) -> list[list[int]]:
        """What each body has left of HP and armour. Ask only once exploring is over."""
        return [[], *map(self._gauges, self.bodies[1:])]

    def _deal(self, body: int, harm: int) -> None:
        dealt = self._model.harms.listed[self.harms.listed[harm]]
        self.spreads[body, harm] = spread = self._spreads.of(
            self._game.suffer, self._sheet, self.bodies[body], dealt
        )
        for result in self._ending_in[body]:
            if result in spread:
                unchanged = Result(body, self.results.listed[result].fate._replace(worse=False))
                spread[self.results[unchanged]] = spread.pop(result)
        form = self.form_of[body]
        places = self.places[form, harm]
        for result in filterfalse(places.__contains__, spread):
            places[result] = self.fates[form, harm][self.results.listed[result].fate]

    def _result(self, suffered: tuple[Any, Any]) -> int:
        body = self._numbers[suffered[0]]
        result = self.results[
            Result(body, Fate(self.form_of[body], self._model.upshots[suffered[1] if body else None], True))
        ]
        if body != LOST:
            self._ending_in[body].append(result)
        return result

    def _add(self, body: Any) -> int:
        form = self._model.forms[self._game.form(self._sheet, body)]
        if self._model.has_lost(form):
            return LOST
        if (form_number := self.forms[form]) == len(self.of_form):
            self.of_form.append([])
            self._harms_in.append([])
        number = len(self.bodies)
        self.bodies.append(body)
        self.form_of.append(form_number)
        self.of_form[form_number].append(number)
        self.waiting += [(number, harm) for harm in self._harms_in[form_number]]
        return number

    def _gauges(self, body: Any) -> list[int]:
        return [gauge.left for gauge in self._game.gauges(self._sheet, body)]
