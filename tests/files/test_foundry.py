import copy
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import passado
from passado import BadInput, PassadoError
from support.cli import run
from support.foundry import actor, armor, damaged, effect, item, old_layout, skill, weapon

MULTIPLY, ADD, AT_MOST, AT_LEAST, OVERRIDE = range(1, 6)
BODY = "system.stats.body.value"

VETERAN = actor(
    skill("Melee Weapon", 5, skillmod=1),
    skill("Evasion", 3),
    weapon("Cleaver", quality="excellent", attackmod=1),
    weapon("Claws", "cyberware", isInstalled=True),
    armor("Coat", body=11, ablation=2, penalty=-2),
    item("criticalInjury", "Torn Muscle", location="body"),
    item("drug", "Stim", [effect("Stim", ("system.stats.ref.value", ADD, 1))], usage="toggled"),
    item("role", "Solo", rank=4, abilities=[{"name": "Spot Weakness", "rank": 2}]),
    hp=17,
)


def sheet(document):
    return passado.show(passado.load(document)).to_json()


def warned(document, words):
    return any(words in warning for warning in sheet(document)["warnings"])


def test_hp_is_as_stored_whatever_body_and_will_would_give():
    shown = sheet(actor(body=12, hp=99))
    assert (shown["hp"], shown["state"]["hp"], shown["seriously_wounded_below"]) == (35, 35, 18)


def test_a_hurt_actor_comes_with_its_lost_hp_ablation_and_injuries():
    shown = sheet(VETERAN)
    assert shown["armor"] == {"body": 11, "head": 0, "penalty": -2}
    assert [shown["state"][key] for key in ("hp", "sp_body", "injuries")] == [17, 9, ["Torn Muscle"]]


def test_the_old_layout_gives_the_same_fighter():
    assert passado.load(old_layout(VETERAN)) == passado.load(VETERAN)


def test_an_actor_fights_from_its_file_and_from_the_one_that_import_writes(tmp_path):
    (tmp_path / "actor.json").write_text(json.dumps(VETERAN), encoding="utf-16")
    assert run("import", tmp_path / "actor.json", "--out", tmp_path).status == 0
    for file in ("actor.json", "dockhand.toml"):
        # DEX 6, skill 6, Excellent +1, and -2 each for armour, wounds and the muscle: 7, and a 5 makes 12.
        for evasion, hit in ((5, True), (6, False)):
            line = f"roll --json --do 'strike blows=1' --defend evade --dice 5,{evasion}"
            (tmp_path / "b.toml").write_text('game = "red"\ndex = 6\nbody = 6')
            assert run(line, tmp_path / file, tmp_path / "b.toml").json["hit"] is hit


def test_the_best_worn_piece_and_the_worst_penalty_count():
    document = actor(
        armor("Jacket", body=12, ablation=5, penalty=2),
        armor("Weave", body=9, head=9, penalty=-1),
        armor("Spare", body=18, penalty=4, equipped="carried"),
        armor("Lid", isShield=True, shieldHitPoints={"value": 6, "max": 10}),
    )
    shown = sheet(document)
    assert (shown["armor"], shown["state"]["sp_body"]) == ({"body": 12, "head": 9, "penalty": -2}, 9)
    assert [shield["hp"] for shield in shown["shields"]] == [6]
    assert warned(document, "Spare")


@pytest.mark.parametrize(("kind", "sp"), [("modifier", 13), ("override", 2)])
def test_an_upgrade_counts_once_whether_listed_or_copied_onto_its_item(kind, sp):
    upgrade = item("itemUpgrade", "Plates", modifiers={"bodySp": {"type": kind, "value": 2}})
    listed = {"installedItems": {"list": ["Actor.x.Item.Plates"]}}
    for link in (listed, {"upgrades": [upgrade]}, listed | {"upgrades": [upgrade]}):
        assert sheet(actor(armor("Coat", body=11, **link), upgrade))["armor"]["body"] == sp


def test_martial_arts_are_matched_by_the_start_of_their_name():
    arts = skill("Martial Arts (Karate)", 4), skill("Martial Arts (Savate)", 3), skill("Martial Arts", 2)
    skills = passado.load(actor(*arts, skill("Martial", 9))).to_dict()["skills"]
    assert skills == {"karate": 4, "martial_arts": 3}


def test_a_weapon_that_breaks_the_book_is_taken_as_it_is():
    odd = weapon(weaponType="heavyMelee", damage="6d6", rof=3, weaponSkill="Violence", attackmod=2)
    (shown,) = sheet(actor(odd, skill("Violence", 14), skill("Violence", 1), dex=0))["weapons"]
    assert [shown[key] for key in ("class", "damage", "rof", "attack_base")] == ["heavy", "6d6", 3, 16]


@pytest.mark.parametrize("fields", [{"name": "Pipe (Excellent)"}, {"quality": "excellent"}])
def test_excellent_quality_adds_one_only_once(fields):
    (shown,) = sheet(actor(weapon(attackmod=1, **fields)))["weapons"]
    assert (shown["quality"], shown["attack_base"]) == ("excellent", 7)


@pytest.mark.parametrize(("name", "stun"), [("Issued Stun Baton", True), ("Stunning Baton", False)])
def test_a_stun_weapon_is_known_by_its_name(name, stun):
    (shown,) = sheet(actor(weapon(name)))["weapons"]
    assert shown.get("stun", False) is stun


