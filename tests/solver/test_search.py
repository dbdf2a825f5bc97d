"""The search: beside the exact solver, and properties of its answers for fighters as people build them."""

import gc
import random
import weakref
from dataclasses import replace
from functools import cache

import pytest

from passado import TooBig, duel, load
from passado.core.clock import Clock
from passado.core.registry import make_game
from passado.core.settings import HouseRules
from passado.core.state import Moment
from passado.engine.budget import Budget
from passado.engine.evaluator import evaluator_for
from passado.engine.policy.plans import Observer, Plan, Planned
from passado.engine.rollout.decisions import decisions_of
from passado.engine.search.graph import Situation
from passado.engine.search.guide import Guide
from passado.engine.search.traffic import Traffic
from passado.files.encounters import Encounter
from passado.questions.terms import make_scenario
from passado.report.duel import that_matter
from support import ep
from support.characters import character
from support.cli import run
from support.duels import CORSAIR, PIKEMAN, bouncer, fencer

GAMES = pytest.mark.parametrize("game", ["red", "veil", "ep"])
QUICKLY = {"method": "search", "effort": 0.2}
BRIEF = {"red": {"hp": 20}, "veil": {}, "ep": {"durability": 20, "speed": 1, "moxie": 1}}
ROUGHLY = 0.01
"""What so short a search may lose, beyond the margins."""
SPARE = {
    "red": {"name": "cosh", "class": "light"},
    "veil": {"name": "cosh", "damage": 1},
    "ep": {"name": "cosh", "size": "light", "form": "blunt"},
}


@cache
def a_duel(game):
    dice = random.Random(game)
    a = character(game, dice, "Ann") | BRIEF[game]
    b = a | {"name": "Bo", "weapons": character(game, dice, "Bo")["weapons"]}
    return a, b, duel(a, b, **QUICKLY)


def near(result, side="a"):
    return pytest.approx(result.win[side], abs=2 * result.margin + ROUGHLY)


@GAMES
def test_swapping_seats_mirrors_the_answer(game):
    a, b, usual = a_duel(game)
    assert 0.03 < usual.win["a"] < 0.97
    assert duel(b, a, **QUICKLY).win["b"] == near(usual)


@GAMES
def test_names_and_the_order_of_stowed_weapons_change_nothing(game):
    a, b, usual = a_duel(game)
    first, *stowed = (weapon | {"name": f"thing {9 - place}"} for place, weapon in enumerate(a["weapons"]))
    renamed = a | {"name": "Zed", "weapons": [first, *reversed(stowed)]}
    assert duel(renamed, b | {"name": "Thing 9"}, **QUICKLY).win["a"] == near(usual)


@GAMES
def test_a_spare_weapon_never_lowers_the_chance(game):
    a, b, usual = a_duel(game)
    armed = duel(a | {"weapons": [*a["weapons"], SPARE[game]]}, b, **QUICKLY)
    assert armed.win["a"] > usual.win["a"] or armed.win["a"] == near(usual)


@pytest.mark.parametrize(("game", "points"), [("red", "luck"), ("ep", "moxie")])
def test_points_beat_a_twin_who_has_none_unless_they_are_saved(game, points):
    lucky = character(game, random.Random(1), "Ann", plain=True) | {points: 4}
    lucky |= {"hp": 15} if game == "red" else {}
    spent, saved = (
        duel(lucky, lucky | {points: 0}, only="strike", save=save, **QUICKLY) for save in (False, True)
    )
    assert spent.win["a"] > 0.5 + 4 * spent.margin
    assert saved.win["a"] == pytest.approx(0.5, abs=2 * saved.margin)


def test_the_exact_solver_does_not_pass_over_an_added_games_points_in_silence(monkeypatch):
    pair = "tavern:sailor", "tavern:cook"
    monkeypatch.setattr("tavern.Tavern.reserve_name", "Grit")
    monkeypatch.setattr("tavern.Tavern.reserve", lambda game, stance: 2)
    with pytest.raises(TooBig, match="Grit to spend"):
        duel(*pair, method="exact")
    assert duel(*pair).method == "search"


