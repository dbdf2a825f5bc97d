"""A fight in review.

At 1 HP each, a strike hits on 4 and a haymaker on 6. Whoever has the turn wins 1/2 + 1/8 + ... = 2/3.
"""

import random
from statistics import mean, stdev

import pytest

from passado import Fight, explain
from passado.engine.evaluator import GroupEvaluator
from passado.engine.policy.habits import Habit
from support.cli import run
from support.simulating import red
from support.table import bout, brawler, ep
from support.table_kills import old_home

WASTEFUL = Habit(on_defences=True)


def near(value):
    return pytest.approx(value, abs=0.03)


def shares(review, side="a"):
    return review.luck[side], review.choices[side], review.rulings[side]


def adds_up(review):
    ends = {side: start + sum(shares(review, side)) for side, start in review.start.items()}
    return ends == pytest.approx(review.chart[-1].win)


def scrum(**options):
    """Ann can fell either foe with a strike, but only Cy can hit her."""
    gang = [brawler("Di", 1, skill=-3), brawler("Cy", 1)]
    return Fight.new({"sides": {"crew": [brawler("Ann", 1, skill=1)], "gang": gang}}, first="crew", **options)


def test_a_poor_move_is_charged_to_the_choice_and_its_miss_to_the_dice():
    fight = bout(hp=1)
    fight.do("haymaker", dice=[5])  # It was worth 1/6 + 5/6 of 1/3.
    review = fight.review()
    assert [point.win["a"] for point in review.chart] == near([2 / 3, 1 / 3])
    assert shares(review) == near((-1 / 9, -2 / 9, 0))
    (move,) = review.moves
    assert (move.step, move.who, move.do, move.best) == (1, "Ann", "haymaker target=Cy", "strike target=Cy")
    assert (move.cost, review.costliest) == (near(2 / 9), (move,))


def test_a_poor_move_costs_as_much_when_it_comes_off():
    fight = bout(hp=1)
    fight.do("haymaker", dice=[6])
    review = fight.review()
    assert (review.winner, review.moves[0].cost, review.luck["a"]) == ("a", near(2 / 9), near(5 / 9))


def test_a_turn_given_up_is_a_move_and_only_the_players_own_are_listed_with_the_worst_first():
    fight = bout(hp=1)
    fight.do("haymaker", dice=[1], then_next=True)
    for _ in range(2):
        fight.next()
    fight.do("strike", dice=[1])
    fight.next()
    review = fight.review()
    assert [(move.step, move.cost) for move in review.moves] == [
        (1, near(2 / 9)),
        (2, near(1 / 3)),
        (3, near(1 / 3)),
        (4, 0),
    ]
    assert [(move.who, move.do) for move in review.costliest] == [
        ("Ann", "pass"),
        ("Ann", "haymaker target=Cy"),
    ]
    assert "Ann  passed" in explain(review)
    costs = [move.cost for move in review.moves]
    assert review.causes["Choices by Cy"] == pytest.approx(costs[1])
    assert review.choices["a"] == pytest.approx(costs[1] - costs[0] - costs[2])


def test_where_the_win_is_certain_a_move_is_charged_with_the_danger_and_that_is_charted():
    # Ann never misses, and cannot be felled. Bo, who acts next, always fells Eve.
    sides = {
        "crew": [brawler("Ann", 9, skill=3), brawler("Eve", 1, skill=-3)],
        "gang": [brawler("Bo", 1, skill=3)],
    }
    fight = Fight.new({"sides": sides, "targets": {"gang": "focus"}}, dice=[9, 1, 5])
    fight.next()
    review = fight.review()
    (move,) = review.costliest
    assert (move.best, move.cost, move.win, move.hp_lost) == ("strike target=Bo", 1, 0, 1)
    assert (review.stake, [point.any_down["crew"] for point in review.chart]) == ("any_down", [0, 1])
    assert "The chance that someone in crew goes down" in explain(review)


def test_the_gm_s_word_is_neither_luck_nor_a_mistake():
    fight = bout(hp=1)
    fight.do("strike mod=-3", dice=[6], then_next=True)
    fight.gm("set hp=0", target="Ann")
    review = fight.review()
    assert (shares(review), review.costliest) == (near((0, 0, -2 / 3)), ())