def test_guns_come_after_melee_weapons_and_what_is_left_out_is_named():
    document = actor(
        weapon("Pistol", isRanged=True, weaponType="heavyPistol", weaponSkill="Handgun"),
        weapon("Firebomb", isRanged=True, weaponType="thrownWeapon"),
        weapon("Heirloom", equipped="owned"),
        weapon("Scripted", damage="2d6+@body"),
        weapon("Unarmed", weaponType="unarmed"),
        item("ammo", "Flashbang", variety="grenade"),
        weapon(),
        effects=[effect("Blessing", ("bonuses.mystery", ADD, 1))],
    )
    assert [shown["name"] for shown in sheet(document)["weapons"]] == ["Pipe", "Pistol"]
    for name in ("Firebomb", "Heirloom", "Scripted", "Flashbang", "Blessing"):
        assert warned(document, f"left out {name}")
    assert warned(document, "Evasion is 0")


def test_cyberware_counts_only_if_it_is_installed_all_the_way_up():
    parts = (
        item(
            "cyberware",
            "Arm",
            type="cyberArm",
            isFoundational=True,
            installedItems={"list": ["Blades", "Arm"]},
        ),
        weapon("Blades", "cyberware", type="cyberArm"),
        weapon("Eye", "cyberware", isWeapon=False, isInstalled=True),
    )
    fitted, boxed = sheet(actor(*parts, installed=["Arm"])), sheet(actor(*parts))
    assert (fitted["cyberarm"], [shown["name"] for shown in fitted["weapons"]]) == (True, ["Blades"])
    assert (boxed["cyberarm"], boxed["weapons"]) == (False, [])
    assert not sheet(actor(*parts, installed=["Blades"]))["cyberarm"]


SITUATIONAL = {"cyberpunk-red-core": {"changes": {"situational": {"0": {"isSituational": True}}}}}


@pytest.mark.parametrize(
    ("effects", "body"),
    [
        ([effect("a", (BODY, OVERRIDE, 12)), effect("b", (BODY, ADD, 2))], 12),
        ([effect("a", (BODY, ADD, 1), (BODY, MULTIPLY, 2))], 15),
        ([effect("a", (BODY, ADD, 9), (BODY, AT_MOST, 10))], 10),
        ([effect("a", ("data.stats.body.value", AT_LEAST, 8))], 8),
        ([{"name": "a", "changes": [{"key": BODY, "type": "add", "value": "+2"}]}], 9),
        ([effect("a", (BODY, ADD, 2), disabled=True)], 7),
        ([effect("a", (BODY, ADD, 2), flags=SITUATIONAL)], 7),
    ],
)
def test_effects_apply_in_foundrys_order(effects, body):
    assert sheet(actor(effects=effects))["body"] == body


@pytest.mark.parametrize(
    ("usage", "state", "body"),
    [
        ("installed", {"isInstalled": True}, 9),
        ("installed", {}, 7),
        ("equipped", {"equipped": "carried"}, 7),
        ("carried", {"equipped": "equipped"}, 9),
        ("carried", {"equipped": "owned"}, 7),
        ("always", {"equipped": "owned"}, 9),
    ],
)
def test_an_items_effect_counts_once_and_only_while_the_item_is_in_use(usage, state, body):
    graft = effect("Graft", (BODY, ADD, 2))
    part = item("cyberware", "Muscle", [graft], usage=usage, **state)
    for copies in ([], [graft | {"origin": "Actor.x.Item.Muscle"}]):
        assert sheet(actor(part, effects=copies))["body"] == body


def test_bonuses_to_skills_and_attacks_are_added():
    boost = effect(
        "Boost", ("bonuses.meleeWeapon", ADD, 1), ("bonuses.melee", ADD, 2), ("bonuses.allActions", ADD, -1)
    )
    role = item("role", "Brute", rank=9, bonusRatio=2, universalBonuses=["attack"])
    shown = sheet(actor(weapon(), skill("Melee Weapon", 4), skill("Evasion", 4), role, effects=[boost]))
    assert (shown["weapons"][0]["attack_base"], shown["evasion_base"]) == (6 + 4 + 1 + 2 - 1 + 4, 9)


def test_what_our_rules_apply_is_not_counted_again_from_its_effect():
    hurt = item(
        "criticalInjury", "Concussion", [effect("Ow", ("bonuses.allActions", ADD, -2))], location="head"
    )
    shard = item("criticalInjury", "Foreign Object", location="head")
    precise = {"name": "Precision Attack", "rank": 3, "bonusRatio": 3, "universalBonuses": ["attack"]}
    fields = passado.load(
        actor(hurt, shard, skill("Evasion", 4), weapon(), item("role", "Solo", rank=4, abilities=[precise]))
    ).to_dict()
    assert fields["state"]["injuries"] == ["Concussion", "Foreign Object (head)"]
    assert (fields["skills"], fields["awareness"]) == ({"evasion": 4}, {"rank": 4, "precision_attack": 3})
    assert "bonus" not in fields["weapons"][0]


@pytest.mark.parametrize(
    ("document", "message"),
    [
        (actor(dex=None, body=None), "Dockhand has no DEX or BODY.*vehicle"),
        (actor() | {"type": "container"}, 'Dockhand is of type "container"'),
        (actor(skill("Evasion", "high")), 'Evasion, level: "high" should be a whole number'),
    ],
)
def test_an_actor_that_cannot_fight_is_refused_by_name(document, message):
    with pytest.raises(BadInput, match=message):
        passado.load(document)


@given(st.data())
def test_any_damage_to_an_actor_gives_a_fighter_or_one_of_our_errors(data):
    document = damaged(copy.deepcopy(VETERAN), data)
    try:
        found = sheet(document)
    except PassadoError as error:
        found = str(error)
    assert found
