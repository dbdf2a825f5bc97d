"""What a game with movement tells the engine. Without it, everyone is always in reach.

Such a game also lists `line.verbs`, and builds its `[state]` table on `line.FootingSpec`.
"""

from passado.core.game.required import Required, SettingsT, SpecT
from passado.core.line import CLOSE, Footing
from passado.core.state import BodyT, FormT, HarmT, SheetT, StanceT, UpshotT, View


class Movement(Required[SettingsT, SpecT, SheetT, BodyT, FormT, StanceT, HarmT, UpshotT]):
    @classmethod
    def has_movement(cls) -> bool:
        return cls.footing is not Movement.footing and any(verb.name == CLOSE.verb for verb in cls.verbs)

    def footing(self, stance: StanceT) -> Footing | None:
        return None

    def with_footing(self, stance: StanceT, footing: Footing | None) -> StanceT:
        return stance

    def reach(self, me: View[SheetT, FormT, StanceT]) -> int:
        """The metres within which distance makes no difference to anything that I can do."""
        return 0

    def is_idle(self, me: View[SheetT, FormT, StanceT]) -> bool:
        """Whether I have neither moved nor acted this turn. Out of reach, no tactic ends a turn so."""
        return False
