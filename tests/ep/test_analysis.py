"""What the game tells the solver and the adviser on purchases."""

import pytest

import passado
from passado.core.registry import make_game
from support.ep import fighter, target, weapon

GAME = make_game("ep")


def left_out(a, b):
    return " ".join(GAME.assumptions(a.spec, b.spec))


def upgrades(buyer):
    return {upgrade.name: upgrade for upgrade in GAME.upgrades(buyer.spec)}


def test_a_duel_names_what_only_a_gm_can_decide_and_nothing_else():
    assert "canister" in left_out(fighter(weapon(canister="contact")), target())
    assert left_out(fighter(weapon("light", "shock"), moxie=1), target()) == ""


@pytest.mark.parametrize(("speed", "times"), [(1, 0), (2, 1)])
def test_a_duel_says_once_that_it_leaves_out_a_wound_changing_the_order(speed, times):
    a, b = fighter(weapon("heavy"), durability=5, speed=speed), fighter(name="Bo", durability=5)
    said = passado.duel(a, b, only="strike", method="exact").left_out
    assert sum("changing the order" in line for line in said) == times


def test_knockdown_counts_when_being_prone_has_a_modifier():
    a, b = fighter(weapon("light"), durability=10), fighter(weapon("heavy"), name="Bo", durability=10)
    chances = [
        passado.duel(a, b, only="strike", rules={"modifiers.prone": bonus}).win["a"] for bonus in (0, 40)
    ]
    assert chances[0] != pytest.approx(chances[1], abs=1e-4)


def test_upgrades_are_other_sizes_modifications_and_more_weapons():
    offered = upgrades(fighter(weapon("standard", "shock", name="sabre")))
    costs = {name: upgrade.cost for name, upgrade in offered.items()}
    assert costs["Mono-filament on sabre"] == 5000
    assert costs["a Heavy sabre instead"] == costs["another sabre"] == 1050
    assert costs["cyberclaws"] == 250
    assert "Shock on sabre" not in costs


def test_no_upgrade_needs_a_third_hand_or_puts_flex_in_an_implant():
    assert not [name for name in upgrades(fighter(weapon("heavy"))) if "another" in name or "hand" in name]
    assert "a Heavy standard instead" not in upgrades(fighter(weapon(count=2)))
    clawed = upgrades(fighter({"implant": "claws", "count": 4}))
    assert (clawed["Shock on claws"].cost, clawed["claws in 2 more limbs"].cost) == (2000, 250)
    assert "Flex on claws" not in clawed


@pytest.mark.parametrize(
    "sample", ["assassin", "brawler", "duelist", "enforcer", "guard", "swarm", "trooper"]
)
def test_every_upgrade_gives_a_sound_fighter_and_costs_what_it_adds(sample):
    buyer = passado.load(f"ep:{sample}")
    owned = passado.show(buyer).fields["price"]
    assert passado.show(buyer).warnings == ()
    assert upgrades(buyer)
    for name, upgrade in upgrades(buyer).items():
        bought = passado.show(buyer.changed(upgrade.changes))
        assert not [warning for warning in bought.warnings if "hands" in warning]
        assert bought.fields["price"] == upgrade.cost + owned * ("instead" not in name)


@pytest.mark.parametrize(
    ("state", "kept"),
    [
        ({"shock_turns": 41, "shock_lingers": True}, {"shock_turns": 60, "shock_lingers": True}),
        ({"shock_turns": 3, "quick_spent": 1}, {"shock_turns": 3, "quick_spent": 1}),
        ({"prone": True, "complex_spent": True, "quick_spent": 1}, {"complex_spent": True}),
    ],
)
def test_the_search_forgets_only_what_cannot_sway_it_and_the_minutes_of_a_shock(state, kept):
    view, body = fighter(state=state).enlist(GAME)
    essence = GAME.state(view._replace(stance=GAME.essence(view)), body)
    assert {key: value for key, value in essence.items() if value} == kept
