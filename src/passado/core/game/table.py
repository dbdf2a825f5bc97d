"""What a game may tell the table: whose die is whose, what players can see, and rules that need a GM."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, ClassVar

from passado.core.dice import Dice
from passado.core.errors import BadInput
from passado.core.game.advice import Advice
from passado.core.game.required import SettingsT, SpecT
from passado.core.input.phrases import Phrase
from passado.core.notes import Modifier
from passado.core.state import BodyT, FormT, Gauge, HarmT, SheetT, StanceT, UpshotT, View


class AtTable(Advice[SettingsT, SpecT, SheetT, BodyT, FormT, StanceT, HarmT, UpshotT]):
    targets_dice: ClassVar[tuple[str, ...]] = ("defence",)
    """How the purposes start of the dice that a target rolls. All others are rolled by whoever acts."""
    rulings: ClassVar[tuple[str, ...]] = ()
    """The words that only the GM may give. A page keeps those of a targeted verb apart for each target."""
    covers: ClassVar[tuple[str, ...]] = ()
    """The kinds of cover that a page offers to put a side behind, as values of `state.cover`."""
    moves: ClassVar[tuple[str, ...]] = ()
    """The verbs whose `distance` is how far the fighter goes, and not how far off a target is."""
    phase_name: ClassVar[str] = ""
    """What the game calls one pass through the order, if a round may have several."""
    as_player: ClassVar[Mapping[str, Any]] = {}
    """The fields that make a sheet win ties in initiative, if being on the players' side does that too."""

    # What is shown

    def counters(self, me: View[SheetT, FormT, StanceT], body: BodyT) -> Sequence[Gauge]:
        """Points left to spend, and penalties that mount up. One with no limit has a `most` of 0.

        The pages offer as many points to spend as the one that is named `reserve_name` has left.
        """
        return [Gauge(self.reserve_name, self.reserve(me.stance), 0)] if self.reserve_name else ()

    def signs(self, me: View[SheetT, FormT, StanceT], body: BodyT) -> Sequence[str]:
        """What players are told of an enemy: only what shows, and nothing that gives away a number."""
        return ()

    def is_covert(self, me: View[SheetT, FormT, StanceT] | None, action: Phrase) -> bool:
        """Whether players are told nothing of an enemy's action. `me` is None for one who has left."""
        return False

    def tell(self, harm: HarmT, effects: Sequence[str]) -> str:
        """A harm that no blow at this fighter brought, after their name: "fails a Death Save"."""
        return "is hit"

    def tell_upkeep(self, before: StanceT, after: StanceT) -> str:
        """Whatever time has made a fighter do that the table should hear of, after their name: "flees"."""
        return ""

    def damage_dealt(self, dice: Dice, sheet: SheetT, body: BodyT, harm: HarmT) -> int:
        """What a harm deals to someone with no health left to lose. It takes its dice as `suffer` does."""
        return 0

    def can_move(self, me: View[SheetT, FormT, StanceT]) -> bool:
        """Whether I could still move in a turn that is `spent`."""
        return False

    def holding_back(self, dice: Dice, me: View[SheetT, FormT, StanceT]) -> StanceT:
        """My stance on holding my action for later."""
        return me.stance

    # The GM's hand

    def called_for(self, me: View[SheetT, FormT, StanceT], words: Collection[str]) -> Sequence[Phrase]:
        """Actions that are on my menu only once the GM has given some of these words, such as a DV."""
        return ()

    def exposed(self, me: View[SheetT, FormT, StanceT], hazard: HarmT) -> HarmT:
        """A hazard that armour counts against, with whatever else of mine does."""
        return hazard

    def revived(self, body: BodyT) -> BodyT:
        """A dead body, made fit to be healed."""
        return body

    # Initiative

    def spent_on_initiative(self, points: int) -> Modifier | None:
        """What points of the reserve add to initiative, if they may be spent on it."""
        return None

    def initiative_shift(self, form: FormT) -> int:
        """The part of initiative that goes on changing with my wounds after it is rolled.

        Only the table follows it: a `Clock` holds an order and no scores, so that a duel has finitely many.
        """
        return 0

    def ambush(
        self,
        dice: Dice,
        hidden: Sequence[View[SheetT, FormT, StanceT]],
        watching: Sequence[View[SheetT, FormT, StanceT]],
        alert: bool,
    ) -> tuple[Mapping[str, StanceT], Modifier]:
        """The new stance of each who is surprised, and the penalty to the initiative of all the ambushed.

        A die's purpose starts with its fighter's name, like "Vex's Perception".
        """
        raise BadInput(f"{self.title} has no test for surprise; say who goes first instead", "ambush")

    @property
    def reorders(self) -> bool:
        return type(self).initiative_shift is not AtTable.initiative_shift

    @property
    def has_ambushes(self) -> bool:
        return type(self).ambush is not AtTable.ambush
