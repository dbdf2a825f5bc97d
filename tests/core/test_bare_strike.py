"""A bare `strike` takes the melee weapon in hand, or else the best one, with any drop that it needs."""

import pytest

import passado
from passado.engine.policy.styles import styled_action
from support import ep, red, veil
from support.brawl import Brawl

PISTOL, KNIFE, SWORD = (
    red.weapon(*named) for named in (("heavy_pistol", "pistol"), ("light", "a knife"), ("heavy", "sword"))
)
MAUL = red.weapon("very_heavy", "maul")
DAGGER, AXE = {"name": "dagger", "damage": 1}, {"name": "axe", "damage": 4, "hands": 2}
STOWED = {"held": False}

CASES = [
    (red.fighter(weapons=[KNIFE, SWORD]), red.target(), "strike a knife"),
    (red.fighter(weapons=[PISTOL, KNIFE, red.weapon("medium", "pipe")]), red.target(), "strike pipe"),
    (red.fighter(weapons=[PISTOL, KNIFE, SWORD]), red.target(), "strike sword drop=pistol"),
    (red.fighter(weapons=[PISTOL, KNIFE], skills={"karate": 1}), red.target(), "strike karate"),
    # Two blows of 3d6 beat one of 4d6, but not once 9 comes off each.
    (red.fighter(weapons=[MAUL | STOWED, SWORD]), red.target(sp=4), "strike sword"),
    (red.fighter(weapons=[SWORD | STOWED, MAUL]), red.target(sp=18), "strike maul"),
    (veil.ada(DAGGER, AXE), veil.bo(), "strike dagger"),
    (veil.ada(DAGGER | STOWED, AXE), veil.bo(), "strike axe draw=true"),
    (veil.ada(DAGGER | STOWED, AXE, shield=veil.SHIELD), veil.bo(), "strike axe draw=true drop=shield"),
    (ep.fighter(ep.weapon("light"), ep.weapon("heavy")), ep.target(), "strike"),
    (ep.fighter(ep.rifle(), ep.weapon("light"), ep.weapon()), ep.target(), "strike standard draw=true"),
    (ep.fighter(ep.rifle(hands=2), ep.weapon()), ep.target(), "strike standard draw=true drop=rifle"),
    (ep.fighter(ep.weapon(), state={"dropped": ["standard"]}), ep.target(), "strike standard draw=true"),
]


@pytest.mark.parametrize(("a", "b", "meant"), CASES)
def test_a_roll_and_the_fixed_tactic_take_the_same_weapon(a, b, meant):
    assert " ".join(word for word in passado.roll(a, b).do.split() if "bonus=" not in word) == meant
    fight = Brawl(a, b)
    assert str(styled_action(fight.menu(*fight.views), "strike", lambda _: True).without("bonus")) == meant


@pytest.mark.rule("veil.hands")
def test_drawing_for_a_blow_costs_its_action_point():
    fight = Brawl(veil.ada(AXE | STOWED, shield=veil.SHIELD), veil.bo())
    fight.do("strike", "Bo", [100])
    assert (fight.state("Ada")["spent_this_round"], fight.state("Ada")["held"]) == (1 + 2, ["axe"])
    with red.refused("veil.action_points"):
        Brawl(veil.ada(AXE | STOWED, action_points=2), veil.bo()).do("strike", "Bo")


@pytest.mark.rule("ep.draw")
def test_drawing_for_a_blow_takes_the_quick_action():
    fight = ep.brawl(ep.fighter(ep.rifle(hands=2), ep.weapon()), ep.target())
    with red.refused("ep.actions"):
        fight.do("strike feint=quick", "Bo")
    fight.do("strike", "Bo", [99])
    after = fight.state("Ada")
    assert (after["quick_spent"], after["in_hand"], after["dropped"]) == (1, ["standard"], ["rifle"])


def test_a_weapon_that_is_named_drops_nothing_unasked():
    with red.refused("red.hands"):
        passado.roll(red.fighter(weapons=[PISTOL, SWORD]), red.target(), "strike sword")
