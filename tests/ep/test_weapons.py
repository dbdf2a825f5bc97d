import pytest

import passado
from support.ep import brawl, fighter, odds, rifle, roll, target, targets, weapon

HIT = [10, 90]


def damage_range(attacker, do, armor=0, rules=None):
    """The least and the most that a plain hit deals."""
    options = {"dice": HIT, "rules": {"reach": "off"} | (rules or {})}
    return tuple(
        passado.roll(attacker, target(armor=armor), do, ask=lambda *_, face=face: face, **options).damage
        for face in (1, 10)
    )


@pytest.mark.rule("ep.weapons", "ep.size-bonus")
@pytest.mark.parametrize("form", ["bladed", "blunt", "complex"])
@pytest.mark.parametrize(
    ("size", "number", "plain", "boosted", "through_5"),
    [
        ("light", 70, (3, 12), (4, 22), 7),
        ("standard", 70, (6, 24), (7, 34), 21),
        ("heavy", 80, (8, 26), (10, 46), 25),
    ],
)
def test_size_alone_sets_the_numbers_and_the_bonus(form, size, number, plain, boosted, through_5):
    armed = fighter(weapon(size, form=form))
    assert targets(armed)[0] == number
    assert targets(armed, do="strike bonus=damage")[0] == 60
    assert damage_range(armed, "strike bonus=hit") == plain
    assert damage_range(armed, "strike bonus=damage") == boosted
    assert damage_range(armed, "strike bonus=hit", armor=5)[1] == through_5


@pytest.mark.rule("ep.size-bonus")
@pytest.mark.parametrize("typed", ["strike", "strike heavy"])
def test_an_open_bonus_is_filled_with_the_better(typed):
    assert odds(fighter(weapon("heavy")), target(armor=10), typed).do.endswith("bonus=damage")
    assert odds(fighter(weapon("heavy", "mono-filament")), target(armor=10), typed).do.endswith("bonus=hit")


@pytest.mark.rule("ep.heavy-one-hand")
def test_a_heavy_weapon_in_one_hand_loses_its_bonus_and_20():
    armed = fighter(weapon("heavy", hands=1))
    assert targets(armed)[0] == 40
    assert damage_range(armed, "strike bonus=damage") == (8, 26)
    assert targets(armed, rules={"heavy_one_hand": "no_penalty"})[0] == 60
    with pytest.raises(passado.IllegalAction, match="two hands"):
        targets(armed, rules={"heavy_one_hand": "forbidden"})


@pytest.mark.rule("ep.unarmed")
def test_fists_are_light_and_complex_and_a_synthmorph_s_add_2():
    assert targets(fighter(melee={"complex": 45}), do="punch bonus=hit")[0] == 55
    assert targets(fighter(melee={"light": 35}), do="punch bonus=hit")[0] == 45
    assert damage_range(fighter(), "punch bonus=hit") == (3, 12)
    assert damage_range(fighter(morph="synthmorph"), "punch bonus=hit") == (5, 14)
    assert damage_range(fighter(weapon("light"), morph="synthmorph"), "strike bonus=hit") == (3, 12)


@pytest.mark.rule("ep.extra-weapons", "ep.sets")
@pytest.mark.parametrize(("count", "number"), [(1, 60), (2, 70), (3, 80), (4, 90), (5, 90)])
@pytest.mark.parametrize("bought", [{}, {"set": True}])
def test_each_extra_piece_is_10_to_hit_up_to_30_and_no_damage(count, number, bought):
    armed = fighter(weapon(count=count, **bought))
    assert targets(armed, do="strike bonus=damage")[0] == number
    assert damage_range(armed, "strike bonus=hit") == (6, 24)


@pytest.mark.rule("ep.extra-weapons")
def test_only_the_lead_weapon_s_numbers_count_and_only_weapons_in_hand_join_it():
    armed = fighter(weapon(), weapon("light", "mono-filament", held=True), weapon("heavy"))
    assert targets(armed)[0] == targets(armed, do="strike light bonus=hit")[0] == 80
    assert targets(armed, do="strike bonus=hit extra=0")[0] == targets(armed, do="punch bonus=hit")[0] == 70
    assert damage_range(armed, "strike bonus=hit") == (6, 24)
    assert damage_range(armed, "strike light bonus=hit") == (7, 16)
    with pytest.raises(passado.IllegalAction, match="not in Ada's hand"):
        targets(armed, do="strike heavy")


@pytest.mark.rule("ep.extra-weapons")
def test_the_core_rule_may_be_set_instead_for_up_to_three_more_dice():
    armed, rules = fighter(weapon(count=5)), {"extra_weapons": "damage"}
    assert targets(armed, rules=rules)[0] == 70
    assert damage_range(armed, "strike bonus=hit", rules=rules) == (9, 54)


@pytest.mark.rule("ep.size-bonus", "ep.extra-weapons")
@pytest.mark.parametrize(
    ("setting", "number", "most"), [("once", 80, 34), ("per_weapon", 90, 44), ("no_stack", 70, 24)]
)
def test_the_size_bonus_with_extra_weapons_follows_the_setting(setting, number, most):
    armed, rules = fighter(weapon(count=2)), {"size_bonus": setting}
    assert targets(armed, rules=rules)[0] == number
    assert damage_range(armed, "strike bonus=damage", rules=rules)[1] == most


@pytest.mark.rule("ep.extra-defence")
@pytest.mark.parametrize(("count", "number"), [(1, 60), (2, 70), (4, 90), (5, 90)])
def test_extra_weapons_help_a_melee_defence(count, number):
    guarded = target(weapon(count=count))
    assert targets(fighter(weapon()), guarded)[1] == number
    assert targets(fighter(weapon()), guarded, rules={"extra_weapon_defence": False})[1] == 60
    assert targets(fighter(rifle()), guarded, "shoot")[1] == 30


