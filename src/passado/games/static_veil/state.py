"""A fighter cut into the parts that the rules see."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from passado import core
from passado.core import Numbers, Pool, find, line
from passado.games.static_veil.spec import Guard, GuardFields


@dataclass(frozen=True, eq=False)
class Item:
    """What attacks or defends: a weapon, a natural weapon, a shield, or the bare body."""

    name: str
    reach: int
    """The final value, with the wielder's own taken into account."""
    range: float = 0
    damage: int = 0
    dice: Pool = Pool()  # noqa: RUF009
    penetration: int = 0
    modifier: int = 0
    defence_dice: Pool = Pool()  # noqa: RUF009
    """A weapon's Parry Die, or a shield's Defense Bonus Dice."""
    guard: Guard | None = None
    """The standing ruling on defending with it."""
    guard_against: GuardFields | None = None
    hands: int = 0
    """Zero for a part of the body, which is always ready."""
    tags: tuple[str, ...] = ()
    numbers: Mapping[str, float] = field(default_factory=Numbers)
    gun: bool = False
    skill: int | None = None
    """The Success Target to shoot it, if that is not its wielder's Melee."""


@dataclass(frozen=True, eq=False)
class Sheet:
    melee: int
    dodge: int
    damage_modifier: int
    health: int
    toughness: Pool
    armor: Mapping[str, int]
    initiative: int
    action_points: int
    movement: int
    athletics: int
    player: bool
    hands: int
    unarmed: Item
    weapons: tuple[Item, ...]
    shield: Item | None
    shield_armor: int
    shield_with_parry: bool
    shield_cover: str
    guard: GuardFields
    usually_held: tuple[str, ...]
    tags: tuple[str, ...]
    numbers: Mapping[str, float]

    @cached_property
    def items(self) -> dict[str, Item]:
        """The weapons and then the shield, by name."""
        return {item.name: item for item in (*self.weapons, self.shield) if item}

    @cached_property
    def evenly_armored(self) -> bool:
        return len(set(self.armor.values())) == 1

    def item(self, name: str) -> Item | None:
        return self.items.get(name) or self.items.get(find(name, self.items) or "")


class Body(NamedTuple):
    health: int
    unconscious: bool = False


class Form(NamedTuple):
    penalty: int = 0
    wounds: str = ""
    """The band that gives the penalty: "light", "serious" or "grave"."""
    out: bool = False


class Stance(NamedTuple):
    held: tuple[str, ...]
    """In the order of the sheet."""
    defenseless: bool = False
    spent_this_round: int = 0
    spent_this_turn: int = 0
    attacks_this_round: int = 0
    footing: line.Footing | None = None
    """Its `moved` is of this round's Movement, less what Sprinting has added to it."""
    sprints: int = 0
    run_up: int = 0
    """The metres closed this turn, counted as far as a Charge needs."""
    charged: bool = False
    """This turn's one Charge has been made, and there are Action Points for another attack."""
    cover: str = ""


class Harm(NamedTuple):
    damage: Pool
    """Before armour. Only damage from outside the melee has dice."""
    penetration: int = 0
    location: str = ""
    """Blank where it cannot matter."""
    shielded: bool = False
    nonlethal: bool = False
    through_armor: bool = True


View = core.View[Sheet, Form, Stance]
Outcome = core.Outcome[Stance, Harm]
