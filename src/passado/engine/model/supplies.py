"""Counting rounds outside the model, so that firing makes no new states.

A view holds only the plainest counts that no rule can tell from the true ones. Whoever plays on the model
keeps each fighter's supply, which is the number of their true counts. A reader that does not, such as the
search, sees a gun stay as full as it was, but for heavy fire (attacks of which it holds only a few) and
the last round that this leaves.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from passado.core.game import AnyGame
from passado.core.rounds import Magazine, Rounds, of
from passado.engine.model.numbering import Numbering
from passado.engine.model.tracing import Edit

NO_SUPPLY = NO_USE = 0


class Supplies:
    def __init__(self, game: AnyGame, stance: Any) -> None:
        self._field = game.rounds_field
        self.place: int = stance._fields.index(self._field) if self._field else -1
        """The place of the field that counts rounds, among a stance's fields."""
        self._counts, self._uses = Numbering[Rounds](), Numbering[tuple[Rounds, Rounds | None] | None]()
        assert (self._counts[()], self._uses[None]) == (NO_SUPPLY, NO_USE)

    def of(self, stance: Any) -> int:
        return self._counts[self._rounds(stance)]

    def plain(self, stance: Any) -> Any:
        """The very same stance, if its counts are the plainest already."""
        return self._with(stance, _plainest(rounds)) if (rounds := self._rounds(stance)) else stance

    def ample(self, stance: Any) -> Any:
        """With each gun full that has enough for any of its attacks, unless every shot from it is counted."""

        def is_ample(gun: Magazine) -> bool:
            return gun.left >= max(gun.costs) and not gun.is_heavy(min(gun.costs))

        guns = self._rounds(stance)
        return self._with(stance, [gun._replace(left=gun.most) if is_ample(gun) else gun for gun in guns])

    def full(self, stance: Any) -> Any:
        return self._with(
            stance, [magazine._replace(left=magazine.most) for magazine in self._rounds(stance)]
        )

    def counted(self, stance: Any, supply: int) -> Any:
        """A view's stance with its true counts, if this supply has those."""
        rounds = self._counts.listed[supply]
        is_its_own = rounds and _plainest(rounds) == self._rounds(stance)
        return self._with(stance, rounds) if is_its_own else stance

    def blank(self, stance: Any) -> Any:
        return self._with(stance, ())

    def split(self, before: Any, edit: Edit, others_edit: Edit) -> tuple[Edit, int]:
        """An exchange's edit to one stance, less what was fired; and the use that it made of the supply.

        A use is odd if a gun came from the other fighter, whose supply is then needed too.
        """
        fields = dict(edit)
        if (after := fields.pop(self.place, None)) is None:
            return edit, NO_USE
        if after == (rounds := self._rounds(before)):
            return tuple(fields.items()), NO_USE
        if (unspent := _unspent(rounds, after)) != rounds:
            fields[self.place] = unspent
        takes = any(of(rounds, magazine.gun) is None for magazine in after)
        use = self._uses[after, dict(others_edit).get(self.place) if takes else None]
        return tuple(sorted(fields.items())), 2 * use + takes

    def after(self, use: int, supply: int, others_supply: int) -> tuple[int, Edit]:
        """The new supply, and the edit that a view still needs to go with it."""
        listed = self._uses.listed[use // 2]
        assert listed
        (after, left_to_other), true = listed, self._counts.listed[supply]
        taken = (m for m in self._counts.listed[others_supply] if of(left_to_other or (), m.gun) is None)
        counts = []
        for magazine in after:
            was = of(true, magazine.gun) or next(taken, magazine)
            fired = was.plainest().left - magazine.left
            counts.append(magazine._replace(left=was.left - fired) if fired >= 0 else magazine)
        plain = _plainest(rounds := tuple(counts))
        is_as_seen = plain == _plainest(_unspent(_plainest(true), after))
        return self._counts[rounds], () if is_as_seen else ((self.place, plain),)

    def _with(self, stance: Any, magazines: Iterable[Magazine]) -> Any:
        rounds = tuple(magazines)
        return stance if rounds == self._rounds(stance) else stance._replace(**{self._field: rounds})

    def _rounds(self, stance: Any) -> Rounds:
        rounds: Rounds = getattr(stance, self._field) if self._field else ()
        return rounds


@lru_cache(maxsize=4096)
def _plainest(rounds: Rounds) -> Rounds:
    return tuple([magazine.plainest() for magazine in rounds])


def _unspent(before: Rounds, after: Rounds) -> Rounds:
    return tuple([_as_seen(of(before, magazine.gun) or magazine, magazine) for magazine in after])


def _as_seen(before: Magazine, after: Magazine) -> Magazine:
    """A view counts only heavy fire, and the last round that this leaves."""
    fired = before.left - after.left
    is_counted = before.is_heavy(max(before.costs) if before.left == fired else fired)
    return after.plainest() if is_counted else max(before, after)
