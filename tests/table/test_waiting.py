"""A step that waits for people's dice and decisions, and loses none of them."""

import pytest

import passado
from passado import BadInput, Fight, Paused, Room, StaleFight
from support.cli import run
from support.table import ep, fight_of, red, state, veil

REAL = {"dice": "everyone"}


def asked(step, *args, **keywords):
    """The question at which a step stops, as it is read back from the disk."""
    with pytest.raises(Paused) as paused:
        step(*args, **keywords)
    assert Fight.open().show().question == paused.value.question
    return paused.value.question


def whose(question):
    return question.who, question.text


def seated(fight, *names):
    room = Room()
    room.arrange(fight.uid, pinned=True)
    for name in names:
        room.claim(fight.uid, name, [room.invitation()])
    return fight


def test_each_die_says_whose_it_is_and_every_face_is_on_the_disk():
    fight = fight_of([red("Ada")], [red("Bo")])
    assert whose(asked(fight.do, "strike", wait=REAL)) == ("Ada", "attack")
    assert whose(asked(Fight.open().answer, [8])) == ("Bo", "Evasion")
    assert whose(asked(Fight.open().answer, [3])) == ("Ada", "damage, 1 of 2")
    assert fight.show().steps == 0
    assert Fight.open().answer([5, 4]).dice == (8, 3, 5, 4)
    assert (state(fight, "Bo")["hp"], fight.show().question) == (31, None)


def test_a_face_that_was_meant_for_one_die_is_never_taken_for_the_next():
    fight = fight_of([red("Ada")], [red("Bo")])
    asked(fight.do, "strike", wait=REAL)
    seen = fight.revision
    asked(fight.answer, [8], expect=seen)
    with pytest.raises(StaleFight):
        fight.answer([8], expect=seen)
    assert whose(fight.show().question) == ("Bo", "Evasion")


@pytest.mark.parametrize(
    ("attacker", "defender", "do", "faces", "owners"),
    [
        (red("Ada"), red("Bo"), "grab", [10, 2, 1, 3], "AABB"),
        (red("Ada"), red("Bo"), "strike", [8, 3, 6, 6, 3, 3], "ABAAAA"),
        (
            red("Ada", weapons=[{"class": "light", "poison": "poison"}]),
            red("Bo"),
            "strike",
            [8, 3, 2, 1, 1],
            "ABBAA",
        ),
        (ep("Ada"), ep("Bo"), "strike", [21, 98, 2, 2, 1], "ABAAB"),
        (
            veil("Ada", weapons=[{"name": "axe", "damage": 2, "dice": "d6"}]),
            veil("Bo", toughness="d4", weapons=[{"name": "sword", "damage": 2, "parry": "d6"}]),
            "strike",
            [12, 6, 55, 1, 1],
            "AABBB",
        ),
    ],
)
def test_the_target_rolls_to_defend_and_to_withstand_and_the_attacker_all_else(
    attacker, defender, do, faces, owners
):
    fight = fight_of([attacker], [defender])
    rolled = [asked(fight.do, do, wait=REAL).who] + [asked(fight.answer, [face]).who for face in faces[:-1]]
    assert "".join(name[0] for name in rolled) == owners


def test_no_other_step_gets_past_a_question_and_undo_keeps_its_faces_for_redo():
    fight = fight_of([red("Ada")], [red("Bo")])
    asked(fight.do, "strike", wait=REAL)
    question = asked(fight.answer, [8])
    for step in fight.next, fight.redo, lambda: fight.gm("damage 1", target="Bo"):
        with pytest.raises(StaleFight, match="waiting for Bo's d10 for Evasion"):
            step()
    assert fight.undo(key="once") == fight.undo(key="once")
    assert (fight.show().question, fight.show().undone) == (None, 1)
    fight.redo()
    assert fight.show().question == question
    fight.undo()
    fight.next()
    assert fight.show().undone == 0