@pytest.mark.rule("ep.off-hand")
def test_only_a_lone_weapon_suffers_in_the_off_hand():
    do = "strike bonus=damage off_hand=true"
    assert targets(fighter(weapon()), do=do)[0] == 40
    assert targets(fighter(weapon(), ambidextrous=True), do=do)[0] == 60
    assert targets(fighter(weapon(count=2)), do=do)[0] == 70


@pytest.mark.rule("ep.implants", "ep.unarmed")
@pytest.mark.parametrize(
    ("implant", "dealt"), [("claws", (3, 12)), ("cyberclaws", (6, 24)), ("natural", (3, 12))]
)
def test_implants_are_complex_weapons_of_their_size(implant, dealt):
    armed = fighter({"implant": implant, "count": 2}, melee={"complex": 50})
    assert targets(armed)[0] == 70
    assert damage_range(armed, "strike bonus=hit") == dealt


@pytest.mark.rule("ep.implants")
def test_an_implant_can_always_strike_but_joins_another_weapon_only_when_in_use():
    claws = {"implant": "claws", "count": 2}
    assert targets(fighter(weapon(), claws))[0] == 70
    assert targets(fighter(weapon(), claws), do="strike claws bonus=hit")[0] == 80
    assert targets(fighter(weapon(), claws | {"held": True}))[0] == 90


@pytest.mark.rule("ep.core-weapons")
@pytest.mark.parametrize(("skill", "number"), [(45, 45), ("blades", 50), ("blunt", 35), ("unarmed", 20)])
def test_a_core_weapon_has_its_own_figures_and_no_size_bonus(skill, number):
    knife = {"name": "knife", "ap": -1, "damage": "1d10+2", "skill": skill}
    armed = fighter(knife, melee={"bladed": 50, "blunt": 35})
    assert targets(armed)[0] == number
    assert damage_range(armed, "strike bonus=damage", armor=3) == (3, 12)


@pytest.mark.rule("ep.shoot")
def test_a_shot_meets_half_of_fray_and_never_takes_the_damage_bonus():
    shooter = fighter(rifle(), som=40)
    assert targets(shooter, target(weapon(), fray=55), "shoot distance=50", rules={"reach": "flag"}) == (
        60,
        27,
    )
    assert damage_range(shooter, "shoot") == (8, 26)
    assert odds(shooter, target(), None).do == "shoot"
    with pytest.raises(passado.IllegalAction, match="parried"):
        targets(shooter, do="shoot", defend="melee")


@pytest.mark.rule("ep.shoot")
def test_a_gun_only_shoots_and_a_melee_weapon_never_does():
    assert targets(fighter(rifle(name="Mk 4")), do="shoot distance=5") == (60, 30)
    with pytest.raises(passado.IllegalAction, match="is a gun"):
        targets(fighter(rifle(name="Mk 4", gun=True)), do="strike Mk 4")
    with pytest.raises(passado.IllegalAction, match="not a gun"):
        targets(fighter(weapon()), do="shoot standard")


@pytest.mark.rule("ep.shoot", "ep.armor")
def test_an_energy_weapon_meets_energy_armour():
    armoured = fighter(name="Bo", armor={"energy": 10, "kinetic": 30})
    assert roll(fighter(rifle(energy=True)), armoured, "shoot", [*HIT, 1, 1]).damage == 4


@pytest.mark.rule("ep.shoot", "ep.actions")
def test_a_gun_with_rof_2_fires_twice_in_one_complex_action():
    shooter = fighter(rifle(rof=2))
    assert roll(shooter, target(), "shoot", [*HIT, 1, 1] * 2).damage == 16
    fight = brawl(shooter, target())
    fight.do("shoot", "Bo", [99])
    with pytest.raises(passado.IllegalAction, match="another kind"):
        fight.do("punch", "Bo")
    fight.do("shoot", "Bo", [99])
    with pytest.raises(passado.IllegalAction, match="already"):
        fight.do("shoot", "Bo")


@pytest.mark.rule("ep.shoot")
@pytest.mark.parametrize(
    ("gun", "number"),
    [(rifle(name=None, skill=45), 45), (rifle(skill="heavy"), 60), (rifle(skill=None), 15)],
)
def test_a_shot_uses_the_gun_s_number_or_the_field_that_it_names_or_coo(gun, number):
    assert targets(fighter(gun), do="shoot distance=5") == (number, 30)


@pytest.mark.rule("ep.core-weapons")
@pytest.mark.parametrize("telling", [{"skill": "clubs"}, {"form": "blunt"}, {"gun": False}])
def test_a_rifle_butt_is_no_gun(telling):
    assert odds(fighter(rifle(name="rifle butt", **telling)), target(), None).do == "strike"


@pytest.mark.parametrize(
    ("weapons", "state", "do", "fix"),
    [
        ([rifle()], {}, "strike", "shoot or punch"),
        ([weapon(), weapon("light")], {}, "strike light", "held = true"),
        ([weapon()], {"dropped": ["standard"]}, "strike standard", "pick it up"),
    ],
)
def test_a_weapon_that_is_not_to_hand_is_refused_with_the_fix(weapons, state, do, fix):
    with pytest.raises(passado.IllegalAction, match=fix):
        odds(fighter(*weapons, state=state), target(), do)


@pytest.mark.rule("ep.size-bonus", "ep.extra-weapons")
@pytest.mark.parametrize(("count", "most"), [(3, 54), (4, 64), (5, 64)])
def test_no_more_than_three_extra_weapons_add_a_size_bonus_of_their_own(count, most):
    armed = fighter(weapon(count=count))
    assert damage_range(armed, "strike bonus=damage", rules={"size_bonus": "per_weapon"})[1] == most
