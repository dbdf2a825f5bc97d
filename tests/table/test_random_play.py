"""Properties of any fight: random legal play, with the GM meddling, in every game."""

import json
import random
from contextlib import suppress

import pytest

import passado
from passado import BadInput
from passado.core.registry import make_game
from passado.table.fight import Fight
from support.games import every_game
from support.table import picture

RULINGS = (
    "damage 2d6",
    "damage 4d6 armor=true",
    "heal 10",
    "set unconscious=false",
    "modifier mud mod=-2 rounds=1",
    "initiative 9",
)


def take_any_step(fight, chance):
    board, luck = fight.show(), chance.random()
    anyone = chance.choice(board.order).name
    how = {"decide": lambda who, question, options: chance.choice(options)}
    if luck < 0.03 and len(board.order) < 7:
        return fight.add(chance.choice(passado.samples(board.game)), chance.choice(["crew", "gang"]), **how)
    if luck < 0.05 and len(board.order) > 2:
        return fight.remove(anyone, **how)
    if luck < 0.12:
        with suppress(BadInput):  # not every game has every ruling
            return fight.gm(chance.choice(RULINGS), target=anyone, **how)
    actor = chance.choice([board.turn, *(seat.name for seat in board.order if seat.waiting)])
    legal = [choice for choice in fight.choices(by=actor) if not choice.refusal]
    if not legal or luck > 0.8:
        return fight.next(**how)
    # By verb first, or the many kinds of blow would crowd out holds.
    verb = chance.choice(sorted({choice.verb for choice in legal}))
    choice = chance.choice([choice for choice in legal if choice.verb == verb])
    return fight.do(
        choice.do, chance.choice(choice.defences or [None]), target=choice.target, by=actor, **how
    )


def check_possible(fight):
    board = fight.show()
    seats = {seat.name: seat for seat in board.order}
    assert len(board.order) == len(seats) == len(board.fighters)
    for name, state in board.fighters.items():
        assert all(gauge.left >= 0 for gauge in seats[name].gauges[1:]), "negative armour"
        assert all(effect.ends_in >= board.round for effect in seats[name].effects)
        if held := state.get("holding"):
            assert board.fighters[held]["held_by"] == name
        if holder := state.get("held_by"):
            assert board.fighters[holder]["holding"] == name
            assert seats[holder].standing in ("up", "down"), "held by someone who is out"
        if board.game == "red":
            assert min(state["hp"], state["sp_body"], state["sp_head"]) >= 0
            assert len(list(filter(None, state.get("in_hand", ())))) + bool(held) <= 2, "a third hand"


@every_game
def test_a_fight_s_own_copy_of_the_settings_is_the_game_it_began_with(game):
    fight = Fight.new(*passado.samples(game)[:2])
    written = make_game(game).rules.model_dump()
    assert Fight.open().game.rules.model_dump() == make_game(game, fight.rules).rules.model_dump() == written


@every_game
@pytest.mark.parametrize("seed", range(2))
def test_any_fight_stays_possible_and_survives_undo_redo_export_and_import(game, seed, tmp_path):
    chance = random.Random(seed)
    sides = {side: chance.choices(passado.samples(game), k=2) for side in ("crew", "gang")}
    fight = Fight.new({"sides": sides}, seed=seed)
    pictures = [picture(fight)]
    for _ in range(70):
        take_any_step(fight, chance)
        check_possible(fight)
        pictures.append(picture(fight))

    for depth in 1, chance.randrange(2, 70), 70:
        fight.undo(depth)
        assert picture(fight) == pictures[-1 - depth]
        fight.redo(depth)
        assert picture(fight) == pictures[-1]

    exported = fight.export()
    twin = Fight.restore(json.loads(json.dumps(exported)), home=tmp_path / "elsewhere")
    assert (twin.export(), twin.log()) == (exported, fight.log())
    for expected in pictures[-11::-10]:
        twin.undo(10)
        assert picture(twin) == expected