def test_the_gm_s_lasting_modifier_counts_from_when_it_is_given():
    fight = bout(hp=1)
    fight.gm("modifier rage attack=3", target="Ann")
    fight.do("strike", dice=[1])
    assert shares(fight.review()) == near((0, 0, 1 / 3))


def test_what_was_undone_never_happened():
    fight = bout(hp=1)
    fight.do("haymaker", dice=[6])
    fight.undo()
    assert (fight.review().moves, len(fight.review().chart)) == ((), 1)
    fight.do("strike", dice=[4])
    review = fight.review()
    assert (shares(review), [move.cost for move in review.moves]) == (near((1 / 3, 0, 0)), [0])


def test_fighters_who_join_and_leave_are_the_gm_s_doing_even_once_it_is_won():
    fight = bout(hp=1)
    fight.add(brawler("Di", 1, skill=3), "c", dice=[1])
    fight.remove("Cy")
    fight.do("strike", dice=[4])
    fight.add(brawler("Ed", 1), "b", dice=[1])
    review = fight.review()
    # Alone with Di, who never misses, Ann has one strike.
    assert [review.chart[step].win["a"] for step in (0, 2, 3)] == near([2 / 3, 1 / 2, 1])
    assert shares(review)[:2] == near((1 / 2, 0))
    assert (list(review.start), review.winner, adds_up(review)) == (["a", "b", "c"], None, True)


def test_in_a_group_a_move_is_credited_with_what_it_adds_to_good_play():
    """Cy fells Ann half the time. She hits two times in three, and her tactic picks either foe at first."""
    fight, reviews = scrum(), {}
    options = {option.target: option.win for option in fight.advise().options if option.do == "strike"}
    for foe in "Di", "Cy":
        fight.do("strike", target=foe)
        reviews[foe] = fight.review()
        fight.undo()
    (poor,), (fine,) = reviews["Di"].costliest, reviews["Cy"].finest
    assert (poor.best, fine.best, fine.cost, poor.cost) == ("strike target=Cy", fine.do, 0, -poor.win)
    assert fine.win - poor.win == near(options["Cy"] - options["Di"])
    assert [review.choices["crew"] for review in reviews.values()] == pytest.approx([poor.win, fine.win])


def test_not_defending_is_the_defender_s_mistake():
    fight = Fight.new(red("Ann", hp=1), red("Bo", hp=1, skills={"evasion": 10}), first="a", seed=1)
    fight.do("strike", "none")
    (move,) = fight.review().defences
    assert (move.who, move.do, move.best) == ("Bo", "none", "evade")
    assert move.cost > 0.2


def test_over_every_face_of_the_die_the_luck_in_a_group_is_nothing():
    fight, luck = scrum(), []
    for face in range(1, 7):
        fight.do("haymaker", target="Di", dice=[face])
        luck.append(fight.review().luck["crew"])
        fight.undo()
    assert mean(luck) == pytest.approx(0, abs=0.02)
    assert max(luck) > 0.05


def test_over_many_fights_the_dice_give_nothing_and_only_poor_play_costs():
    """Ann strikes, which is best. Cy swings haymakers, so Ann wins 6/7 of the time in place of 2/3."""
    dice, reviews = random.Random(1), []
    for _ in range(40):
        fight = bout(hp=1)
        while not (board := fight.show()).winner:
            phrase = "strike" if board.turn == "Ann" else "haymaker"
            fight.do(phrase, dice=[dice.randint(1, 6)], then_next=True)
        reviews.append(fight.review())
    for expected, found in (
        (0, [r.luck["a"] for r in reviews]),
        (6 / 7 - 2 / 3, [r.choices["a"] for r in reviews]),
    ):
        assert mean(found) == pytest.approx(expected, abs=3 * stdev(found) / len(found) ** 0.5)
    costs = {who: [m.cost for r in reviews for m in r.moves if m.who == who] for who in ("Ann", "Cy")}
    assert (max(costs["Ann"]), mean(costs["Cy"])) == (0, near(2 / 9))
    assert all(map(adds_up, reviews))


