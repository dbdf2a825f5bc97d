import pytest

from passado import BadInput, Event
from passado.core import Die, Modifier, Pool
from passado.core.roller import Roller

D6 = Die(6)


def rolled(roller, count=6):
    return [roller.roll(D6, "test") for _ in range(count)]


def test_typed_faces_come_first_and_leave_the_seeds_other_rolls_alone():
    seeded = rolled(Roller(seed=5))
    assert rolled(Roller("1, ?;2", seed=5)) == [1, seeded[1], 2, *seeded[3:]]


def test_a_face_that_the_die_lacks_is_refused_by_its_place_and_purpose():
    roller = Roller("3,7")
    roller.roll(D6, "attack")
    with pytest.raises(BadInput, match="die 2 is the d6 for damage, which shows 1 to 6, not 7"):
        roller.roll(D6, "damage")


def test_a_word_is_not_a_face():
    with pytest.raises(BadInput, match='"six" is not a face'):
        Roller("1,six")


def test_a_face_left_over_is_refused_but_a_gap_is_not():
    roller = Roller("3,?,4")
    roller.roll(D6, "attack")
    with pytest.raises(BadInput, match=r"4 left over.*It missed\..*attack 3"):
        roller.refuse_leftovers("It missed.")
    Roller("?").refuse_leftovers("")


def test_the_player_is_asked_only_after_the_typed_faces():
    asked = []
    roller = Roller("6", ask=lambda die, purpose: asked.append((str(die), purpose)) or 2)
    assert roller.total(Pool.parse("d6+d4+1"), "damage") == 9
    assert asked == [("d4", "damage")]


def test_a_sum_shows_its_first_term_and_every_other_that_counts():
    roller = Roller()
    skill, nothing, wound = Modifier(0, "skill", "a"), Modifier(0, "reach", "b"), Modifier(-2, "wound", "c")
    assert roller.add("Attack", skill, nothing, wound) == -2
    assert roller.events == [Event("sum", "Attack", total=-2, terms=(skill, wound))]
    assert Event.from_json(roller.events[0].to_json()) == roller.events[0]
