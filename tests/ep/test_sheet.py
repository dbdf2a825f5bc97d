import pytest

import passado
from support.ep import fighter, rifle, weapon

KEEN = weapon("standard", "mono-filament", "shredder")


def shown(*weapons, rules=None, **fields):
    return passado.show(fighter(*weapons, **fields), rules=rules).to_json()


@pytest.mark.rule("ep.price")
@pytest.mark.parametrize(
    ("mod", "credits"),
    [("non-lethal", 50), ("flex", 250), ("Monofilament", 5000), ("vibro", 1000), ("shock", 1000),
     ("shredder", 5000), ("render", 1000), ("plasma sheath", 1000)],
)  # fmt: skip
def test_a_modification_adds_the_usual_price_of_its_category(mod, credits):
    assert shown(weapon("heavy", mod))["price"] == 50 + credits


@pytest.mark.rule("ep.price", "ep.sets", "ep.implants", "ep.implant-mods")
@pytest.mark.parametrize(
    ("bought", "price", "cost"),
    [
        (KEEN, 10_050, "expensive"),
        (weapon("light", count=2), 100, "low"),
        (weapon("light", "shock", count=2, set=True), 1050, "moderate"),
        ({"implant": "claws", "count": 2}, 250, "low"),
        ({"implant": "cyberclaws", "count": 4, "mods": ["shock"]}, 2500, "high"),
        ({"implant": "natural", "count": 4, "mods": ["shock"]}, 1250, "moderate"),
        ({"implant": "natural"}, 0, None),
        (rifle(cost="moderate"), 1000, "moderate"),
    ],
)
def test_pieces_are_paid_for_singly_as_a_set_or_by_the_pair(bought, price, cost):
    listed = shown(bought)["weapons"][0]
    assert (listed["price"], listed.get("cost")) == (price, cost)


@pytest.mark.rule("ep.blueprint")
@pytest.mark.parametrize(
    ("setting", "keen", "shock"),
    [("raise_parts", 40_250, 5250), ("same_as_item", 10_050, 1050), ("raise_total", 20_000, 5000)],
)
def test_a_blueprint_is_priced_by_the_setting(setting, keen, shock):
    listed = shown(KEEN, weapon("light", "shock"), rules={"blueprint": setting})["weapons"]
    assert [each["blueprint_price"] for each in listed] == [keen, shock]


def test_show_gives_what_follows_from_the_sheet():
    sheet = shown(KEEN, rifle(gun=True), durability=33, som=25, fray=None, ref=18)
    derived = {"wound_threshold": 7, "death_rating": 50, "damage_bonus": 2, "initiative": 7, "fray": 18}
    assert {key: sheet[key] for key in derived} == derived
    assert [each["damage"] for each in sheet["weapons"]] == ["2d10+8", "2d10+6"]
    assert sheet["state"] == {"damage": 0, "wounds": 0, "kinetic": 0, "prone": False, "unconscious": False}
    assert sheet["warnings"] == []


@pytest.mark.parametrize(
    ("weapons", "fields", "warning"),
    [
        ([weapon(count=3)], {}, "arms = 3"),
        ([weapon()], {"melee": {"heavy": 50}}, "no skill fits"),
        ([rifle()], {}, "taken for a gun"),
        ([rifle(gun=True, ap=6)], {}, "ap = -6"),
        ([{"implant": "claws"}], {}, "2 limbs"),
        ([weapon("heavy", hands=1)], {}, "one hand"),
        ([], {"morph": "swarm", "armor": {"kinetic": 1}}, "cannot wear"),
        ([], {"melee": {"light": 29}, "specialties": {"light": "blunt"}}, "30 or more"),
    ],
)
def test_what_looks_odd_is_warned_of(weapons, fields, warning):
    (only,) = shown(*weapons, **fields)["warnings"]
    assert warning in only


@pytest.mark.rule("ep.implant-mods")
@pytest.mark.parametrize("implant", ["claws", "cyberclaws", "natural"])
def test_no_implant_takes_flex(implant):
    with pytest.raises(passado.BadInput, match=r"weapons\.1\.mods.*Flex"):
        fighter({"implant": implant, "mods": ["flex"]})


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        (weapon("hevy"), 'size.*did you mean "heavy"'),
        (weapon("light", "shreder"), 'did you mean "shredder"'),
        (weapon("light", "shock", "Shock"), "twice"),
        ({"name": "stick"}, "size: give one of"),
        (weapon(damage="1d10"), "damage: the size sets"),
        (weapon(ap=-3), "not a size"),
        ({"implant": "claws", "size": "heavy"}, "size.*always light"),
        ({"implant": "claws", "form": "bladed"}, "form.*complex"),
        (weapon(payload="acid"), "needs a canister"),
        (rifle(gun=True, skill="blades"), "as a number"),
        (rifle(skill="blads"), "skill"),
        (weapon(count=0), "too low"),
    ],
)
def test_a_weapon_that_makes_no_sense_is_refused_at_its_field(bad, message):
    with pytest.raises(passado.BadInput, match=message):
        fighter(bad)


@pytest.mark.parametrize(
    ("state", "message"),
    [
        ({"kinetic": 1}, r"state\.kinetic.*armor\.kinetic"),
        ({"moxie": 1}, r"state\.moxie"),
        ({"in_hand": ["hevy"]}, 'did you mean "heavy"'),
        ({"in_hand": ["heavy", "light"]}, "2 hands"),
        ({"disguised": ["heavy"]}, r"state\.disguised"),
        ({"holding": "Bo", "held_by": "Cy"}, "hold nobody"),
    ],
)
def test_a_state_that_the_sheet_rules_out_is_refused(state, message):
    with pytest.raises(passado.BadInput, match=message):
        shown(weapon("heavy"), weapon("light"), state=state)


def test_every_key_of_a_state_comes_back_as_it_was_given():
    state = {
        "damage": 3, "wounds": 1, "kinetic": 2, "prone": True, "unconscious": False, "stabilized": True,
        "moxie": 0, "in_hand": ["rifle"], "dropped": ["light"], "disguised": ["light"],
        "plasma_on": ["light"],
        "emptied": ["light"], "holding": "Bo", "feint_on": "Bo", "full_defence": True, "goes_first": True,
        "shock_turns": 30, "shock_lingers": True, "complex_spent": True, "quick_spent": 1, "attacks_left": 1,
        "firing": "rifle", "struck": ["Cy"],
    }  # fmt: skip
    gadget = weapon("light", "flex", "plasma-sheath", canister="damage")
    assert shown(gadget, rifle(), moxie=1, armor={"kinetic": 5}, state=state)["state"] == state


def test_weapons_of_one_name_are_numbered():
    assert [each["name"] for each in shown(weapon(), weapon())["weapons"]] == ["standard", "standard 2"]


@pytest.mark.rule("ep.implants")
def test_a_third_claw_takes_a_second_purchase():
    assert shown({"implant": "claws", "count": 3})["price"] == 500
