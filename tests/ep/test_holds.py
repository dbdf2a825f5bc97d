import pytest

import passado
from support.ep import brawl, fighter, odds, roll, sums, target, weapon

WRESTLER = fighter(melee={"light": 65})


def holding(*others):
    fight = brawl(WRESTLER.changed({"durability": 20}), target(), *others)
    fight.do("subdue", "Bo", [30, 90])
    return fight


@pytest.mark.rule("ep.subdual")
@pytest.mark.parametrize(("face", "holder"), [(29, None), (30, "Ada")])
def test_a_subdual_attack_holds_on_an_excellent_success_and_does_no_damage(face, holder):
    result = roll(WRESTLER, target(), "subdue", [face, 90])
    assert (result.after["b"].get("held_by"), result.damage) == (holder, 0)


@pytest.mark.rule("ep.subdual")
def test_a_critical_subdual_may_hurt():
    assert roll(WRESTLER, target(), "subdue bonus=hit", [33, 90, 4]).damage == 11
    assert roll(WRESTLER, target(), "subdue bonus=hit", [33, 90], answers={"Ada": "spare"}).damage == 0


@pytest.mark.rule("ep.subdual")
def test_the_held_can_neither_attack_nor_defend():
    with pytest.raises(passado.IllegalAction, match="only escape"):
        odds(target(), WRESTLER, "punch", hold="b")
    assert odds(WRESTLER, target(), "punch", hold="a").defend == "none"


@pytest.mark.rule("ep.escape")
@pytest.mark.parametrize(
    ("dice", "free"), [([31], False), ([30, 31], False), ([30, 29], True), ([30, 70], True)]
)
def test_escape_is_opposed_with_the_better_of_skill_and_three_times_som_at_30_off(dice, free):
    fight = holding()
    fight.next()
    fight.do("escape", "Ada", dice)
    assert sums(fight.events) == {"Escape target number": 30, "Hold target number": 65}
    assert ("held_by" not in fight.state("Bo"), "holding" not in fight.state("Ada")) == (free, free)
    assert fight.game.spent(fight.views["Bo"])


@pytest.mark.rule("ep.subdual")
def test_a_holder_must_let_go_to_attack_anyone_else():
    fight = holding(target(name="Cy"))
    fight.next(), fight.next(), fight.next([10, 5, 1])
    with pytest.raises(passado.IllegalAction, match="release Bo"):
        fight.do("punch", "Cy")
    fight.do("release", "Ada")
    fight.do("punch", "Cy", [99])
    assert "held_by" not in fight.state("Bo")


@pytest.mark.rule("ep.subdual")
@pytest.mark.parametrize(("do", "dice"), [("strike bonus=hit", [10, 90, 10, 10]), ("subdue", [30, 90])])
def test_a_hold_ends_when_a_third_fighter_fells_or_holds_the_holder(do, dice):
    fight = holding(fighter(weapon(), name="Cy"))
    fight.next(), fight.next()
    fight.do(do, "Ada", dice)
    assert "holding" not in fight.state("Ada")
    assert "held_by" not in fight.state("Bo")


@pytest.mark.rule("ep.subdual")
@pytest.mark.parametrize(
    ("holder", "held", "message"),
    [
        (fighter(state={"incapacitated": 1}), target(), "no state"),
        (fighter(), target(morph="swarm"), "cannot be held"),
        (fighter(), target(state={"unconscious": True}), "cannot be held"),
    ],
)
def test_a_fight_cannot_start_in_an_impossible_hold(holder, held, message):
    with pytest.raises(passado.BadInput, match=message):
        odds(holder, held, "punch", hold="a")


@pytest.mark.rule("ep.escape", "ep.wounds")
def test_wounds_tell_on_both_sides_of_an_escape():
    held, holder = target(state={"wounds": 1}), WRESTLER.changed({"state.wounds": 2})
    events = roll(held, holder, "escape", [99], hold="b").events
    assert sums(events) == {"Escape target number": 20, "Hold target number": 45}