@pytest.mark.parametrize(
    ("a", "b", "terms"),
    [
        (
            fencer(25, 7),
            bouncer(25, 7),
            {"only": "strike,grab,escape,choke", "rules": {"injuries": "bonus_only"}},
        ),
        (PIKEMAN, CORSAIR, {"first": "b"}),
        (
            ep.fighter(ep.weapon(), durability=35, fray=50, armor={"kinetic": 6}),
            ep.fighter(ep.weapon(), name="Bo", durability=40, fray=40, armor={"kinetic": 6}),
            {"only": "strike", "rules": {"knockdown": False}},
        ),
        ("tavern:sailor", "tavern:cook", {}),
    ],
    ids=["red", "veil", "ep", "tavern"],
)
def test_it_comes_within_a_point_of_the_exact_solver(a, b, terms):
    exact, searched = (duel(a, b, method=method, **terms) for method in ("exact", "search"))
    assert searched.win == pytest.approx(exact.win, abs=0.01)
    assert (searched.method, exact.margin) == ("search", 0)


def test_a_long_duel_with_few_situations_is_solved_until_its_slow_lines_tell():
    dice = random.Random(4)
    for name in "AB":  # as the benchmark draws them
        character("red", dice, name, plain=True), dice.choice([20, 25, 30])
    a, b = (character("veil", dice, name) for name in "AB")
    exact, searched = (duel(a, b, method=method) for method in ("exact", "search"))
    assert searched.win == pytest.approx(exact.win, abs=searched.margin)


def test_early_figures_lead_up_to_an_answer_that_watching_does_not_change():
    a, b, usual = a_duel("ep")
    early = []
    assert duel(a, b, early=early.append, **QUICKLY).win == usual.win
    assert all(result.provisional for result in early)
    assert early[0].margin > early[-1].margin
    assert all(result.win["a"] == pytest.approx(usual.win["a"], abs=2 * result.margin) for result in early)


def test_a_watched_search_lets_go_of_its_earlier_tables():
    a, b, _ = a_duel("veil")
    encounter = Encounter.between(load(a), load(b))
    evaluator, tables = evaluator_for(make_scenario(encounter, HouseRules()), "search", Budget.of(0.2)), []
    evaluator.early = lambda _: tables.append(weakref.ref(evaluator.guide.values.best))
    evaluator.value()
    gc.collect()
    assert len(tables) > 1
    assert not any(table() is not None for table in tables[:-1])


def test_only_brings_the_free_steps_that_a_verb_needs():
    weapons = [{"name": "rifle", "class": "assault_rifle"}, {"name": "sword", "class": "heavy"}]
    gunner = fencer(10, 0, weapons=weapons)
    result = duel(gunner, bouncer(10, 0), only="strike", first="a", **QUICKLY)
    assert result.options[0].do.startswith("strike sword drop=")
    assert result.win["a"] > 0.5


def test_no_plan_wins_much_more_or_less_than_best_play():
    for game in "veil", "ep":
        result = a_duel(game)[2]
        assert all(-0.1 < result.plan_win[side] - result.win[side] < 0.04 for side in "ab")


def test_the_command_names_its_method_and_margin():
    answer = run("duel tavern:sailor tavern:cook --method search --json").json
    assert (answer["method"], 0 < answer["margin"] <= 0.005) == ("search", True)
    assert run("duel tavern:sailor tavern:cook --json").json["method"] == "exact"


def test_someone_who_is_sure_to_win_still_gets_a_plan():
    result = duel(fencer(40, 11), bouncer(5, 0, weapons=[]), only="strike,punch", **QUICKLY)
    assert result.plan_win["a"] > 0.99


def test_a_hold_is_followed_to_its_end_whatever_lies_on_the_ground():
    # Best play can do no worse than a fixed tactic against a foe who expects it.
    a, b = (character("red", random.Random(f"g.red.118.{name}"), name) for name in "AB")
    best, grappling = (duel(a, b, tactics=tactics, effort=0.5) for tactics in (None, {"b": "grappler"}))
    assert best.win["b"] > grappling.win["b"] - ROUGHLY
    assert "choke" in best.plan["b"]


