import pytest

import passado
from support.ep import brawl, fighter, odds, rifle, target, targets, weapon

PLAIN = "strike bonus=damage"
SWORD = fighter(weapon())


@pytest.mark.rule("ep.fields")
@pytest.mark.parametrize(
    ("melee", "number"), [({"standard": 40}, 40), ({"bladed": 45}, 45), ({"standard": 50, "bladed": 45}, 50)]
)
def test_the_better_of_size_and_form_attacks(melee, number):
    assert targets(fighter(weapon(), melee=melee | {"heavy": 90, "blunt": 90}), do=PLAIN)[0] == number


@pytest.mark.rule("ep.specialty")
@pytest.mark.parametrize(
    ("specialties", "number"),
    [({"standard": "bladed"}, 60), ({"bladed": "standard"}, 65), ({"standard": "blunt"}, 55),
     ({"standard": "bladed", "bladed": "standard"}, 65), ({"light": "bladed"}, 55)],
)  # fmt: skip
def test_a_specialisation_on_the_other_axis_adds_10(specialties, number):
    skilled = fighter(weapon(), melee={"standard": 50, "bladed": 55}, specialties=specialties)
    assert targets(skilled, do=PLAIN)[0] == number


@pytest.mark.rule("ep.specialty")
def test_a_size_cannot_specialise_in_a_size():
    with pytest.raises(passado.BadInput, match=r"specialties\.light.*bladed"):
        fighter(specialties={"light": "heavy"})


@pytest.mark.rule("ep.defaulting")
def test_the_untrained_attack_at_som_and_dodge_at_ref():
    assert targets(fighter(weapon(), melee={}), target(fray=None, ref=25), PLAIN, "fray") == (20, 25)


@pytest.mark.rule("ep.defence", "ep.feint")
def test_fray_55_defends_at_55_and_at_27_against_a_feint():
    dodger = target(fray=55)
    assert targets(SWORD, dodger, defend="fray")[1] == 55
    assert targets(SWORD, dodger, "strike bonus=hit feint=bare", "fray")[1] == 27


@pytest.mark.rule("ep.defence")
def test_an_open_defence_is_the_better_of_fray_and_skill():
    assert odds(SWORD, target(weapon(), melee={"standard": 61})).defend == "melee"
    assert odds(SWORD, target(weapon(), melee={"standard": 60})).defend == "fray"


@pytest.mark.rule("ep.defence", "ep.fields")
@pytest.mark.parametrize(("held", "number"), [([], 70), ([weapon()], 70), ([weapon("heavy")], 40)])
def test_a_parry_needs_a_field_that_fits_a_held_weapon_or_a_free_hand(held, number):
    defender = target(*held, melee={"complex": 70, "heavy": 40, "blunt": 90})
    assert targets(SWORD, defender, defend="melee")[1] == number


@pytest.mark.rule("ep.defence")
def test_the_unconscious_do_not_defend():
    sleeper = target(state={"unconscious": True})
    assert targets(SWORD, sleeper)[1] is None
    with pytest.raises(passado.IllegalAction, match="helpless"):
        odds(SWORD, sleeper, defend="fray")


@pytest.mark.rule("ep.reach")
@pytest.mark.parametrize(
    ("mine", "theirs", "setting", "numbers"),
    [
        (weapon(), weapon("light"), "flag", (70, 60)),
        (weapon("light"), weapon(), "flag", (60, 70)),
        (weapon("heavy"), weapon(), "flag", (60, 60)),
        (weapon("heavy", reach=False), weapon(), "flag", (60, 70)),
        ({"implant": "cyberclaws"}, weapon("light"), "flag", (60, 60)),
        (weapon(), rifle(), "flag", (70, 60)),
        (weapon("heavy"), weapon(), "by_size", (70, 60)),
        (weapon(), weapon("heavy"), "by_size", (60, 70)),
        (weapon(), weapon("light"), "off", (60, 60)),
    ],
)
def test_reach_is_10_to_whoever_has_the_advantage(mine, theirs, setting, numbers):
    assert targets(fighter(mine), target(theirs), PLAIN, rules={"reach": setting}) == numbers


@pytest.mark.rule("ep.position")
def test_a_superior_position_is_20_and_prone_is_nothing_unless_set():
    fallen = target(state={"prone": True})
    assert targets(SWORD, do=f"{PLAIN} superior=true")[0] == 80
    assert targets(SWORD, fallen, PLAIN) == (60, 60)
    assert targets(SWORD, fallen, PLAIN, rules={"modifiers.prone": 20}) == (80, 60)
    assert targets(fighter(rifle()), fallen, "shoot distance=5", rules={"modifiers.prone": 20}) == (60, 30)


@pytest.mark.rule("ep.defence")
@pytest.mark.parametrize(
    ("skills", "offered"),
    [
        ({"melee": {"standard": 70}}, ("melee", "fray")),
        ({"melee": {"standard": 40}}, ("fray", "melee")),
        ({"melee": {"heavy": 90}}, ("fray",)),
        ({"melee": {"standard": 40}, "fray": None}, ("melee",)),
    ],
)
def test_the_table_offers_each_trained_defence_and_a_duel_weighs_only_the_best(skills, offered, tmp_path):
    defender = target(weapon(), **skills)
    assert passado.Fight.new(SWORD, defender, first="a", home=tmp_path).choices()[0].defences == offered
    menu = brawl(SWORD, defender).menu("Ada", "Bo")
    assert [str(defence) for defence in menu.defences(menu.actions()[0])] == [offered[0]]
