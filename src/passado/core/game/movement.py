"""What a game with movement tells the engine. Without it, everyone is always in reach.

Such a game also lists `line.verbs`, and builds its `[state]` table on `line.FootingSpec`.
"""

from typing import ClassVar

from passado.core.game.required import Required, SettingsT, SpecT
from passado.core.input.phrases import Phrase
from passado.core.line import CLOSE, Footing, is_move
from passado.core.state import BodyT, FormT, HarmT, SheetT, StanceT, UpshotT, View


class Movement(Required[SettingsT, SpecT, SheetT, BodyT, FormT, StanceT, HarmT, UpshotT]):
    parting_attack: ClassVar[str] = ""
    """If leaving a foe who `hinders` has a price: what that foe may do, as it follows their name.

    The table says so, and leaves the attack to the GM. So no tactic turns from such a foe to a farther one.
    """

    @classmethod
    def has_movement(cls) -> bool:
        return cls.footing is not Movement.footing and any(verb.name == CLOSE.verb for verb in cls.verbs)

    def footing(self, stance: StanceT) -> Footing | None:
        return None

    def with_footing(self, stance: StanceT, footing: Footing | None) -> StanceT:
        """Whoever is taken off the line is in reach, and so loses whatever counts only from afar."""
        return stance

    def hinders(self, me: View[SheetT, FormT, StanceT]) -> int | None:
        """The metres within which a foe is `Scene.engaged` by me. None if I hinder nobody."""
        return None

    @property
    def has_hindrance(self) -> bool:
        return type(self).hinders is not Movement.hinders

    def reach(self, me: View[SheetT, FormT, StanceT]) -> int:
        """The metres within which all of my melee attacks can be made."""
        return 0

    def changes_place(self, action: Phrase) -> bool:
        """Whether it moves the actor, or asks how they have moved or could."""
        return is_move(action)

    def band(self, me: View[SheetT, FormT, StanceT], metres: int) -> int:
        """A gap at which all that I can do without changing place is the same. Fewer simulate faster."""
        return metres

    def may_break_off(self, me: View[SheetT, FormT, StanceT], foe: View[SheetT, FormT, StanceT]) -> bool:
        """Whether places still matter to me, in reach. Once they do to neither, a duel is fought without."""
        return False

    def is_idle(self, me: View[SheetT, FormT, StanceT]) -> bool:
        """Whether I have neither moved nor acted this turn. Out of reach, no tactic ends a turn so."""
        return False
