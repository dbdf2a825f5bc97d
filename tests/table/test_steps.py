"""What every step shares: its dice, its pauses, undo, and the guards against doing it twice."""

import pytest

from passado import BadInput, load, roll
from passado.store.errors import StaleFight
from passado.table.dice.question import Paused
from passado.table.fight import Fight
from support.table import bout, brawl, brawler, fight_of, picture, red, state


def test_a_step_keeps_its_action_its_faces_and_the_state_after_it():
    fight = bout()
    fight.do("haymaker", dice=[6])
    logged = Fight.open().log()[-1]
    assert (logged.number, logged.do, logged.dice, logged.damage) == (1, "haymaker target=Cy", (6,), 3)
    assert logged.after == {"Ann": {"hp": 6, "swung": True}, "Cy": {"hp": 3, "swung": False}}
    assert logged.told == "Ann throws a haymaker at Cy, and hits."


@pytest.mark.parametrize(
    ("how", "problem"),
    [({"dice": "4,2"}, "2 left over"), ({"dice": "7"}, "1 to 6, not 7"), ({"answers": ["yes"]}, "nothing")],
)
def test_a_step_with_a_wrong_or_spare_die_is_not_taken(how, problem):
    fight = bout()
    with pytest.raises(BadInput, match=problem):
        fight.do("strike", **how)
    assert (fight.show().steps, state(fight, "Cy")["hp"]) == (0, 6)


def test_a_misspelt_keyword_is_not_ignored():
    with pytest.raises(TypeError, match="'dise'"):
        bout().do("strike", dise=[4])


def test_the_fight_s_seed_repeats_all_of_its_rolls():
    def faces(seed):
        fight = bout(hp=50, seed=seed)
        return [fight.do("strike", then_next=True).dice for _ in range(12)]

    assert faces(1) == faces(1) != faces(2)
    assert len(set(faces(1))) > 1


def test_a_step_pauses_for_each_die_and_logs_nothing_until_it_has_them_all():
    fight, faces, asked = bout(), [], []
    for face in 8, 2:
        with pytest.raises(Paused) as pause:
            fight.add(brawler("Ed"), count=2, dice=faces, pause="dice")
        asked.append((str(pause.value.question.die), pause.value.question.text))
        faces = [*pause.value.question.dice, face]
    assert asked == [("d10", "Ed 1's initiative"), ("d10", "Ed 2's initiative")]
    assert fight.revision == 0
    assert fight.add(brawler("Ed"), count=2, dice=faces, pause="dice").dice == (8, 2)


def test_undo_crosses_turns_and_redo_brings_back_the_same_dice():
    fight = brawl()
    start = picture(fight)
    steps = [fight.do("strike target=Cy"), fight.next(), fight.remove("Di"), fight.do("strike target=Bo")]
    end = picture(fight)
    assert (fight.undo(), fight.undo(3)) == (steps[3], steps[0])
    assert (picture(fight), fight.show().undone, fight.log()[1:]) == (start, 4, [])
    assert fight.redo(4) == steps[3]
    assert (picture(fight), fight.log()[1:], fight.log(last=2)) == (end, steps, steps[2:])


def test_undo_stops_at_the_start_and_a_new_step_ends_redo():
    fight = bout()
    fight.next()
    with pytest.raises(BadInput, match="the most to undo is 1"):
        fight.undo(2)
    fight.undo()
    with pytest.raises(BadInput, match="nothing to undo"):
        fight.undo()
    fight.do("strike")
    with pytest.raises(BadInput, match="nothing to redo"):
        fight.redo()


@pytest.mark.parametrize("change", [Fight.next, Fight.undo, Fight.redo])
def test_a_change_meant_for_an_earlier_revision_is_refused_even_after_an_undo_back_to_it(change):
    fight = bout()
    fight.next()
    seen = fight.revision
    fight.next()
    fight.undo()
    with pytest.raises(StaleFight):
        change(fight, expect=seen)
    change(fight, expect=fight.revision)


def test_a_retried_request_applies_once_even_after_a_restart():
    first = bout().do("strike", dice=[4], expect=0, key="click")
    fight = Fight.open()
    assert fight.do("strike", dice=[4], expect=0, key="click") == first
    fight.next()
    assert fight.undo(key="back") == fight.undo(key="back")
    assert (fight.show().steps, state(fight, "Cy")["hp"]) == (1, 5)


def test_a_key_that_one_fight_has_heard_is_new_to_another():
    bout().do("strike", dice=[4], key="click")
    other = bout()
    other.do("haymaker", dice=[6], key="click")
    assert state(other, "Cy")["hp"] == 3


def test_a_die_that_was_asked_for_is_never_applied_to_a_fight_that_moved_on_meanwhile():
    fight = bout()

    def slow_player(die, purpose):
        Fight.open().next()
        return 6

    with pytest.raises(StaleFight):
        fight.do("strike", ask=slow_player)
    assert [step.kind for step in fight.log()] == ["new", "next"]


def test_a_sample_alone_is_refused_as_one_fighter_and_not_as_a_missing_file():
    with pytest.raises(BadInput, match="one encounter, or from two fighters"):
        Fight.new("tavern:cook")


@pytest.mark.parametrize(
    ("fighter", "do", "verdict"),
    [
        ("veil:lancer", "drop spear", "Ilya drops the spear."),
        ("red:solo", "move distance=4", "Ilya moves (4 m)."),
        ("ep:duelist", "prepare", "Ilya prepares a feint against Bo."),
    ],
)
def test_a_deed_that_cannot_fail_is_told_as_simply_done(fighter, do, verdict):
    ilya, bo = (load(fighter).changed({"name": name}) for name in ("Ilya", "Bo"))
    assert Fight.new(ilya, bo, first="a").do(do).verdict == verdict


def test_a_name_with_an_equals_sign_is_a_target_like_any_other():
    fight = fight_of([red("Ada")], [red("E=mc2"), red("Agent Q=7")], dice=[9, 2])
    assert fight.do("strike target=E=mc2 mod=1").target == "E=mc2"
    assert fight.do("strike mod=1 target=Agent Q=7").target == "Agent Q=7"
    assert fight.gm("set hp=3 target=E=mc2").after["E=mc2"]["hp"] == 3
    with pytest.raises(BadInput, match='takes no "mdo"'):
        fight.do("strike target=E=mc2 mdo=1")


def test_rolls_that_are_chained_by_with_state_are_each_a_round():
    ada, bo = (
        load(red("Ada", awareness={"spot_weakness": 3})),
        load(red("Bo", awareness={"damage_deflection": 2})),
    )
    for _ in range(3):
        rolled = roll(ada, bo, "strike blows=1", dice=[9, 2, 1, 1])
        assert rolled.damage == 2 + 3 - 1
        ada, bo = ada.with_state(rolled.after["a"]), bo.with_state(rolled.after["b"])
