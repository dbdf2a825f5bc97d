import pytest

from passado import BadInput, IllegalAction
from passado.table.fight import Fight
from support.table import bout, brawl, brawler, exactly, seat, state, turns


def test_a_new_fight_has_no_steps_and_runs_from_the_highest_initiative():
    fight = brawl()
    board = fight.show()
    assert (board.steps, board.round, board.turn) == (0, 1, "Ann")
    assert [(s.name, s.initiative) for s in board.order] == [("Ann", 9), ("Cy", 7), ("Bo", 5), ("Di", 3)]
    assert turns(fight, 4) == [(1, "Cy"), (1, "Bo"), (1, "Di"), (2, "Ann")]


def test_naming_who_goes_first_in_a_duel_rolls_no_initiative():
    fight = Fight.new(brawler("Ann"), brawler("Cy"), first="b", **exactly())
    assert [seat.name for seat in fight.show().order] == ["Cy", "Ann"]


def test_a_side_that_goes_first_still_rolls_for_its_own_order():
    assert [seat.name for seat in brawl(first="gang").show().order] == ["Cy", "Di", "Ann", "Bo"]


def test_four_copies_of_one_mook_get_distinct_names_and_their_own_state():
    fight = Fight.new({"sides": {"crew": [brawler("Ann")], "gang": [brawler("Mook", count=4)]}}, first="crew")
    fight.do("haymaker target=mook 3", dice=[6])
    health = {name: fighter["hp"] for name, fighter in fight.show().fighters.items()}
    assert health == {"Ann": 6, "Mook 1": 6, "Mook 2": 6, "Mook 3": 3, "Mook 4": 6}


def test_a_turn_ends_only_when_the_gm_says_so():
    fight = bout()
    fight.do("strike", dice=[4])
    assert (fight.show().turn, seat(fight, "Ann").spent) == ("Ann", True)
    with pytest.raises(IllegalAction, match="Ann has already swung"):
        fight.do("strike")
    fight.do("pass")
    assert (fight.show().turn, fight.show().steps) == ("Cy", 2)


def test_an_action_may_end_its_spent_turn_in_the_same_step():
    fight = bout()
    step = fight.do("strike", dice=[4], then_next=True)
    assert step.verdict == "Ann swings at Cy, and hits for 1 damage (HP 6 -> 5). Round 1: Cy's turn."
    assert (fight.show().turn, fight.show().steps, step.after["Cy"]["hp"]) == ("Cy", 1, 5)


def test_the_fallen_are_skipped_and_the_last_side_standing_is_announced_once():
    fight = brawl()
    assert "standing" not in fight.gm("set hp=0 target=Cy").verdict
    assert turns(fight, 1) == [(1, "Bo")]
    assert fight.gm("set hp=0 target=Di").verdict.endswith("Only the crew side is left standing.")
    assert "standing" not in fight.next().verdict
    assert fight.show().winner == "crew"


def test_with_everyone_out_nobody_acts_until_the_gm_revives_someone():
    fight = bout()
    fight.gm("set hp=0 target=Ann")
    assert fight.gm("set hp=0 target=Cy").verdict.endswith("Nobody is left standing.")
    assert turns(fight, 1) == [(1, None)]
    assert fight.choices() == []
    with pytest.raises(IllegalAction, match="nobody can act"):
        fight.do("strike")
    fight.gm("set hp=1 target=Cy")
    assert turns(fight, 1) == [(2, "Cy")]


class TestTargets:
    def test_with_several_opponents_the_target_must_be_named(self):
        with pytest.raises(BadInput, match="target=NAME; choose from Cy, Di"):
            brawl().do("strike")

    def test_the_only_opponent_still_in_the_fight_need_not_be_named(self):
        fight = brawl()
        fight.gm("set hp=0 target=Cy")
        assert fight.do("strike").do == "strike target=Di"

    def test_the_last_target_is_kept_for_the_rest_of_the_turn_only(self):
        fight = brawl()
        fight.do("strike target=Di")
        fight.gm("set swung=false target=Ann")
        assert fight.do("strike").target == "Di"
        turns(fight, 4)
        with pytest.raises(BadInput, match="target=NAME"):
            fight.do("strike")

    def test_a_friend_is_struck_only_by_name(self):
        fight = brawl()
        fight.remove("Cy")
        fight.remove("Di")
        with pytest.raises(BadInput, match="Ann has no opponent"):
            fight.do("strike")
        assert fight.do("strike target=bo").target == "Bo"

    def test_nobody_strikes_themselves(self):
        with pytest.raises(IllegalAction, match="own strike"):
            brawl().do("strike target=Ann")

    @pytest.mark.parametrize(
        ("typed", "meant"), [("GANGER-10", "Ganger 10"), ("o'b", "O'Brien"), ("crew", "Ann"), ("zoë", "Zoë")]
    )
    def test_a_name_may_be_typed_loosely(self, typed, meant):
        gang = [brawler(name) for name in ("Ganger 10", "Ganger 2", "O'Brien", "Zoë")]
        assert Fight.new({"sides": {"crew": [brawler("Ann")], "gang": gang}}).fighter(typed).name == meant

    @pytest.mark.parametrize(("typed", "problem"), [("Ganger 1", "no fighter"), ("gan", "more than one")])
    def test_a_doubtful_name_is_never_guessed(self, typed, problem):
        fight = Fight.new(brawler("Ganger 10"), brawler("Ganger 2"))
        with pytest.raises(BadInput, match=problem):
            fight.fighter(typed)


