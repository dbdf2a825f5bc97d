"""A designer's own tags and numbers."""

from fractions import Fraction
from pathlib import Path

import pytest

import passado
from support.studies import SWORDS

SIZE_MATTERS = Path(__file__).parents[2] / "examples" / "house-rules" / "size_matters.py"
OWN = {"tags": ["Giant"], "numbers.size": 3, "weapons.1.tags": ["long"], "weapons.1.numbers.weight": 1}


def edge(attacker, defender, weapon):
    """3 - 1 + 1 + 1 + 1, for a fighter with OWN against one of size 1."""
    sizes = attacker.numbers["size"] - defender.numbers["size"]
    tags = ("giant" in attacker.tags) + ("long" in weapon.tags)
    return sizes + tags + weapon.numbers["weight"] + weapon.numbers["never given"]


def by_sheets(usual, dice, rules, attacker, defender, weapon):
    return edge(attacker, defender, weapon)


def by_views(usual, dice, rules, act, attack):
    return usual(dice, rules, act, attack) + edge(act.me.sheet, act.foe.sheet, attack.weapon)


@pytest.mark.parametrize(
    ("sample", "step", "rule", "do"),
    [
        ("red:solo", "attack_modifier", by_sheets, "strike blows=1"),
        ("veil:lancer", "attack_modifier", by_sheets, "strike"),
        ("ep:guard", "attack_target", by_views, "strike bonus=hit"),
    ],
)
def test_a_house_rule_reads_them_on_both_fighters_and_the_weapon(sample, step, rule, do):
    a, b = passado.load(sample).changed(OWN), passado.load(sample).changed({"numbers.size": 1})
    rules = passado.HouseRules(steps=(passado.house_rule(a.game, step)(rule),))
    hit = passado.odds(a, b, do, rules=rules).hit
    assert hit == passado.odds(a, b, f"{do} mod=5").hit > passado.odds(a, b, do).hit
    shown = passado.show(a).fields
    assert (shown["numbers"], shown["weapons"][0]["numbers"]) == ({"size": 3}, {"weight": 1})


def test_a_study_varies_a_number_that_a_house_rule_reads():
    fields = {**SWORDS, "grid": {"a.numbers.size": [0, 2]}, "defences": {"None": "none"}}
    rules = passado.load_rules(SIZE_MATTERS, run_code=True)
    found = passado.playtest(
        {**fields, "questions": [{"find": "unused", "builds": ["Standard"]}]},
        rules=rules,
        workers=1,
        question=1,
    )
    hits = {
        (cell["rules"], cell["at"]["a.numbers.size"]): cell["hit"]
        for cell in found.cells()
        if (cell["build"], cell["option"]) == ("Standard", "Damage")
    }
    # A d100 from 00 succeeds at or under the skill of 60.
    assert hits["as written", 2] == hits["house rules", 0] == pytest.approx(Fraction(61, 100))
    assert hits["house rules", 2] == pytest.approx(Fraction(81, 100))


def test_a_roster_gives_them_in_one_cell_and_tags_alone_are_the_weapons(tmp_path):
    (tmp_path / "m.csv").write_text(
        "Game,Name,DEX,BODY,Weapon Class,Tags,Fighter Tags,Fighter Numbers\n"
        'red,Ogre,5,9,heavy,blunt,giant,"Size=3; weight=1.5"\n'
    )
    fields = passado.load(tmp_path / "m.csv").to_dict()
    assert (fields["tags"], fields["weapons"][0]["tags"]) == (["giant"], ["blunt"])
    assert fields["numbers"] == {"size": 3, "weight": 1.5}


def test_a_weapon_that_changes_hands_keeps_its_numbers():
    state = passado.load("red:ganger").changed(
        {"state.stowed": [{"name": "maul", "class": "heavy", "numbers": {"weight": 4}}]}
    )
    assert passado.show(state).state["stowed"][0]["numbers"] == {"weight": 4}


@pytest.mark.parametrize(
    ("numbers", "message"),
    [
        ({"size": "big"}, "numbers.size"),
        ("size", "should look like size=3"),
        ({"size": 1e9}, "past the limit"),
    ],
)
def test_a_number_must_be_one(numbers, message):
    with pytest.raises(passado.BadInput, match=message):
        passado.load("ep:guard").changed({"numbers": numbers})
