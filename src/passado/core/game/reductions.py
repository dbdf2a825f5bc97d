"""What a game may leave out, so that the fast readers are faster. Every answer can be had without these."""

from collections.abc import Collection, Mapping, Sequence
from typing import Self

from passado.core.game.required import Required, SettingsT, SpecT
from passado.core.input.phrases import Phrase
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
    # These change no figure.

    def in_reach(self, form: FormT) -> FormT:
        """A form less whatever cannot sway a fight in which nobody moves. Fewer forms simulate faster."""
        return form

    def as_target(self, foe: View[SheetT, FormT, StanceT], action: Phrase) -> View[SheetT, FormT, StanceT]:
        """The foe less whatever this action does not look at, so that like targets are worked out once."""
        return foe

    def names_in(self, stance: StanceT) -> Collection[str] | None:
        """The fighters that a stance names. With this and `renamed`, copies of a mook are worked out once."""
        return None

    def renamed(self, stance: StanceT, new: Mapping[str, str]) -> StanceT:
        """A stance with some fighters' names replaced."""
        return stance

    # These shape the search's play, which is then measured under the full rules.

    def for_search(self) -> Self:
        """The game as the search plans it. Only its `suffer` and its `essence` are asked."""
        return self

    def with_gauges(self, sheet: SheetT, body: BodyT, left: Sequence[int]) -> BodyT | None:
        """A like body with so much left of each gauge, if there can be one. With it, bodies go on a grid."""
        return None

    # These are for the exact solver, which names what they omit.

    def for_duel(self, a: SpecT, b: SpecT, weighed: Collection[str]) -> tuple[Self, Sequence[str]]:
        """The game as the solver plays it, and a line for each thing that bears on this duel and is left out.

        `weighed` holds the verbs and the `extra` words in play.
        """
        return self, ()

    def essence(self, me: View[SheetT, FormT, StanceT]) -> StanceT:
        """My stance less whatever cannot sway this duel. It is asked of the reduced game."""
        return me.stance
