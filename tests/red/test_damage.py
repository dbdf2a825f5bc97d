from fractions import Fraction

import pytest

from passado import house_rule, odds, show
from passado.core import Pool
from passado.core.settings import HouseRules
from support.brawl import Brawl, scripted
from support.red import act, armed, blow, fighter, target, totals, weapon


def left(result):
    return result.after["b"]["hp"], result.after["b"]["sp_body"]


@pytest.mark.rule("red.half-armor", "red.ablation")
@pytest.mark.parametrize(
    ("sp", "counts"), [(1, 1), (4, 2), (7, 4), (10, 5), (11, 6), (12, 6), (13, 7), (18, 9)]
)
def test_a_weapon_meets_half_the_armour_rounded_up_and_ablates_only_what_it_passes(sp, counts):
    def flat(damage):
        return blow(fighter(weapons=[weapon(damage=damage)]), target(sp), [])

    assert left(flat(counts)) == (40, sp)
    assert left(flat(counts + 1)) == (39, sp - 1)


@pytest.mark.rule("red.half-armor", "red.armor")
def test_the_published_examples():
    assert left(blow(armed("medium"), target(11), [3, 4])) == (39, 10)
    assert left(blow(fighter(body=7), target(11), [5, 4, 4], "punch")) == (38, 10)
    a, b = armed(dex=7, skills={"melee_weapon": 4}), target(11, dex=5, skills={"evasion": 3})
    assert act(a, b, "strike blows=1", [6, 7, 5, 5, 4]).damage == 8


STOPPED = {
    6: [16.67, 27.78, 58.33, 72.22, 97.22, 100, 100, 100],
    7: [1.85, 4.63, 16.20, 25.93, 62.50, 74.07, 95.37, 100],
    11: [0.08, 0.39, 2.70, 5.40, 23.92, 33.56, 66.44, 90.28],
}


@pytest.mark.rule("red.armor")
@pytest.mark.parametrize("body", STOPPED)
def test_the_published_share_of_rolls_that_full_armour_stops(body):
    chances = [
        odds(fighter(body=body), target(sp), "punch blows=1", "none", rules={"injuries": "off"}).damage[0]
        for sp in (4, 5, 7, 8, 11, 12, 15, 18)
    ]
    assert [round(float(100 * chance), 2) for chance in chances] == STOPPED[body]


@pytest.mark.rule("red.ablation")
@pytest.mark.parametrize("do", ["strike", "punch", "strike aim=head"])
def test_no_ablation_is_reported_without_armour(do):
    result = blow(armed("medium"), target(), [3, 4], do)
    assert "armour ablated" not in result.effects
    assert "red.ablation" not in {event.rule for event in result.events}
    assert "armour ablated" not in odds(armed("medium"), target(), f"{do} blows=1").effects


@pytest.mark.rule("red.ablation")
@pytest.mark.parametrize(
    ("setting", "body", "head"), [("everywhere", 3, 3), ("body_only", 3, 4), ("off", 4, 4)]
)
def test_ablation_can_be_turned_off(setting, body, head):
    a, b, rules = armed("light"), target(4, 4), {"ablation": setting}
    assert blow(a, b, [5], rules=rules).after["b"]["sp_body"] == body
    assert blow(a, b, [5], "strike aim=head", rules=rules).after["b"]["sp_head"] == head


@pytest.mark.rule("red.hp")
@pytest.mark.parametrize(("body", "will", "hp"), [(2, 2, 20), (6, 4, 35), (6, 5, 40), (6, 6, 40), (7, 6, 45)])
def test_maximum_hp_rounds_up(body, will, hp):
    assert show(fighter(body=body, will=will)).state["hp"] == hp


@pytest.mark.rule("red.hp", "red.mortally-wounded")
def test_hp_stops_at_zero_and_the_action_with_it():
    result = act(armed(), target(state={"hp": 3}), "strike", [5, 5, 5], "none")
    assert (result.damage, result.down, result.effects) == (3, True, ("Mortally Wounded",))
    assert result.after["b"]["injuries"] == []


@pytest.mark.rule("red.critical")
def test_two_sixes_injure_even_if_armour_stops_the_blow():
    result = blow(fighter(), target(13), [6, 6, 4, 5], "punch")
    assert (left(result), result.after["b"]["injuries"]) == ((35, 13), ["Torn Muscle"])


