"""The simulator against hand calculation, the solver, and the core's driver with its roller."""

from collections import deque
from statistics import fmean, stdev

import pytest

from passado import duel, load, simulate
from passado.core.driver import Melee, Play
from passado.core.input.phrases import read_phrase
from passado.core.roller import Roller
from passado.core.state import Moment
from support.duels import bouncer, by_hand, fencer
from support.simulating import agrees, brawler, many, melee_of, overlap, red, rolled_fight, sides

ONE_BY_ONE, BY_TABLES = 2_000, 400_000
EITHER_WAY = pytest.mark.parametrize("fights", [ONE_BY_ONE, BY_TABLES])

STUNNER = {
    "game": "ep",
    "name": "Stunner",
    "som": 20,
    "durability": 20,
    "fray": 40,
    "melee": {"standard": 60},
    "armor": {"kinetic": 4},
    "weapons": [{"name": "rod", "size": "standard", "form": "blunt", "mods": ["shock"]}],
}
CUTTER = STUNNER | {"name": "Cutter", "speed": 2, "weapons": [{"size": "light", "form": "bladed"}]}
DUELS = {
    "red": (red("Ash"), red("Bo", "medium", dex=8), {"injuries": "bonus_only"}),
    "veil": (*(load(f"veil:{name}").changed({"health": 6}) for name in ("duelist", "lancer")), {}),
    "ep": (STUNNER | {"weapons": [{"size": "heavy", "form": "blunt"}]}, CUTTER, {}),
    "tavern": ("tavern:sailor", "tavern:cook", {}),
}
MELEES = {
    "red": (
        sides(a=[many(red("Ash"), 2), "red:sensei"], b=[many(red("Thug", "medium", body=8), 4)]),
        "grappler",
    ),
    "veil": (sides(a=["veil:duelist", "veil:warden"], b=[many("veil:brawler", 2), "veil:lancer"]), "strike"),
    "ep": (sides(a=[many(STUNNER, 2)], b=[CUTTER, "ep:brawler"]), "grappler"),
}


@EITHER_WAY
def test_where_one_hit_in_two_wins_the_first_mover_takes_two_fights_in_three(fights):
    result = simulate(brawler("Ann"), brawler("Bob"), tactics="strike", first="a", fights=fights, seed=1)
    assert agrees(result.sides["a"].win, 2 / 3)
    assert agrees(result.fighters["Bob"].hp_left, 1 / 3)
    # Three rounds in four are the last.
    assert agrees(result.rounds, 4 / 3)
    assert result.lengths[2] == pytest.approx(3 / 16, abs=1 / fights**0.5)


def test_two_against_one_in_the_toy_game_is_as_worked_by_hand():
    # Ann strikes first and never misses. Whoever is left hits her half the time, and she hits back.
    encounter = sides(a=[brawler("Ann", 3)], b=[many(brawler("Bob"), 2)])
    result = simulate(encounter, first="a", fights=2_000, seed=1)
    assert agrees(result.sides["b"].win, 1 / 2)
    assert agrees(result.fighters["Bob 1"].down, 3 / 4)
    assert result.sides["b"].any_down.value == 1


@pytest.mark.parametrize("game", DUELS)
def test_best_play_wins_as_often_as_the_solver_says(game):
    a, b, rules = DUELS[game]
    only = "strike,grab,choke,escape" if game == "red" else None
    exact = duel(a, b, rules=rules, only=only)
    result = simulate(a, b, rules=rules, only=only, tactics="best", fights=1_500, seed=1)
    assert agrees(result.sides["a"].win, exact.win["a"])


@EITHER_WAY
@pytest.mark.parametrize("game", DUELS)
def test_fixed_tactics_win_as_often_as_the_solver_says(game, fights):
    a, b, rules = DUELS[game]
    exact = duel(a, b, rules=rules, first="b", tactics={"a": "strike", "b": "strike"})
    result = simulate(a, b, rules=rules, first="b", tactics="strike", fights=fights, seed=1)
    assert agrees(result.sides["a"].win, exact.win["a"])
    assert result.replay(fights).counted == (fights == ONE_BY_ONE)


def test_the_kernel_agrees_with_a_dynamic_program_written_by_hand():
    terms = {"tactics": "strike", "first": "a", "rules": {"injuries": "off"}}
    result = simulate(fencer(20, 7), bouncer(20, 7), fights=2_000_000, seed=1, **terms)
    assert agrees(result.sides["a"].win, by_hand(20, 7))


def test_the_kernel_agrees_with_fights_played_one_by_one_through_holds_and_death_saves():
    terms = {
        "tactics": {"a": "greedy", "b": "grappler"},
        "rules": {"injuries": "off"},
        "until": "dead",
        "seed": 1,
    }
    slow, fast = (simulate(red("Ash"), red("Bo", body=4), fights=n, **terms) for n in (ONE_BY_ONE, BY_TABLES))
    assert not fast.replay(BY_TABLES).counted
    assert overlap(slow.sides["a"].win, fast.sides["a"].win)
    assert overlap(slow.rounds, fast.rounds)
    assert overlap(slow.fighters["Bo"].hp_left, fast.fighters["Bo"].hp_left)