class TestHeldActions:
    def test_a_held_action_is_taken_out_of_turn_and_leaves_the_next_turn_whole(self):
        fight = brawl()
        fight.do("hold-action when Di moves")
        assert seat(fight, "Ann").waiting == "holding an action: when Di moves"
        turns(fight, 3)
        step = fight.do("strike target=Di by=Ann", dice=[4])
        assert (step.actor, step.damage, fight.show().turn) == ("Ann", 1, "Di")
        assert turns(fight, 1) == [(2, "Ann")]
        assert (seat(fight, "Ann").waiting, state(fight, "Ann")["swung"]) == (None, False)

    def test_it_gives_one_turn_s_worth_and_no_more(self):
        fight = brawl()
        fight.do("delay")
        fight.next()
        fight.do("strike", target="Di", by="Ann")
        with pytest.raises(IllegalAction, match="already swung"):
            fight.do("strike", target="Di", by="Ann")
        fight.next()
        with pytest.raises(IllegalAction, match="not holding an action"):
            fight.do("strike", target="Di", by="Ann")

    def test_it_lapses_at_the_holder_s_next_turn(self):
        fight = bout()
        fight.do("hold action")
        fight.next()
        assert fight.next().verdict == "Ann's held action lapses. Round 2: Ann's turn."

    def test_a_spent_turn_cannot_be_held(self):
        fight = bout()
        fight.do("strike")
        with pytest.raises(IllegalAction, match="nothing left"):
            fight.do("hold-action")

    def test_acting_after_all_gives_up_the_hold(self):
        fight = bout()
        fight.do("hold-action")
        fight.do("strike")
        fight.next()
        assert (seat(fight, "Ann").waiting, state(fight, "Ann")["swung"]) == (None, False)


class TestJoiningAndLeaving:
    def test_a_newcomer_whose_place_is_still_to_come_acts_this_round_after_anyone_tied(self):
        fight = brawl()
        assert fight.add(brawler("Ed"), **exactly(7)).verdict == "Ed joins gang, on initiative 7."
        assert turns(fight, 3) == [(1, "Cy"), (1, "Ed"), (1, "Bo")]

    def test_a_newcomer_whose_place_has_passed_waits_for_the_next_round(self):
        fight = brawl()
        fight.add(brawler("Ed"), "Crew", **exactly(10))
        assert (fight.show().turn, seat(fight, "Ed").side) == ("Ann", "crew")
        assert turns(fight, 5) == [(1, "Cy"), (1, "Bo"), (1, "Di"), (2, "Ed"), (2, "Ann")]

    def test_reinforcements_carry_on_the_numbering_and_a_duplicate_is_unhurt(self):
        fight = bout()
        fight.add(brawler("Mook"), count=2)
        fight.gm("set hp=1 target=Mook 1")
        fight.add(brawler("Mook"))
        fight.duplicate("Mook 1")
        assert list(fight.show().fighters)[2:] == ["Mook 1", "Mook 2", "Mook 3", "Mook 4"]
        assert state(fight, "Mook 4")["hp"] == 6

    def test_a_fighter_from_another_game_cannot_join(self):
        with pytest.raises(BadInput, match="same game"):
            bout().add("veil:duelist")

    @pytest.mark.parametrize(
        ("leaver", "then"), [("Ann", ["Cy", "Bo", "Di", "Cy"]), ("Cy", ["Bo", "Di", "Ann", "Bo"])]
    )
    def test_the_order_closes_up_behind_someone_who_leaves(self, leaver, then):
        fight = brawl()
        fight.next()
        fight.remove(leaver)
        assert [fight.show().turn, *(name for _, name in turns(fight, 3))] == then

    def test_the_round_ends_when_the_last_in_the_order_leaves_on_their_turn(self):
        fight = brawl()
        turns(fight, 3)
        assert fight.remove("Di").verdict == "Di leaves the fight. Round 2: Ann's turn."

    def test_the_last_fighter_cannot_leave(self):
        fight = bout()
        fight.remove("Cy")
        with pytest.raises(BadInput, match="last fighter"):
            fight.remove("Ann")


class TestChoices:
    def test_each_action_comes_with_its_odds_against_each_opponent(self):
        choices = brawl().choices(odds=True)
        hits = {(c.do, c.target): str(c.odds.hit) for c in choices if c.odds}
        assert hits == {
            (do, foe): hit for foe in ("Cy", "Di") for do, hit in (("strike", "1/2"), ("haymaker", "1/6"))
        }
        assert {c.target for c in choices if not c.odds} == {"Bo", None}

    def test_a_refused_action_says_why(self):
        fight = bout()
        fight.do("strike")
        assert fight.choices()[0].to_json() == {
            "do": "strike", "verb": "strike", "target": "Cy", "refusal": "Ann has already swung",
            "rule": "tavern.turn", "defences": [], "odds": None, "reminders": [], "on_ally": False,
        }  # fmt: skip


def test_a_new_initiative_keeps_a_leader_ahead_of_someone_who_never_rolled():
    fight = Fight.new("tavern:sailor", "tavern:cook", first="a")
    fight.gm("initiative 17", target="Sailor")
    assert [seat.name for seat in fight.show().order] == ["Sailor", "Cook"]
