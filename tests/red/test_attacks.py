from fractions import Fraction

import pytest

from passado import odds, show
from support.brawl import Brawl
from support.red import HIT, MISS, act, armed, blow, fighter, refused, target, totals, weapon


@pytest.mark.rule("red.weapons", "red.rof")
@pytest.mark.parametrize(
    ("kind", "dice", "rof", "hands", "hidden"),
    [
        ("light", 1, 2, 1, True),
        ("medium", 2, 2, 1, False),
        ("heavy", 3, 2, 2, False),
        ("very_heavy", 4, 1, 2, False),
    ],
)
def test_a_weapon_takes_its_numbers_from_its_class(kind, dice, rof, hands, hidden):
    owner = fighter(weapons=[weapon(kind)])
    assert act(owner, target(), "strike", (HIT + [2] * dice) * rof).damage == 2 * dice * rof
    shown = show(owner).to_json()["weapons"][0]
    assert (shown["damage"], shown["hands"], shown["concealable"]) == (f"{dice}d6", hands, hidden)


@pytest.mark.rule("red.reach")
@pytest.mark.parametrize("do", ["strike", "punch", "grab", "wrest"])
def test_melee_reaches_two_metres(do):
    assert odds(armed("light"), armed(name="Bob"), f"{do} blows=1 distance=2").hit == Fraction(459, 1000)
    with refused("red.reach"):
        odds(armed(), armed(name="Bob"), f"{do} distance=2.01")


@pytest.mark.rule("red.rof")
def test_the_second_blow_sees_the_ablation_and_the_wound_of_the_first():
    result = act(armed(), target(11, state={"hp": 20}), "strike", [*HIT, 3, 3, 1, 5, 5, 3, 3, 1])
    assert totals(result, "Evasion") == [8, 9]
    assert totals(result, "Damage") == [7 - 6, 7 - 5]


@pytest.mark.rule("red.rof")
def test_two_blows_may_be_split_between_weapons_and_targets():
    fight = Brawl(armed(), target(), fighter("Cy"))
    fight.do("strike", "Bob", [*HIT, 1, 2, 3])
    fight.do("punch", "Cy", [*HIT, 1, 2])
    assert (fight.state("Bob")["hp"], fight.state("Cy")["hp"]) == (34, 37)
    with refused("red.turn"):
        fight.do("punch", "Cy")


@pytest.mark.rule("red.rof", "red.turn")
@pytest.mark.parametrize(
    ("first", "second", "why"),
    [
        ("punch", "strike", "red.rof"),
        ("strike", "punch", "red.turn"),
        ("punch", "grab", "red.turn"),
        ("punch", "punch aim=head", "red.rof"),
        ("punch aim=head", "punch", "red.turn"),
        ("grab", "punch", "red.turn"),
    ],
)
def test_what_takes_a_whole_action_cannot_share_it(first, second, why):
    fight = Brawl(armed("very_heavy"), target())
    fight.do(first, "Bob", MISS)
    with refused(why):
        fight.do(second, "Bob")


@pytest.mark.rule("red.rof")
@pytest.mark.parametrize("blows", [["strike"] * 3, ["strike", "punch"], ["punch", "strike"]])
def test_an_action_has_as_many_blows_as_its_lowest_rof(blows):
    fight = Brawl(fighter(weapons=[weapon(rof=3)]), target())
    for phrase in blows:
        assert not fight.game.spent(fight.views["Ann"])
        fight.do(phrase, "Bob", MISS)
    assert fight.game.spent(fight.views["Ann"])


@pytest.mark.rule("red.hands")
def test_a_two_handed_weapon_needs_both_hands_below_body_eight():
    weapons = [weapon("very_heavy"), weapon("light", "knife", held=True)]
    assert blow(fighter(body=8, weapons=weapons), target(), [1] * 4, "strike sword").damage == 4
    with refused("red.hands"):
        blow(fighter(body=7, weapons=weapons), target(), [], "strike sword")
    assert blow(fighter(body=7, weapons=weapons), target(), [1] * 4, "strike sword drop=knife").damage == 4


@pytest.mark.rule("red.fists")
@pytest.mark.parametrize(
    ("body", "bare", "cyber"),
    [(1, 1, 2), (4, 1, 2), (5, 2, 2), (6, 2, 2), (7, 3, 3), (10, 3, 3), (11, 4, 4), (14, 4, 4)],
)
def test_fists_go_by_body_and_only_a_punch_has_the_cyberarm_minimum(body, bare, cyber):
    plain, chromed = (fighter(body=body, cyberarm=arm, skills={"judo": 1}) for arm in (False, True))
    assert blow(plain, target(), [1] * bare, "punch").damage == bare
    assert blow(chromed, target(), [1] * cyber, "punch").damage == cyber
    assert blow(chromed, target(), [1] * bare, "strike judo").damage == bare
    house = {"cyberarm_martial_arts": True}
    assert blow(chromed, target(), [1] * cyber, "strike judo", rules=house).damage == cyber


