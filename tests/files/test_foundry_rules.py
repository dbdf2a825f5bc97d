"""Whatever in an actor bears on a fight is applied, or else named in a warning."""

import pytest

import passado
from support.foundry import actor, armor, effect, item, skill, weapon

ADD, OVERRIDE = 2, 5


def fields(*items, **more):
    return passado.load(actor(*items, **more)).to_dict()


def sheet(*items, **more):
    return passado.show(actor(*items, **more)).to_json()


def warnings(*items, **more):
    return "\n".join(passado.load(actor(*items, **more)).warnings)


def translated(thing, name):
    return thing | {"name": name, "flags": {"babele": {"originalName": thing["name"]}}}


def implant(name, *changes, **more):
    return item("cyberware", name, [effect(name, *changes)] * bool(changes), isInstalled=True, **more)


def test_the_armour_penalty_comes_off_a_whole_base_in_full():
    parts = skill("Evasion", 14), skill("Melee Weapon", 12), weapon(), armor("Plate", body=15, penalty=4)
    shown = sheet(*parts, dex=1)
    assert (shown["evasion_base"], shown["weapons"][0]["attack_base"]) == (11, 9)


def test_translated_things_are_known_by_their_original_names():
    found = fields(
        translated(skill("Martial Arts (Aikido)", 3), "Sztuki walki"),
        translated(skill("Melee Weapon", 2), "Broń biała"),
        translated(weapon("Stun Baton (Poor)", weaponSkill="Broń biała"), "Pałka"),
        translated(item("criticalInjury", "Broken Arm (Left)"), "Złamana ręka"),
        translated(implant("Sandevistan", ("bonuses.initiative", ADD, 3)), "Dopalacz"),
    )
    assert found["skills"] == {"melee_weapon": 2, "aikido": 3}
    baton = found["weapons"][0]
    assert [baton[key] for key in ("name", "stun", "quality", "skill")] == [
        "Pałka",
        True,
        "poor",
        "melee_weapon",
    ]
    assert (found["state"]["injured_left"], found["gear"]) == (["Broken Arm"], ["sandevistan"])
    assert "bonuses" not in found


def test_a_form_is_known_by_its_name_alone_or_by_its_flag():
    forms = skill("Taekwondo", 2), skill("Dock Fu", 5, skillType="martialArt"), skill("Footwork", 3)
    assert fields(*forms)["skills"] == {"taekwondo": 2, "martial_arts": 5}
    assert warnings(*forms, skill("Stealth", 4)) == "left out Footwork: no rule here uses that skill"


def test_only_a_death_save_increase_that_the_book_lacks_is_added():
    hurts = (item("criticalInjury", name, deathSaveIncrease=True) for name in ("Whiplash", "Burst Spleen"))
    assert fields(*hurts)["death_save_penalty"] == 1


@pytest.mark.parametrize(
    ("key", "bonuses"),
    [
        ("allActions", {"actions": -3}),
        ("universalAttack", {"melee": -3, "ranged": -3}),
        ("melee", {"melee": -3}),
        ("aimedShot", {"aimed": -3}),
        ("initiative", {"initiative": -3}),
        ("evasion", {"evasion": -3}),
    ],
)
def test_a_bonus_keeps_the_scope_that_foundry_gives_it(key, bonuses):
    fighter = passado.load(actor(effects=[effect("Fog", (f"bonuses.{key}", ADD, -3))]))
    assert (fighter.to_dict()["bonuses"], fighter.warnings) == (bonuses, ())


@pytest.mark.parametrize(("given", "beyond"), [(2, None), (3, {"initiative": 1})])
def test_a_kerenzikov_counts_once(given, beyond):
    found = fields(implant("Kerenzikov", ("bonuses.initiative", ADD, given)))
    assert (found["gear"], found.get("bonuses")) == (["kerenzikov"], beyond)


def test_a_fitted_weapon_can_be_used_while_its_host_is_in_hand():
    marks = {"modifiers": {"secondaryWeapon": {"configured": True}}}
    parts = (
        weapon(
            "Gun", isRanged=True, weaponType="shotgun", handsReq=2, installedItems={"list": ["Spike", "Tube"]}
        ),
        weapon("Spike", "itemUpgrade", **marks),
        weapon("Tube", "itemUpgrade", isRanged=True, weaponType="grenadeLauncher", **marks),
        weapon("Loose", "itemUpgrade", **marks),
    )
    held = [(w["name"], w["held"]) for w in sheet(*parts)["weapons"]]
    assert held == [("Gun", True), ("Spike", False), ("Tube", False)]
    assert passado.odds(actor(*parts), "red:ganger", "strike spike").hit > 0
    assert "left out Loose" in warnings(*parts)


@pytest.mark.parametrize(("on", "numbers"), [(False, (6, "2d6")), (True, (7, "2d6+1"))])
def test_a_situational_upgrade_counts_only_if_it_is_on_by_default(on, numbers):
    modifier = {"type": "modifier", "value": 1, "isSituational": True, "onByDefault": on}
    upgrade = item("itemUpgrade", "Edge", modifiers={"attackmod": modifier, "damage": modifier})
    parts = weapon(installedItems={"list": ["Edge"]}), upgrade
    [shown] = sheet(*parts)["weapons"]
    assert ((shown["attack_base"], shown["damage"]), "Edge" in warnings(*parts)) == (numbers, not on)


def test_a_throwing_blade_is_a_weapon_and_a_bomb_is_not():
    thrown = {"weaponType": "thrownWeapon", "weaponSkill": "Athletics"}
    parts = weapon("Hatchet", **thrown), weapon("Jar", damage="5d6", **thrown), skill("Melee Weapon", 3)
    assert [(w["name"], w["class"], w["attack_base"]) for w in sheet(*parts)["weapons"]] == [
        ("Hatchet", "medium", 9)
    ]
    assert "left out Jar" in warnings(*parts)


