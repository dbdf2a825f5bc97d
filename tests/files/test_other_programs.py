"""The Eclipse Phase character creator, the RED NPC generator, and programs that are not read."""

import copy
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import passado
from passado import BadInput, PassadoError
from passado.files.fighters import read_fighters
from support.creator import accessory, bonus, ego, gear, morph, save
from support.foundry import damaged
from support.generator import things, tree

GRAFT = tree("Grafted Muscle and Bone Lace")
NPC = {
    "name": "Ines",
    "surname": "Vael",
    "stats": {"INT": 4, "REF": 8, "DEX": 6, "WILL": 3, "MOVE": 5, "BODY": 5},
    "skills": {"Evasion": 3, "MartialArts": 4, "MeleeWeapon": 2, "Handgun": 5, "Archery": 1, "Bribery": 1},
    "cyberware": tree("Meatbody", tree("Shoulders", tree("Cyberarm", tree("Rippers"))), GRAFT, GRAFT),
    "armor": things("Body: Flak", "Head: Skin Weave", "Bulletproof Shield", "Head: Colander"),
    "weapons": [
        {"name": 'Kestrel "Nine" (Heavy Pistol)', "quality": "excellent"},
        *things("Sword (Medium Melee Weapon)", "Popup Melee Weapon (Heavy)", "Longshot (Bow)"),
        *things("Judo (Counter Throw, Grab Escape)"),
    ],
    "inventory": things("Grenades (Smoke)", "Comb"),
}
ARMED = save(
    gear("Heavy Pistol", "WKG", "2d10 + 4", 4),
    gear("Shock Baton", "WMG", "1d10 + 2 + (SOM ÷ 10) + shock"),
    gear("Whip", "WMG", "1d10 + 1", "1"),
    gear("Frag Grenade", "WXG", "3d10 + 6"),
    gear("Armor Vest", "ARM", energy=6, kinetic=6),
    gear("Armor Clothing", "ARM", energy=3, kinetic=4),
    gear("Helmet (Light)", "ARM", energy=2, kinetic=2),
    built_in=[gear("Carapace", "IMG", energy=1, kinetic=1), gear("Claws", "IMG", "1d10+1+(SOM/10)", 1)],
)


def sheet(document):
    return passado.show(passado.load(document)).to_json()


def test_a_save_gives_the_ego_in_its_current_morph():
    shown = sheet(save())
    keys = "name", "morph", "som", "ref", "durability", "speed", "moxie", "fray", "ignore_wounds"
    assert [shown[key] for key in keys] == ["Sedge", "pod", 30, 15, 40, 2, 3, 55, 2]
    assert "Player" not in json.dumps(shown)


def test_a_saves_weapons_keep_their_numbers_and_count_som_once():
    shown = sheet(ARMED)
    assert [[weapon[key] for key in ("name", "skill", "damage", "ap")] for weapon in shown["weapons"]] == [
        ["Shock Baton", 50, "1d10+5", 0],
        ["Whip", 75, "1d10+1", -1],
        ["Claws", 40, "1d10+4", -1],
        ["Heavy Pistol", 50, "2d10+4", -4],
    ]
    assert [shown["armor"][key] for key in ("energy", "kinetic", "penalty")] == [12, 13, 0]
    assert shown["warnings"] == ["left out Frag Grenade: there are no rules here for it"]
    assert passado.odds(ARMED, "ep:guard", "strike claws").hit > 0


@pytest.mark.parametrize("sign", ["/", " ÷ ", " Ã· ", " \ufffd ", " &divide; ", " &#247; ", "?"])
def test_the_sign_of_division_may_be_garbled(sign):
    assert sheet(save(gear("Club", "WMG", f"2d10 + (SOM{sign}10)")))["weapons"][0]["damage"] == "2d10+3"


@pytest.mark.parametrize("damage", ["1d10 ÷ 2", "special", "1d10 + SOM"])
def test_damage_that_is_not_understood_is_not_guessed_at(damage):
    shown = sheet(save(gear("Club", "WMG", damage)))
    assert (shown["weapons"], "left out Club" in shown["warnings"][0]) == ([], True)


VEST, PLATE = gear("Armor Vest", "ARM", energy=6, kinetic=6), gear("Body Armor", "ARM", energy=10, kinetic=10)
CLOTHING = gear("Armor Clothing", "ARM", energy=3, kinetic=4)
SUIT, CARAPACE = (
    gear("Battlesuit", "VEG", energy=21, kinetic=21),
    gear("Carapace Armor", "IMG", "0", 0, 11, 11),
)
WEAVES = gear("Bioweave Armor Light", "IMG", "0", 0, 2, 3), gear("Bioweave Armor Heavy", "IMG", "0", 0, 3, 4)


@pytest.mark.parametrize(
    ("worn", "armor", "named"),
    [
        ([PLATE, accessory("Riot Shield", 3, 2)], [13, 12, 0], ""),
        (
            [PLATE, accessory("Light helmet", 2, 2), accessory("Full helmet", 3, 3)],
            [13, 13, 0],
            "Light helmet",
        ),
        ([VEST, CLOTHING], [9, 10, 0], ""),
        ([VEST, PLATE], [16, 16, -20], "layering Armor Vest and Body Armor"),
        ([SUIT, CLOTHING, VEST], [24, 25, 0], "Armor Vest: it cannot be worn inside"),
        ([VEST, *WEAVES], [9, 10, 0], "Bioweave Armor Light"),
        ([CARAPACE, VEST], [11, 11, 0], "Armor Vest: it does not add"),
        ([gear("Buggy", "VEG", energy=9, kinetic=9)], [0, 0, 0], "Buggy"),
    ],
)
def test_armour_stacks_as_the_book_has_it(worn, armor, named):
    shown = sheet(save(*worn))
    assert [shown["armor"][key] for key in ("energy", "kinetic", "penalty")] == armor
    assert named in "".join(shown["warnings"]) if named else shown["warnings"] == []


