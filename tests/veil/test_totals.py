import pytest

from passado import BadInput
from support.veil import DAGGER, SHIELD, SWORD, ada, bo, roll

pytestmark = pytest.mark.rule("veil.totals")

A = ada(SWORD | {"dice": "1d6"}, damage_modifier=1)
B = bo(DAGGER, shield=SHIELD, toughness="d6", armor={"torso": 1, "head": 3})


@pytest.mark.parametrize(
    ("do", "defend", "hit", "damage"),
    [
        ("hits=5", "melee dagger hits=2 passive=0", True, 5),
        ("hits=5 mod=-50", "dodge hits=2 passive=1 guard=-30", True, 4),
        ("hits=5 location=head", "melee dagger hits=2 passive=0", True, 3),
        ("hits=5", "melee shield hits=0 passive=0", True, 5),
        ("hits=5", "melee shield hits=fail passive=0", True, 7),
        ("hits=5", "none passive=5", False, 0),
        ("hits=5", "dodge hits=5", False, 0),
        ("hits=0", "dodge hits=fail passive=0", True, 2),
        ("hits=fail", "dodge hits=3", False, 0),
    ],
)
def test_typed_totals_stand_in_for_every_die(do, defend, hit, damage):
    result = roll(A, B, [], f"strike {do}", defend)
    assert (result.hit, result.damage) == (hit, damage)


def test_what_is_not_typed_is_rolled():
    assert roll(A, B, [40, 3, 3], "strike hits=5", "melee dagger").damage == 2 + (5 - 3) + 1 - 1
    assert roll(A, B, [20, 3, 1], "strike", "dodge hits=1").damage == 2 + (4 - 1) + 1 - 3


@pytest.mark.parametrize(
    ("do", "defend"),
    [
        ("hits=-1", "dodge"),
        ("hits=2", "dodge hits=-1"),
        ("hits=2", "dodge passive=-1"),
        ("hits=2", "dodge passive=fail"),
        ("hits=fail hits=2", "dodge"),
        ("hits=2", "none hits=2"),
        ("hits=2 location=tail", "dodge"),
    ],
)
def test_negative_hits_and_hits_without_a_success_are_refused(do, defend):
    with pytest.raises(BadInput):
        roll(A, B, [], f"strike {do}", defend)
