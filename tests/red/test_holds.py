from fractions import Fraction

import pytest

from passado import IllegalAction, load, odds
from passado.engine.policy.styles import styled_action
from support.brawl import Brawl
from support.red import HIT, MISS, act, armed, fighter, refused, target, totals, weapon


def holding(*fighters, **options):
    """Ann holds Bob, and it is the start of her turn."""
    fight = Brawl(*(fighters or (fighter(), target(), armed(name="Cy"))), **options)
    fight.hold("Ann", "Bob")
    return fight


def hold_of(fight):
    return fight.state("Ann").get("holding"), fight.state("Bob").get("held_by")


HELD, FREE = ("Bob", "Ann"), (None, None)


@pytest.mark.rule("red.grab", "red.tie")
def test_a_grab_is_brawling_against_brawling_and_a_tie_fails():
    a, b = fighter(skills={"brawling": 3}), target(skills={"brawling": 1, "evasion": 9})
    assert not act(a, b, "grab", [3, 5]).hit
    won = act(a, b, "grab", [4, 5])
    assert (won.after["a"]["holding"], won.after["b"]["held_by"], won.damage) == ("Bob", "Ann", 0)


@pytest.mark.rule("red.grab")
@pytest.mark.parametrize(
    ("do", "hold", "why"),
    [("grab", None, "red.grab"), ("wrest", None, "red.grab"), ("escape", "b", "red.escape")],
)
def test_every_kind_of_grab_needs_a_free_hand(do, hold, why):
    full, foe = fighter(weapons=[weapon("medium"), weapon("light", "knife", held=True)]), armed(name="Bob")
    with refused(why):
        odds(full, foe, do, hold=hold)
    assert act(full, foe, f"{do} drop=knife", MISS, hold=hold).after["a"]["dropped"] == ["knife"]


@pytest.mark.rule("red.grab")
def test_the_holding_hand_can_do_nothing_else():
    holder = fighter(weapons=[weapon("medium"), weapon("light", "knife")])
    with refused("red.grab"):
        odds(holder, armed(name="Bob"), "wrest", hold="a")
    with refused("red.draw"):
        odds(holder, target(), "strike knife", hold="a")


@pytest.mark.rule("red.no-defence")
def test_the_willing_are_held_with_no_roll():
    assert act(fighter(), target(), "grab", [], "none").after["a"]["holding"] == "Bob"


@pytest.mark.rule("red.wrest")
def test_a_wrested_weapon_is_used_with_the_takers_own_skill():
    owner = target(weapons=[weapon("medium", "bat", skill="Street", skill_level=9, quality="excellent")])
    fight = Brawl(fighter(skills={"melee_weapon": 2}), owner)
    fight.do("wrest bat", "Bob", HIT)
    assert hold_of(fight) == FREE
    fight.next()
    with refused("red.attack"):
        fight.do("strike", "Ann")
    fight.next()
    fight.do("strike bat", "Bob", [*HIT, 1, 2])
    assert (totals(fight, "Attack"), fight.state("Bob")["hp"]) == ([6 + 2 + 1 + 9], 37)


@pytest.mark.rule("red.wrest")
def test_a_wrested_namesake_gets_a_number():
    fight = Brawl(armed("light"), armed("heavy", "Bob"))
    fight.do("wrest", "Bob", HIT)
    fight.next(), fight.next()
    fight.do("strike sword 2", "Bob", [1, 1, 1], "none")
    fight.do("strike sword", "Bob", [1], "none")
    assert fight.state("Bob")["hp"] == 36


@pytest.mark.rule("red.wrest")
@pytest.mark.parametrize("fields", [{"hands": 0}, {"built_in": True}, {"held": False}])
def test_only_what_is_in_a_hand_can_be_wrested(fields):
    with refused("red.wrest"):
        odds(fighter(), target(weapons=[weapon(**fields)]), "wrest sword")


@pytest.mark.rule("red.hold-penalty")
@pytest.mark.parametrize("hold", ["a", "b"])
@pytest.mark.parametrize(("setting", "answer"), [("all_checks", 13), ("own_actions", 15)])
def test_both_in_a_hold_are_at_minus_two(hold, setting, answer):
    rules = {"grapple_penalty": setting}
    punch = act(fighter(), target(), "punch blows=1", MISS, hold=hold, rules=rules)
    wrest = act(fighter(), armed(name="Bob"), "wrest", MISS, hold=hold, rules=rules)
    assert totals(punch, "Attack") == totals(wrest, "Grab") == [6]
    assert totals(punch, "Evasion") == totals(wrest, "Resistance") == [answer]


