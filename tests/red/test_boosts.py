"""A Sandevistan, drugs, the Reflex Co-Processor, and a plain check."""

import pytest

from passado import odds
from support.brawl import Brawl
from support.red import act, fighter, refused, shooter, target, totals

HURT = {"hp": 10}


def attack(ann):
    return totals(act(ann, target(), "shoot", [2]), "Attack")[0]


@pytest.mark.rule("red.sandevistan")
def test_starting_a_sandevistan_is_an_action_for_3_on_later_initiative():
    fight = Brawl(fighter(gear=["sandevistan"]), target())
    fight.do("activate", "Ann")
    assert sum(term.value for term in fight.game.initiative_bonus(fight.views["Ann"])) == 6 + 3
    assert (fight.state("Ann")["turn"], fight.clock.order) == ({"acted": True}, ("Ann", "Bob"))
    with refused("red.sandevistan"):
        act(fighter(), target(), "activate sandevistan")


@pytest.mark.rule("red.drugs")
@pytest.mark.parametrize(
    ("fields", "total"),
    [
        ({"gear": ["synthcoke"]}, 13),
        ({"drugs": ["synthcoke"]}, 12),
        ({"addictions": ["synthcoke"]}, 10),
        ({"addictions": ["synthcoke"], "state": {"dosed": ["synthcoke"]}}, 13),
        ({"addictions": ["black lace"], "state": HURT}, 8),
        ({"addictions": ["black lace"], "state": HURT | {"dosed": ["black lace"]}}, 12),
    ],
)
def test_synthcoke_adds_to_ref_black_lace_dulls_wounds_and_an_addict_needs_a_dose(fields, total):
    assert attack(shooter(**fields)) == total


@pytest.mark.rule("red.drugs", "red.dodge-ranged")
def test_a_dose_is_an_action_and_ref_7_on_synthcoke_dodges_shots():
    fight = Brawl(target(ref=7, drugs=["synthcoke"]), shooter())
    fight.do("dose", "Bob")
    assert fight.state("Bob")["turn"] == {"acted": True}
    fight.next()
    assert fight.do("shoot", "Bob", [2, 9], "evade").harmed == ()
    with refused("red.drugs"):
        act(fighter(), target(), "dose synthcoke")


@pytest.mark.rule("red.dodge-ranged")
@pytest.mark.parametrize(
    ("kind", "do"), [("smg", "shoot"), ("smg", "autofire"), ("grenade", "hurl"), ("rocket_launcher", "shoot")]
)
def test_a_reflex_co_processor_dodges_at_any_ref(kind, do):
    wired = target(ref=2, gear=["Reflex Co-Processor"])
    assert odds(shooter(kind), wired, do, "evade").hit == odds(shooter(kind), target(ref=8), do, "evade").hit
    with refused("red.dodge-ranged"):
        odds(shooter(kind), target(ref=2), do, "evade")


@pytest.mark.rule("red.plain-check")
@pytest.mark.parametrize(
    ("do", "total"),
    [("athletics dv=15", 6 - 1 + 4), ("will dv=difficult", 6), ("Perception base=12 dv=15", 12)],
)
def test_a_plain_check_must_beat_its_dv_with_wounds_and_luck(do, total):
    ann = shooter(luck=3, armor={"penalty": 1}, state=HURT)
    phrase = f"check {do} luck=2 mod={10 - total}"  # the wounds' -2 and the LUCK cancel out
    tied, passed = (act(ann, target(), phrase, [face]) for face in (5, 6))
    assert (tied.hit, passed.hit, passed.after["a"]["luck"]) == (False, True, 1)


@pytest.mark.rule("red.plain-check")
def test_a_check_takes_the_action_unless_it_is_free_and_needs_a_skill_and_a_dv():
    fight = Brawl(fighter(), target())
    fight.do("check athletics dv=9 free=true", "Ann", [5])
    fight.do("check athletics dv=9", "Ann", [5])
    assert fight.state("Ann")["turn"] == {"acted": True}
    for do in "check athletics", "check juggling dv=9", "check dv=9":
        with refused("red.plain-check"):
            act(fighter(), target(), do)