def test_each_option_has_the_figure_of_its_own_fights():
    # With Brawling 0 against 9, a Grab all but wastes the turn.
    ann, bo = fencer(20, 0, skills={"melee_weapon": 6}), bouncer(20, 0, skills={"brawling": 9})
    terms = {"only": "strike,grab,choke,escape", "first": "a", "rules": {"injuries": "off"}}
    exact = {option.do: option.win for option in duel(ann, bo, method="exact", **terms).options}
    searched = duel(ann, bo, method="search", **terms).options
    assert [option.do for option in searched][:1] == ["strike blade"]
    assert len(searched) > 2
    for option in searched:
        assert option.win == pytest.approx(exact[option.do], abs=1.5 * option.margin)


def test_a_shield_does_not_block_for_ever():
    # One blow wrecks the shield, and the next is likely to end it. Its bearer can barely hurt anyone.
    ann = fencer(20, 4, luck=2)
    bearer = bouncer(8, 0, weapons=[], shields=[10, 10], body=2, luck=2, skills={"brawling": 0})
    assert duel(ann, bearer, only="strike,punch", **QUICKLY).win["a"] > 0.99


def test_a_search_that_has_not_settled_says_so_beside_its_figure(monkeypatch):
    command, watch = "duel tavern:sailor tavern:cook --method search --effort", Traffic.watched
    assert "not settled" not in run(f"{command} 1").out
    monkeypatch.setattr(Traffic, "watched", lambda *given: watch(*given)._replace(unopened=1))
    assert "not settled" in run(f"{command} 0.9").out.splitlines()[2]


def test_a_search_whose_play_belies_its_values_has_not_settled(monkeypatch):
    terms = {"only": "strike", **QUICKLY}
    assert duel(fencer(20, 0), bouncer(20, 0), **terms).settled
    monkeypatch.setattr(Guide, "value", lambda *_: 5.0)
    assert not duel(fencer(21, 0), bouncer(20, 0), **terms).settled


def test_a_search_that_may_not_go_on_still_takes_a_last_look_if_its_play_belies_its_values(monkeypatch):
    scenario = make_scenario(
        Encounter.between(load(fencer(20, 0)), load(bouncer(20, 0))), HouseRules(), only="strike"
    )
    usual, misled = (
        evaluator_for(scenario, "search", replace(Budget.of(0.2), rematches=0)) for _ in range(2)
    )
    usual.agents()
    verdicts = iter([True, True])  # once to find fault with the search, and once to grant the look
    monkeypatch.setattr(misled, "_forecasts_wrongly", lambda: next(verdicts, False))
    misled.agents()
    assert (misled._search._iterations, misled.is_settled) == (usual._search._iterations + 1, True)


def searched(a, b, distance=None, **terms):
    encounter = Encounter.between(load(a), load(b)).at(distance)
    return evaluator_for(make_scenario(encounter, HouseRules(), **terms), "search", Budget.of(0.2))


def gunner(name):
    gun = {"name": "pistol", "class": "heavy_pistol"}
    stats = dict.fromkeys(("dex", "ref", "body", "will", "move"), 6) | {"luck": 0, "skills": {"handgun": 6}}
    return {"game": "red", "name": name, **stats, "armor": {"body": 11, "head": 11}, "weapons": [gun]}


def test_a_situation_that_only_the_full_rules_meet_is_searched_too():
    """The search counts no single shots, so its own play never comes to an empty gun."""
    evaluator = searched(gunner("Ann"), gunner("Bo"), only="shoot")
    decisions = decisions_of(evaluator.arena.rollouts, evaluator.trial(), 100)
    reloads = [at for at in decisions if evaluator.model.phrases.listed[at.action].verb == "reload"]
    assert len(reloads) > 50
    assert sum(at.is_alike for at in reloads) > len(reloads) / 2


@pytest.mark.parametrize("speed", [2, 3])
def test_the_holders_turn_is_searched_though_the_captive_has_several_phases_before_it(speed):
    """Otherwise the captive's first phase stands in for their second, and they try to escape for ever."""
    ann, bo = (character("ep", random.Random(seed), name) for seed, name in enumerate(("Ann", "Bo")))
    encounter = Encounter.between(load(ann | {"speed": speed}), load(bo | {"speed": 1}))
    evaluator = evaluator_for(make_scenario(encounter, HouseRules()), "search", Budget(least_work=0))
    next(evaluator._search.grow(evaluator.first_turns(), list, lambda: None))
    graph, views = evaluator._search._graph, evaluator.model.views
    movers = (views[graph.situations[node].views[0]] for node in graph.tried if node in graph.situations)
    assert any(mover.stance.holding == "Ann" for mover in movers)


