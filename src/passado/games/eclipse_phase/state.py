"""The parts that an Eclipse Phase fighter is cut into, and what passes between its rules."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from typing import Literal, NamedTuple

from passado import core
from passado.core import Phrase, Pool, Scene, Standing, line
from passado.core.rounds import Rounds
from passado.games.eclipse_phase.rules.weapons import Weapon
from passado.games.eclipse_phase.settings import Rules
from passado.games.eclipse_phase.spec import Character


@dataclass(frozen=True, eq=False)
class Sheet:
    spec: Character
    weapons: Mapping[str, Weapon]
    fists: Weapon
    hands: int
    damage_bonus: int
    wound_threshold: int
    death_rating: int
    initiative: int
    biological: bool
    swarm: bool
    kinetic_armor: int
    """As much as counts, before any Render."""
    energy_armor: int
    extra_layers: int
    """Of armour that encumbers, beyond the first."""

    @property
    def tags(self) -> tuple[str, ...]:
        return self.spec.tags

    @property
    def numbers(self) -> Mapping[str, float]:
        return self.spec.numbers


class Body(NamedTuple):
    damage: int
    wounds: int
    kinetic: int
    unconscious: bool = False
    stabilized: bool = False


class Form(NamedTuple):
    standing: Standing
    wounds: int = 0
    """Those that give a penalty."""
    bleeding: bool = False


class Shock(NamedTuple):
    incapacitated: int = 0
    """Action Phases still to be lost."""
    turns: int = 0
    """Action Turns until the penalty is gone."""
    lingers: bool = False
    """The penalty eases by the minute, not by the turn."""


class Phase(NamedTuple):
    """What has been spent of this Action Phase."""

    complex: bool = False
    quick: int = 0
    attacks_left: int = 0
    """Of this Complex Action: further shots from `firing`, or targets beyond those `struck`."""
    firing: str = ""
    struck: tuple[str, ...] = ()
    ran: bool = False
    mode: str = ""
    """Of the further shots: "burst" or "auto", or nothing for single ones."""
    fired_at: str = ""


class Stance(NamedTuple):
    in_hand: tuple[str, ...] = ()
    dropped: tuple[str, ...] = ()
    disguised: tuple[str, ...] = ()
    plasma_on: tuple[str, ...] = ()
    emptied: tuple[str, ...] = ()
    prone: bool = False
    moxie: int = 0
    holding: str = ""
    held_by: str = ""
    feint_on: str = ""
    full_defence: bool = False
    will_go_first: bool = False
    """Moxie has been spent on the next Action Turn. At this one's end, that becomes `goes_first`."""
    goes_first: bool = False
    surprised: bool = False
    shock: Shock = Shock()
    """How long Shock has yet to last. An attack reads only the next two, so it is worked out less often."""
    incapacitated: bool = False
    shock_penalty: int = 0
    phase: Phase = Phase()
    footing: line.Footing | None = None
    left_behind: tuple[str, ...] = ()
    """Those of `dropped` that lie where I stood before."""
    rounds: Rounds = ()
    aim_on: str = ""
    cover: str = ""


Bypass = Literal["", "critical", "mono-filament", "called shot", "direct"]


class Harm(NamedTuple):
    """A hit, before its dice are rolled."""

    dv: Pool
    ap: int = 0
    bypass: Bypass = ""
    """Why armour does not count, if it does not."""
    energy: bool = False
    mods: frozenset[str] = frozenset()
    """Those that act once it has landed: non-lethal, shock, shredder."""
    core_shock: bool = False
    disarming: bool = False
    canister: str = ""
    """The weapon whose canister empties if this does damage."""
    floors: bool = True
    """Whether the target has yet to fall."""


class Toll(Enum):
    """What a body suffers apart from a hit's damage."""

    RENDER = "render"
    BLEEDING = "bleeding"


class Upshot(NamedTuple):
    floored: bool = False
    shock: Shock = Shock()
    canister: str = ""


View = core.View[Sheet, Form, Stance]
Result = core.Outcome[Stance, Harm | Toll]
Injury = core.Suffering[Body, Upshot]


class Act(NamedTuple):
    """One fighter doing something to another."""

    rules: Rules
    me: View
    foe: View
    scene: Scene
    action: Phrase


def helpless(view: View) -> bool:
    return view.form.standing >= Standing.OUT or view.stance.incapacitated


def defenceless(view: View) -> bool:
    return helpless(view) or bool(view.stance.held_by)


def in_hand(view: View) -> list[Weapon]:
    return [view.sheet.weapons[name] for name in view.stance.in_hand]


def melee_weapons(view: View) -> list[Weapon]:
    """The weapons in use that can strike and parry."""
    return [w for w in in_hand(view) if not w.gun and w.name not in view.stance.disguised]


def including(sheet: Sheet, names: tuple[str, ...], name: str) -> tuple[str, ...]:
    """Weapons' names with one more. They keep the sheet's order, so that equal stances are equal."""
    return tuple(known for known in sheet.weapons if known == name or known in names)


def excluding(names: tuple[str, ...], name: str) -> tuple[str, ...]:
    return tuple(known for known in names if known != name)


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def divide_up(amount: int, divisor: int) -> int:
    return -(-amount // divisor)
