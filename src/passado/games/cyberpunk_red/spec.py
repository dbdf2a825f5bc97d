"""A RED fighter file."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, ModelWrapValidatorHandler, model_validator

from passado.core import (
    BadInput,
    DiceText,
    FighterSpec,
    Name,
    Numbers,
    OwnNumbers,
    Spec,
    find,
    line,
    rounds,
    suggest,
)
from passado.games.cyberpunk_red import printed
from passado.games.cyberpunk_red.rules import awareness, injuries
from passado.games.cyberpunk_red.rules.gear import (
    ARMOR,
    EXAMPLES,
    GEAR,
    GRAFT_BONUS,
    GRAFT_LIMIT,
    MODELS,
    MOST_COVER,
    AmmoName,
    ArmorName,
    CoverName,
    DrugName,
    GearName,
    ModelName,
    title,
)
from passado.games.cyberpunk_red.settings import Amount
from passado.games.cyberpunk_red.state import ARTS, GRENADE, MELEE_CLASSES, Awareness

MOST_HP = 1000
MOST_ITEMS = 30
MOST_ARMS = 6
HIGHEST_LEVEL = 10
"""Of a skill, in the book."""

Stat = Annotated[int, Field(ge=0, le=50)]
Penalty = Annotated[int, Field(ge=-50, le=50)]
ClassName = Literal[
    "light", "medium", "heavy", "very_heavy", "medium_pistol", "heavy_pistol", "very_heavy_pistol", "smg",
    "heavy_smg", "shotgun", "assault_rifle", "sniper_rifle", "bow", "grenade_launcher", "rocket_launcher",
    "grenade",
]  # fmt: skip


_NOT_BY_DEX = {
    "handgun": "ref",
    "shoulder_arms": "ref",
    "autofire": "ref",
    "heavy_weapons": "ref",
    "archery": "ref",
    "concentration": "will",
    "first_aid": "tech",
    "paramedic": "tech",
    "resist_torture_drugs": "will",
}


def stat_for(skill: str) -> str:
    return _NOT_BY_DEX.get(skill, "dex")


class Skills(Spec):
    unneeded = printed.OTHER_SKILLS

    melee_weapon: Stat = 0
    brawling: Stat = 0
    evasion: Stat = 0
    athletics: Stat = 0
    handgun: Stat = 0
    shoulder_arms: Stat = 0
    autofire: Stat = 0
    heavy_weapons: Stat = 0
    archery: Stat = 0
    concentration: Stat = 0
    aikido: Stat = 0
    judo: Stat = 0
    karate: Stat = 0
    taekwondo: Stat = 0
    martial_arts: Stat = 0
    """Any other form: it strikes like the rest, and has only Recovery for a special move."""
    first_aid: Stat = 0
    paramedic: Stat = 0
    resist_torture_drugs: Stat = 0


class Bonuses(Spec):
    """What implants, drugs and the like add to rolls, for the whole of a fight."""

    actions: Penalty = Field(0, description="To every check, and to initiative.")
    melee: Penalty = Field(0, description="To every attack that is not ranged. A Grab is no attack.")
    ranged: Penalty = Field(0, description="To shots and hurled objects.")
    aimed: Penalty = Field(0, description="To aimed attacks.")
    initiative: Penalty = 0
    melee_weapon: Penalty = 0
    brawling: Penalty = 0
    evasion: Penalty = 0
    athletics: Penalty = 0
    handgun: Penalty = 0
    shoulder_arms: Penalty = 0
    autofire: Penalty = 0
    heavy_weapons: Penalty = 0
    archery: Penalty = 0
    concentration: Penalty = 0
    first_aid: Penalty = 0
    paramedic: Penalty = 0
    resist_torture_drugs: Penalty = 0


class ArmorSpec(Spec):
    body: Amount | ArmorName = 0
    head: Amount | ArmorName = 0
    penalty: Penalty | Annotated[tuple[Penalty, ...], Field(max_length=MOST_ITEMS)] = 0
    """Of either sign; for several pieces, a list."""
    below_zero: bool = Field(
        False, description="The penalty comes off a roll in full, even past a stat of 0."
    )

    @property
    def worst_penalty(self) -> int:
        typed = self.penalty if isinstance(self.penalty, tuple) else (self.penalty,)
        named = (ARMOR[piece].penalty for piece in (self.body, self.head) if isinstance(piece, str))
        return max((*map(abs, typed), *named), default=0)


def _likely_class(name: str) -> str:
    for kind, examples in EXAMPLES.items():
        if example := find(name, examples):
            return f'for a {example}, give class = "{kind}"'
    return "light, medium, heavy, very_heavy, or a gun's"


class WeaponSpec(Spec):
    name: Name | None = None
    kind: ClassName | None = Field(None, alias="class")
    model: ModelName | None = None
    hands: int | None = Field(None, ge=0, le=2)
    held: bool | None = None
    quality: Literal["poor", "standard", "excellent"] = "standard"
    damage: DiceText | None = None
    rof: int | None = Field(None, ge=1, le=4)
    skill: Stat | Name | None = None
    """A skill's name, or simply the level to attack with."""
    skill_level: Stat | None = None
    attack_base: Stat | None = Field(None, description="Stat, skill and modifiers together, as printed.")
    bonus: Penalty = 0
    ignores_below: Amount = 0
    stun: bool = False
    poison: Literal["poison", "biotoxin"] | None = None
    concealable: bool | None = None
    built_in: bool = False
    magazine: rounds.Count | None = Field(None, description="The rounds that a gun holds; by its class.")
    loaded: rounds.Count | None = Field(None, description="The rounds in a gun, or the grenades carried.")
    ammo: AmmoName | None = Field(None, description="What a gun is loaded with.")
    autofire: int | None = Field(None, ge=0, le=10, description="The most that Autofire multiplies by.")
    tags: tuple[Name, ...] = Field((), max_length=10)
    numbers: OwnNumbers = Numbers()

    @model_validator(mode="before")
    @classmethod
    def _as_printed(cls, fields: object) -> object:
        """A stat block gives a class as "Medium Melee", and often only in the weapon's name."""
        # In a state, a bare name is one of the sheet's items, and a table with a class has all its fields.
        is_whole = cls is not WeaponSpec and (not isinstance(fields, Mapping) or "class" in fields)
        return fields if is_whole else printed.read_weapon(fields)

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if not self.kind and not self.model:
            raise ValueError(f"a weapon needs a class: {_likely_class(self.name or '')}")
        if (
            isinstance(self.skill, str)
            and self.skill_level is self.attack_base is None
            and not self.known_skill
        ):
            fix = suggest(self.skill, Skills.model_fields)
            raise ValueError(
                f'skill "{self.skill}" is not known; give a homebrew skill a skill_level, or {fix}'
            )
        return self

    @property
    def known_skill(self) -> str | None:
        return find(self.skill, Skills.model_fields) if isinstance(self.skill, str) else None

    def filled(self) -> Self:
        """With whatever its model gives, and a name."""
        if self.model:
            return self.read({"name": title(self.model), **MODELS[self.model].fields, **self.document()})
        return self if self.name else self.model_copy(update={"name": str(self.kind).replace("_", " ")})


