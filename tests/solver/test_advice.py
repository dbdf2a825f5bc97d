"""Advice in a fight."""

import shutil
from statistics import mean

import pytest

from passado import BadInput, Fight, duel, explain, house_rule
from passado.core.settings import HouseRules
from passado.engine.evaluator import Evaluator, GroupEvaluator
from passado.questions import evaluators
from support.cli import run
from support.duels import CORSAIR, PIKEMAN, bouncer, fencer
from support.simulating import brawler, many, red
from support.table import bout, veil

HOLDS = "strike,grab,escape,release,choke,throw"

advise = Fight.advise


def wins(result):
    return {option.do: option.win for option in result.options}


def as_a_duel(fight, a, b, **terms):
    return pytest.approx(wins(duel(fight.fighter(a), fight.fighter(b), first="a", **terms)), abs=1e-6)


def agrees_with_a_duel(advice, fight, **terms):
    best = duel(fight.fighter(advice.fighter), fight.fighter(advice.against), first="a", **terms)
    return advice.options[0].win == pytest.approx(best.win["a"], abs=2 * (advice.margin + best.margin))


def test_at_the_start_advice_is_the_duel():
    fight = Fight.new(PIKEMAN, CORSAIR, first="a")
    advice = advise(fight)
    assert (advice.fighter, advice.against) == ("Pikeman", "Corsair")
    assert wins(advice) == as_a_duel(fight, "Pikeman", "Corsair")
    assert advice.options[0].defend == "melee cutlass"


def test_later_advice_for_either_side_is_the_duel_from_there():
    fight = Fight.new(fencer(12, 4), bouncer(12, 4), first="a")
    fight.do("strike", dice=[9, 2, 1, 1, 3])
    mid_turn = advise(fight, only=HOLDS)
    assert set(wins(mid_turn)) == {"strike blade", "pass"}
    assert agrees_with_a_duel(mid_turn, fight, only=HOLDS)
    fight.next()
    fight.do("grab", dice=[9, 2])
    fight.next()
    held = advise(fight, only=HOLDS)
    assert "escape" in wins(held)
    assert agrees_with_a_duel(held, fight, only=HOLDS)


def test_a_lasting_injury_counts():
    fight = Fight.new(fencer(12, 4), bouncer(12, 4), first="a")
    sound = advise(fight, only="strike")
    fight.gm('set injuries="Torn Muscle"', target="Fencer")
    torn = advise(fight, only="strike")
    assert torn.options[0].win < sound.options[0].win - sound.margin - torn.margin
    assert agrees_with_a_duel(torn, fight, only="strike")


def test_also_adds_costly_moves_to_the_advice():
    Fight.new(fencer(4, 2), bouncer(4, 2), first="a")
    advice = run("fight advise --only strike --also aim --json").json
    assert "strike blade aim=head" in [option["do"] for option in advice["options"]]


def test_a_spent_turn_can_only_be_passed():
    fight = bout(hp=1)
    advise(fight)
    fight.do("strike", dice=[1])
    assert wins(advise(fight)) == pytest.approx({"pass": 1 / 3})


def crowd(*gang):
    return Fight.new({"sides": {"crew": [brawler("Ann", 1)], "gang": list(gang)}}, first="Ann", seed=1)


def test_in_a_crowd_it_ranks_action_and_target_by_the_sides_chance():
    # Cy never hits, and Bo never misses. Ann hits on a 3, and a haymaker, on a 5, is no use against 1 HP.
    fight = crowd(brawler("Cy", -3), brawler("Bo", 3))
    advice = advise(fight)
    assert (advice.options[0].do, advice.against, advice.side) == ("strike", "Bo", "crew")
    assert advice.options[0].win == pytest.approx(2 / 3, abs=2 * advice.margin)
    assert {o.win for o in advise(fight, "cy").options} == {0}
    assert explain(advice).startswith("Best: Ann swings at Bo.\nThen crew wins 6")


def test_the_gms_modifiers_count_for_as_long_as_they_last():
    def chance(effect):
        fight = bout(hp=1)
        fight.gm(effect, target="Ann")
        advice = advise(fight)
        return pytest.approx(advice.options[0].win, abs=2 * advice.margin + 1e-6)

    # At -1 Ann hits one time in three, against one in two: for ever, or for her first blow alone.
    assert chance("modifier smoke attack=-1") == (1 / 3) / (1 - 2 / 3 * 1 / 2)
    assert chance("modifier smoke attack=-1 rounds=1") == 1 / 3 + 2 / 3 * 1 / 3