def test_an_answer_that_is_sent_twice_counts_once():
    fight = fight_of([red("Ada")], [red("Bo")])
    asked(fight.do, "strike", wait=REAL, key="click")
    asked(fight.do, "strike", wait=REAL, key="click")
    assert [asked(fight.answer, [8], key="first").dice for _ in range(2)] == [(8,), (8,)]
    assert (
        fight.answer([9], key="second") == fight.answer([9], key="second") == fight.answer([8], key="first")
    )
    assert fight.show().steps == 1


@pytest.mark.parametrize(
    "reply", [{"dice": [11]}, {"dice": [8, 3, 7]}, {"dice": [2, 9, 5]}, {"choice": "keep"}, {"total": 7}, {}]
)
def test_an_answer_that_does_not_fit_changes_nothing(reply):
    fight = fight_of([red("Ada")], [red("Bo")])
    question = asked(fight.do, "strike", wait=REAL)
    with pytest.raises(BadInput):
        fight.answer(**reply)
    assert fight.show().question == question


def test_faces_typed_ahead_of_a_decision_are_used_after_it():
    fight = fight_of([ep("Ada", moxie=1)], [ep("Bo")])
    asked(fight.do, "strike bonus=hit", wait=REAL)
    assert asked(fight.answer, [92, 98, 1, 1]).options == ("keep", "swap to 29")
    assert asked(fight.answer, choice="swap to 29").dice == (92, 98, 1, 1)


def test_a_paused_step_hands_back_the_faces_that_it_has_not_used_yet():
    fight = fight_of([ep("Ada", moxie=1)], [ep("Bo")])
    with pytest.raises(Paused) as paused:
        fight.do("strike bonus=hit", dice=[92, 98, 2], pause="choices")
    kept = fight.do("strike bonus=hit", dice=paused.value.question.dice, answers=["keep"], pause="choices")
    assert (kept.dice, kept.events[-1].text) == ((92,), "Typed ahead, and not needed: 98, 2.")


def test_a_seated_player_s_dice_are_theirs_and_go_to_nobody_else():
    fight = seated(fight_of([red("Ada", dex=30)], [red("Bo")]), "Ada")
    assert whose(asked(fight.do, "strike", wait={})) == ("Ada", "attack")
    step = fight.answer([8, 5, 4, 6], by="Ada")
    assert (step.dice[0], step.dice[-2:], step.damage) == (8, (5, 4), 9)


def test_rolling_the_rest_for_a_mook_leaves_a_seated_player_their_die():
    fight = seated(fight_of([red("Ada")], [red("Bo")], first="foes"), "Ada")
    asked(fight.do, "strike", wait=REAL)
    assert whose(asked(fight.answer, roll=True)) == ("Ada", "Evasion")


@pytest.mark.parametrize(("total", "sixes", "damage"), [(3, None, 3), (7, "1", 7), (12, None, 17)])
def test_a_damage_total_will_do_with_its_sixes_where_they_are_in_doubt(total, sixes, damage):
    fight = fight_of([red("Ada")], [red("Bo")])
    asked(fight.do, "strike", wait=REAL)
    assert str(asked(fight.answer, [8, 3]).pool) == "2d6"
    if sixes:
        assert asked(fight.answer, total=total).options == ("0", "1")
        step = fight.answer(choice=sixes)
    elif total == 12:
        assert asked(fight.answer, total=total).text == "the injury, 1 of 2"
        step = fight.answer(total=7)
    else:
        step = fight.answer(total=total)
    assert (step.damage, step.answers) == (damage, ())
    assert [event.dice for event in step.events if event.kind == "dice"] == ["d10", "d10"]


def test_a_total_is_refused_where_each_face_matters():
    fight = fight_of([veil("Ada", weapons=[{"name": "axe", "damage": 2, "dice": "2d12"}])], [veil("Bo")])
    asked(fight.do, "strike", wait=REAL)
    assert asked(fight.answer, [12]).pool is None


