from fractions import Fraction

import pytest

import passado
from support.ep import brawl, fighter, odds, roll, sums, target, weapon

WATCHER = target(perception=50)
FLEX = fighter(weapon("heavy", "flex"), speed=2)


@pytest.mark.rule("ep.palming")
@pytest.mark.parametrize(("size", "number"), [("light", 60), ("standard", 10), ("heavy", 10)])
def test_palming_is_20_easier_for_a_light_weapon_and_30_harder_for_a_sword(size, number):
    smuggler = fighter(weapon(size), palming=40)
    assert passado.show(smuggler).to_json()["weapons"][0]["palming"] == number
    events = roll(smuggler, WATCHER, "conceal clothes=true", [99]).events
    assert sums(events) == {"Palming target number": number + 20}


@pytest.mark.rule("ep.palming")
@pytest.mark.parametrize(
    ("dice", "hidden"), [([61], False), ([40, 40], True), ([40, 41], False), ([40, 51], True)]
)
def test_a_watcher_needs_a_success_with_a_higher_margin(dice, hidden):
    assert roll(fighter(weapon("light"), palming=40), WATCHER, "conceal", dice).hit is hidden


@pytest.mark.rule("ep.flex", "ep.palming")
@pytest.mark.parametrize(("words", "criticals"), [("", 5), ("search=true", 8), ("distracted=true", 2)])
def test_only_a_critical_success_sees_through_flex(words, criticals):
    assert odds(FLEX, WATCHER, "conceal", f"perception {words}").hit == 1 - Fraction(criticals, 100)


@pytest.mark.rule("ep.flex")
def test_a_disguised_weapon_cannot_strike_until_a_quick_action_reveals_it():
    fight = brawl(FLEX, WATCHER)
    fight.do("disguise", "Ada")
    with pytest.raises(passado.IllegalAction, match="disguised"):
        fight.do("strike", "Bo")
    fight.next(), fight.next()
    fight.do("reveal", "Ada")
    fight.do("strike", "Bo", [99])
    assert fight.state("Ada")["quick_spent"] == 1


@pytest.mark.rule("ep.flex")
def test_flex_changes_shape_in_the_action_that_stows_or_draws_it():
    fight = brawl(FLEX, WATCHER)
    fight.do("stow disguise=true", "Ada")
    assert (fight.state("Ada")["disguised"], fight.state("Ada")["quick_spent"]) == (["heavy"], 1)
    fight.do("draw", "Ada")
    assert "disguised" not in fight.state("Ada")
    with pytest.raises(passado.IllegalAction, match="no Flex"):
        odds(fighter(weapon()), WATCHER, "stow disguise=true")


@pytest.mark.rule("ep.palming", "ep.wounds")
def test_wounds_tell_on_palming_and_on_perception():
    smuggler = fighter(weapon("light"), palming=40, state={"wounds": 1})
    events = roll(smuggler, WATCHER.changed({"state.wounds": 2}), "conceal", [10, 99]).events
    assert sums(events) == {"Palming target number": 50, "Perception target number": 30}