@pytest.mark.parametrize(
    ("name", "punch"), [("Meat Arm (Left)", "1d6"), ("Smart Glove", "1d6"), ("Cyberarm", "2d6")]
)
def test_a_meat_arm_is_no_cyberarm(name, punch):
    assert sheet(implant(name, type="cyberArm", isFoundational=True), body=3)["punch_damage"] == punch


def test_extra_hands_are_arms():
    assert fields(implant("Mount", ("bonuses.hands", ADD, 1)))["arms"] == 3


def test_an_armour_implant_gives_its_sp_with_or_without_its_armour_item():
    alone = sheet(implant("Skin Weave"), armor("Coat", body=9, ablation=4))
    assert (alone["armor"]["head"], alone["state"]["sp_body"]) == (7, 7)
    assert sheet(implant("Skin Weave"), armor("Skin Weave", body=7, ablation=2))["state"]["sp_body"] == 5


@pytest.mark.parametrize(
    ("marks", "condition"),
    [
        ({"statuses": ["cpr-unconcious"]}, "unconscious"),
        ({"statuses": ["cpr-unconscious"]}, "unconscious"),
        ({"statuses": ["dead"]}, "dead"),
        ({"flags": {"core": {"statusId": "prone"}}}, "prone"),
    ],
)
def test_a_condition_is_known_by_its_status(marks, condition):
    fighter = passado.load(actor(effects=[effect("Tila", **marks)]))
    assert (fighter.to_dict()["state"], fighter.warnings) == ({condition: True}, ())


@pytest.mark.parametrize(
    ("kind", "body", "gear"), [("gear", 7, ["worn_beta_frame"]), ("cyberware", 14, None)]
)
def test_a_worn_frame_leaves_the_body_that_death_saves_use(kind, body, gear):
    found = fields(
        item(kind, "Rig", [effect("Rig", ("system.stats.body.value", OVERRIDE, 14))], isInstalled=True)
    )
    assert (found["body"], found.get("gear")) == (body, gear)


@pytest.mark.parametrize(
    "thing",
    [
        weapon("Rippers", "cyberware"),
        implant("Popup Shield"),
        implant("Gyro Spine"),
        item("gear", "Caltrops"),
        item("gizmo", "Odd Thing"),
        weapon("Foam Bat", damageCrit={"count": 0, "threshold": 6, "bonus": 5}),
        weapon("Saw", damageCrit={"count": 2, "threshold": 5, "bonus": 5}),
        weapon("Whip", futureRule={"reach": 4}),
        implant("Grafted Muscle and Bone Lace"),
        implant("Sapper", ("system.stats.dex.value", ADD, -9)),
        item("ammo", "Needles", type="armorPiercing"),
        weapon("Fists", weaponType="unarmed", weaponSkill="Scrapping"),
    ],
    ids=lambda thing: thing["name"],
)
def test_what_cannot_be_applied_is_named(thing):
    assert thing["name"].replace("Sapper", "DEX would be -3") in warnings(thing)


def test_what_cannot_matter_and_the_books_own_rules_get_no_warning():
    usual = weapon(
        damageCrit={"count": 2, "threshold": 6, "bonus": 5}, price={"market": 50}, critFailEffect="jammed"
    )
    nose = implant("Chemical Analyzer", ("bonuses.tracking", ADD, 2))
    assert (
        warnings(usual, nose, implant("Neural Link"), item("clothing", "Hat"), item("program", "Sword")) == ""
    )


def test_an_items_numbers_stand_over_its_name():
    [shown] = sheet(weapon("Excellent Rippers w/ Smartgun Link", quality="standard"))["weapons"]
    assert (shown["attack_base"], "built_in" in shown) == (6, False)


def prose(text):
    return {"description": {"value": f'<p class="poison">{text}</p>'}}


@pytest.mark.parametrize(
    ("thing", "word"),
    [
        (weapon(**prose("Coated in <b>Biotoxin</b>.")), "Biotoxin"),
        (weapon(description="Whoever it drops is only unconscious."), "unconscious"),
        (weapon(kind="cyberware", isInstalled=True, **prose("Ignores light armour.")), "Ignores"),
        (weapon("Stun Baton", **prose("The target must also beat DV15.")), "DV15"),
        (weapon(**prose("Gives +2 to hit.")), "+2 to hit"),
        (armor("Plate", body=11, **prose("Takes half damage from blades.")), "half damage"),
    ],
)
def test_a_description_that_suggests_a_rule_is_named(thing, word):
    assert warnings(thing) == f'the description of {thing["name"]} mentions "{word}", and is not applied'


@pytest.mark.parametrize(
    "thing",
    [
        weapon(**prose("A stunning piece of plumbing. It can be concealed.")),
        weapon("Stun Baton", **prose("Whoever it drops is only unconscious.")),
        weapon(**prose("Ignores half of the target's armour.")),
        weapon(ignoreBelowSP=11, **prose("Ignores light armour.")),
        weapon(quality="excellent", attackmod=1, **prose("Gives +1 to attacks.")),
    ],
)
def test_a_description_that_is_colour_or_is_applied_already_needs_no_warning(thing):
    assert warnings(thing) == ""


def test_giving_a_weapon_what_its_description_says_ends_the_warning():
    fighter = passado.load(actor(weapon(**prose("Poisoned."))))
    assert fighter.warnings
    assert fighter.changed({"weapons.Pipe.poison": "poison"}).warnings == ()
