"""A whole fight in each game, worked out by hand from its rules. Every die is scripted."""

import pytest

from passado import BadInput, IllegalAction
from passado.table.dice.question import Paused
from passado.table.fight import Fight
from support.table import exactly, seat, state

OX = {"game": "red", "name": "Ox", "dex": 6, "body": 8, "will": 6, "armor": {"body": 7}}
OX["skills"] = {"brawling": 8, "evasion": 4}
RAT = {"game": "red", "name": "Rat", "dex": 5, "body": 6, "armor": {"body": 4}}
RAT |= {"skills": {"brawling": 3, "melee_weapon": 4}, "weapons": [{"name": "knife", "class": "light"}]}
GUNNER = {"game": "red", "name": "Gunner", "dex": 5, "ref": 7, "body": 5, "skills": {"handgun": 5}}
GUNNER["weapons"] = [{"name": "pistol", "class": "heavy_pistol"}]


def totals(step):
    return [event.total for event in step.events if event.kind == "sum"]


def test_red_ox_takes_a_hostage_and_chokes_him_out():
    # Initiative is REF + d10: Ox 6 + 9, Rat 5 + 6, Gunner 7 + 3. Ox has 45 HP, Rat 40 and Gunner 35.
    fight = Fight.new({"sides": {"crew": [OX], "gang": [RAT, GUNNER]}}, **exactly(9, 6, 3))
    assert [(s.name, s.initiative) for s in fight.show().order] == [("Ox", 15), ("Rat", 11), ("Gunner", 10)]

    # Round 1. Ox grabs Rat, 6 + 8 + 5 against 5 + 3 + 7, and drags him four metres.
    assert totals(fight.do("grab target=Rat", **exactly(5, 7))) == [19, 15]
    assert "Rat dragged" in fight.do("move distance=4", **exactly()).effects
    fight.next(**exactly())
    # Rat cannot walk away. He struggles, 5 + 3 - 2 + 8 against 6 + 8 - 2 + 2, and the tie goes to Ox.
    with pytest.raises(IllegalAction, match="cannot move alone"):
        fight.do("move")
    escape = fight.do("escape", **exactly(8, 2))
    assert (escape.hit, totals(escape), state(fight, "Rat")["held_by"]) == (False, [14, 14], "Ox")
    fight.next(**exactly())
    fight.do("move", **exactly())
    fight.next(**exactly())

    # Round 2. Ox puts Rat between himself and the gun.
    fight.do("human-shield", **exactly())
    fight.next(**exactly())
    # Rat stabs backwards, 5 + 4 - 2 + 6 against 6 + 4 - 2 + 3. A 6, less half of SP 7 rounded up, is 2.
    fight.do("strike", "evade", **exactly(6, 3, 6))
    assert (state(fight, "Ox")["hp"], state(fight, "Ox")["sp_body"]) == (43, 6)
    fight.next(**exactly())
    # Gunner fires from 10 m, 7 + 5 + 4 against DV 15, and hits Rat: 5 + 4 + 3, less SP 4, is 8.
    shot = fight.do("shoot distance=10", "block", **exactly(4, 5, 4, 3))
    assert "hits Rat instead. Rat is hit: HP 40 -> 32" in shot.verdict
    assert (state(fight, "Ox")["hp"], state(fight, "Rat")["sp_body"]) == (43, 3)
    fight.next(**exactly())

    # Rounds 3 and 4. Each Choke takes Ox's BODY, 8, straight off Rat's HP. Nobody dares shoot again.
    for chokes, hp in (1, 24), (2, 16):
        assert fight.do("choke", **exactly()).target == "Rat"
        assert (state(fight, "Rat")["hp"], state(fight, "Rat")["unconscious"]) == (hp, False)
        assert f"Choke {chokes} of 3" in " ".join(seat(fight, "Ox").conditions)
        for _ in "Rat", "Gunner", "Ox":
            fight.next(**exactly())

    # Round 5. The third Choke in a row puts Rat out with 8 HP left, and his turn is skipped.
    fight.do("choke", **exactly())
    assert (state(fight, "Rat")["hp"], state(fight, "Rat")["unconscious"]) == (8, True)
    assert fight.next(**exactly()).verdict == "Round 5: Gunner's turn."
    assert fight.remove("Gunner", **exactly()).verdict.endswith("Only Ox is left standing.")

    # Ox walks into the next fight wounded, with both hands free.
    after = state(Fight.new(OX, GUNNER, party=fight), "Ox")
    assert (after["hp"], after["sp_body"], "holding" in after) == (43, 6, False)


def test_red_a_death_save_is_a_plain_d10_and_the_dead_are_not_carried_on():
    fight = Fight.new(RAT, OX, first="b")
    fight.gm("damage 40 target=Rat", **exactly())
    fight.gm("set death_penalty=2 target=Rat")
    # A 1 with penalty 2 totals 3, with no extra die: under BODY 6. The next is 3 + 3, which is not.
    assert totals(fight.next(**exactly(1))) == [3]
    assert (fight.show().turn, seat(fight, "Rat").standing) == ("Rat", "down")
    fight.next(**exactly())
    assert totals(fight.next(**exactly(3))) == [6]
    assert (fight.show().turn, seat(fight, "Rat").standing) == ("Ox", "dead")
    assert fight.survivors("a") == {"a": ()}
    again = Fight.new({"sides": {"crew": [RAT, GUNNER], "gang": [OX]}}, party=fight)
    assert list(again.show().fighters) == ["Gunner", "Ox"]


