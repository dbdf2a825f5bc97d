"""What a RED fighter is cut into, and the harms that pass between fighters."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, IntEnum
from typing import NamedTuple

from passado import core
from passado.core import Modifier, Numbers, Phrase, Pool, Scene, Standing, line
from passado.core.rounds import Rounds
from passado.games.cyberpunk_red.settings import Rules

MELEE_CLASSES = ("light", "medium", "heavy", "very_heavy")
GRENADE = "grenade"
EXPLOSIVES = (GRENADE, "grenade_launcher", "rocket_launcher")
ARTS = ("aikido", "judo", "karate", "taekwondo", "martial_arts")
RIGHT, LEFT = 0, 1
SIDES = ("right", "left")


class Item(NamedTuple):
    """A weapon, a shield or a way to strike unarmed. It is a value, so that it can change owner."""

    name: str
    kind: str
    """A weapon's class, or "shield", "fists" or "art"."""
    hands: int = 1
    damage: Pool = Pool()
    rof: int = 1
    skill: str = ""
    quality: str = "standard"
    bonus: int = 0
    ignores_below: int = 0
    stun: bool = False
    poison: str = ""
    concealable: bool = False
    built_in: bool = False
    tags: tuple[str, ...] = ()
    jammed: bool = False
    hp: int = 0
    """What is left of a shield."""
    ammo: str = ""
    magazine: int = 0
    """The rounds that it holds, or for a grenade how many are carried. Those left are in `Stance.rounds`."""
    autofire: int = 0
    """The most that Autofire multiplies its damage by."""
    own_numbers: tuple[tuple[str, float], ...] = ()
    """As pairs, since items are hashed at every step."""

    @property
    def numbers(self) -> Mapping[str, float]:
        return Numbers(self.own_numbers)

    @property
    def is_melee(self) -> bool:
        return self.kind in MELEE_CLASSES

    @property
    def is_shield(self) -> bool:
        return self.kind == "shield"

    @property
    def is_gun(self) -> bool:
        return self.kind not in (*MELEE_CLASSES, GRENADE, "shield", "fists", "art")


class Awareness(NamedTuple):
    """The points that a Solo has put into each ability."""

    damage_deflection: int = 0
    fumble_recovery: int = 0
    initiative_reaction: int = 0
    precision_attack: int = 0
    spot_weakness: int = 0
    threat_detection: int = 0


class Turn(NamedTuple):
    """What a fighter has used of their turn."""

    acted: bool = False
    blows: int = 0
    """Struck so far in an Action that has more to come."""
    rof: int = 0
    """The lowest ROF among those blows."""
    choked: bool = False
    moved: float = 0
    ran: bool = False
    rooted: bool = False
    """The Move Action is gone."""
    hits: tuple[tuple[str, str], ...] = ()
    """For Martial Arts combinations: who was hit, and whether by "weapon", "fists" or "art"."""
    tried: tuple[str, ...] = ()
    """The special moves that are open only once a turn."""


class Shelter(IntEnum):
    """Where a fighter is, as to their piece of cover."""

    NONE = 0
    NEAR = 1
    """It is still to be reached."""
    BEHIND = 2
    LEANING = 3
    """Out of it until this turn ends."""
    EXPOSED = 4
    """Out of it until their next turn."""


class Stance(NamedTuple):
    hands: tuple[Item | None, ...]
    """Right, left, then any others. A two-handed weapon lies in one, and needs another empty."""
    stowed: tuple[Item, ...] = ()
    dropped: tuple[Item, ...] = ()
    holding: str = ""
    grip: int | None = None
    """The hand that holds them."""
    chokes: int = 0
    human_shield: bool = False
    held_by: str = ""
    iron_gripped: bool = False
    prone: bool = False
    turn: Turn = Turn()
    luck: int = 0
    loses_action: bool = False
    wakes_in: int = 0
    dodged: tuple[str, ...] = ()
    """For Counter Throw: whose melee attacks I have dodged since my last turn."""
    struck: bool = False
    """For Counter Throw: one of them was not dodged."""
    awareness: Awareness = Awareness()
    deflected: bool = False
    spotted: bool = False
    sandevistan: bool = False
    footing: line.Footing | None = None
    left_behind: tuple[Item, ...] = ()
    """What lay on the ground where I stood before."""
    rounds: Rounds = ()
    shelter: Shelter = Shelter.NONE
    cover_hp: int = 0
    """Only what damages cover reads this."""
    cover_at: int = 0
    """The metres to cover that is near. On a line, it is negative if that lies towards the start."""
    suppressed: int = 0
    """1 or -1, for the way along the line that leads from the fire."""
    dosed: tuple[str, ...] = ()

    @property
    def in_hand(self) -> list[Item]:
        return [item for item in self.hands if item]

    @property
    def in_hold(self) -> bool:
        return bool(self.holding or self.held_by)

    def with_hand(self, hand: int, item: Item | None) -> "Stance":
        return self._replace(hands=(*self.hands[:hand], item, *self.hands[hand + 1 :]))

    def not_holding(self) -> "Stance":
        return self._replace(holding="", grip=None, chokes=0, human_shield=False)

    def without_cover(self) -> "Stance":
        return self._replace(shelter=Shelter.NONE, cover_hp=0, cover_at=0)

    def with_cover_hit(self, damage: int) -> "Stance":
        """Damage past the last of its HP is lost."""
        left = self.cover_hp - damage
        return self._replace(cover_hp=left) if left > 0 else self.without_cover()

    def not_held(self) -> "Stance":
        return self._replace(held_by="", iron_gripped=False)


