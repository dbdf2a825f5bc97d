"""What a game may tell the engine, to make it faster. Every answer can be had without these."""

from collections.abc import Collection, Mapping
from typing import Any, ClassVar, Self

from passado.core.game.required import Required, SettingsT, SpecT
from passado.core.state import (
    BodyT,
    FormT,
    HarmT,
    SheetT,
    StanceT,
    UpshotT,
    View,
)


class Reductions(Required[SettingsT, SpecT, SheetT, BodyT, FormT, StanceT, HarmT, UpshotT]):
    plainer_rules: ClassVar[Mapping[str, Any]] = {}
    """Settings under which a duel has fewer states. They are suggested for one that is too big to solve."""

    # These change no figure.

    def names_in(self, stance: StanceT) -> Collection[str] | None:
        """The fighters that a stance names. With this and `renamed`, copies of a mook are worked out once."""
        return None

    def renamed(self, stance: StanceT, new: Mapping[str, str]) -> StanceT:
        """A stance with some fighters' names replaced."""
        return stance

    # These shape the search's play, which is then measured under the full rules.

    def for_search(self) -> Self:
        """The game as the search plans it. Only its `suffer`, `form` and `standing` are asked."""
        return self

    def essence(self, me: View[SheetT, FormT, StanceT]) -> StanceT:
        """My stance less what the search may overlook."""
        return me.stance