def test_a_held_action_is_advised_on_out_of_turn():
    fight = crowd(brawler("Bo", 3), brawler("Cy", -3))
    with pytest.raises(BadInput, match="Bo holds no action"):
        advise(fight, who="Bo")
    fight.do("hold-action")
    while fight.show().turn != "Bo":
        fight.next()
    advice = advise(fight, who="Ann")
    assert (advice.fighter, advice.against) == ("Ann", "Bo")
    assert advice.options[0].win == pytest.approx(2 / 3, abs=2 * advice.margin)


def test_someone_who_holds_a_third_is_offered_only_what_is_legal():
    sides = {"crew": [fencer(6, 0)], "gang": [bouncer(6, 0), bouncer(6, 0, name="Doorman")]}
    fight = Fight.new({"sides": sides, "tactics": {"crew": "greedy", "gang": "strike"}}, first="Fencer")
    fight.do("grab", target="Bouncer", dice=[9, 2])
    while fight.next() and fight.show().turn != "Fencer":
        pass
    offered = {(option.do, option.target) for option in advise(fight, only=HOLDS).options}
    assert ("choke", "Bouncer") in offered
    assert not offered & {("choke", "Doorman"), ("grab", "Doorman")}


def test_the_same_question_is_not_worked_out_again(monkeypatch):
    fight = crowd(brawler("Bo", 3), brawler("Cy", -3))
    first = advise(fight)
    monkeypatch.delattr(Evaluator, "options")
    assert advise(fight) == first


def test_habits_are_chosen_once_whoever_leaves_and_whatever_the_gm_adds(monkeypatch):
    fight = crowd(brawler("Bo", 3), brawler("Cy", -3), brawler("Di", -3))
    advise(fight)
    monkeypatch.delattr(GroupEvaluator, "_chosen")
    fight.remove("Di")
    fight.gm("modifier smoke attack=-1", target="Ann")
    best = advise(fight).options[0]
    # At -1 Ann hits on a 4, and has one blow before Bo's, which never misses.
    assert (best.target, best.win) == ("Bo", pytest.approx(1 / 2, abs=2 * best.margin))


def test_in_a_fight_that_will_be_won_it_ranks_by_who_goes_down_and_the_hp_lost():
    # Ann never misses. Nor does Bo, who acts next; and Cy never hits. Eve, at 1 HP, cannot hit either.
    sides = {
        "crew": [brawler("Ann", 3, 9), brawler("Eve", -3)],
        "gang": [brawler("Cy", -3), brawler("Bo", 3)],
    }
    orders = {"tactics": {"gang": "strike"}, "targets": {"gang": "focus"}}
    fight = Fight.new({"sides": sides} | orders, dice=[9, 1, 3, 7])
    found = {(o.do, o.target): (o.win, o.any_down, o.hp_lost) for o in advise(fight).options}
    assert next(iter(found)) == ("strike", "Bo")
    assert found["strike", "Bo"] == (1, 0, 0)
    assert found["strike", "Cy"] == (1, 1, 1)


def test_an_exact_duel_says_how_much_hp_is_lost():
    (best, *_) = (advice := advise(bout(hp=1))).options
    assert (advice.method, best.any_down) == ("exact", pytest.approx(1 / 3))
    assert best.hp_lost == pytest.approx(1 / 3, abs=0.03)


@pytest.mark.parametrize("foes", [1, 3])
def test_the_figure_for_the_advised_move_is_the_mean_of_those_that_follow_it(foes):
    sides = {"crew": [brawler("Ann", 1, 1 + foes)], "gang": [many(brawler("Bo", 0), foes)]}
    fight = Fight.new({"sides": sides}, first="Ann", seed=1)
    best, following = advise(fight).options[0], []
    for face in range(1, 7):
        fight.do(best.do, target=best.target, dice=[face])
        following.append(1.0 if fight.show().winner else advise(fight).options[0].win)
        fight.undo()
    assert len(set(following)) > 1
    assert mean(following) == pytest.approx(best.win, abs=2 * best.margin + 1e-6)


def test_whoever_is_held_by_a_foe_with_no_hp_left_is_still_held():
    held, holder = red("Ann", state={"held_by": "Bo"}), red("Bo", None, state={"holding": "Ann", "hp": 0})
    encounter = {"sides": {"crew": [held], "gang": [holder, red("Cy", hp=5)]}, "tactics": {"gang": "strike"}}
    advice = advise(Fight.new(encounter, first="Ann", seed=1), only="strike,escape")
    assert "escape" in wins(advice)