@pytest.mark.rule("red.hold-two-handed")
@pytest.mark.parametrize("hold", ["a", "b"])
@pytest.mark.parametrize("fields", [{}, {"body": 8}, {"arms": 4}])
@pytest.mark.parametrize(("do", "kind"), [("strike", "heavy"), ("hurl", "heavy"), ("shoot", "shotgun")])
def test_nobody_in_a_hold_uses_a_two_handed_weapon(hold, fields, do, kind):
    with refused("red.hold-two-handed"):
        odds(fighter(weapons=[weapon(kind)], **fields), target(), do, hold=hold)


@pytest.mark.rule("red.hold-two-handed")
def test_the_book_lets_the_strong_use_one_in_one_hand():
    options = {"hold": "a", "rules": {"grapple_two_handed": "one_hand_ok"}}
    assert (
        act(
            fighter(body=8, weapons=[weapon()]), target(), "strike blows=1", [*HIT, 1, 1, 1], **options
        ).damage
        == 3
    )
    with refused("red.hold-two-handed"):
        odds(fighter(body=7, weapons=[weapon()]), target(), "strike", **options)


@pytest.mark.rule("red.dragged")
def test_the_one_held_is_dragged_and_cannot_move_alone():
    fight = holding()
    assert fight.do("move distance=6", "Ann").effects == ("Bob dragged",)
    fight.next()
    for phrase in "move", "run":
        with refused("red.dragged"):
            fight.do(phrase, "Bob")


@pytest.mark.rule("red.release")
@pytest.mark.parametrize("facing", ["Ann", "Bob", "Cy"])
def test_letting_go_is_free_and_lifts_the_penalty(facing):
    fight = holding()
    fight.do("release", facing)
    assert hold_of(fight) == FREE
    fight.do("punch", "Bob", MISS)
    assert (totals(fight, "Attack"), totals(fight, "Evasion")) == ([8], [15])


@pytest.mark.rule("red.escape", "red.tie")
def test_an_escape_frees_both_and_the_penalties_cancel():
    assert odds(target(), fighter(), "escape", hold="b").hit == Fraction(459, 1000)
    for dice, after in ([5, 5], HELD), ([6, 5], FREE):
        fight = holding()
        fight.next()
        fight.do("escape", "Ann", dice)
        assert (hold_of(fight), fight.state("Bob").get("holding")) == (after, None)


@pytest.mark.rule("red.escape")
def test_anyone_may_break_a_hold():
    fight = holding()
    fight.next(), fight.next()
    with refused("red.escape"):
        fight.do("escape", "Bob")
    fight.do("escape", "Ann", [4, 5])
    assert hold_of(fight) == FREE


@pytest.mark.rule("red.escape")
def test_a_setting_lets_full_hands_escape():
    full = target(weapons=[weapon("medium"), weapon("light", "knife", held=True)])
    assert act(full, fighter(), "escape", HIT, hold="b", rules={"escape_needs_hand": "no"}).hit


@pytest.mark.rule("red.one-hold")
def test_each_fighter_holds_one_and_is_held_by_one():
    fight = holding()
    for victim in "Cy", "Ann", "Bob":
        with refused("red.one-hold"):
            fight.do("grab", victim)
        fight.next()


@pytest.mark.rule("red.choke", "red.throw")
@pytest.mark.parametrize("do", ["choke", "throw"])
def test_a_choke_or_throw_is_body_past_armour_and_only_for_the_holder(do):
    result = act(fighter(body=9), target(18), do, hold="a")
    assert (result.hit, result.damage, result.after["b"]["sp_body"]) == (True, 9, 18)
    for hold in None, "b":
        with refused(f"red.{do}"):
            act(fighter(), target(), do, hold=hold)


@pytest.mark.rule("red.choke-floor")
@pytest.mark.parametrize(
    ("hp", "page", "book"),
    [
        (7, (1, False), (1, False)),
        (6, (1, True), (0, False)),
        (5, (1, True), (1, True)),
        (2, (1, True), (1, True)),
        (1, (1, True), (0, False)),
        (0, (0, False), (0, False)),
    ],
)
def test_a_choke_to_zero_leaves_one_hp_and_unconscious(hp, page, book):
    for setting, expected in ("page", page), ("book", book):
        after = act(
            fighter(), target(state={"hp": hp}), "choke", hold="a", rules={"choke_floor": setting}
        ).after["b"]
        assert (after["hp"], after["unconscious"]) == expected


@pytest.mark.rule("red.choke-streak")
@pytest.mark.parametrize(
    "rounds",
    ["choke choke choke", "choke choke wait choke choke choke", "choke choke regrab choke choke choke"],
)
def test_the_third_choke_in_a_row_knocks_out(rounds):
    fight = holding(fighter(body=1), target())
    for doing in rounds.split():
        assert not fight.state("Bob")["unconscious"]
        if doing == "choke":
            fight.do("choke", "Bob")
        elif doing == "regrab":
            fight.do("release", "Bob")
            fight.do("grab", "Bob", HIT)
        fight.next(), fight.next()
    assert (fight.state("Bob")["unconscious"], fight.state("Bob")["hp"]) == (True, 40 - rounds.count("choke"))


