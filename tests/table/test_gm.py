from fractions import Fraction

import pytest

from passado import BadInput
from passado.table.fight import Fight
from support.table import bout, brawl, brawler, picture, seat, state, turns


def effects(fight, name):
    return [effect.name for effect in seat(fight, name).effects]


def test_a_two_round_effect_that_a_puts_on_b_in_round_1_ends_at_a_s_turn_in_round_3():
    fight = brawl()
    fight.next()
    step = fight.gm("condition on fire rounds=2 target=Bo")
    assert step.verdict == "Bo: on fire (until Cy's turn in round 3)."
    assert turns(fight, 7)[-1] == (3, "Ann")
    assert effects(fight, "Bo") == ["on fire"]
    assert fight.next().verdict == "on fire ends for Bo. Round 3: Cy's turn."
    assert effects(fight, "Bo") == []


@pytest.mark.parametrize("fate", [lambda f: f.remove("Cy"), lambda f: f.gm("set hp=0 target=Cy")])
def test_an_effect_ends_on_time_although_its_maker_is_gone(fate):
    fight = brawl()
    fight.gm("condition dazed rounds=1 target=Di by=Cy")
    fate(fight)
    assert (turns(fight, 3)[-1], effects(fight, "Di")) == ((2, "Ann"), ["dazed"])
    assert (turns(fight, 1), effects(fight, "Di")) == ([(2, "Bo")], [])


def test_an_effect_of_the_last_in_the_order_who_has_left_ends_with_the_round():
    fight = brawl()
    fight.gm("condition dazed rounds=1 target=Bo by=Di")
    fight.remove("Di")
    assert (turns(fight, 5)[-1], effects(fight, "Bo")) == ((2, "Bo"), ["dazed"])
    assert (turns(fight, 1), effects(fight, "Bo")) == ([(3, "Ann")], [])


def test_a_modifier_reaches_the_roll_and_the_odds_under_its_own_name():
    fight = bout()
    fight.do("modifier smoke attack=-2 target=Ann")
    assert fight.odds("strike").hit == Fraction(1, 6)
    step = fight.do("strike", dice=[5])
    assert not step.hit
    assert (-2, "smoke", "table.gm") in next(event for event in step.events if event.kind == "sum").terms


def test_an_effect_with_no_rounds_lasts_until_cleared_and_one_name_never_stacks():
    fight = bout()
    fight.gm("modifier smoke mod=-2 target=Ann")
    fight.gm("modifier Smoke mod=-1 target=Ann")
    turns(fight, 6)
    assert fight.odds("strike").hit == Fraction(2, 6)
    fight.gm("clear smoke", target="Ann")
    assert fight.odds("strike").hit == Fraction(3, 6)


def test_set_changes_the_state_by_default_and_the_sheet_on_request():
    fight = bout()
    assert fight.gm("set hp=2 target=Ann").verdict == "Ann: state.hp 6 -> 2."
    fight.gm("set sheet.hp=9 skill=2 target=Ann")
    assert seat(fight, "Ann").gauges[0][1:] == (2, 9)
    assert fight.odds("strike").hit == Fraction(5, 6)
    fight.gm("set hp=default target=Ann")
    assert state(fight, "Ann")["hp"] == 9


def test_a_change_to_one_mook_s_sheet_spares_the_others_and_can_be_undone():
    fight = Fight.new({"sides": {"crew": [brawler("Ann")], "gang": [brawler("Mook", count=2)]}})
    fight.gm("set skill=3 target=Mook 1")
    assert [fight.fighter(name).spec.skill for name in ("Mook 1", "Mook 2")] == [3, 0]
    fight.undo()
    assert fight.fighter("Mook 1").spec.skill == 0


def test_a_fighter_can_change_sides():
    fight = brawl()
    fight.gm("set side=crew target=Cy")
    assert fight.do("strike").target == "Di"


def test_a_new_initiative_moves_a_turn_to_come_and_never_gives_a_second():
    fight = brawl()
    fight.gm("initiative 8 target=Di")
    fight.gm("initiative 1 target=Ann")
    assert [name for _, name in turns(fight, 7)] == ["Di", "Cy", "Bo", "Di", "Cy", "Bo", "Ann"]


@pytest.mark.parametrize(
    ("phrase", "problem"),
    [
        ("set hp=2", "say who"),
        ("set target=Ann", "say what to set"),
        ("set hp=lots target=Ann", "state.hp: .* whole number"),
        ("set skil=1 target=Ann", 'did you mean "skill"'),
        ("set name=Al target=Ann", "cannot be changed"),
        ("damage target=Ann", "say how much"),
        ("heal -3 target=Ann", "cannot be negative"),
        ("damage 3 target=Ann", "no rule for outside damage"),
        ("modifier smoke target=Ann", "say what it changes"),
        ("condition rounds=2 target=Ann", "give it a name"),
        ("condition dazed rounds=0 target=Ann", "from 1 to"),
        ("condition \x1b[2J target=Ann", "control characters"),
        ("clear smoke target=Ann", "no modifier or condition on Ann"),
        ("initiative high target=Ann", "give the new score"),
    ],
)
def test_a_bad_ruling_says_what_to_fix_and_changes_nothing(phrase, problem):
    fight = bout()
    before = picture(fight)
    with pytest.raises(BadInput, match=problem):
        fight.do(phrase)
    assert picture(fight) == before


class TestCarryingWounds:
    @pytest.fixture
    def first(self):
        fight = brawl()
        fight.do("strike target=Cy")
        fight.gm("set hp=2 target=Ann")
        return fight

    def test_a_survivor_starts_the_next_fight_as_the_last_one_left_them(self, first):
        ann, _ = first.survivors()["crew"]
        assert state(Fight.new(ann, brawler("Ed")), "Ann")["hp"] == 2

    def test_a_listed_player_keeps_the_new_sheet_and_brings_companions_along(self, first):
        second = Fight.new(brawler("Cy"), brawler("Ann", skill=2), party=first)
        assert {s.name: (s.side, s.player, s.gauges[0].left) for s in second.show().order} == {
            "Ann": ("b", True, 2),
            "Bo": ("b", True, 6),
            "Cy": ("a", False, 6),
        }
        assert second.fighter("Ann").spec.skill == 2
