"""The classes of gun and their figures, and what shooting adds to a roll. All of it is settings."""

from typing import Annotated, Any, Literal

from pydantic import Field

from passado.core import DiceText, Pool, Spec, rounds

Mode = Literal["ss", "sa", "bf", "fa"]
GunName = Literal[
    "light_pistol", "medium_pistol", "heavy_pistol", "smg", "automatic_rifle", "sniper_rifle", "machine_gun",
    "hand_laser", "laser_pulser", "particle_bolter", "plasma_rifle", "stunner", "shard_pistol", "shredder",
    "agonizer", "freezer", "sprayer", "torch", "buzzer", "micro_seeker", "mini_seeker", "standard_seeker",
]  # fmt: skip
Cover = Literal["minor", "moderate", "major"]
Ranges = Annotated[tuple[Annotated[int, Field(ge=1, le=100_000)], ...], Field(min_length=4, max_length=4)]
Modes = Annotated[tuple[Mode, ...], Field(max_length=4)]
_Signed = Annotated[int, Field(ge=-200, le=200)]


class GunClass(Spec):
    ranges: Ranges = Field(description="Where short, medium, long and extreme range end, in metres.")
    modes: Modes = Field(description="Its firing modes.")
    magazine: rounds.Count = Field(description="The rounds that it holds; with 0 they are not counted.")
    least: int = Field(ge=0, le=1000, description="The least distance at which it can be fired.")


def _gun(name: str, ranges: tuple[int, ...], modes: str, magazine: int, least: int = 0) -> Any:
    fields: dict[str, Any] = {"ranges": ranges, "modes": tuple(modes.split()), "magazine": magazine}
    return Field(GunClass.model_construct(least=least, **fields), description=f"{name}.")


_ALL, _SPRAY = "sa bf fa", (5, 15, 30, 50)


class GunClasses(Spec):
    light_pistol: GunClass = _gun("A light pistol", (10, 25, 40, 60), _ALL, 16)
    medium_pistol: GunClass = _gun("A medium pistol", (10, 30, 50, 70), _ALL, 12)
    heavy_pistol: GunClass = _gun("A heavy pistol", (10, 35, 60, 80), _ALL, 10)
    smg: GunClass = _gun("A submachine gun", (30, 80, 125, 230), _ALL, 20)
    automatic_rifle: GunClass = _gun("An automatic rifle", (150, 250, 500, 900), _ALL, 30)
    sniper_rifle: GunClass = _gun("A sniper rifle", (180, 400, 1100, 2300), "sa", 12)
    machine_gun: GunClass = _gun("A machine gun", (100, 400, 1000, 2000), "bf fa", 50)
    hand_laser: GunClass = _gun("A hand laser", (30, 80, 125, 230), "sa", 50)
    laser_pulser: GunClass = _gun("A laser pulser", (30, 100, 150, 250), "sa", 100)
    particle_bolter: GunClass = _gun("A particle beam bolter", (30, 100, 150, 300), "sa", 50)
    plasma_rifle: GunClass = _gun("A plasma rifle", (20, 50, 100, 300), "sa", 10)
    stunner: GunClass = _gun("A stunner", (10, 25, 40, 60), "sa", 200)
    shard_pistol: GunClass = _gun("A shard pistol", (10, 30, 50, 70), _ALL, 100)
    shredder: GunClass = _gun("A shredder", (10, 40, 70, 100), _ALL, 100)
    agonizer: GunClass = _gun("An agonizer", _SPRAY, "sa", 100)
    freezer: GunClass = _gun("A freezer", _SPRAY, "sa", 20)
    sprayer: GunClass = _gun("A sprayer", _SPRAY, "sa", 20)
    torch: GunClass = _gun("A torch", _SPRAY, "ss", 20)
    buzzer: GunClass = _gun("A buzzer", _SPRAY, "ss", 3)
    micro_seeker: GunClass = _gun("A micromissile seeker", (70, 180, 600, 2000), "ss", 0, 5)
    mini_seeker: GunClass = _gun("A minimissile seeker", (150, 300, 1000, 3000), "ss", 0, 5)
    standard_seeker: GunClass = _gun("A standard missile seeker", (300, 1000, 3000, 10000), "ss", 0, 5)


class Volley(Spec):
    rounds: int = Field(ge=1, le=100, description="The rounds that it uses.")
    attacks: int = Field(ge=1, le=4, description="How many fit in a Complex Action.")
    hit: _Signed = Field(description="What it adds to the attack, as bonus=hit.")
    damage: DiceText = Field(description="What it adds to DV, as bonus=damage.")


class Shooting(Spec):
    burst: Volley = Field(
        Volley.model_construct(rounds=3, attacks=2, hit=10, damage=Pool.of(1, 10)), description="A burst."
    )
    auto: Volley = Field(
        Volley.model_construct(rounds=10, attacks=1, hit=30, damage=Pool.of(3, 10)), description="Full auto."
    )
    smartlink: _Signed = Field(10, description="For a smartlink or a laser sight.")
    aim_quick: _Signed = Field(10, description="For aiming with a Quick Action.")
    aim_complex: _Signed = Field(30, description="For aiming with the Complex Action of the phase before.")
    point_blank: _Signed = Field(10, description="For a target within the reach of melee.")
    in_melee: _Signed = Field(-30, description="For a shooter who has an able foe within that reach.")
    second_target: _Signed = Field(-20, description="For turning to another target in one Complex Action.")
    prone: _Signed = Field(-10, description="For a target who is prone and far off.")
    prone_metres: int = Field(10, ge=1, le=1000, description="The distance from which that counts.")
    from_cover: _Signed = Field(-10, description="For a shooter who is behind cover.")
    minor: _Signed = Field(-10, description="For a target in minor cover.")
    moderate: _Signed = Field(-20, description="For a target in moderate cover.")
    major: _Signed = Field(-30, description="For a target in major cover.")
    hidden: _Signed = Field(-60, description="For a target who is hidden.")
    railgun: float = Field(1.5, ge=1, le=10, description="What a railgun's ranges are multiplied by.")
