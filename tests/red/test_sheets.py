"""Fighter files, saved states, upgrades, and what a duel leaves out."""

import json
import random
import tomllib

import pytest
import tomli_w

from passado import BadInput, load, show
from passado.core import Standing
from passado.core.driver import Play
from passado.core.registry import make_game
from passado.core.roller import Roller
from passado.core.settings import HouseRules
from support.brawl import Brawl
from support.red import armed, fighter, target, weapon


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"weapons": [{"class": "hevy"}]}, r'weapons.1.class: .*did you mean "heavy"'),
        ({"weapons": [{"name": "bat"}]}, "weapons.1.* class"),
        ({"weapons": [weapon(skill="brawlin")]}, 'did you mean "brawling"'),
        (
            {"weapons": [weapon("light", name, held=True) for name in "abc"]},
            "weapons: 2 hands cannot hold a, b, c",
        ),
        ({"armor": {"body": "kevlr"}}, "armor.body: .*kevlar"),
        ({"armor": {"body": -1}}, "armor.body: -1 is too low"),
        ({"hp": 1001}, "hp: .*limit of 1000"),
        ({"state": {"hp": 41}}, "state.hp: 41 is above the most, 40"),
        ({"state": {"sp_body": 1}}, "state.sp_body: .*armor.body"),
        ({"weapons": [{"name": "Machete"}]}, 'needs a class: for a machete, give class = "medium"'),
        ({"weapons": [{"name": "Bessie"}]}, "needs a class: light, medium"),
        ({"state": {"injuries": ["Broken Amr"]}}, 'did you mean "Broken Arm"'),
        ({"state": {"injuries": ["Whiplash", "whiplash"]}}, "state.injuries: Whiplash"),
        ({"weapons": [weapon()], "state": {"in_hand": ["swrd"]}}, 'state.in_hand: .*did you mean "sword"'),
        ({"state": {"in_hand": ["", "", ""]}}, "state.in_hand: lists 3 things for 2 hands"),
        ({"weapons": [weapon()], "state": {"holding": "Bob", "holding_hand": 1}}, "needs an empty hand"),
    ],
)
def test_a_bad_file_is_refused_with_its_field_and_a_fix(fields, message):
    with pytest.raises(BadInput, match=message):
        show(fighter(**fields))


def test_a_fresh_state_has_just_the_fixed_keys():
    assert show(armed(armor={"body": 11, "head": 7})).state == {
        "hp": 40, "sp_body": 11, "sp_head": 7, "injuries": [], "prone": False, "unconscious": False,
    }  # fmt: skip


def test_defaults_follow_from_dex_and_body():
    shown = show(fighter(dex=7, body=5, weapons=[{"class": "Very Heavy"}, {"class": "very_heavy"}])).to_json()
    assert [shown[key] for key in ("ref", "will", "move", "hp", "seriously_wounded_below")] == [
        7,
        5,
        6,
        35,
        18,
    ]
    assert [(w["name"], w["held"], w["price"]) for w in shown["weapons"]] == [
        ("very heavy", True, 500), ("very heavy 2", False, 500),
    ]  # fmt: skip


def test_what_looks_odd_is_warned_of():
    warnings = " ".join(show(fighter(weapons=[weapon(rof=3), weapon("light", "knife", held=True)])).warnings)
    for oddity in "Evasion is 0", "sword does 3d6 at ROF 3", "sword needs two hands":
        assert oddity in warnings
    assert show("red:solo").warnings == ()


def test_a_state_moves_the_sheets_items_by_name():
    owner = fighter(weapons=[weapon(), weapon("light", "knife")], state={"dropped": ["Sword"]})
    assert show(owner).conditions == ("empty-handed", "on the ground: sword")


def crowd():
    arts = dict.fromkeys(("aikido", "judo", "karate", "taekwondo"), 8)
    solo = {"damage_deflection": 2, "spot_weakness": 1}
    return [
        fighter(
            "Ann", will=8, move=8, tech=9, luck=3, skills=arts, weapons=[weapon("medium", quality="poor")]
        ),
        fighter(
            "Bob",
            body=11,
            awareness=solo,
            weapons=[weapon(tags=["blunt"]), weapon("light", "knife")],
            shields=[10, 7],
        ),
        fighter("Cy, Jr.", ref=8, arms=3, weapons=[weapon("heavy_pistol", "gun"), {"model": "stun_baton"}]),
        fighter(
            "Dee",
            body=11,
            skills={"brawling": 6},
            weapons=[{"model": "rippers"}, weapon("light", poison="poison")],
        ),
    ]


@pytest.mark.parametrize("seed", range(8))
def test_random_play_stays_possible_and_every_state_is_saved_exactly(seed):
    rng, dice, fighters = random.Random(seed), Roller(seed=seed), crowd()
    fight = Brawl(*fighters)
    for _ in range(200):
        foe = rng.choice(list(fight.views))
        menu = fight.menu(fight.acting, foe)
        actions = menu.actions()
        if not actions or rng.random() < 0.15:
            if not fight.next_turn(dice):
                break
        else:
            verb = rng.choice([action.verb for action in actions])
            action = rng.choice([action for action in actions if action.verb == verb])
            fight.play(dice, Play(fight.acting, foe, action, rng.choice(menu.defences(action))))
            if not fight.acting and not fight.next_turn(dice):
                break
        for source in fighters:
            view = fight.views[source.name]
            assert_possible(fight, view)
            saved = tomllib.loads(tomli_w.dumps(json.loads(json.dumps(fight.state(view.name)))))
            again, body = source.with_state(saved).enlist(fight.game)
            assert (again.stance, body) == (view.stance, fight.bodies[view.name])


def assert_possible(fight, view):
    stance = view.stance
    assert all(stance.hands[hand] is None and hand != stance.grip for hand in view.form.useless)
    if stance.holding:
        assert fight.views[stance.holding].stance.held_by == view.name
        assert view.form.standing < Standing.OUT
        assert stance.hands[stance.grip] is None
    if stance.held_by:
        assert fight.views[stance.held_by].stance.holding == view.name


def upgrades_of(buyer):
    return {upgrade.name: upgrade for upgrade in make_game("red", HouseRules()).upgrades(buyer.spec)}


def test_upgrades_have_the_books_prices():
    offered = upgrades_of(armed(skills={"melee_weapon": 6, "judo": 2, "evasion": 10}, armor={"body": 11}))
    costs = {name: (upgrade.cost, upgrade.currency) for name, upgrade in offered.items()}
    assert costs["Melee Weapon 7"] == (140, "IP")
    assert costs["Judo 3"] == (120, "IP")
    assert costs["Excellent heavy weapon"] == costs["Flak (body)"] == costs["Wolvers"] == (500, "eb")
    assert not {"Evasion 11", "Heavy weapon", "Medium weapon", "Light Armorjack (body)"} & set(costs)


@pytest.mark.parametrize("name", ["solo", "gunner", "sensei"])
def test_every_upgrade_changes_the_sheet(name):
    buyer = load(f"red:{name}").changed({"state.sp_body": 3})
    for upgrade in upgrades_of(buyer).values():
        assert show(buyer.changed(upgrade.changes)).fields != show(buyer).fields


def test_a_duel_names_only_what_bears_on_its_pair():
    assumptions = make_game("red", HouseRules()).assumptions
    assert assumptions(armed(luck=1).spec, target().spec) == []
    assert "close range" in assumptions(armed("heavy_pistol").spec, target().spec)[0]