class ShieldSpec(Spec):
    name: Name = "shield"
    hp: int | None = Field(None, ge=0, le=100)
    held: bool | None = None


class CarriedSpec(WeaponSpec):
    """An item in a state that is not on the sheet as it stands: taken from someone, jammed or dented."""

    kind: ClassName | Literal["shield"] | None = Field(None, alias="class")  # type: ignore[assignment]
    jammed: bool = False
    hp: Amount = 0


class AwarenessSpec(Spec):
    """Points, not steps: Precision Attack +1 is `precision_attack = 3`."""

    rank: Stat | None = None
    damage_deflection: Stat = 0
    fumble_recovery: Stat = 0
    initiative_reaction: Stat = 0
    precision_attack: Stat = 0
    spot_weakness: Stat = 0
    threat_detection: Stat = 0

    @property
    def split(self) -> Awareness:
        return Awareness(*(getattr(self, ability) for ability in Awareness._fields))

    @model_validator(mode="after")
    def _is_affordable(self) -> Self:
        if fault := awareness.fault(self.split, sum(self.split) if self.rank is None else self.rank):
            raise ValueError(fault)
        return self


def _injury(typed: str) -> str:
    if name := find(typed, injuries.BY_NAME):
        return name
    raise ValueError(f'"{typed[:40]}" is not an injury; {suggest(typed, injuries.BY_NAME)}')


