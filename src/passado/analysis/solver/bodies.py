"""One fighter's bodies, and what each harm does to each of them."""

import heapq
from collections import defaultdict
from collections.abc import Hashable
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar

from passado.core.driver import Until, has_lost
from passado.core.enumerator import Enumerator
from passado.core.errors import BadInput
from passado.core.game import AnyGame
from passado.core.state import Combatant

T = TypeVar("T", bound=Hashable)

LOST = 0
"""The number of the one body, and of the one form, that stands for all those that have lost."""


class Numbering(dict[T, int], Generic[T]):
    """Gives each value a number when it is first looked up."""

    def __init__(self) -> None:
        super().__init__()
        self.listed: list[T] = []

    def __missing__(self, value: T) -> int:
        self[value] = number = len(self.listed)
        self.listed.append(value)
        return number


class Fate(NamedTuple):
    """All that a stance needs to know of a harm's result."""

    form: int
    upshot: Any
    worse: bool
    """Whether the body changed."""


class Result(NamedTuple):
    fate: int
    """A place among the fates of this form and harm."""
    body: int
    chance: float


class Bodies:
    """It grows as the duel is explored: every harm met in a form is dealt to every body of that form."""

    def __init__(self, game: AnyGame, start: Combatant, until: Until, enumerator: Enumerator) -> None:
        self._game, self._sheet, self._until, self._enumerator = game, start.view.sheet, until, enumerator
        self.bodies: list[Any] = [None]
        self.form_of = [LOST]
        self.forms: list[Any] = [None]
        self.harms = Numbering[Any]()
        self.fates: defaultdict[tuple[int, int], Numbering[Fate]] = defaultdict(Numbering)
        """By form and harm."""
        self.results: dict[tuple[int, int], list[tuple[int, int, float]]] = {}
        """By body and harm, each as the fields of a `Result`."""
        self.of_form: list[list[int]] = [[LOST]]
        self._numbers: dict[Any, int] = {}
        self._strangers: dict[Any, int | None] = {}
        self._form_numbers: dict[Any, int] = {}
        self._harms_in: list[list[int]] = [[]]
        self.waiting: list[tuple[int, int]] = []
        self.start = self._add(start.body)

    def nearest(self, body: Any) -> int | None:
        """A body's number. One that the duel cannot reach, with a lasting injury say, goes by its gauges."""
        if (number := self._numbers.get(body)) is not None:
            return number
        if body not in self._strangers:
            left = self._gauges(body)
            self._strangers[body] = min(
                range(1, len(self.bodies)),
                key=lambda n: [abs(x - y) for x, y in zip(left, self._every_gauge[n], strict=False)],
                default=None,
            )
        return self._strangers[body]

    def meet(self, form: int, harm: int) -> None:
        if harm not in self._harms_in[form]:
            self._harms_in[form].append(harm)
            self.waiting += [(body, harm) for body in self.of_form[form]]

    def work(self, most: int) -> bool:
        """Deal some of the harms that are waiting, and say whether there were any."""
        waiting = self.waiting
        busy = bool(waiting)
        for _ in range(most):
            if not waiting:
                break
            self._deal(*waiting.pop())
        return busy

    def draw(self, body: int, harm: int, luck: float) -> tuple[int, int]:
        """The fate and the body that come of a harm, for a uniform draw from 0 to 1."""
        for fate, after, chance in self.results[body, harm]:  # noqa: B007
            if (luck := luck - chance) < 0:
                break
        return fate, after

    def worst_first(self) -> list[int]:
        """Each body after all that it can become. Armour sorts first, which keeps few bodies needed at once."""
        becomes = self.successors()
        before: list[list[int]] = [[] for _ in becomes]
        for body, later in enumerate(becomes):
            for worse in later:
                before[worse].append(body)
        unplaced = [len(later) for later in becomes]
        ready = sorted(self._rank(body) for body, count in enumerate(unplaced) if not count)
        order = []
        while ready:
            order.append(worse := heapq.heappop(ready)[1])
            for body in before[worse]:
                unplaced[body] -= 1
                if not unplaced[body]:
                    heapq.heappush(ready, self._rank(body))
        if len(order) < len(becomes):
            raise BadInput(
                "under these rules a harm can undo another, and a duel needs bodies only to worsen"
            )
        return order

    def successors(self) -> list[set[int]]:
        becomes: list[set[int]] = [set() for _ in self.bodies]
        for (body, _), results in self.results.items():
            becomes[body].update([result[1] for result in results])
        for body, later in enumerate(becomes):
            later.discard(body)
        return becomes

    def _rank(self, body: int) -> tuple[list[int], int]:
        return self._every_gauge[body][::-1], body

    def _gauges(self, body: Any) -> list[int]:
        return [gauge.left for gauge in self._game.gauges(self._sheet, body)]

    @cached_property
    def _every_gauge(self) -> list[list[int]]:
        return [[], *map(self._gauges, self.bodies[1:])]

    def _deal(self, body: int, harm: int) -> None:
        suffered = self._enumerator.chances(
            self._game.suffer, self._sheet, self.bodies[body], self.harms.listed[harm]
        )
        numbers, form_of, fates = self._numbers, self.form_of, self.fates[self.form_of[body], harm]
        weights: dict[tuple[int, int], int] = {}
        for (after, upshot, _), weight in suffered.weights.items():
            if (worse := numbers.get(after)) is None:
                worse = self._add(after)
            key = fates[Fate(form_of[worse], upshot if worse != LOST else None, worse != body)], worse
            weights[key] = weights.get(key, 0) + weight
        total = suffered.total
        self.results[body, harm] = [
            (fate, worse, weight / total) for (fate, worse), weight in weights.items()
        ]

    def _add(self, body: Any) -> int:
        form = self._game.form(self._sheet, body)
        if has_lost(self._game, form, self._until):
            self._numbers[body] = LOST
            return LOST
        if (form_number := self._form_numbers.get(form)) is None:
            form_number = self._form_numbers[form] = len(self.forms)
            self.forms.append(form)
            self.of_form.append([])
            self._harms_in.append([])
        self._numbers[body] = number = len(self.bodies)
        self.bodies.append(body)
        self.form_of.append(form_number)
        self.of_form[form_number].append(number)
        self.waiting += [(number, harm) for harm in self._harms_in[form_number]]
        return number