def test_noise_among_many_equal_options_is_not_taken_for_a_cost():
    # Any hit fells any of them, and all hit alike: no target is better than another.
    gang = [brawler(f"Foe {hp}", hp, skill=-2, state={"hp": 1}) for hp in range(1, 7)]
    fight = Fight.new({"sides": {"crew": [brawler("Ann", 3, skill=1)], "gang": gang}}, first="crew", seed=1)
    costs = []
    for foe in gang:
        fight.do("strike", target=foe["name"])
        costs += [move.cost for move in fight.review().moves]
        fight.undo()
    assert costs == [0] * 6


def test_a_fight_saved_in_format_1_is_reviewed_with_its_holds_and_held_action(passado_home):
    old_home(passado_home)
    review = Fight.open("Hostage").review()
    assert [point.step for point in review.chart] == list(range(9))
    assert review.moves[0].do == "grab target=Rat"
    assert (adds_up(review), len(review.assumed)) == (True, 1)


def test_the_command():
    fight = bout(hp=1)
    fight.do("haymaker", dice=[6])
    found = run("fight review --json").json
    assert (found["moves"][0]["best"], found["luck"]["b"]) == ("strike target=Cy", near(-5 / 9))
    printed = run("fight review").out
    assert printed.splitlines()[0].endswith("%, and won.")
    assert printed.splitlines()[2:10] == explain(fight.review()).splitlines()[2:10]


def test_moxie_that_could_wait_for_the_dice_is_not_missed_but_luck_that_cannot_is():
    def mistakes(fight, defence, **how):
        fight.do("strike", defence)
        return [move.best for move in fight.review(**how).defences]

    frail = ep("Bo", durability=5, moxie=1, fray=80, weapons=[])
    assert mistakes(Fight.new(ep("Ann", durability=5), frail, first="a", seed=1), "fray") == []
    lucky = red("Ann", hp=1), red("Bo", hp=1, luck=6)
    assert mistakes(Fight.new(*lucky, first="a", seed=1), "evade")[0].startswith("evade luck=")
    assert mistakes(Fight.new(*lucky, first="a", seed=1), "evade", save=True) == []


def test_a_defence_that_nobody_was_asked_about_is_counted_and_not_blamed():
    def review(play):
        ann, bo = red("Ann", hp=1, luck=6), red("Bo", hp=1)
        fight = Fight.new({"sides": {"crew": [ann], "gang": [bo]}, "players": ["crew"]}, first="gang", seed=1)
        play(fight)
        return Fight.restore(fight.export(), name="copy").review()

    for play in (lambda fight: fight.do("strike")), Fight.auto:
        found = review(play)
        assert (found.costliest, found.defences[0].routine) == ((), True)
        assert found.causes["Automatic play"] < 0
        Fight.open("copy").delete()
    assert review(lambda fight: fight.do("strike", "evade")).costliest[0].best.startswith("evade luck=")


@pytest.mark.parametrize(("phrase", "cost"), [("haymaker", 2 / 9), ("pass", 1 / 3)])
def test_a_move_that_a_tactic_made_for_a_player_is_counted_and_is_not_their_mistake(phrase, cost):
    fight = bout(hp=1)
    fight.auto(tactics=lambda turn: phrase)
    review = Fight.restore(fight.export()).review()
    (move,) = review.moves
    assert (review.costliest, move.best, move.cost, move.routine) == ((), move.do, 0, True)
    assert (list(review.causes), review.causes["Automatic play"]) == (
        ["The dice", "Automatic play"],
        near(-cost),
    )


def test_merely_keeping_points_is_not_praised(monkeypatch):
    """Di can only scratch Ann, whose habit wastes LUCK on him. She needs it all against Cy."""
    monkeypatch.setattr(GroupEvaluator, "_chosen", lambda _, ways: tuple((WASTEFUL, t) for _, t in ways))
    gang = [red("Di", body=2, weapons=[]), red("Cy", hp=1)]
    fight = Fight.new({"sides": {"crew": [red("Ann", hp=9, luck=3)], "gang": gang}}, dice=[1, 10, 5], seed=1)
    fight.do("punch", "evade", target="Ann")
    review = fight.review()
    (kept,) = review.defences
    assert (kept.win > 0, kept.routine, review.finest) == (True, True, ())