def test_a_player_with_a_choice_of_defence_is_asked_with_each_number_of_points():
    fight = fight_of([red("Ada", luck=2)], [red("Bo")], first="foes")
    question = asked(fight.do, "strike", wait={}, toggles={"words": {"mod": 2}})
    assert question.options == ("evade", "evade luck=1", "evade luck=2", "none")
    assert [round(chance, 2) for chance in question.chances] == [0.61, 0.54, 0.46, 1]
    assert fight.answer(choice="evade luck=2").defend == "evade luck=2"


def test_a_result_is_logged_before_the_next_turn_s_dice_are_asked_for():
    fight = fight_of([red("Ada")], [red("Bo", state={"hp": 0}), red("Cy")], dice=[9, 2])
    step = fight.do("grab target=Cy", dice=[2, 9], then_next=True, wait=REAL)
    assert (step.hit, fight.show().last, whose(fight.show().question)) == (
        False,
        step,
        ("Bo", "the Death Save"),
    )


def test_the_mooks_stop_for_a_player_s_held_action_evasion_and_death_save_and_then_go_on():
    crew = [red("Ada", hp=200), red("Eve", state={"hp": 0})]
    fight = fight_of(crew, [red("Bo")], first="roll", dice=[9, 2, 5])
    fight.do("hold-action", then_next=True)
    questions = [asked(fight.auto, until_player=True, wait=REAL, tactics="strike")]
    replies = {"choice": {"choice": "not yet"}, "die": {"dice": [2]}}
    while questions[-1]:
        try:
            fight.answer(**replies[questions[-1].kind])
        except Paused:
            continue
        finally:
            questions.append(fight.show().question)
    assert [whose(question) for question in questions[:-1]] == [
        ("Ada", "Do you use your held action now?"),
        ("Ada", "Evasion"),
        ("Ada", "Evasion"),
        ("Eve", "the Death Save"),
    ]
    assert (fight.show().turn, fight.show().last.asides[0].told) == ("Eve", "Eve survives a Death Save.")


def test_a_player_who_steps_in_stops_the_mooks():
    fight = fight_of([red("Ada")], [red("Bo")])
    fight.do("hold-action", then_next=True)
    asked(fight.auto, until_player=True, wait={})
    fight.answer(choice="step in")
    assert (fight.show().turn, fight.show().steps) == ("Bo", 2)
    assert fight.do("punch", by="Ada").actor == "Ada"


def test_the_command_line_shows_the_question_and_can_answer_it():
    fight = fight_of([red("Ada")], [red("Bo")])
    asked(fight.do, "strike", wait=REAL)
    assert "waiting for Ada's d10 for attack" in run("fight next").err
    assert "Waiting for Ada: d6 for damage, 1 of 2." in run("fight answer 8 3").out
    assert "3 damage" in run("fight answer --total 3").out


@pytest.mark.parametrize(("fighter", "typed", "face"), [(veil, "00", 100), (ep, "100", 0), (red, "0", 10)])
def test_a_face_may_be_typed_as_the_die_shows_it(fighter, typed, face):
    assert passado.roll(fighter("Ada"), fighter("Bo"), dice=typed).dice[0] == face


def test_a_spare_face_of_the_gm_s_never_becomes_a_player_s_die_or_the_die_after_it():
    fight = fight_of([red("Ada")], [red("Bo")], first="foes")
    with pytest.raises(Paused):
        fight.do("strike", "evade", wait={"dice": "everyone"})
    for faces, asked in ([9, 4], ("Ada", "Evasion")), ([2], ("Bo", "damage, 1 of 2")):
        with pytest.raises(Paused) as paused:
            fight.answer(faces)
        assert (paused.value.question.who, paused.value.question.text) == asked
    assert fight.answer([1, 1]).dice == (9, 2, 1, 1)