def test_red_the_gm_s_damage_goes_straight_or_through_armour_and_healing_stops_at_the_most():
    fight = Fight.new(OX, RAT)
    assert fight.gm("damage 5 target=Ox", **exactly()).verdict.startswith("Ox is dealt 5 damage: HP 45 -> 40")
    # 6 + 6 + 1 less SP 7 is 6, and two sixes add 5 and an injury: 2d6 showing 9 is Torn Muscle.
    assert fight.gm("damage 3d6 armor=true target=Ox", **exactly(6, 6, 1, 4, 5)).damage == 11
    assert (state(fight, "Ox")["sp_body"], state(fight, "Ox")["injuries"]) == (6, ["Torn Muscle"])
    fight.gm("heal 2d6 target=Ox", **exactly(3, 4))
    assert state(fight, "Ox")["hp"] == 36
    fight.gm("heal 99 target=Ox")
    assert state(fight, "Ox")["hp"] == 45


@pytest.mark.parametrize(
    "ending",
    [
        lambda fight: fight.remove("Ox"),
        lambda fight: fight.gm("set unconscious=true target=Ox"),
        lambda fight: fight.gm("set holding=default target=Ox"),
    ],
)
def test_red_a_hold_ends_when_the_holder_leaves_or_goes_out_or_the_gm_says_so(ending):
    fight = Fight.new(OX, RAT, hold="a", first="b")
    assert state(fight, "Rat")["held_by"] == "Ox"
    ending(fight)
    assert "held_by" not in state(fight, "Rat")


def test_red_two_blows_may_be_split_and_a_held_second_blow_is_only_one():
    fight = Fight.new({"sides": {"crew": [OX], "gang": [RAT, GUNNER]}}, **exactly(9, 6, 3))
    fight.do("punch target=Rat")
    fight.do("hold-action")
    fight.next()
    fight.do("punch target=Gunner by=Ox")
    with pytest.raises(IllegalAction, match="no Action left"):
        fight.do("punch target=Gunner by=Ox")


def test_red_a_dropped_weapon_is_found_wherever_it_lies():
    fight = Fight.new({"sides": {"crew": [OX], "gang": [RAT, GUNNER]}}, **exactly(2, 4, 9))
    fight.do("drop pistol")
    fight.gm("initiative 15 target=Ox")
    fight.next()
    assert fight.do("pick-up pistol").hit
    assert "shoot pistol" in [choice.do for choice in fight.choices("Rat")]


def test_red_first_aid_goes_to_a_friend_by_default_and_may_be_given_to_oneself():
    fight = Fight.new({"sides": {"crew": [OX], "gang": [RAT, GUNNER]}}, **exactly(2, 4, 9))
    fight.gm("damage 45 target=Ox")
    fight.gm("damage 40 target=Rat")
    assert fight.do("stabilize mod=30").target == "Rat"
    assert state(fight, "Rat")["hp"] == 1
    fight.next(dice=[2])
    assert fight.do("stabilize mod=30").target == "Ox"


def test_red_holds_that_the_gm_or_a_file_gives_must_be_possible():
    with pytest.raises(BadInput, match='in a hold with "Bat"; choose from Rat'):
        Fight.new(OX | {"state": {"holding": "Bat"}}, RAT)
    fight = Fight.new(OX | {"state": {"unconscious": True}}, RAT)
    with pytest.raises(BadInput, match="cannot be in a hold with Ox"):
        fight.gm("set held_by=Ox target=Rat")


def test_red_a_modifier_reaches_the_defence():
    fight = Fight.new(RAT, OX, first="a")
    fight.gm("modifier slick floor defence=-3 target=Ox")
    # 5 + 4 + 4 beats 6 + 4 - 3 + 5. A 2 does not get through.
    assert totals(fight.do("strike", **exactly(4, 5, 2)))[:2] == [13, 12]