def test_combat_armour_replaces_a_frames_own_and_worn_armour_adds():
    frame, combat = gear("Armor 8/8", "ARM", "0", 0, 8, 8), gear("Light Combat Armor", "IMG", "0", 0, 14, 12)
    shown = sheet(save(combat, VEST, built_in=[frame], kind="synthmorph"))
    assert [shown["armor"][key] for key in ("energy", "kinetic", "penalty")] == [20, 18, 0]


def test_a_bonus_with_only_a_name_counts_and_its_copy_on_another_piece_does_not():
    helmet = gear("Helmet", "ARM", bonuses=[{"name": "+2 Energy armor"}, {"name": "+2 on kinetic"}])
    shown = sheet(save(helmet, VEST | {"armorEnergyMorphMod": 2, "armorKineticMorphMod": 2}))
    assert (shown["armor"]["energy"], shown["armor"]["kinetic"], shown["warnings"]) == (8, 8, [])


def test_multipliers_gear_modifiers_and_infiltration_count():
    document = save()
    ego(document)["statsSavePacks"][2] |= {"gearMod": 10, "multiTraitMod": 1.25}
    ego(document)["skillsSavePacks"].append({"name": "Infiltration", "baseValue": 25})
    shown = sheet(document)
    # (35 + 5 + 10) * 1.25 is 62.5, which the creator rounds up.
    assert (shown["durability"], shown["infiltration"]) == (63, 25 + 20)


def test_eelware_shocks_and_does_no_damage():
    [weapon] = sheet(save(gear("Eelware", "IMG")))["weapons"]
    assert (weapon["shock"], weapon["damage"]) == (True, "0")


def test_a_morphs_own_bonuses_are_applied_or_named():
    document = save()
    bite = bonus("Bite Attack") | {"description": "Bite (2d10 DV)"}
    morph(document)["bmSavePacks"] = [
        bonus("6 Arms"),
        bite,
        bonus("Large Target"),
        bonus("+5", "OA", 5, "Intuition"),
    ]
    shown = sheet(document)
    assert (shown["arms"], shown["weapons"][0]["damage"], shown["weapons"][0]["skill"]) == (6, "2d10+3", 40)
    assert all(words in "".join(shown["warnings"]) for words in ("Large Target", "bonus to Intuition"))


def test_movement_rates_are_read_or_asked_for():
    shown = sheet(save(built_in=[gear("Mobility System (Wheeled 8/40)", "IMG")], kind="synthmorph"))
    assert (shown["walk"], shown["run"], shown["warnings"]) == (8, 40, [])
    shell = passado.load(save(kind="synthmorph"))
    assert "no movement rates" in shell.warnings[0]
    assert shell.changed({"run": 16}).warnings == ()


def test_an_ego_with_no_body_cannot_fight():
    with pytest.raises(BadInput, match='Sedge is in a morph of type "infomorph"'):
        passado.load(save(kind="infomorph"))
    with pytest.raises(BadInput, match="has no morph"):
        passado.load({"charSavePack": {"charName": ""}})


def test_a_generated_npc_gets_the_books_numbers_for_its_names():
    shown = sheet(NPC)
    # BODY 5 and two grafts make 9, and HP is 10 + 5 * (9 + 3) / 2. Flak takes 4 off DEX and REF.
    assert [shown[key] for key in ("name", "body", "hp", "evasion_base")] == ["Ines Vael", 9, 40, 5]
    assert shown["armor"] == {"body": 15, "head": 7, "penalty": -4}
    assert (shown["skills"]["judo"], shown["skills"]["martial_arts"], shown["cyberarm"]) == (4, 0, True)
    weapons = [(weapon["damage"], weapon["attack_base"]) for weapon in shown["weapons"]]
    assert weapons == [("2d6", 4), ("3d6", 4), ("2d6", 4), ("3d6", 10), ("4d6", 5)]
    assert [shield["hp"] for shield in shown["shields"]] == [10]
    left_out = [warning.rpartition(":")[0].removeprefix("left out ") for warning in shown["warnings"]]
    assert left_out == ["Head: Colander", "Grenades (Smoke)"]


@pytest.mark.parametrize("document", [ARMED, NPC])
@given(data=st.data())
def test_any_damage_to_a_file_gives_a_fighter_or_one_of_our_errors(document, data):
    try:
        found = sheet(damaged(copy.deepcopy(document), data))
    except PassadoError as error:
        found = str(error)
    assert found


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.json", '{"name": "Orc", "level": 2, "hp": 9}'),
        ("a.json", '[{"id": 1}]'),
        ("a.json", "[1, 2]"),
        ("a.txt", "Stats:\n\t[7] DEX\n[7(DEX)+6=13] Evasion"),
    ],
)
def test_another_programs_file_is_refused_with_the_kinds_that_are_read(name, text):
    with pytest.raises(BadInput, match=r"kinds that are read are fighter files.*creator.*Foundry.*NPC"):
        read_fighters(name, text.encode())


def test_a_fighter_file_that_only_lacks_its_game_is_told_so():
    with pytest.raises(BadInput, match="game: this field is required"):
        read_fighters("a.json", b'{"name": "Orc", "dex": 5, "body": 9}')
