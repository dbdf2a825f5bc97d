"""What a game may tell those who choose: tactics, the search and `improve`."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from passado.core.game.required import Required, SettingsT, SpecT
from passado.core.input.phrases import Phrase
from passado.core.state import (
    BodyT,
    FormT,
    HarmT,
    Scene,
    SheetT,
    StanceT,
    UpshotT,
    View,
)


class Upgrade(NamedTuple):
    """Something to buy or learn, as changes to dotted paths of the fighter's file."""

    name: str
    cost: int
    currency: str
    changes: Mapping[str, Any]


class Advice(Required[SettingsT, SpecT, SheetT, BodyT, FormT, StanceT, HarmT, UpshotT]):
    styles: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    """Fixed tactics by name, each as verbs in order of preference."""
    reserve_name: ClassVar[str] = ""
    """What the game calls points that are spent on rolls, and do not come back in a fight."""

    def candidates(
        self, me: View[SheetT, FormT, StanceT], foe: View[SheetT, FormT, StanceT], scene: Scene
    ) -> Iterable[Phrase]:
        """The menu as a tactic sees it: less what can never help, and in an order that no name decides."""
        return self.actions(me, foe, scene)

    def reserve(self, stance: StanceT) -> int:
        """The points left. Only an exchange spends them, and only if its action or defence says to."""
        return 0

    def with_reserve(self, stance: StanceT, points: int) -> StanceT:
        return stance

    def spending(self, phrase: Phrase, points: int) -> Iterable[Phrase]:
        """Each way to put just so many points behind an action or a defence."""
        return ()

    def cover(self, stance: StanceT) -> int:
        """How much cover I am behind, or 0. Where attacks can wear it away, this is its HP."""
        return 0

    def assumptions(self, a: SpecT, b: SpecT) -> Sequence[str]:
        """What bears on this duel and no figure can weigh, such as whatever only a GM decides."""
        return ()

    def badly_hurt(self, sheet: SheetT, body: BodyT) -> bool:
        """Whether a fighter of ordinary nerve would think of quitting."""
        health = self.gauges(sheet, body)[0]
        return 2 * health.left < health.most

    def upgrades(self, spec: SpecT) -> Iterable[Upgrade]:
        """Each single next purchase."""
        return ()

    def wares(self, spec: SpecT) -> Iterable[Upgrade]:
        """Each next purchase for a fighter who is built up from nothing, as in a playtest's hunt.

        A build is a list of these names, so one name is one thing whoever buys it, and under any settings.
        """
        return self.upgrades(spec)