def _shield(typed: object) -> object:
    """A bare number is a shield's HP."""
    return typed if isinstance(typed, Mapping | ShieldSpec) else {"hp": typed}


Injuries = Annotated[tuple[Annotated[str, AfterValidator(_injury)], ...], Field(max_length=MOST_ITEMS)]
Carried = Annotated[tuple[str | CarriedSpec, ...], Field(max_length=10 * MOST_ITEMS)]
Names = Annotated[tuple[str, ...], Field(max_length=1000)]


class HitSpec(Spec):
    target: str
    by: Literal["weapon", "fists", "art"]


class TurnSpec(Spec):
    acted: bool = False
    blows: Stat = 0
    rof: Stat = 0
    choked: bool = False
    moved: float = Field(0, ge=0, le=1000)
    ran: bool = False
    rooted: bool = False
    hits: tuple[HitSpec, ...] = Field((), max_length=10)
    tried: Names = ()


class StateSpec(line.FootingSpec):
    hp: int | None = Field(None, ge=-MOST_HP, le=MOST_HP)
    sp_body: Amount | None = None
    sp_head: Amount | None = None
    injuries: Injuries = ()
    injured_left: Injuries = ()
    prone: bool = False
    unconscious: bool = False
    dead: bool = False
    death_penalty: Amount = 0
    wakes_in: Amount = 0
    loses_action: bool = False
    luck: Stat | None = None
    in_hand: Carried | None = None
    stowed: Carried | None = None
    dropped: Carried = ()
    left_behind: Carried = ()
    holding: str = Field("", max_length=200)
    holding_hand: int | None = Field(None, ge=1, le=MOST_ARMS)
    chokes: Stat = 0
    human_shield: bool = False
    held_by: str = Field("", max_length=200)
    iron_gripped: bool = False
    dodged: Names = ()
    struck: bool = False
    awareness: AwarenessSpec | None = None
    deflected: bool = False
    spotted: bool = False
    sandevistan: bool = False
    dosed: tuple[DrugName, ...] = Field((), max_length=2)
    loaded: rounds.Loaded = rounds.ALL_AS_LISTED
    cover: Annotated[int, Field(ge=0, le=MOST_COVER)] | CoverName = 0
    cover_at: int = Field(0, ge=-1000, le=1000)
    leaning: bool = False
    exposed: bool = False
    suppressed: int = Field(0, ge=-1, le=1)
    turn: TurnSpec | None = None


