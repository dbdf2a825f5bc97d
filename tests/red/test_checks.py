from fractions import Fraction

import pytest

from passado import explain, odds
from support.brawl import Brawl
from support.red import MISS, act, armed, fighter, refused, target, totals, weapon


@pytest.mark.rule("red.check", "red.extra-die")
@pytest.mark.parametrize(
    ("faces", "total"),
    [([10, 10], 27), ([10, 1], 18), ([1, 4], 4), ([1, 1], 7), ([1, 10], -2), ([2], 9), ([9], 16)],
)
def test_a_ten_adds_a_die_and_a_one_subtracts_one_and_neither_chains(faces, total):
    attacker, dodger = armed(dex=7), target(dex=30)
    assert totals(act(attacker, dodger, "strike blows=1", [*faces, 5]), "Attack") == [total]
    evading = act(armed("light", dex=30), target(dex=7), "strike blows=1", [5, *faces, 1])
    assert totals(evading, "Evasion") == [total]


@pytest.mark.rule("red.tie")
def test_a_tie_misses_and_one_more_hits():
    assert not act(armed("light"), target(), "strike blows=1", [5, 5]).hit
    assert act(armed("light"), target(), "strike blows=1", [6, 5, 1]).hit


@pytest.mark.rule("red.attack")
@pytest.mark.parametrize("do", ["strike sword", "punch", "strike karate"])
@pytest.mark.parametrize("ref", [1, 8, 10])
def test_melee_never_uses_ref(do, ref):
    attacker = armed(dex=3, ref=ref, skills={"melee_weapon": 1, "brawling": 1, "karate": 1})
    result = act(attacker, target(dex=4, ref=ref, skills={"evasion": 3}), f"{do} blows=1", [2, 5])
    assert (totals(result, "Attack"), totals(result, "Evasion")) == ([6], [12])


@pytest.mark.rule("red.check", "red.tie")
@pytest.mark.parametrize(
    ("lead", "in_10000"),
    [
        (-8, 1142),
        (-6, 1512),
        (-4, 2210),
        (-2, 3236),
        (0, 4590),
        (1, 5410),
        (2, 6128),
        (4, 7318),
        (6, 8180),
        (8, 8714),
    ],
)
def test_the_chance_to_hit_by_lead(lead, in_10000):
    assert odds(armed("light", dex=10 + lead), target(dex=10), "strike blows=1").hit == Fraction(
        in_10000, 10000
    )


@pytest.mark.rule("red.armor-penalty")
@pytest.mark.parametrize(
    "armor",
    [{"penalty": 4}, {"penalty": -4}, {"penalty": "−4"}, {"penalty": [-2, 4]}, {"penalty": [2, -4, 4]},
     {"body": "Flak", "head": "Medium Armorjack"}, {"head": "metalgear", "penalty": -2}],
)  # fmt: skip
def test_only_the_worst_armour_penalty_counts_whatever_its_sign(armor):
    a, b = armed(armor=armor), fighter("Bob", armor=armor)
    struck, grabbed = act(a, b, "strike blows=1", MISS), act(a, b, "grab", MISS)
    assert totals(struck, "Attack") == totals(grabbed, "Grab") == [6 - 4 + 2]
    assert totals(struck, "Evasion") == totals(grabbed, "Resistance") == [6 - 4 + 9]


@pytest.mark.rule("red.armor-penalty")
def test_an_armour_penalty_takes_a_stat_no_lower_than_zero():
    clumsy = armed(dex=2, skills={"melee_weapon": 5}, armor={"penalty": 4})
    assert totals(act(clumsy, target(), "strike blows=1", MISS), "Attack") == [0 + 5 + 2]


@pytest.mark.rule("red.seriously-wounded", "red.mortally-wounded")
@pytest.mark.parametrize(
    ("most", "hp", "penalty"),
    [(35, 18, 0), (35, 17, -2), (35, 1, -2), (35, 0, -4), (40, 20, 0), (40, 19, -2)],
)
def test_wounds_reach_every_check(most, hp, penalty):
    a, b = (armed(name=name, hp=most, state={"hp": hp}) for name in "AB")
    struck, grabbed = act(a, b, "strike blows=1", MISS), act(a, b, "grab", MISS)
    assert totals(struck, "Attack") == totals(grabbed, "Grab") == [8 + penalty]
    assert totals(struck, "Evasion") == totals(grabbed, "Resistance") == [15 + penalty]


@pytest.mark.rule("red.luck")
def test_luck_adds_to_either_side_and_is_spent():
    result = act(armed(luck=5), target(luck=3), "strike blows=1 luck=2", MISS, "evade luck=3")
    assert (totals(result, "Attack"), totals(result, "Evasion")) == ([10], [18])
    assert (result.after["a"]["luck"], result.after["b"]["luck"]) == (3, 0)


@pytest.mark.rule("red.luck")
def test_a_repeated_blow_has_only_the_luck_that_is_left():
    assert totals(act(armed(luck=4), target(), "strike luck=3", MISS * 2), "Attack") == [11, 9]


@pytest.mark.rule("red.luck")
def test_nobody_spends_more_luck_than_they_have():
    fight = Brawl(armed(luck=3), target(luck=1))
    with refused("red.luck"):
        fight.do("strike", "Bob", defend="evade luck=2")
    fight.do("strike luck=3", "Bob", MISS)
    with refused("red.luck"):
        fight.do("strike luck=1", "Bob")


@pytest.mark.rule("red.check")
def test_the_gm_may_modify_either_side():
    result = act(fighter(weapons=[weapon()]), target(), "strike blows=1 mod=-3", MISS, "evade mod=2")
    assert (totals(result, "Attack"), totals(result, "Evasion")) == ([5], [17])


def test_the_odds_of_a_plain_check_name_no_foe():
    report = explain(odds(fighter("Ann"), fighter("Bob"), "check base=10 dv=15"))
    assert "succeeds 50.0% of the time" in report
    assert not any(words in report for words in ("Bob", "gets through", "misses"))
