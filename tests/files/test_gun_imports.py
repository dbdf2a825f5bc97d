"""Magazines, ammunition, grenades and drugs, from each kind of source."""

import pytest

import passado
from passado.files.fighters import read_fighters
from support import creator, generator
from support.foundry import actor, effect, item, weapon

OF_GUNS = ("class", "magazine", "loaded", "ammo", "autofire", "smartlink")


def guns(fighter):
    listed = fighter.to_dict().get("weapons", ())
    return {one["name"]: {key: one[key] for key in OF_GUNS if key in one} for one in listed}


def gun(name, kind, **more):
    return weapon(name, isRanged=True, weaponType=kind, weaponSkill="Handgun", **more)


def block(*lines):
    (fighter,) = read_fighters("block.md", "\n".join(("# Bo", "DEX 6 BODY 5", *lines)).encode())
    return fighter


def test_a_foundry_gun_keeps_its_magazine_and_fire_modes_and_a_stock_one_is_full():
    drum = item("itemUpgrade", "Drum", modifiers={"magazine": {"type": "override", "value": 50}})
    fighter = passado.load(
        actor(
            gun("Stock", "smg", magazine={"value": 0, "max": 40}, fireModes={"autoFire": 3}),
            gun("Hunting", "assaultRifle", magazine={"value": 2, "max": 5}, fireModes={"autoFire": 0}),
            gun("Fed", "smg", magazine={"value": 50, "max": 30}, installedItems={"list": ["Drum"]}),
            gun("Bow", "bow", magazine={"value": 1, "max": 1}),
            drum,
        )
    )
    assert guns(fighter) == {
        "Stock": {"class": "smg", "magazine": 40},
        "Hunting": {"class": "assault_rifle", "magazine": 5, "loaded": 2, "autofire": 0},
        "Fed": {"class": "smg", "magazine": 50},
        "Bow": {"class": "bow"},
    }
    assert not fighter.warnings


@pytest.mark.parametrize(
    "loading",
    [{"installedItems": {"list": ["Load"]}}, {"magazine": {"ammoData": {"uuid": "Actor.x.Item.Load"}}}],
)
@pytest.mark.parametrize(
    ("fields", "ammo"),
    [
        ({"type": "armorPiercing", "ablationValue": 2}, "armor_piercing"),
        ({"type": "rubber", "ablationValue": 0}, "rubber"),
        ({"type": "basic", "variety": "shotgunShell", "overrides": {"damage": {"mode": "set"}}}, "shell"),
        ({"type": "sleep"}, None),
    ],
)
def test_a_foundry_gun_fires_what_it_is_loaded_with_or_says_that_it_cannot(loading, fields, ammo):
    fighter = passado.load(actor(gun("Gun", "shotgun", **loading), item("ammo", "Load", **fields)))
    assert guns(fighter)["Gun"].get("ammo") == ammo
    assert fighter.warnings == (() if ammo else ("left out Load: Gun fires its usual ammunition here",))


def test_foundrys_grenades_become_weapons_and_only_a_dose_that_is_not_yet_taken_is_carried():
    fighter = passado.load(
        actor(
            weapon("Arm", weaponType="thrownWeapon", ammoVariety=["grenade"], weaponSkill="Athletics"),
            item("ammo", "Frag", variety="grenade", type="armorPiercing", amount=3),
            item("ammo", "Fog", variety="grenade", type="smoke", amount=1),
            item("drug", "Black Lace", amount=2),
            item("drug", "Synthcoke", [effect("High", ("system.stats.ref.value", 2, 1))], usage="snorted"),
        )
    )
    assert guns(fighter) == {"Frag": {"class": "grenade", "loaded": 3, "ammo": "armor_piercing"}}
    assert (fighter.to_dict()["drugs"], fighter.to_dict()["ref"]) == (["black_lace"], 6)
    assert fighter.warnings == ("left out Fog: there are no rules here for it",)


def test_a_generated_npc_has_its_grenades_drugs_and_basic_ammunition_first():
    carried = {"Grenades (Armor-Piercing)": 2, "Bullets (Basic)": 40, "Bullets (Rubber)": 8, "Synthcoke": 1}
    fighter = passado.load(
        {
            "stats": {"REF": 6, "DEX": 6, "BODY": 5, "WILL": 5, "MOVE": 5},
            "skills": {"Autofire": 4, "HeavyWeapons": 3},
            "cyberware": generator.tree("Meatbody", generator.tree("Reflex Co-Processor")),
            "weapons": generator.things("Tube (Rocket Launcher)", "Nine (Heavy Pistol)"),
            "inventory": [{"item": {"name": name}, "amount": count} for name, count in carried.items()],
        }
    )
    fields = fighter.to_dict()
    assert guns(fighter) == {
        "Tube": {"class": "rocket_launcher"},
        "Nine": {"class": "heavy_pistol"},
        "Grenades (Armor-Piercing)": {"class": "grenade", "loaded": 2},
    }
    assert fields["skills"] == {"autofire": 4, "heavy_weapons": 3}
    assert (fields["drugs"], fields["gear"]) == (["synthcoke"], ["reflex_co_processor"])
    assert fighter.warnings == ("Bullets (Rubber) is in no gun; at the table, `reload ammo=rubber` loads it",)


