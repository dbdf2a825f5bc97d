"""What every game must write."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from pydantic import Field

from passado.core.dice import Dice
from passado.core.input.own import Numbers, OwnNumbers, OwnTags
from passado.core.input.phrases import Phrase, Verb
from passado.core.input.spec import Name, Spec
from passado.core.settings import Settings
from passado.core.state import (
    BodyT,
    FormT,
    Gauge,
    HarmT,
    Moment,
    Outcome,
    Refusal,
    Scene,
    SheetT,
    StanceT,
    Standing,
    Suffering,
    Upkeep,
    UpshotT,
    View,
)


class FighterSpec(Spec):
    """The fields of a fighter file. A game adds its own, and a `state` table."""

    game: str
    name: Name = "Fighter"
    tags: OwnTags = ()
    numbers: OwnNumbers = Field(default_factory=Numbers)


SettingsT = TypeVar("SettingsT", bound=Settings)
SpecT = TypeVar("SpecT", bound=FighterSpec)


class Required(ABC, Generic[SettingsT, SpecT, SheetT, BodyT, FormT, StanceT, HarmT, UpshotT]):
    id: ClassVar[str]
    title: ClassVar[str]
    settings_model: ClassVar[type[Settings]] = Settings
    fighter_model: ClassVar[type[FighterSpec]]
    verbs: ClassVar[tuple[Verb, ...]]
    """The first is the default action."""

    def __init__(self, rules: SettingsT) -> None:
        self.rules = rules

    @abstractmethod
    def enlist(self, spec: SpecT) -> tuple[SheetT, BodyT, StanceT]:
        """Cut a fighter file into its parts. Raise BadInput for a state that the sheet rules out."""

    @abstractmethod
    def state(self, me: View[SheetT, FormT, StanceT], body: BodyT) -> dict[str, Any]:
        """Body and stance as a `[state]` table of plain data, from which `enlist` rebuilds both exactly."""

    @abstractmethod
    def form(self, sheet: SheetT, body: BodyT) -> FormT: ...

    @abstractmethod
    def standing(self, form: FormT) -> Standing: ...

    @abstractmethod
    def gauges(self, sheet: SheetT, body: BodyT) -> Sequence[Gauge]:
        """HP or its like first, then armour."""

    @abstractmethod
    def actions(
        self, me: View[SheetT, FormT, StanceT], foe: View[SheetT, FormT, StanceT], scene: Scene
    ) -> Iterable[Phrase]:
        """The menu: each action worth showing, legal or not, with no choice left open, the usual first."""

    @abstractmethod
    def refuse(
        self,
        me: View[SheetT, FormT, StanceT],
        foe: View[SheetT, FormT, StanceT],
        scene: Scene,
        action: Phrase,
    ) -> Refusal | None:
        """Why an action is illegal, if it is. It may be any phrase that the verbs allow."""

    @abstractmethod
    def exchange(
        self,
        dice: Dice,
        me: View[SheetT, FormT, StanceT],
        foe: View[SheetT, FormT, StanceT],
        scene: Scene,
        action: Phrase,
        defence: Phrase,
    ) -> Outcome[StanceT, HarmT]:
        """One legal blow or other action, which spends its share of the turn from my stance."""

    @abstractmethod
    def suffer(self, dice: Dice, sheet: SheetT, body: BodyT, harm: HarmT) -> Suffering[BodyT, UpshotT]:
        """Damage dice, armour and wounds."""

    @abstractmethod
    def spent(self, me: View[SheetT, FormT, StanceT]) -> bool:
        """Whether nothing is left of my turn that could sway the fight. Moving can, only on a line."""

    @abstractmethod
    def upkeep(self, dice: Dice, me: View[SheetT, FormT, StanceT], moment: Moment) -> Upkeep[StanceT, HarmT]:
        """What time does. The end of a turn restores what a turn may spend; a new stance has it all."""