class RedFighter(FighterSpec):
    unneeded = printed.OTHER_STATS

    dex: Stat
    body: Stat
    ref: Stat | None = None
    will: Stat | None = None
    move: Stat = 6
    tech: Stat = 0
    luck: Stat = 0
    hp: int | None = Field(None, ge=1, le=MOST_HP)
    cyberarm: bool = False
    arms: int = Field(2, ge=2, le=MOST_ARMS)
    skills: Skills = Field(default_factory=Skills)
    bases: Skills = Field(default_factory=Skills, description="Skills as a stat block prints them.")
    skills_are_bases: bool = Field(False, description="Every skill given includes its stat.")
    bonuses: Bonuses = Field(default_factory=Bonuses)
    death_save_penalty: Amount = Field(0, description="From lasting hurts that are not in the book.")
    armor: ArmorSpec = Field(default_factory=ArmorSpec)
    gear: tuple[GearName, ...] = Field((), max_length=MOST_ITEMS)
    drugs: tuple[DrugName, ...] = Field((), max_length=2, description="Doses carried, to take in a fight.")
    addictions: tuple[DrugName, ...] = Field((), max_length=2, description="Each is -2 REF without a dose.")
    awareness: AwarenessSpec = Field(default_factory=AwarenessSpec)
    weapons: tuple[WeaponSpec, ...] = Field((), max_length=MOST_ITEMS)
    shields: tuple[Annotated[ShieldSpec, BeforeValidator(_shield)], ...] = Field((), max_length=MOST_ITEMS)
    state: StateSpec = Field(default_factory=StateSpec)

    def augmented_body(self, worn: bool) -> int:
        """BODY with implants, and with a worn frame if that counts."""
        grafted = min(GRAFT_LIMIT, self.body + GRAFT_BONUS * self.gear.count("grafted_muscle"))
        frames = (GEAR[name].frame for name in self.gear if worn or not GEAR[name].worn)
        return max(self.body, grafted, *frames)

    @property
    def willpower(self) -> int:
        return self.body if self.will is None else self.will

    @property
    def derived_hp(self) -> int:
        return 10 + 5 * ((self.augmented_body(worn=False) + self.willpower + 1) // 2)

    @property
    def most_hp(self) -> int:
        return self.hp or self.derived_hp

    def stat(self, name: str) -> int:
        stats = {"ref": self.dex if self.ref is None else self.ref, "will": self.willpower, "tech": self.tech}
        return stats.get(name, self.dex)

    def sp(self, worn: int | str) -> int:
        """Layers do not add: the best counts."""
        return max([ARMOR[worn].sp if isinstance(worn, str) else worn, *(GEAR[g].sp for g in self.gear)])

    @model_validator(mode="wrap")
    @classmethod
    def _in_levels(cls, fields: Any, validate: ModelWrapValidatorHandler[Self]) -> Self:
        """Bases become levels at once, so that a later change of stat or armour moves them as it should."""
        spec = validate(printed.read_sheet(fields))
        weapons = any(weapon.attack_base is not None for weapon in spec.weapons)
        if not (spec.skills_are_bases or spec.bases.model_fields_set or weapons):
            return spec
        fields = {k: v for k, v in spec.document().items() if k not in ("bases", "skills_are_bases")}
        for table in ("skills", "bases") if spec.skills_are_bases else ("bases",):
            for skill, base in getattr(spec, table).document().items():
                level = spec._level(base, skill, f"{table}.{skill}")
                if base and not level and skill in ARTS:
                    raise BadInput(f"a base of {base} leaves no rank in this form", f"{table}.{skill}")
                fields.setdefault("skills", {})[skill] = level
        for place, weapon in enumerate(spec.weapons):
            fields["weapons"][place] = spec._weapon_in_levels(weapon, f"weapons.{place + 1}")
        return validate(fields)

    def _level(self, base: int, skill: str, field: str) -> int:
        """A base of 0 is a skill that the stat block does not list."""
        name = stat_for(skill)
        stat = self.stat(name) - self.armor.worst_penalty * (name in ("dex", "ref"))
        stat = stat if self.armor.below_zero else max(0, stat)
        if 0 < base < stat:
            problem = f"a base includes the stat, so it cannot be below {name.upper()} {stat}; is it a level?"
            raise BadInput(problem, field)
        return base and base - stat

    def _weapon_in_levels(self, typed: WeaponSpec, path: str) -> dict[str, Any]:
        weapon, fields = typed.filled(), typed.document()
        skill = "melee_weapon" if weapon.kind in (*MELEE_CLASSES, GRENADE) else "handgun"
        for key in ("skill", "skill_level") if self.skills_are_bases else ():
            if isinstance(fields.get(key), int):
                fields[key] = self._level(fields[key], skill, f"{path}.{key}")
        if (base := fields.pop("attack_base", None)) is not None:
            plain = base - weapon.bonus - (weapon.quality == "excellent")
            key = "skill_level" if isinstance(weapon.skill, str) else "skill"
            fields[key] = self._level(max(0, plain), skill, f"{path}.attack_base")
        return fields

    @model_validator(mode="after")
    def _state_fits(self) -> Self:
        state = self.state
        for key, value, most, field in (
            ("hp", state.hp, self.most_hp, "hp"),
            ("sp_body", state.sp_body, self.sp(self.armor.body), "armor.body"),
            ("sp_head", state.sp_head, self.sp(self.armor.head), "armor.head"),
            ("luck", state.luck, self.luck, "luck"),
        ):
            if value is not None and value > most:
                raise BadInput(
                    f"{value} is above the most, {most}; lower it or raise {field}", f"state.{key}"
                )
        for name in state.injuries:
            if state.injuries.count(name) > (2 if name == "Broken Leg" else 1):
                raise BadInput(f"{name} is listed too often; list it once", "state.injuries")
        return self
