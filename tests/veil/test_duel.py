import pytest

from passado import duel
from support.veil import SWORD, ada, bo, fighter

SURE = SWORD | {"damage": 12}
OPEN = {"guard": {"melee": "forbidden", "dodge": "forbidden"}}


@pytest.mark.rule("veil.passes", "veil.repeat")
def test_a_duel_keeps_count_of_attacks_from_one_pass_to_the_next():
    # The first hit wins. A round is Ada at 50 and 40, Bo at 50, and Ada at 30.
    wins = 0.5 + 0.5 * 0.4 + 0.5 * 0.6 * 0.5 * 0.3
    all_miss = 0.5 * 0.6 * 0.5 * 0.7
    solved = duel(ada(SURE, action_points=6, **OPEN), bo(SURE, **OPEN), first="a")
    assert solved.to_json()["win"]["a"] == pytest.approx(wins / (1 - all_miss))


@pytest.mark.rule("veil.hands")
def test_a_duellist_swaps_to_the_better_weapon_and_strikes_in_the_same_turn():
    a = fighter("Ada", {"name": "broom", "hands": 2}, SURE, **OPEN)
    solved = duel(a, bo(SURE, **OPEN), first="a").to_json()
    assert (solved["options"][0]["do"], solved["win"]["a"]) == ("draw sword drop=broom", pytest.approx(2 / 3))