class Bonuses(NamedTuple):
    """A sheet's standing modifiers, ready to join a roll. For most fighters all are empty."""

    actions: tuple[Modifier, ...]
    melee: tuple[Modifier, ...]
    ranged: tuple[Modifier, ...]
    aimed: tuple[Modifier, ...]
    initiative: tuple[Modifier, ...]
    death_save: tuple[Modifier, ...]


@dataclass(frozen=True, eq=False)
class Sheet:
    """Stats are before the armour penalty, and after implants."""

    dex: int
    ref: int
    body: int
    will: int
    move: int
    tech: int
    luck: int
    save_body: int
    """BODY without a worn frame."""
    hp: int
    serious_below: int
    sp_body: int
    sp_head: int
    armor_penalty: int
    """Zero or more."""
    lowest_stat: int
    """How far the armour penalty can take a stat down."""
    skills: Mapping[str, int]
    """With their bonuses."""
    bonuses: Bonuses
    trained: Mapping[str, tuple[str, int]]
    """For a weapon with a skill of its own, by its name: that skill and its level."""
    gear: tuple[str, ...]
    painless: bool
    drugs: tuple[str, ...]
    """Those of which doses are carried."""
    addictions: tuple[str, ...]
    awareness_rank: int
    fists: Item
    arts: tuple[Item, ...]
    """The best first."""
    weapons: tuple[Item, ...]
    shields: tuple[Item, ...]
    fresh: Stance
    """How the fighter starts, unless their state says otherwise."""
    tags: tuple[str, ...]
    numbers: Mapping[str, float]

    def in_armor(self, stat: int) -> int:
        """DEX, REF or MOVE less the armour penalty."""
        return max(self.lowest_stat, stat - self.armor_penalty)


class Body(NamedTuple):
    hp: int
    sp_body: int
    sp_head: int
    injuries: tuple[str, ...] = ()
    """Sorted keys of `injuries.INJURIES`."""
    death_penalty: int = 0
    """From earlier saves and attacks. Injuries add theirs to it."""
    unconscious: bool = False
    dead: bool = False


class Wound(IntEnum):
    LIGHT = 0
    """Or unhurt, which rolls the same."""
    SERIOUS = 1
    MORTAL = 2


class Form(NamedTuple):
    standing: Standing
    wound: Wound
    dazing: tuple[str, ...]
    """The injuries that hamper every Action. They are sorted by effect, so that a rule reads only its own."""
    weakening: tuple[str, ...]
    """Those that hamper some attacks, or one hand."""
    laming: tuple[str, ...]
    """Those that hamper moving."""
    can_dodge: bool
    useless: tuple[int, ...]
    """Hands."""


class Screen(NamedTuple):
    """Cover that a blast meets first."""

    hp: int
    hides: bool
    """Whether its owner is behind it, and not leaning out."""
    is_deserted: bool = False
    """Its owner has got clear, so it alone is hit."""


class Hit(NamedTuple):
    """A blow or shot that has landed, and has armour still to pass."""

    damage: Pool
    divisor: int = 1
    """What SP is divided by, rounding up."""
    aim: str = ""
    """One of "head", "leg" and "item", or nothing."""
    item: str = ""
    """What an attack aimed at an item knocks away."""
    injury: str = ""
    """The injury that a special move names."""
    ignores_below: int = 0
    stun: bool = False
    spot_weakness: int = 0
    deflection: int = 0
    tags: tuple[str, ...] = ()
    ammo: str = ""
    multiplier: int = 1
    """Autofire's, on the damage dice."""
    rolled: tuple[int, bool] | None = None
    """For one roll that hits many: its total, and whether it calls for a Critical Injury."""
    screen: Screen | None = None


class Direct(NamedTuple):
    """Damage that passes armour by."""

    damage: Pool
    cause: str
    rule: str
    deflection: int = 0
    choke: bool = False
    knockout: bool = False


class Poisoned(NamedTuple):
    poison: str
    painless: bool = False


class Broken(NamedTuple):
    """What a special move breaks with no damage roll: a limb, or armour."""

    injury: str = ""
    sp: int = 0


class Vital(Enum):
    DEATH_SAVE = "Death Save"
    STABILIZED = "stabilized"
    WAKES = "wakes"


Harm = Hit | Direct | Poisoned | Broken | Vital


class Upshot(NamedTuple):
    drops: str = ""
    loses_action: bool = False
    deflected: bool = False
    stabilized: bool = False
    cover_lost: int = 0


View = core.View[Sheet, Form, Stance]
Outcome = core.Outcome[Stance, Harm]
Caught = core.Caught[Stance, Harm]
Suffering = core.Suffering[Body, Upshot]
Terms = tuple[Modifier, ...]


class Act(NamedTuple):
    """One action in the making, with all that its rule may look at."""

    rules: Rules
    me: View
    foe: View
    scene: Scene
    action: Phrase
    defence: Phrase = Phrase("none")

    @property
    def out_of_reach(self) -> bool:
        return (self.scene.distance or 0) > self.rules.reach

    @property
    def aims_at_cover(self) -> bool:
        return self.action.get("aim") == "cover"

    def with_stance(self, stance: Stance) -> "Act":
        return Act(self.rules, core.View(*self.me[:3], stance), *self[2:])

    def done(self, *effects: str, me: Stance | None = None, foe: Stance | None = None) -> Outcome:
        return core.Outcome(core.Landing.HIT, me or self.me.stance, foe or self.foe.stance, (), effects)

    def failed(self, landing: core.Landing = core.Landing.MISSED) -> Outcome:
        return core.Outcome(landing, self.me.stance, self.foe.stance)

    def harming(self, outcome: Outcome, harm: Harm) -> Outcome:
        return outcome._replace(harms=((self.foe.name, harm),))
