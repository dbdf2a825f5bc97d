from fractions import Fraction

import pytest

from passado import odds
from support.brawl import Brawl
from support.red import MISS, act, armed, blow, fighter, refused, target, totals, weapon

BODY = [
    "Dismembered Arm", "Dismembered Hand", "Collapsed Lung", "Broken Ribs", "Broken Arm", "Foreign Object",
    "Broken Leg", "Torn Muscle", "Spinal Injury", "Crushed Fingers", "Dismembered Leg",
]  # fmt: skip
HEAD = [
    "Lost Eye", "Brain Injury", "Damaged Eye", "Concussion", "Broken Jaw", "Foreign Object (head)",
    "Whiplash", "Cracked Skull", "Damaged Ear", "Crushed Windpipe", "Lost Ear",
]  # fmt: skip
DEADLY = {
    "Dismembered Arm", "Dismembered Hand", "Collapsed Lung", "Spinal Injury", "Dismembered Leg", "Lost Eye",
    "Brain Injury", "Whiplash", "Cracked Skull", "Crushed Windpipe", "Lost Ear",
}  # fmt: skip


def hurt(*injuries, **fields):
    return armed(state={"injuries": injuries}, **fields)


@pytest.mark.rule("red.injury-table")
@pytest.mark.parametrize(("do", "table"), [("strike", BODY), ("strike aim=head", HEAD)])
def test_each_total_gives_its_injury(do, table):
    for total, name in enumerate(table, 2):
        faces = [6, 6, total // 2, total - total // 2]
        result = blow(armed("medium"), target(), faces, do, rules={"injured_side": "off_hand"})
        assert result.after["b"]["injuries"] == [name]


@pytest.mark.rule("red.injury-table")
def test_an_injury_already_had_is_rolled_again():
    foe = target(state={"injuries": ["Foreign Object"]})
    assert blow(armed("medium"), foe, [6, 6, 3, 4, 6, 1, 4, 4]).after["b"]["injuries"] == [
        "Broken Leg",
        "Foreign Object",
    ]
    effects = odds(armed("medium"), foe, "strike blows=1", "none").effects
    assert effects["Broken Leg"] == Fraction(1, 36) * Fraction(5, 30)


@pytest.mark.rule("red.injury-table")
def test_with_the_whole_table_had_only_the_bonus_is_left():
    assert blow(armed("medium"), target(state={"injuries": BODY}), [6, 6]).damage == 17


@pytest.mark.rule("red.injured-side", "red.injury-effects")
@pytest.mark.parametrize("injury", [[1, 1], [1, 2], [3, 3]])
@pytest.mark.parametrize(
    ("setting", "side", "falls"),
    [("random", [1], "bat"), ("random", [5], "bat"), ("random", [2], "knife"), ("weapon_hand", [], "bat"),
     ("off_hand", [], "knife")],
)  # fmt: skip
def test_a_useless_arm_drops_what_it_held(injury, setting, side, falls):
    foe = target(weapons=[weapon("medium", "bat"), weapon("light", "knife", held=True)])
    result = blow(armed("medium"), foe, [6, 6, *injury, *side], rules={"injured_side": setting})
    assert result.after["b"]["dropped"] == [falls]


@pytest.mark.rule("red.injury-effects")
def test_a_broken_arm_can_neither_grab_nor_help_with_a_two_handed_weapon():
    state = {"injuries": ["Broken Arm"], "injured_left": ["Broken Arm"]}
    with refused("red.hands"):
        odds(fighter(weapons=[weapon()], state=state), target(), "strike")
    with refused("red.grab"):
        odds(armed(state=state), target(), "grab")


@pytest.mark.rule("red.injury-effects")
@pytest.mark.parametrize("injury", [name for name in BODY + HEAD if "Arm" not in name and "Hand" not in name])
def test_each_injury_reaches_only_the_checks_that_it_names(injury):
    # The sword is in the right hand, which is the one with the Crushed Fingers; the Grab uses the left.
    strike, punch, hurl, grab, dodge = {
        "Brain Injury": (-2, -2, -2, -2, -2),
        "Concussion": (-2, -2, -2, -2, -2),
        "Torn Muscle": (-2, -2, 0, 0, 0),
        "Crushed Fingers": (-4, 0, -4, 0, 0),
        "Lost Eye": (0, 0, -4, 0, 0),
        "Damaged Eye": (0, 0, -2, 0, 0),
    }.get(injury, (0, 0, 0, 0, 0))
    me = hurt(injury)
    assert totals(act(me, target(), "strike blows=1", MISS), "Attack") == [8 + strike]
    assert totals(act(me, target(), "punch blows=1", MISS), "Attack") == [8 + punch]
    assert totals(act(me, target(), "hurl", [2]), "Attack") == [8 + hurl]
    assert totals(act(me, target(), "grab", MISS), "Grab") == [8 + grab]
    if injury != "Dismembered Leg":
        assert totals(act(target(), me, "punch blows=1", MISS), "Evasion") == [15 + dodge]


@pytest.mark.rule("red.injury-effects")
def test_crushed_fingers_on_the_other_hand_reach_a_grab_and_a_two_handed_weapon():
    state = {"injuries": ["Crushed Fingers"], "injured_left": ["Crushed Fingers"]}
    assert totals(act(armed(state=state), target(), "strike blows=1", MISS), "Attack") == [8]
    assert totals(act(armed(state=state), target(), "grab", MISS), "Grab") == [4]
    assert totals(
        act(fighter(weapons=[weapon()], state=state), target(), "strike blows=1", MISS), "Attack"
    ) == [4]


@pytest.mark.rule("red.injury-effects")
def test_a_cracked_skull_triples_later_hits_to_the_head_alone():
    foe = target(state={"injuries": ["Cracked Skull"]})
    assert blow(armed("light"), foe, [4], "strike aim=head").damage == 12
    assert blow(armed("light"), foe, [4]).damage == 4


@pytest.mark.rule("red.injury-effects", "red.move")
@pytest.mark.parametrize(
    ("injuries", "metres"),
    [
        (["Collapsed Lung"], 12),
        (["Broken Leg"], 8),
        (["Dismembered Leg"], 4),
        (["Broken Leg", "Dismembered Leg"], 2),
    ],
)
def test_injuries_lower_move_to_one_at_the_least(injuries, metres):
    fight = Brawl(hurt(*injuries, move=8), target())
    fight.do("move", "Ann")
    assert fight.state("Ann")["turn"]["moved"] == metres


@pytest.mark.rule("red.injury-effects")
@pytest.mark.parametrize("injury", ["Broken Ribs", "Foreign Object", "Foreign Object (head)"])
@pytest.mark.parametrize(("metres", "hp"), [(4, 40), (4.5, 35)])
def test_moving_over_four_metres_hurts_at_the_end_of_the_turn(injury, metres, hp):
    fight = Brawl(hurt(injury, armor={"body": 11}), target())
    fight.do(f"move distance={metres}", "Ann")
    assert fight.state("Ann")["hp"] == 40
    fight.next()
    assert (fight.state("Ann")["hp"], fight.state("Ann")["sp_body"]) == (hp, 11)


@pytest.mark.rule("red.injury-effects")
@pytest.mark.parametrize("injury", ["Damaged Ear", "Lost Ear"])
def test_moving_far_with_a_hurt_ear_costs_the_next_move_action(injury):
    fight = Brawl(hurt(injury), target())
    for metres in 4, 5:
        fight.do(f"move distance={metres}", "Ann")
        fight.next(), fight.next()
    with refused("red.move"):
        fight.do("move distance=1", "Ann")
    fight.next(), fight.next()
    fight.do("move distance=1", "Ann")


@pytest.mark.rule("red.injury-effects")
def test_a_spinal_injury_takes_the_next_action_but_not_the_move():
    fight = Brawl(armed("medium"), target())
    fight.do("strike", "Bob", [6, 6, 5, 5], "none")
    fight.next()
    with refused("red.turn"):
        fight.do("punch", "Ann")
    fight.do("move", "Bob")
    fight.next(), fight.next()
    fight.do("punch", "Ann", MISS)


@pytest.mark.rule("red.injury-effects", "red.death-save")
@pytest.mark.parametrize("injury", BODY + HEAD)
def test_the_gravest_injuries_raise_the_death_save_penalty(injury):
    fight = Brawl(fighter(state={"hp": 0, "injuries": [injury]}), target(), dice=[2])
    assert totals(fight, "Death Save") == [2 + (injury in DEADLY)]
