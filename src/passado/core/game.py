"""What a game gives the engine. Implement the abstract methods; the rest have defaults."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from passado.core.dice import Dice
from passado.core.errors import BadInput
from passado.core.input.phrases import Phrase, Verb
from passado.core.input.spec import Name, Spec
from passado.core.notes import Modifier
from passado.core.pool import Die, Pool
from passado.core.rulebook import Rule, read_rules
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


class Upgrade(NamedTuple):
    """Something to buy or learn, as changes to dotted paths of the fighter's file."""

    name: str
    cost: int
    currency: str
    changes: Mapping[str, Any]


SettingsT = TypeVar("SettingsT", bound=Settings)
SpecT = TypeVar("SpecT", bound=FighterSpec)


class Game(ABC, Generic[SettingsT, SpecT, SheetT, BodyT, FormT, StanceT, HarmT, UpshotT]):
    """One game under one set of settings. Every method is pure."""

    id: ClassVar[str]
    title: ClassVar[str]
    settings_model: ClassVar[type[Settings]] = Settings
    fighter_model: ClassVar[type[FighterSpec]]
    imports: ClassVar[tuple[str, ...]] = ()
    """The kinds of file that `foreign` reads, as a message names them."""
    verbs: ClassVar[tuple[Verb, ...]]
    """The first is the default action."""
    defence_verbs: ClassVar[tuple[Verb, ...]] = (Verb("none", "do not defend"),)
    steps: ClassVar[tuple[Callable[..., Any], ...]] = ()
    """The `replaceable` rules, whose docstrings are their manual."""
    styles: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    """Fixed tactics by name, each as verbs in order of preference."""
    worst: ClassVar[Standing] = Standing.DEAD
    """The standing that `--until dead` waits for."""
    initiative_each_round: ClassVar[bool] = False
    initiative_ties_rerolled: ClassVar[bool] = True
    """If not, a tie goes to whoever `wins_ties`, and then to the fighter listed first."""

    def __init__(self, rules: SettingsT) -> None:
        self.rules = rules

    @classmethod
    def home(cls) -> Traversable:
        """The folder that holds the game's `rules.toml` and `samples/`: `data/`, or else the game's own."""
        folder = Path(sys.modules[cls.__module__].__file__ or "").parent
        return folder / "data" if (folder / "data" / "rules.toml").exists() else folder

    @classmethod
    def rulebook(cls) -> tuple[Rule, ...]:
        return read_rules(cls.id, cls.home() / "rules.toml")

    # Fighters

    @classmethod
    def foreign(cls, document: Mapping[str, Any]) -> tuple[dict[str, Any], Sequence[str]] | None:
        """Another program's character as a fighter file's fields, with warnings; None if it is not one."""
        return None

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

    def damage_taken(self, sheet: SheetT, body: BodyT) -> int:
        health = self.gauges(sheet, body)[0]
        return health.most - health.left

    def badly_hurt(self, sheet: SheetT, body: BodyT) -> bool:
        """Whether a fighter of ordinary nerve would think of quitting."""
        health = self.gauges(sheet, body)[0]
        return 2 * health.left < health.most

    def conditions(self, me: View[SheetT, FormT, StanceT], body: BodyT) -> Sequence[str]:
        """What anyone at the table can see, without HP or armour figures: "holding Brick, Choke 2 of 3"."""
        return ()

    def describe(self, spec: SpecT) -> dict[str, Any]:
        """For `show`: every field with its default filled in, what follows from them, and `warnings`."""
        return spec.model_dump(mode="json", by_alias=True, exclude={"state"})

    # One exchange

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

    def reminders(
        self,
        me: View[SheetT, FormT, StanceT],
        foe: View[SheetT, FormT, StanceT],
        scene: Scene,
        action: Phrase,
        defence: Phrase,
    ) -> Sequence[str]:
        """What the GM may want to rule on before this exchange, for output that shows no working."""
        return ()

    def blows(self, me: View[SheetT, FormT, StanceT], action: Phrase) -> int:
        """How often `roll` and `odds` repeat this action to make one Action."""
        return 1

    @abstractmethod
    def suffer(self, dice: Dice, sheet: SheetT, body: BodyT, harm: HarmT) -> Suffering[BodyT, UpshotT]:
        """Damage dice, armour and wounds."""

    def react(self, me: View[SheetT, FormT, StanceT], upshot: UpshotT | None) -> StanceT:
        """My stance after an upshot or a change of form. With no upshot, a second call changes nothing."""
        return me.stance

    def dealt(self, me: View[SheetT, FormT, StanceT], upshot: UpshotT) -> StanceT:
        """My stance after my blow's upshot on another, such as a dose spent. The solver does not ask."""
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
        """My stance on leaving the fight: no partners, and only what lasts into the next one."""
        return me.stance

    def between_fights(self, sheet: SheetT, body: BodyT) -> BodyT:
        """A survivor's body by the next fight: less whatever passes in minutes, such as a knockout."""
        return body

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

    @abstractmethod
    def spent(self, me: View[SheetT, FormT, StanceT]) -> bool:
        """Whether nothing is left of my turn that could sway a fight in which everyone is in reach."""

    def sits_out(self, me: View[SheetT, FormT, StanceT]) -> bool:
        """Whether my turn is skipped although I am conscious."""
        return False

    @abstractmethod
    def upkeep(self, dice: Dice, me: View[SheetT, FormT, StanceT], moment: Moment) -> Upkeep[StanceT, HarmT]:
        """What time does. The end of a turn restores what a turn may spend; a new stance has it all."""

    # The GM's hand

    def hazard(self, damage: Pool, armor: bool, where: str) -> HarmT:
        """Damage from outside the melee, straight or through armour; `where` is a location, or ""."""
        raise BadInput(f"{self.title} has no rule for outside damage; set the fighter's state instead")

    def heal(self, sheet: SheetT, body: BodyT, amount: int) -> BodyT:
        raise BadInput(f"{self.title} has no rule for healing; set the fighter's state instead")

    # Analysis

    def for_duel(self, a: SpecT, b: SpecT, weighed: Collection[str]) -> tuple[Self, Sequence[str]]:
        """The game as the solver plays it, and a line for each thing that bears on this duel and is left out.

        `weighed` holds the verbs and the `extra` words in play.
        """
        return self, ()

    def essence(self, me: View[SheetT, FormT, StanceT]) -> StanceT:
        """My stance less whatever cannot sway this duel. The solver asks the game from `for_duel`."""
        return me.stance

    def in_reach(self, form: FormT) -> FormT:
        """A form less whatever cannot sway a fight in which nobody moves. Fewer forms simulate faster."""
        return form

    def as_target(self, foe: View[SheetT, FormT, StanceT], action: Phrase) -> View[SheetT, FormT, StanceT]:
        """The foe less whatever this action does not look at, so that like targets are worked out once."""
        return foe

    def upgrades(self, spec: SpecT) -> Iterable[Upgrade]:
        """Each single next purchase."""
        return ()


AnyGame = Game[Any, Any, Any, Any, Any, Any, Any, Any]
