"""Every game, under every term, answers every question; and an exact figure agrees with playing it out."""

import math
from itertools import product

import pytest

import passado
from passado import BadInput, Fight
from support import ep
from support.duels import CORSAIR, PIKEMAN, bouncer, brawler, fencer

PAIRS = {
    "red": (fencer(8, 2), bouncer(8, 2), {"injuries": "off"}),
    "veil": (PIKEMAN | {"health": 5}, CORSAIR | {"health": 5}, {}),
    "ep": (
        ep.fighter(ep.weapon("light"), durability=8),
        ep.fighter(ep.weapon("heavy"), name="Bo", durability=8),
        {"knockdown": False},
    ),
    "tavern": (brawler("Ann", 3, 1), brawler("Bob", 4), {}),
}
TERMS = {
    "until": {"until": "dead"},
    "first": {"first": "b"},
    "hold": {"hold": "a", "only": "strike,escape"},
    "distance": {"distance": 8, "first": "b"},
    "save": {"save": True},
    "only": {"only": "strike"},
    "tactics": {"tactics": {"a": "strike", "b": "strike"}},
}
MEANINGLESS = {("veil", "hold"), ("tavern", "hold"), ("tavern", "distance")}
"""These games have no holds, or no distances."""

NOTHING = {"red": "1eb", "veil": "0", "ep": "1"}
"""Budgets that buy nothing, to keep `improve` quick."""


def crossed(games, terms):
    return pytest.mark.parametrize(
        ("game", "term"), [p for p in product(games, terms) if p not in MEANINGLESS]
    )


def asked(game, term):
    """The fighters keep to plain blows, so that the exact solver can check the rest."""
    a, b, rules = PAIRS[game]
    return a, b, {"rules": rules, "only": "strike"} | TERMS[term]


@pytest.mark.parametrize(("game", "term"), sorted(MEANINGLESS))
def test_a_term_that_a_game_lacks_is_refused(game, term):
    a, b, terms = asked(game, term)
    with pytest.raises(BadInput):
        passado.duel(a, b, **terms)


def test_eclipse_phase_is_fought_to_the_death_with_the_whole_menu():
    duel = passado.duel("ep:enforcer", "ep:brawler", until="dead", effort=0.2)
    assert duel.rounds > passado.duel("ep:enforcer", "ep:brawler", effort=0.2).rounds


@crossed(PAIRS, TERMS)
def test_a_duel_solved_searched_and_simulated_agrees(game, term):
    a, b, terms = asked(game, term)
    exact = passado.duel(a, b, method="exact", **terms)
    searched = passado.duel(a, b, method="search", **terms)
    terms.pop("save", None)
    played = passado.simulate(a, b, fights=4000, seed=1, **terms)
    assert sum(exact.win.values()) == pytest.approx(1)
    assert searched.win["a"] == pytest.approx(exact.win["a"], abs=searched.margin + 0.01)
    assert played.win["a"] == pytest.approx(exact.win["a"], abs=2 * played.margin)
    assert played.rounds.value == pytest.approx(
        exact.rounds, abs=2 * played.rounds.margin + 0.05 * exact.rounds
    )


@crossed(["red", "veil", "ep"], TERMS)
def test_improve_starts_from_the_duel(game, term):
    a, b, terms = asked(game, term)
    upgrade = passado.improve(a, b, budget=NOTHING[game], workers=1, **terms)
    duel = passado.duel(a, b, **terms)
    assert upgrade.win == pytest.approx(duel.win["a"], abs=math.hypot(upgrade.margin, duel.margin) + 1e-9)


@crossed(PAIRS, ["first", "distance", "only", "tactics"])
def test_a_row_of_balance_is_the_simulation_of_that_many(game, term):
    a, b, terms = asked(game, term)
    row = passado.balance(a, b, risk=0.999, most=2, margin=0.04, **terms).rows[-1]
    sides = {"a": [a], "b": [{"fighter": b, "count": row.count}]}
    played = passado.simulate({"sides": sides}, fights=600, seed=2, **terms)
    assert row.win == pytest.approx(played.win["a"], abs=1.5 * (row.margin + played.margin))


@crossed(PAIRS, ["first", "distance"])
def test_a_fight_is_advised_played_and_reviewed(game, term):
    a, b, rules = PAIRS[game]
    fight = Fight.new({"sides": {"a": [a], "b": [b]}}, rules=rules, seed=1, **TERMS[term])
    best = fight.advise().options[0]
    assert 0 <= best.win <= 1
    while not (board := fight.show()).winner:
        fight.auto()
    assert sum(fight.review().luck.values()) == pytest.approx(0, abs=0.02)
    assert board.winner in ("a", "b")