def test_a_stat_blocks_guns_take_their_magazines_and_the_only_ammunition_that_fits():
    fighter = block(
        "| Weapon | Damage | Mag |",
        "|---|---|---|",
        "| SMG w/ AP Ammo | 2d6 | 50 |",
        "| Shotgun | 5d6 | 4 |",
        "| Crossbow | 4d6 | 1 |",
        "",
        "Gear: Shotgun Shells x8, Grenade x2, Smoke Grenade, Poison Arrows",
    )
    assert guns(fighter) == {
        "SMG w/ AP Ammo": {"class": "smg", "magazine": 50, "ammo": "armor_piercing"},
        "Shotgun": {"class": "shotgun", "magazine": 4, "ammo": "shell"},
        "Crossbow": {"class": "bow"},
        "Grenade": {"class": "grenade", "loaded": 2},
    }
    assert fighter.warnings == ("left out Smoke Grenade, Poison Arrows: there are no rules here for them",)


def test_a_rosters_gun_takes_its_skill_and_the_ammunition_in_its_name():
    text = "Game,Name,DEX,BODY,Autofire,Weapon\nred,Bo,6,6,5,Assault Rifle w/ Rubber Rounds"
    (fighter,) = read_fighters("gang.csv", text.encode())
    assert fighter.to_dict()["skills"] == {"autofire": 5}
    assert [*guns(fighter).values()] == [{"class": "assault_rifle", "ammo": "rubber"}]


@pytest.mark.parametrize(
    ("name", "ammo", "warning"),
    [
        ("Heavy Pistol (AP Ammo)", "armor_piercing", ""),
        ("Shotgun (Shells)", "shell", ""),
        ("Rocket Launcher (2 rockets)", None, ""),
        ("Tube (Rocket Launcher)", None, ""),
        ("Heavy Pistol (Sleep Rounds)", None, "left out Heavy Pistol's Sleep Rounds"),
        ("Vampyres (Biotoxin)", None, "set its `poison`"),
        ("Poisoned Light Melee", None, "set its `poison`"),
        ("Heavy Melee (stun)", None, "set its `stun`"),
        ("Stun Baton", None, ""),
        ("Stun Gun", None, ""),
    ],
)
def test_ammunition_poison_or_stun_in_a_weapons_name_is_applied_or_named(name, ammo, warning):
    (row,) = read_fighters("gang.csv", f"Game,Name,DEX,BODY,Weapon\nred,Bo,6,6,{name}".encode())
    for fighter in block(f"Weapons: {name}"), row:
        assert guns(fighter)[name].get("ammo") == ammo
        assert [warning in one for one in fighter.warnings] == [True] * bool(warning)


def test_a_roster_that_gives_a_weapons_poison_is_not_asked_for_it():
    text = "Game,Name,DEX,BODY,Weapon,Weapon Poison\nred,Bo,6,6,Vampyres w/ Biotoxin,biotoxin"
    (fighter,) = read_fighters("gang.csv", text.encode())
    assert (fighter.to_dict()["weapons"][0]["poison"], fighter.warnings) == ("biotoxin", ())


def test_a_saves_guns_have_their_class_and_kinetic_ones_a_smartlink():
    fighter = passado.load(
        creator.save(
            creator.gear("Submachine Guns", "WKG", "2d10 + 3", 2),
            creator.gear("Plasma Rifle", "WEG", "3d10 + 12", 8),
            creator.gear("Shredder", "WSG", "2d10 + 5", 10),
            creator.gear("Zapper", "WEG", "1d10"),
            creator.gear("Smartlink", "WAC"),
        )
    )
    assert guns(fighter) == {
        "Submachine Guns": {"class": "smg", "smartlink": True},
        "Plasma Rifle": {"class": "plasma_rifle", "smartlink": True},
        "Shredder": {"class": "shredder"},
        "Zapper": {},
    }
    assert fighter.warnings == ("Zapper is of no known class, so it fires single shots and never runs dry",)
    assert passado.odds(fighter, "ep:guard", "shoot submachine guns mode=auto distance=20").hit > 0
