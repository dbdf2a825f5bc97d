"""Rules that a game may have. Each has a default that does without."""

from collections.abc import Callable, Collection, Iterable
from typing import Any, ClassVar

from passado.core.dice import Dice
from passado.core.errors import BadInput
from passado.core.game.required import Required, SettingsT, SpecT
from passado.core.input.phrases import Phrase, Verb
from passado.core.notes import Modifier
from passado.core.pool import Die, Pool
from passado.core.roller import Roller
from passado.core.state import (
    BodyT,
    FormT,
    HarmT,
    Moment,
    Refusal,
    Scene,
    SheetT,
    StanceT,
    Standing,
    UpshotT,
    View,
)

UNDEFENDED = Verb("none", "do not defend")


class OptionalRules(Required[SettingsT, SpecT, SheetT, BodyT, FormT, StanceT, HarmT, UpshotT]):
    defence_verbs: ClassVar[tuple[Verb, ...]] = ()
    """`none` is added if it is not listed: it is played and logged whenever no other defence is legal."""
    steps: ClassVar[tuple[Callable[..., Any], ...]] = ()
    """The `replaceable` rules, whose docstrings are their manual."""
    worst: ClassVar[Standing] = Standing.DEAD
    """The standing that `--until dead` waits for."""
    rounds_field: ClassVar[str] = ""
    """The field of a stance that holds its `rounds.Rounds`, if any does. Only an exchange changes them."""
    initiative_each_round: ClassVar[bool] = False
    initiative_ties_rerolled: ClassVar[bool] = True
    """If not, a tie goes to whoever `wins_ties`, and then to the fighter listed first."""

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        if all(verb.name != UNDEFENDED.name for verb in cls.defence_verbs):
            cls.defence_verbs = (*cls.defence_verbs, UNDEFENDED)

    # One exchange

    def defences(
        self,
        me: View[SheetT, FormT, StanceT],
        foe: View[SheetT, FormT, StanceT],
        scene: Scene,
        action: Phrase,
    ) -> Iterable[Phrase]:
        """The foe's menu against a legal action: each defence worth weighing. If none is legal, `none`."""
        return ()

    def refuse_defence(
        self,
        me: View[SheetT, FormT, StanceT],
        foe: View[SheetT, FormT, StanceT],
        scene: Scene,
        action: Phrase,
        defence: Phrase,
    ) -> Refusal | None:
        return None

    def blows(self, me: View[SheetT, FormT, StanceT], action: Phrase) -> int:
        """How often `roll` and `odds` repeat this action to make one Action."""
        return 1

    def with_roll(self, harm: HarmT, rolled: Any) -> HarmT:
        """A harm that takes the result of an `Area`'s roll. Without this it must make that roll by itself."""
        return harm

    def react(self, me: View[SheetT, FormT, StanceT], upshot: UpshotT | None) -> StanceT:
        """My stance after an upshot or a change of form. With no upshot, a second call changes nothing."""
        return me.stance

    def dealt(self, me: View[SheetT, FormT, StanceT], upshot: UpshotT) -> StanceT:
        """My stance after my blow's upshot on another, such as a dose spent."""
        return me.stance

    # Holds

    def partners(self, stance: StanceT) -> Collection[str]:
        """Whom this fighter holds or is held by."""
        return ()

    def follow(self, me: View[SheetT, FormT, StanceT], partner: View[SheetT, FormT, StanceT]) -> StanceT:
        """My stance made to agree with that of a present or former partner, who has just changed."""
        return me.stance

    def take_hold(self, me: View[SheetT, FormT, StanceT], foe: View[SheetT, FormT, StanceT]) -> StanceT:
        """My stance holding the foe, for a fight that starts so."""
        raise BadInput(f"{self.title} has no holds")

    def withdraw(self, me: View[SheetT, FormT, StanceT]) -> StanceT:
        """My stance on leaving the fight: no partners, and only what lasts into the next one.

        By default my turn and the round just end, so that I do not start the next fight having acted.
        """
        for moment in (Moment.TURN_END, Moment.ROUND_END):
            me = me._replace(stance=self.upkeep(Roller(seed=0), me, moment).stance)
        return me.stance

    # Turns

    def initiative_bonus(self, me: View[SheetT, FormT, StanceT]) -> tuple[Modifier, ...]:
        return ()

    def initiative_roll(self, dice: Dice, purpose: str) -> int:
        return dice.roll(Die(10), purpose)

    def wins_ties(self, me: View[SheetT, FormT, StanceT]) -> bool:
        """Whether I go before others on my initiative, in a game that does not reroll ties."""
        return False

    def turns(self, me: View[SheetT, FormT, StanceT]) -> int:
        """Turns in a round. Everyone takes a first turn before anyone takes a second."""
        return 1

    def sits_out(self, me: View[SheetT, FormT, StanceT]) -> bool:
        """Whether my turn is skipped although I am conscious."""
        return False

    # The GM's hand, and the next fight

    def hazard(self, damage: Pool, armor: bool, where: str) -> HarmT:
        """Damage from outside the melee, straight or through armour; `where` is a location, or ""."""
        raise BadInput(f"{self.title} has no rule for outside damage; set the fighter's state instead")

    def heal(self, sheet: SheetT, body: BodyT, amount: int) -> BodyT:
        raise BadInput(f"{self.title} has no rule for healing; set the fighter's state instead")

    def between_fights(self, sheet: SheetT, body: BodyT) -> BodyT:
        """A survivor's body by the next fight: less whatever passes in minutes, such as a knockout."""
        return body