def test_the_search_sees_that_a_shot_breaks_a_shield():
    """Otherwise the broken shield takes the values of a whole one, and shooting seems to do nothing."""
    bo = gunner("Bo") | {"weapons": [{"class": "light"}], "shields": [10]}
    encounter = Encounter.between(load(gunner("Ann")), load(bo))
    evaluator = evaluator_for(make_scenario(encounter, HouseRules()), "search")
    likeness, blows, model = evaluator._search._likeness, evaluator.arena.blows, evaluator.model
    me, foe = evaluator.arena.rollouts.facing(evaluator.first_turns()[0], 1)
    shot = next(action for action in blows.legal(me, foe) if model.phrases.listed[action].verb == "shoot")
    block = next(d for d in model.defences(me, foe, shot).value if model.phrases.listed[d].verb == "block")
    afterwards = {model.edited(foe, branch.foe) for branch in model.exchange(me, foe, shot, block).value}
    shields = {view: sum(item.hp for item in model.views[view].stance.in_hand) for view in afterwards}
    broken, clock = (
        min(shields, key=shields.get),
        evaluator._search._graph.pairs.clock(evaluator.first_turns()[0].clock),
    )
    whole, gone = (likeness.landmarks(Situation((me, view), (0, 0), clock, 0)) for view in (foe, broken))
    assert shields[broken] == 0
    assert whole.isdisjoint(gone)


def test_the_search_sees_four_bursts_empty_a_pistol_of_twelve_rounds():
    gun = {"name": "pistol", "gun": True, "damage": "2d10+2", "skill": 50, "held": True}
    ann = character("ep", random.Random(0), "Ann") | {"weapons": [gun]}
    evaluator = searched(ann, ann | {"name": "Bo"}, 20, first="a")
    model, (me, foe) = evaluator.model, evaluator.arena.rollouts.facing(evaluator.scenario.start, 1)
    legal, left = evaluator.arena.blows.legal(me, foe), []
    burst = next(action for action in legal if model.phrases.listed[action].get("mode") == "burst")
    while model.is_legal(me, foe, burst) and len(left) < 9:
        fired = evaluator.arena.blows.blow(me, foe, burst).after[0][0]
        me = model.ample(model.likeliest_after(model.rested(fired), Moment.TURN_START))
        left += [magazine.left for magazine in model.views[me].stance.rounds]
    assert left == [9, 6, 3, 0]


def test_the_search_sees_a_single_shot_take_the_last_round_that_bursts_have_left():
    gun = {"name": "pistol", "gun": True, "damage": "2d10+2", "skill": 50, "held": True}
    ann = character("ep", random.Random(0), "Ann") | {"weapons": [gun], "state": {"loaded": {"pistol": 1}}}
    evaluator = searched(ann, ann | {"name": "Bo"}, 20, first="a")
    model, blows = evaluator.model, evaluator.arena.blows
    me, foe = evaluator.arena.rollouts.facing(evaluator.scenario.start, 1)
    shot = next(action for action in blows.legal(me, foe) if model.phrases.listed[action].verb == "shoot")
    after = {
        model.views[model.ample(mine)].stance.rounds[0].left for mine, _, _ in blows.blow(me, foe, shot).after
    }
    assert after == {0}


def test_the_grid_follows_the_armour_of_someone_who_has_so_far_only_been_choked():
    """Otherwise no blow would seem to wear it, and play could never turn to blows."""
    wrestler = bouncer(body=12, skills={"melee_weapon": 1, "brawling": 14, "evasion": 10})
    evaluator = searched(wrestler, fencer(skills={}), only="strike,grab,choke,escape", hold="a")
    assert {option.decision.action.verb for option in evaluator.options(evaluator.first_turns()[0])[:1]} == {
        "choke"
    }
    assert len({sp_body for _, sp_body, *_ in evaluator._search._solver.grids[1].anchors}) > 1