@pytest.mark.rule("red.choke-streak")
def test_a_declared_hold_may_start_at_the_third_choke():
    assert odds(fighter(state={"chokes": 2}), target(), "choke", hold="a").down == 1


@pytest.mark.rule("red.throw")
def test_a_throw_ends_the_hold_leaves_them_prone_and_has_no_floor():
    fight = holding(fighter(), target(state={"hp": 6}))
    fight.do("throw", "Bob")
    bob = fight.state("Bob")
    assert (hold_of(fight), bob["prone"], bob["hp"], bob["unconscious"]) == (FREE, True, 0, False)


@pytest.mark.rule("red.hold-ends")
def test_a_third_fighter_who_knocks_the_holder_out_frees_the_one_held():
    rescuer = fighter("Cy", weapons=[{"model": "stun_baton"}])
    fight = Brawl(fighter(state={"hp": 5}), target(), rescuer)
    fight.do("grab", "Bob", HIT)
    fight.next(), fight.next()
    fight.do("strike", "Ann", [*HIT, 3, 3])
    assert (fight.state("Ann")["unconscious"], hold_of(fight)) == (True, FREE)
    assert fight.next() == "Bob"
    fight.do("punch", "Cy", MISS)
    assert totals(fight, "Attack") == [8]


@pytest.mark.rule("red.hold-ends")
def test_throwing_the_holder_ends_their_hold():
    fight = holding()
    fight.hold("Cy", "Ann")
    fight.next(), fight.next()
    fight.do("throw", "Ann")
    assert hold_of(fight) == FREE


@pytest.mark.rule("red.hold-ends")
@pytest.mark.parametrize(("side", "after"), [(1, HELD), (2, FREE)])
def test_breaking_the_holding_arm_ends_the_hold(side, after):
    fight = holding()
    fight.next(), fight.next()
    fight.do("strike", "Ann", [*HIT, 6, 6, 1, 3, 3, side])
    assert hold_of(fight) == after


@pytest.mark.rule("red.hold-ends")
def test_a_mortally_wounded_holder_holds_on_until_they_die():
    fight = holding(fighter(state={"hp": 1}), target())
    fight.next()
    fight.do("punch", "Ann", [*HIT, 1, 1])
    assert hold_of(fight) == HELD
    fight.next([10])
    assert hold_of(fight) == FREE


def test_a_declared_hold_makes_full_hands_drop_something():
    full = fighter(weapons=[weapon("medium"), weapon("light", "knife", held=True)])
    assert act(full, target(), "choke", hold="a").after["a"]["dropped"] == ["knife"]


def test_leaving_the_fight_ends_a_hold():
    for leaver in "Ann", "Bob":
        fight = holding()
        fight.withdraw(leaver)
        assert hold_of(fight) == FREE


@pytest.mark.parametrize(("hold", "advice"), [(None, "grab first"), ("b", "escape, then grab")])
def test_a_refused_choke_says_how_to_get_the_hold(hold, advice):
    with pytest.raises(IllegalAction, match=advice):
        act(fighter(), target(), "choke", hold=hold)


@pytest.mark.rule("red.choke", "red.throw")
@pytest.mark.parametrize(("do", "damage"), [("choke", 12), ("throw", 18)])
def test_a_choke_and_a_throw_each_have_their_own_multiplier(do, damage):
    rules = {"choke_multiplier": 2, "throw_multiplier": 3}
    assert act(fighter(), target(), do, hold="a", rules=rules).damage == damage


@pytest.mark.rule("red.choke-floor")
@pytest.mark.parametrize(("hp", "left"), [(6, 4), (2, 2)])
def test_a_higher_choke_floor_never_heals(hp, left):
    result = act(fighter(), target(state={"hp": hp}), "choke", hold="a", rules={"choke_leaves": 4})
    assert result.after["b"]["hp"] == left


@pytest.mark.rule("red.choke-streak")
def test_a_new_hold_starts_the_count_of_chokes_afresh():
    assert "chokes" not in act(fighter(state={"chokes": 2}), target(), "grab", HIT).after["a"]


def test_a_grappler_finishes_a_helpless_foe_with_blows_since_a_choke_cannot_kill():
    brawl = Brawl("red:bouncer", load("red:ganger").changed({"state.unconscious": True}))
    brawl.hold("Bouncer", "Ganger")
    assert styled_action(brawl.menu("Bouncer", "Ganger"), "grappler", lambda _: True).verb == "strike"