@pytest.mark.rule("red.critical")
@pytest.mark.parametrize("faces", [[2, 4], [3, 3], [6, 5], [5, 5]])
def test_other_dice_cause_no_injury(faces):
    assert blow(fighter(), target(13), faces, "punch").effects == ()


@pytest.mark.rule("red.critical")
@pytest.mark.parametrize(
    ("kind", "chance"), [("light", "0"), ("medium", "1/36"), ("heavy", "2/27"), ("very_heavy", "19/144")]
)
def test_the_chance_of_an_injury_for_each_class(kind, chance):
    assert odds(armed(kind), target(), "strike blows=1", "none").effects.get(
        "Critical Injury", 0
    ) == Fraction(chance)


@pytest.mark.rule("red.critical")
def test_the_bonus_comes_once_and_is_never_multiplied():
    assert blow(armed(), target(hp=100), [6, 6, 6, 3, 3], "strike aim=head").damage == 18 * 2 + 5


@pytest.mark.rule("red.critical")
def test_only_six_sided_dice_count_their_sixes():
    assert blow(fighter(weapons=[weapon(damage="1d6+1d10+1")]), target(), [6, 6]).damage == 13


@pytest.mark.rule("red.critical")
@pytest.mark.parametrize(("setting", "damage"), [("bonus_only", 17), ("off", 12)])
def test_injuries_can_be_cut_down_to_their_bonus_or_turned_off(setting, damage):
    result = blow(armed("medium"), target(), [6, 6], rules={"injuries": setting})
    assert (result.damage, result.after["b"]["injuries"]) == (damage, [])


@pytest.mark.rule("red.armor")
def test_the_gm_can_deal_damage_straight_or_through_armour():
    fight = Brawl(target(7, 4), fighter())
    for armor, where, hp in (False, "", 30), (True, "", 27), (True, "Head", 15):
        fight.harm(scripted(), "Bob", fight.game.hazard(Pool((), 10), armor, where))
        assert fight.state("Bob")["hp"] == hp
    assert (fight.state("Bob")["sp_body"], fight.state("Bob")["sp_head"]) == (6, 3)


@house_rule("red", "knocks_out")
def blunt_blow(usual, dice, rules, sheet, hit, damage):
    heavy = "blunt" in hit.tags and hit.aim == "head" and damage > sheet.will + sheet.body
    return heavy or usual(dice, rules, sheet, hit, damage)


@pytest.mark.parametrize(
    ("tags", "faces", "out"), [(["Blunt"], [3, 4], True), (["blunt"], [3, 3], False), ([], [3, 4], False)]
)
def test_a_house_rule_can_make_a_blunt_blow_to_the_head_knock_out(tags, faces, out):
    owner = fighter(weapons=[weapon("medium", tags=tags)])
    result = blow(owner, target(), faces, "strike aim=head", rules=HouseRules(steps=(blunt_blow,)))
    assert result.after["b"]["unconscious"] is out


def test_every_number_of_a_blow_can_be_changed():
    rules = {"weapons.heavy.damage": "1d6+9", "armor_divisor": 3, "reach": 3, "weapons.heavy.rof": 1}
    result = act(armed(), target(10), "strike distance=3", [2], "none", rules=rules)
    assert totals(result, "Damage") == [11 - 4]
    assert blow(fighter(), target(), [1] * 5, "punch", rules={"fist_damage.2": "5d6"}).damage == 5


@pytest.mark.rule("red.seriously-wounded", "red.mortally-wounded")
@pytest.mark.parametrize(
    ("hp", "effects"),
    [(21, ()), (20, ("Seriously Wounded",)), (19, ()), (2, ()), (1, ("Mortally Wounded",))],
)
def test_a_wound_state_is_reported_by_the_point_that_brings_it_on(hp, effects):
    result = blow(armed("light"), target(state={"hp": hp}), [1])
    assert (result.effects, result.after["b"].get("death_penalty")) == (effects, None)


def test_the_working_explains_a_stopped_blow_that_injures():
    notes = [event.text for event in blow(fighter(), target(12), [6, 6, 4, 5], "punch").events]
    for line in (
        "2 sixes",
        "SP 12 counts in full",
        "Nothing gets through",
        "9 on the body table",
        "HP 40 -> 35",
    ):
        assert any(note.startswith(line) for note in notes), line