def test_a_duel_counts_the_injuries_that_go_through_any_armour():
    # No blade passes this armour, so nothing but a Critical Injury ever hurts Bo.
    tank = red("Bo", None, hp=5, armor={"body": 50, "head": 50})
    assert duel(red("Ash", "very_heavy"), tank, only="strike").win["a"] == 1
    assert duel(red("Ash", "very_heavy"), tank, only="strike", rules={"injuries": "off"}).win["draw"] == 1


@pytest.mark.parametrize(
    "pair",
    [("veil:duelist", "veil:lancer"), ("ep:duelist", "ep:guard"), ("red:solo", "red:bouncer")],
    ids=str,
)
def test_no_name_changes_a_result(pair):
    a, b = map(load, pair)
    like_a_weapon = a.changed({"name": b.to_dict()["weapons"][0]["name"].title()})
    plain, renamed = (simulate(one, b, tactics="greedy", fights=300, seed=1) for one in (a, like_a_weapon))
    assert plain.win == renamed.win


def test_a_canister_that_waits_for_damage_empties_once_it_has_done_some():
    needle = {"name": "needle", "size": "standard", "form": "bladed", "canister": "damage"}
    dummy = CUTTER | {"melee": {}, "weapons": [], "armor": {}}
    result = simulate(STUNNER | {"weapons": [needle]}, dummy, tactics="strike", fights=5, seed=1)
    for end in (result.replay(number).after for number in range(1, 6)):
        assert bool(end["Stunner"].get("emptied")) == bool(end["Cutter"]["damage"])


@pytest.mark.parametrize(("until", "style"), [("down", "grappler"), ("dead", "strike")])
def test_a_group_fight_agrees_with_fights_rolled_die_by_die_under_the_full_rules(until, style):
    encounter = sides(a=[many(red("Ash", hp=12), 2)], b=[many(red("Thug", "medium", hp=10), 3)])
    styles = {"a": "strike", "b": style}
    game, combatants, side_of = melee_of(encounter)
    rolled = [rolled_fight(game, combatants, side_of, styles, seed, until) for seed in range(1, 201)]
    result = simulate(
        encounter, tactics=styles, targets="random", until=until, fights=2_000, seed=1, workers=1
    )
    seen = {
        result.sides["a"].win: [any(side_of[name] == "a" for name in left) for _, left in rolled],
        result.sides["a"].any_down: [not {"Ash 1", "Ash 2"} <= set(left) for _, left in rolled],
        result.fighters["Thug 2"].hp_left: [melee.state("Thug 2")["hp"] for melee, _ in rolled],
        result.rounds: [melee.round for melee, _ in rolled],
    }
    for estimate, values in seen.items():
        assert agrees(estimate, fmean(values), 1.96 * stdev(values) / len(values) ** 0.5)


@pytest.mark.parametrize("game", MELEES)
def test_a_replays_own_dice_take_the_driver_to_the_same_end(game):
    encounter, style = MELEES[game]
    result = simulate(encounter, tactics={"a": "greedy", "b": style}, until="dead", fights=4, seed=1)
    for number in range(1, 5):
        replay = result.replay(number)
        melee = drive(encounter, replay)
        fallen = {beat.actor for beat in replay.beats if not (beat.do or beat.events)}
        for name, state in replay.after.items():
            # The driver goes on resetting what the fallen have spent of a round.
            keys = melee.state(name).keys() | (() if name in fallen else state.keys())
            assert melee.state(name) == {key: state[key] for key in keys}


def drive(encounter, replay):
    """Give the core's driver nothing but a replay's turn order, phrases and faces."""
    game, combatants, _ = melee_of(encounter)
    melee, beats = Melee(game, combatants), deque(replay.beats)
    dice = Roller([face for beat in beats for event in beat.events for face in event.faces])
    dice._ask = lambda die, purpose: pytest.fail(f"the replay has no {die} for {purpose}")
    while beats:
        beat = beats[0]
        if not (beat.do or beat.events):
            if game.partners(melee.views[beats.popleft().actor].stance):
                melee.withdraw(beat.actor)
        elif beat.do and (melee.round, melee.acting) == (beat.round, beat.actor) and can_play(melee, beat):
            melee.play(dice, play_of(game, beats.popleft()))
        elif melee.clock.moment is Moment.NEW_ROUND:
            melee.start_round(dict.fromkeys(replay.orders[melee.round]))
        else:
            told = len(dice.events)
            for name, harm in melee.tick(dice):
                melee.harm(dice, name, harm)
            if len(dice.events) > told:
                assert beats.popleft().events == tuple(dice.events[told:])
    return melee


def play_of(game, beat):
    action, defence = read_phrase(beat.do, game.verbs), read_phrase(beat.defend, game.defence_verbs)
    return Play(beat.actor, beat.target, action, defence)


def can_play(melee, beat):
    return not melee.menu(beat.actor, beat.target).refusal(play_of(melee.game, beat).action)
