import pytest

from support.ep import brawl, fighter, sums, weapon


@pytest.mark.rule("ep.attack", "ep.feint-prepared", "ep.render", "ep.shock", "ep.vibro", "ep.bleeding")
def test_a_fencer_falls_to_a_guard_s_baton_and_a_worker_s_saw():
    armor = {"energy": 6, "kinetic": 6}
    fight = brawl(
        fighter(weapon("standard", "render"), name="Fencer", durability=30, armor=armor, speed=2),
        fighter(weapon("standard", "non-lethal", "shock"), name="Guard", durability=40, armor=armor),
        fighter(weapon("heavy", "vibro"), name="Worker", durability=40, morph="synthmorph"),
        rules={"reach": "flag"},
    )

    # The fencer spends her first phase setting up a feint. Both enemies swing, and she turns both aside.
    fight.do("prepare", "Guard")
    fight.next()
    fight.do("strike bonus=hit", "Fencer", [25, 41])
    fight.next()
    fight.do("strike bonus=damage", "Fencer", [61])

    # In her second phase 42 is under 50, and his 35 is over his halved 30. DV 16, less armour 4, is 12.
    assert fight.next() == "Fencer"
    fight.do("strike bonus=hit feint=complex", "Guard", [42, 35, 4, 3, 51, 7])
    assert fight.state("Guard") == {
        "damage": 12,
        "wounds": 1,
        "kinetic": 2,
        "prone": True,
        "unconscious": False,
    }

    # The guard wins the next turn, gets up and lands DV 9, halved to 5. She fails the Shock test at 36.
    assert fight.next([2, 10, 5]) == "Guard"
    fight.do("get-up", "Guard")
    fight.do("strike bonus=hit", "Fencer", [20, 70, 2, 3, 50])
    assert sums(fight.events)["Attack target number"] == 60
    assert fight.state("Fencer")["incapacitated"] == 6

    # She is helpless, so the worker may saw: 4d10 + 6 + 5 through no armour is 31, and five wounds.
    assert fight.next() == "Worker"
    fight.do("strike bonus=hit", "Fencer", [45, 5, 5, 5, 5])
    assert fight.state("Fencer") == {
        "damage": 36,
        "wounds": 5,
        "kinetic": 6,
        "prone": True,
        "unconscious": True,
    }

    fight.next([1, 10, 5])
    assert fight.state("Fencer")["damage"] == 37
    assert fight.game.conditions(fight.views["Fencer"], fight.bodies["Fencer"]) == [
        "unconscious",
        "bleeding",
        "5 wounds",
    ]