def test_veil_a_quick_lancer_attacks_three_times_in_a_round():
    lancer = {"game": "veil", "name": "Lancer", "melee": 60, "dodge": 45, "damage_modifier": 1}
    lancer |= {"action_points": 6, "toughness": "d4"}
    lancer["weapons"] = [{"name": "spear", "damage": 2, "dice": "d6", "penetration": 1, "reach": 2}]
    fencer = {"game": "veil", "name": "Fencer", "melee": 50, "dodge": 55, "toughness": "d6", "armor": 1}
    fencer["weapons"] = [{"name": "sabre", "damage": 2, "dice": "d8", "parry": "d4"}]
    fight = Fight.new(lancer, fencer, **exactly(7, 4))

    # Reach makes it 65. A 21 is 4 Hits and the d6 adds 2; Fencer's Dodge and Toughness take away 1 each.
    # Damage is 2 + 4 Net Hits + 1, and Penetration cancels the Armor.
    assert fight.do("strike", "dodge", **exactly(21, 5, 41, 3)).damage == 7
    # The second attack is at 55, so 58 misses. A turn may spend only 4 of Lancer's 6 Action Points.
    assert not fight.do("strike", **exactly(58)).hit
    with pytest.raises(IllegalAction, match="next pass"):
        fight.do("strike")
    fight.next(**exactly())

    # At 5 Health Fencer attacks at 40. A 32 is 1 Hit. Lancer is asked, and dodges: 14 against 45 is 3 Hits.
    with pytest.raises(Paused) as pause:
        fight.do("strike", ask_defence=True, pause="choices")
    assert (pause.value.question.who, "dodge" in pause.value.question.options) == ("Lancer", True)
    riposte = fight.do("strike", ask_defence=True, answers=["dodge"], **exactly(32, 1, 14))
    assert (riposte.defend, riposte.hit, totals(riposte)[0]) == ("dodge", False, 40)

    # The second pass is Lancer's alone. Fencer has turned to run: 65, -20 for a third attack, +20.
    assert fight.next(**exactly()).verdict == "Round 1: Lancer's turn."
    last = fight.do("strike defenseless=true nonlethal=true", **exactly(30, 1, 1))
    assert (totals(last)[0], last.verdict.endswith("Only Lancer is left standing.")) == (65, True)
    assert (state(fight, "Fencer")["health"], state(fight, "Fencer")["unconscious"]) == (0, True)


def test_ep_sable_charges_a_rifle_and_spends_her_moxie():
    sable = {"game": "ep", "name": "Sable", "som": 20, "ref": 20, "durability": 40, "fray": 50}
    sable |= {"speed": 2, "moxie": 1, "armor": {"kinetic": 6}}
    sable["weapons"] = [{"name": "knife", "ap": -1, "damage": "1d10+2", "skill": 60, "reach": False}]
    guard = {"game": "ep", "name": "Guard", "som": 30, "durability": 30, "fray": 40, "armor": {"kinetic": 4}}
    guard["weapons"] = [{"name": "rifle", "gun": True, "ap": -6, "damage": "2d10+6", "skill": 50}]
    fight = Fight.new(sable, guard, **exactly(2, 8))  # 7 + 2 against 6 + 8

    # Guard's 24 hits, and half of Sable's Fray is no match for a 70. 3 + 4 + 6, with no damage bonus
    # for a shot, all gets through: one wound. She keeps her feet with a 12.
    assert fight.do("shoot distance=20", "fray", **exactly(24, 70, 3, 4, 12)).damage == 13
    assert (state(fight, "Sable")["wounds"], state(fight, "Sable")["prone"]) == (1, False)
    fight.next(**exactly())

    # Wounded and charging, she needs 40 and rolls 83. The table waits while she thinks about Moxie.
    with pytest.raises(Paused) as pause:
        fight.do("strike charge=true", "fray", dice=[83, 15], pause="choices")
    assert (pause.value.question.options, fight.show().steps) == (("keep", "swap to 38"), 2)
    # 2 + 2, 1 for the charge, 2 for SOM and 5 for the margin, less armour 3: one wound, and 91 floors him.
    charge = fight.do("strike charge=true", "fray", answers=["swap to 38"], **exactly(83, 15, 2, 1, 91))
    assert (charge.damage, state(fight, "Guard")["prone"], state(fight, "Sable")["moxie"]) == (9, True, 0)

    # Speed 2 gives her the second phase too. A critical 44 ignores armour: 10 + 2 + 2 + 5, three wounds.
    assert fight.next(**exactly()).verdict == "Round 1: Sable's turn."
    assert fight.do("strike", "fray", **exactly(44, 60, 10, 20)).damage == 19

    # Initiative is rolled afresh, less wounds: 7 - 1 + 5 against 6 - 4 + 3.
    fight.next(**exactly(5, 3))
    assert [(s.name, s.initiative) for s in fight.show().order] == [("Sable", 11), ("Guard", 5)]
    # 6 + 2 + 2 + 5 less 3 takes him to 40, past his Durability. He bleeds at the end of the Action Turn.
    assert fight.do("strike", "fray", **exactly(35, 50, 6)).verdict.endswith("Only Sable is left standing.")
    fight.next(**exactly())
    fight.next()
    assert state(fight, "Guard")["damage"] == 41


def test_ep_a_fast_newcomer_takes_each_phase_that_is_still_to_come():
    slow = {"game": "ep", "som": 10, "durability": 30}
    fight = Fight.new(slow | {"name": "Hare", "speed": 2}, slow | {"name": "Toad"}, **exactly(8, 2))
    fight.add(slow | {"name": "Wasp", "speed": 3}, **exactly(10))
    turns = [fight.next(**exactly()).verdict for _ in range(4)]
    assert turns == [f"Round 1: {name}'s turn." for name in ("Toad", "Wasp", "Hare", "Wasp")]
