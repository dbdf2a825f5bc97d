"""The solver agrees with the slow and obvious one, on small seeded random duels."""

import random

import pytest

from passado import duel
from passado.games.eclipse_phase.rules import shock
from support.duels import brawler, obvious_lead


def agree(a, b, **terms):
    win = duel(a, b, method="exact", **terms).win
    assert win["a"] - win["b"] == pytest.approx(obvious_lead(a, b, **terms), abs=1e-9)


def red(dice, name, hp, sp, **fields):
    skills = {skill: dice.randint(2, 7) for skill in ("melee_weapon", "brawling", "evasion")}
    weapon = {"name": f"{name}'s knife", "class": dice.choice(["light", "medium"]), "hands": 1}
    stats = {"dex": dice.randint(4, 8), "ref": dice.randint(4, 8), "body": dice.randint(1, 2), "hp": hp}
    sheet = {"game": "red", "name": name, "skills": skills, "armor": {"body": sp}, "weapons": [weapon]}
    return sheet | stats | fields


def veil(dice, name):
    weapon = {"name": "blade", "damage": dice.randint(0, 2), "dice": "1d4", "reach": dice.randint(1, 2)}
    numbers = {"melee": dice.randint(25, 60), "dodge": dice.randint(25, 60), "armor": dice.randint(0, 2)}
    health = {"health": dice.randint(3, 4), "action_points": dice.choice([3, 3, 4])}
    return {"game": "veil", "name": name, "weapons": [weapon | {"parry": "d4"}]} | numbers | health


def ep(dice, name, durability, *mods, **fields):
    weapon = {"name": "rod", "size": "light", "form": "blunt", "mods": list(mods)}
    numbers = {"som": 9, "fray": dice.randint(20, 90), "melee": {"light": dice.randint(20, 29)}}
    return {"game": "ep", "name": name, "durability": durability, "weapons": [weapon]} | numbers | fields


@pytest.mark.parametrize("seed", range(4))
def test_the_toy_game(seed):
    dice = random.Random(seed)
    agree(*(brawler(name, dice.randint(2, 8), dice.randint(-1, 3)) for name in "AB"))


@pytest.mark.parametrize("seed", range(2))
def test_red_with_strikes_ablation_and_criticals(seed):
    dice = random.Random(seed)
    a, b = red(dice, "Ann", 5, 3), red(dice, "Bob", 4, 2)
    agree(a, b, only="strike", rules={"injuries": "bonus_only"})


@pytest.mark.parametrize(("seed", "hold"), [(0, None), (1, "b")])
def test_red_with_holds(seed, hold):
    dice = random.Random(seed)
    a, b = red(dice, "Ann", 5, 0, body=2), red(dice, "Bob", 3, 0, body=1)
    agree(a, b, first="a", hold=hold, only="grab,escape,release,choke,throw", rules={"injuries": "off"})


@pytest.mark.parametrize("seed", range(2))
def test_red_with_wresting_and_picking_up(seed):
    dice = random.Random(seed)
    a, b = red(dice, "Ann", 1, 8), red(dice, "Bob", 1, 10)
    agree(a, b, first="b", only="strike,grab,escape,choke,wrest,pick-up", rules={"injuries": "off"})


def test_red_to_the_death_with_death_saves():
    dice = random.Random(0)
    a, b = red(dice, "Ann", 1, 0, body=4), red(dice, "Bob", 2, 0, body=3, state={"hp": 0})
    agree(a, b, first="a", only="strike", until="dead", rules={"injuries": "off"})


@pytest.mark.parametrize("seed", range(2))
def test_static_veil(seed):
    dice = random.Random(seed)
    agree(veil(dice, "Ada"), veil(dice, "Bo"))


def test_eclipse_phase_with_feints_wounds_and_speed():
    dice = random.Random(0)
    agree(ep(dice, "Ada", 1, speed=2), ep(dice, "Bo", 2), only="strike")


def test_eclipse_phase_with_render_and_a_shock_that_wears_off():
    dice = random.Random(1)
    a = ep(dice, "Ada", 1, armor={"kinetic": 1}, state={"shock_turns": 1})
    agree(a, ep(dice, "Bo", 1, "render"), first="a", only="strike")


def test_eclipse_phase_with_a_failed_shock_test_that_eases(monkeypatch):
    # A minute of two turns brings the easing within the slow solver's reach, and makes it count for much.
    monkeypatch.setattr(shock, "TURNS_IN_A_MINUTE", 2)
    dice, clumsy = random.Random(0), {"melee": {"light": 15}, "fray": 30}
    a = ep(dice, "Ada", 1, "shock", **clumsy)
    agree(a, ep(dice, "Bo", 2, armor={"kinetic": 20, "energy": 20}, **clumsy), first="a", only="strike")


def test_static_veil_keeps_the_charge_of_whoever_starts_at_a_distance():
    dice = random.Random(2)
    agree(veil(dice, "Ada"), veil(dice, "Bo"), first="b", distance=8, only="strike", rules={"retreats": 0})
