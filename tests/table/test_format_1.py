"""Fights exported in format 1. Every release must open these files, so they are never written again."""

from pathlib import Path

import pytest

from passado import IllegalAction
from passado.table.fight import Fight
from support.table import exactly, seat, state, turns

FILES = Path(__file__).parent / "format-1"


def test_a_red_fight_opens_in_the_middle_of_a_choke():
    fight = Fight.restore(FILES / "red.json")
    board = fight.show()
    assert (board.name, board.round, board.turn, board.steps, board.undone) == ("Hostage", 2, "Ox", 8, 1)
    assert {name: fighter["hp"] for name, fighter in board.fighters.items()} == {
        "Ox": 43,
        "Rat": 32,
        "Gunner": 35,
    }
    assert seat(fight, "Gunner").waiting == "holding an action: until Ox lets go"
    assert str(*seat(fight, "Ox").effects) == "smoke (-2 to attack, until Gunner's turn in round 3)"
    assert (fight.log()[1].do, fight.log()[1].dice) == ("grab target=Rat", (5, 7))

    fight.undo(8)
    assert state(fight, "Rat")["hp"] == 40
    fight.redo(9)
    turns(fight, 2)
    fight.do("choke")
    turns(fight, 3)
    fight.do("choke")
    assert (state(fight, "Rat")["hp"], state(fight, "Rat")["unconscious"]) == (16, True)


def test_a_static_veil_fight_opens_between_two_attacks():
    fight = Fight.restore(FILES / "veil.json")
    assert state(fight, "Fencer")["health"] == 5
    assert not fight.do("strike", **exactly(58)).hit  # 65, less 10 for a second attack


def test_an_eclipse_phase_fight_opens_after_a_shot():
    fight = Fight.restore(FILES / "ep.json")
    assert [state(fight, "Sable")[key] for key in ("damage", "wounds", "prone")] == [13, 1, True]
    with pytest.raises(IllegalAction, match="Complex Action"):
        fight.do("shoot")