@pytest.mark.rule("red.fists", "red.martial-arts")
def test_a_punch_meets_full_armour_and_a_form_meets_half():
    artist = fighter(skills={"karate": 3, "brawling": 1})
    punch = act(artist, target(7), "punch blows=1", [*HIT, 5, 4])
    kick = act(artist, target(7), "strike karate blows=1", [*HIT, 5, 4])
    assert (totals(punch, "Attack"), punch.damage) == ([16], 2)
    assert (totals(kick, "Attack"), kick.damage) == ([18], 5)


@pytest.mark.rule("red.martial-arts")
def test_a_form_needs_a_rank():
    with refused("red.martial-arts"):
        odds(fighter(skills={"judo": 3}), target(), "strike karate")


@pytest.mark.rule("red.quality")
def test_an_excellent_weapon_adds_one_on_top_of_its_own_bonus():
    owner = fighter(weapons=[weapon(quality="excellent", bonus=2)])
    assert totals(act(owner, target(), "strike blows=1", MISS), "Attack") == [6 + 1 + 2 + 2]


@pytest.mark.rule("red.quality")
def test_a_poor_weapon_finishes_the_attack_that_rolled_a_one_and_then_needs_an_action():
    fight = Brawl(fighter(dex=12, weapons=[weapon("light", quality="poor")]), target())
    fight.do("strike", "Bob", [2, 1, 5, 1])
    assert "weapon fails" in fight.do("strike", "Bob", [1, 1, 2, 4]).effects
    assert fight.state("Bob")["hp"] == 35
    fight.next(), fight.next()
    with refused("red.quality"):
        fight.do("strike", "Bob")
    fight.do("fix", "Ann")
    with refused("red.turn"):
        fight.do("strike", "Bob")


@pytest.mark.rule("red.quality")
def test_a_poor_weapon_fails_one_blow_in_ten():
    poor = fighter(weapons=[weapon("light", quality="poor")])
    assert odds(poor, target(), "strike").effects["weapon fails"] == Fraction(19, 100)


@pytest.mark.rule("red.aim")
def test_an_aimed_attack_is_one_blow_at_minus_eight():
    assert totals(act(armed(), target(), "strike aim=head", MISS), "Attack") == [0]


@pytest.mark.rule("red.aim", "red.armor")
def test_what_gets_through_to_the_head_is_doubled():
    assert blow(armed(), target(11), [4, 4, 4], "strike aim=head").damage == 24
    result = blow(fighter(), target(11, head=7), [5, 5], "punch aim=head")
    assert (result.damage, result.after["b"]["sp_head"], result.after["b"]["sp_body"]) == (6, 6, 11)


@pytest.mark.rule("red.aim")
def test_a_hit_on_the_leg_breaks_it_if_a_point_gets_through_and_a_leg_is_left():
    def leg(faces, *injuries):
        result = blow(armed("light"), target(4, state={"injuries": injuries}), faces, "strike aim=leg")
        return result.damage, result.after["b"]["injuries"].count("Broken Leg")

    assert leg([2]) == (0, 0)
    assert leg([3]) == (6, 1)
    assert leg([3], "Broken Leg") == (6, 2)
    assert leg([3], "Broken Leg", "Dismembered Leg") == (1, 1)


@pytest.mark.rule("red.aim")
def test_a_hit_on_a_held_item_knocks_it_away_if_a_point_gets_through():
    foe = target(4, weapons=[weapon("medium", "bat"), weapon("light", "knife", held=True)])
    assert "dropped" not in blow(armed("light"), foe, [2], "strike aim=item").after["b"]
    assert blow(armed("light"), foe, [3], "strike aim=item item=knife").after["b"]["dropped"] == ["knife"]
    with refused("red.aim"):
        odds(armed(), target(), "strike aim=item")


@pytest.mark.rule("red.no-defence")
@pytest.mark.parametrize("state", [{"unconscious": True}, {"injuries": ["Dismembered Leg"]}])
def test_someone_who_cannot_dodge_is_hit_with_no_roll(state):
    assert act(armed("light"), target(state=state), "strike blows=1", [4]).damage == 4
    with refused("red.no-defence"):
        odds(armed(), target(state=state), "strike", "evade")


@pytest.mark.rule("red.attack")
@pytest.mark.parametrize(
    "skill", [{"skill": "Martial", "skill_level": 14}, {"skill": 14}, {"skill": "Brawling"}]
)
def test_a_mook_may_break_the_book(skill):
    mook = fighter(
        dex=0, will=0, hp=45, skills={"brawling": 14}, weapons=[weapon(damage="6d6", rof=3, **skill)]
    )
    result = act(mook, target(), "strike", ([2, 2] + [1] * 6) * 3)
    assert (totals(result, "Attack"), result.damage) == ([16] * 3, 18)


@pytest.mark.rule("red.martial-arts")
def test_the_unarmed_strike_with_their_best_form():
    assert act(fighter(skills={"aikido": 2, "karate": 5}), target(), "strike", MISS * 2).do == "strike karate"
