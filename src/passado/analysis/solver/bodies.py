"""One fighter's bodies, and what each harm does to each of them."""

from collections import defaultdict
from collections.abc import Callable
from functools import cached_property, partial
from itertools import filterfalse
from typing import Any, NamedTuple

from passado.analysis.model.chains import Chain, Unchained
from passado.analysis.solver.numbering import Memo, Numbering
from passado.core.driver import Until, has_lost
from passado.core.enumerator import Enumerator, Retracer
from passado.core.game import AnyGame
from passado.core.state import Combatant

LOST = 0
"""The number of the one body, and of the one form, that stands for all those that have lost."""

Spread = dict[int, float]
"""The chance of each result, by its number."""


class Fate(NamedTuple):
    """All that a stance needs to know of a harm's result."""

    form: int
    upshot: Any
    worse: bool
    """Whether the body changed."""


class Result(NamedTuple):
    body: int
    fate: Fate


class Bodies:
    """It grows as the duel is explored: every harm met in a form is dealt to every body of that form."""

    def __init__(self, game: AnyGame, start: Combatant, until: Until, enumerator: Enumerator) -> None:
        self._game, self._sheet, self._until, self._enumerator = game, start.view.sheet, until, enumerator
        self.bodies: list[Any] = [None]
        self.form_of = [LOST]
        self.forms: list[Any] = [None]
        self.of_form: list[list[int]] = [[LOST]]
        self.harms = Numbering[Any]()
        self.results = Numbering[Result]()
        self.spreads: dict[tuple[int, int], Spread] = {}
        """By body and harm."""
        self.fates: defaultdict[tuple[int, int], Numbering[Fate]] = defaultdict(Numbering)
        """By form and harm."""
        self.places: defaultdict[tuple[int, int], dict[int, int]] = defaultdict(dict)
        """By form and harm: the place of each result's fate among `fates`."""
        self.waiting: list[tuple[int, int]] = []
        self._numbers = Memo(self._add)
        self._form_numbers: dict[Any, int] = {}
        self._harms_in: list[list[int]] = [[]]
        self._result_of = Memo(self._result)
        self._ending_in: defaultdict[int, list[int]] = defaultdict(list)
        self._last_steps: defaultdict[tuple[Any, ...], dict[Any, Spread]] = defaultdict(dict)
        self._strangers = Memo(self._most_like)
        self.start = self._numbers[start.body]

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

    def nearest(self, body: Any) -> int:
        """A body's number. One that the duel cannot reach, with a lasting injury say, goes by its gauges."""
        return self._numbers[body] if body in self._numbers else self._strangers[body]

    def draw(self, body: int, harm: int, luck: float) -> tuple[int, int]:
        """The place of the fate and the body that come of a harm, for a uniform draw from 0 to 1."""
        for result, chance in self.spreads[body, harm].items():  # noqa: B007
            if (luck := luck - chance) < 0:
                break
        return self.places[self.form_of[body], harm][result], self.results.listed[result].body

    @cached_property
    def gauges(self) -> list[list[int]]:
        """What each body has left of HP and armour. Ask only once exploring is over."""
        return [[], *map(self._gauges, self.bodies[1:])]

    def _deal(self, body: int, harm: int) -> None:
        suffering = self._sheet, self.bodies[body], self.harms.listed[harm]
        self.spreads[body, harm] = spread = self._spread(self._game.suffer, suffering)
        for result in self._ending_in[body]:
            if result in spread:
                unchanged = Result(body, self.results.listed[result].fate._replace(worse=False))
                spread[self.results[unchanged]] = spread.pop(result)
        form = self.form_of[body]
        places = self.places[form, harm]
        for result in filterfalse(places.__contains__, spread):
            places[result] = self.fates[form, harm][self.results.listed[result].fate]

    def _spread(self, rule: Callable[..., Any], arguments: tuple[Any, ...]) -> Spread:
        spread: Spread = {}
        result_of = self._result_of
        for suffered, weight, total in Unchained(self._enumerator).paths(rule, arguments):
            if type(suffered) is Chain:
                self._add_chain(spread, weight / total, *suffered)
            else:
                result = result_of[suffered[:2]]
                spread[result] = spread.get(result, 0.0) + weight / total
        return spread

    def _add_chain(
        self, spread: Spread, chance: float, first: tuple[Any, ...], then: tuple[Any, ...]
    ) -> None:
        """The last rule is enumerated once per result of the first, or just called if it rolls nothing."""
        firsts, lasts, result_of = self._enumerator.chances(*first), self._last_steps[then], self._result_of
        chance /= firsts.total
        if not lasts:
            dice = Retracer(self._enumerator)
            suffered = list(map(partial(then[0], dice, *then[1:]), firsts.weights))
            if not dice.forked:
                for (body, upshot, _), weight in zip(suffered, firsts.weights.values(), strict=True):
                    result = result_of[body, upshot]
                    spread[result] = spread.get(result, 0.0) + chance * weight
                return
        for between, weight in firsts.weights.items():
            if (last := lasts.get(between)) is None:
                last = lasts[between] = self._spread(then[0], (*then[1:], between))
            for result, later in last.items():
                spread[result] = spread.get(result, 0.0) + chance * weight * later

    def _result(self, suffered: tuple[Any, Any]) -> int:
        body = self._numbers[suffered[0]]
        result = self.results[Result(body, Fate(self.form_of[body], suffered[1] if body else None, True))]
        if body != LOST:
            self._ending_in[body].append(result)
        return result

    def _add(self, body: Any) -> int:
        form = self._game.form(self._sheet, body)
        if has_lost(self._game, form, self._until):
            return LOST
        if (form_number := self._form_numbers.get(form)) is None:
            form_number = self._form_numbers[form] = len(self.forms)
            self.forms.append(form)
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

    def _most_like(self, body: Any) -> int:
        left = self._gauges(body)
        return min(
            range(1, len(self.bodies)),
            key=lambda n: [abs(x - y) for x, y in zip(left, self.gauges[n], strict=False)],
            default=LOST,
        )