@pytest.mark.parametrize(("against", "words"), [("Ann", "own turn"), ("Cy", "already out")])
def test_there_is_no_advice_against_oneself_or_the_fallen(against, words):
    fight = bout(hp=1)
    fight.do("strike", dice=[6])
    with pytest.raises(BadInput, match=words):
        advise(fight, against)


def test_other_settings_or_house_rules_never_get_an_earlier_answer():
    advise(bout(hp=1))
    # A 6 to hit: the first mover wins 1/6 over 1 - 25/36.
    assert advise(bout(hp=1, rules={"target": 6})).options[0].win == pytest.approx(6 / 11)

    @house_rule("red", "stopping_power")
    def paper(usual, dice, rules, sp, hit):
        return 0

    pair = fencer(6, 20), bouncer(6, 0)
    armoured = advise(Fight.new(*pair, first="a"), only="strike")
    bare = advise(Fight.new(*pair, first="a", rules=HouseRules(steps=(paper,))), only="strike")
    assert bare.options[0].win < armoured.options[0].win


@pytest.mark.parametrize("foes", [1, 2])
def test_first_figures_come_early_and_change_nothing(foes, passado_home):
    sides = {"crew": [red("Ann", hp=3, luck=1)], "gang": [many(red("Bo", hp=3), foes)]}
    fight, told = Fight.new({"sides": sides}, first="crew"), []
    advice = fight.advise(only="strike", early=told.append)
    assert all(part.provisional and part.margin > 0 for part in told)
    assert told[0].options[0].win == pytest.approx(advice.options[0].win, abs=told[0].margin + advice.margin)
    shutil.rmtree(passado_home / "cache")
    assert (fight.advise(only="strike").options, advice.provisional) == (advice.options, False)


def test_advice_in_a_group_is_the_same_whatever_was_asked_before(passado_home):
    sides = {"crew": [red("Ash", hp=15), red("Cy", hp=15)], "gang": [many(red("Bo", hp=15), 2)]}
    fight = Fight.new({"sides": sides}, first="crew", seed=1)
    advise(fight)
    fight.auto()
    after_others = advise(fight)
    shutil.rmtree(passado_home / "cache")
    evaluators._kept.clear()
    assert advise(fight) == after_others


@pytest.mark.parametrize("foes", [1, 2])
def test_a_move_is_told_with_what_it_is_for(foes):
    gang = [red("Bo", hp=1), red("Cy", hp=1, state={"place": 60})][:foes]
    fight = Fight.new({"sides": {"crew": [red("Ann", hp=1)], "gang": gang}, "distance": 6}, first="crew")
    assert fight.advise(only="strike").verdict.startswith("Ann closes on Bo, and then strikes at Bo")


def test_a_move_that_goes_on_at_a_run_is_told_once_and_nothing_else_is_said_to_follow_it():
    # Bo shoots from 22 m. With MOVE 6, only a run brings Ann into reach this turn.
    ann, bo = red("Ann", hp=5, move=6), red("Bo", "heavy_pistol", hp=1, skills={"handgun": 8})
    advice = Fight.new(ann, bo, distance=22, first="a").advise(only="strike,shoot")
    assert (advice.verdict, advice.why) == ("Ann closes on Bo, and then goes farther (at a run).", "")
    assert advice.assumed == ("After this move, Ann plays well; Bo plays well.",)


def test_a_draw_is_weighed_with_the_best_target_for_what_is_drawn():
    # Either sword fells anyone. Orders send Ann at Cy, who is worst hurt, but only Bo is a danger to her.
    sword = {"name": "sword", "damage": 20}
    ann = veil("Ann", melee=90, weapons=[{"name": "pole", "damage": 0, "hands": 2}, sword | {"held": False}])
    gang = [veil("Cy", melee=5, weapons=[], state={"health": 11}), veil("Bo", melee=90, weapons=[sword])]
    fight = Fight.new({"sides": {"crew": [ann], "gang": gang}, "targets": {"crew": "focus"}}, first="Ann")
    advice = advise(fight)
    assert advice.verdict == "Ann draws the sword (dropping the pole), and then strikes at Bo with the sword."
    fight.do(advice.options[0].do)
    assert advise(fight).options[0].win == pytest.approx(advice.options[0].win, abs=2 * advice.margin)