def test_the_nearest_situation_differs_by_the_least_weight_of_traits():
    evaluator = searched(fencer(20, 0), bouncer(20, 0), only="strike,grab,escape,choke,wrest,pick-up")
    evaluator.agents()
    likeness, situations = evaluator._search._likeness, [*evaluator._search._graph.situations.values()]
    known, wanted = situations[::3], situations[1::3]

    def traits(situation):
        return set().union(*(likeness._traits_weighing(part, 0) for part in likeness._parts(situation)))

    theirs = [*map(traits, known)]
    distances = [
        [sum(likeness._weights[t] for t in mine ^ other) for other in theirs] for mine in map(traits, wanted)
    ]
    assert len(wanted) > 20
    assert likeness.nearest(likeness.table(known), wanted) == [
        [row.index(min(row)), min(row)] for row in distances
    ]


def test_a_search_stops_once_its_values_fill_its_memory():
    scenario = make_scenario(Encounter.between(load(fencer(20, 0)), load(bouncer(20, 0))), HouseRules())
    evaluator = evaluator_for(scenario, "search", replace(Budget.of(0.2), most_values=1, last_looks=0))
    evaluator.agents()
    assert (evaluator._search._iterations, evaluator.is_settled) == (1, False)


def test_the_step_that_a_plan_is_given_so_as_not_to_wait_does_not_make_it_close_after_a_shot():
    evaluator = searched(gunner("Ann"), gunner("Bo"), 20, first="a")
    blows, (me, foe) = evaluator.arena.blows, evaluator.arena.rollouts.facing(evaluator.scenario.start, 1)

    def steps(plan, me):
        return list(Planned(blows, Observer(blows), plan, {}, lambda _: 0).steps(me, foe, 0, (4, 4)))

    (closing, _), *_ = steps(Plan(), me)
    after_a_shot = blows.blow(me, foe, blows.best_turn(me, foe)[1]).after[0][0]
    assert evaluator.model.is_legal(after_a_shot, foe, closing.phrase)
    assert steps(Plan((closing,)), after_a_shot) == []


def test_what_was_left_behind_makes_no_difference_to_the_search_once_the_two_are_in_reach():
    game = make_game("red", HouseRules())
    view = load(gunner("Ann")).enlist(game).view
    unarmed = view._replace(stance=view.stance._replace(hands=(None, None)))
    far_from_it = view._replace(stance=unarmed.stance._replace(left_behind=tuple(view.stance.in_hand)))
    assert game.essence(far_from_it) == game.essence(unarmed)


def test_the_options_that_are_shown_have_all_had_enough_fights_to_tell_apart():
    options = that_matter(a_duel("red")[2].options)
    assert len(options) > 2
    assert max(option.margin for option in options) < 0.065  # of a share, over 270 fights


@pytest.mark.parametrize(("game", "orders"), [("red", 1), ("veil", 2), ("ep", 2)])
def test_who_began_the_round_is_searched_only_where_it_matters(game, orders):
    """Static Veil refills Action Points at a round's end, and Eclipse Phase rolls initiative again."""
    ann, bo = (character(game, random.Random(seed), name) for seed, name in enumerate(("Ann", "Bo")))
    pair = (gunner("Ann"), gunner("Bo")) if game == "red" else (ann | BRIEF[game], bo | BRIEF[game])
    pairs = searched(*pair)._search._graph.pairs
    rounds = ("Ann", "Bo"), ("Bo", "Ann")
    anns_turns = {pairs.clock(Clock(order, order, Moment.ACT, order.index("Ann"))) for order in rounds}
    assert len(anns_turns) == orders


def test_a_move_that_is_played_only_off_the_main_line_is_still_tried_with_points():
    """With no line counted as busy, a captive would otherwise never spend Moxie to get free."""
    ann, bo = (character("ep", random.Random(seed), name) for seed, name in enumerate(("Ann", "Bo")))
    encounter = Encounter.between(load(ann | BRIEF["ep"] | {"moxie": 3}), load(bo | BRIEF["ep"]))
    scenario = make_scenario(encounter, HouseRules(), only="strike,escape", hold="b")
    budget = replace(Budget.of(0.2), sideline=100, unexamined=100, main_line=100, rematches=0)
    evaluator = evaluator_for(scenario, "search", budget)
    decisions = decisions_of(evaluator.arena.rollouts, evaluator.trial(), 50)
    escapes = [evaluator.model.phrases.listed[at.action] for at in decisions if at.slot == 0]
    assert any(action.verb == "escape" and action.words for action in escapes)
    assert evaluator.guide.values.points[0].tolist() == [0, 1, 2, 3]
