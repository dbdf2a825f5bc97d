"""An enemy's hidden numbers never change what players are sent."""

import json
import tempfile

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from passado import Fight, IllegalAction, Paused, Room, Seats, load_encounter
from support.cli import run
from support.table import ep, fight_of, red, veil

n = st.integers


def table(**fields):
    return st.fixed_dictionaries(fields)


# Over all these ranges the scripted dice still hit, and leave the enemy standing.
HIDDEN = {
    red: table(
        dex=n(2, 10),
        ref=n(2, 10),
        will=n(2, 10),
        luck=n(0, 8),
        hp=n(30, 90),
        armor=table(body=n(0, 18), head=n(0, 18)),
        skills=table(evasion=n(0, 10), brawling=n(0, 10), melee_weapon=n(0, 10)),
        awareness=table(damage_deflection=st.sampled_from([0, 2, 4])),
    ),
    veil: table(
        melee=n(30, 80),
        dodge=n(30, 80),
        health=n(14, 30),
        armor=n(0, 9),
        initiative=n(0, 9),
        damage_modifier=n(0, 5),
    ),
    ep: table(
        fray=n(20, 80),
        ref=n(5, 30),
        durability=n(30, 90),
        ignore_wounds=n(0, 3),
        armor=table(kinetic=n(0, 20), energy=n(0, 20)),
        state=table(wounds=n(0, 3), shock_turns=n(0, 3), damage=n(0, 5)),
    ),
}
HITS = {red: [10, 10, 1, 10, 5, 4], veil: [5, 94], ep: [0, 98, 2, 2]}


def all_that_is_sent(fighter, hidden, secret):
    with tempfile.TemporaryDirectory() as home:
        fight = fight_of([fighter("Ada")], [fighter("Bo") | hidden], home=home)
        room = Room(home)
        room.arrange(fight.uid, pinned=True)
        tokens = [room.claim(fight.uid, "Ada", [room.invitation()])]

        def sent():
            return Seats(fight, room.read()).view(tokens)

        views = [sent(), Seats(fight, room.read()).menu(tokens, {})]
        fight.do("strike", dice=HITS[fighter], ask=lambda die, purpose: die.faces[1])
        fight.gm("damage 2 armor=true", target="Bo", ask=lambda die, purpose: die.faces[1])
        fight.gm(f"modifier cursed attack={secret} rounds={secret}", target="Bo")
        fight.gm(f"condition on fire rounds={secret}", target="Bo")
        fight.next()
        with pytest.raises(Paused):
            fight.do(f"strike mod={secret}", dice=[0] * (fighter is ep), wait={})
        return [*views, sent(), fight.players_view()]


@pytest.mark.parametrize("fighter", HIDDEN)
@settings(max_examples=10, phases=[Phase.generate])
@given(data=st.data())
def test_two_enemies_who_differ_only_in_their_numbers_look_the_same(fighter, data):
    one, other = (all_that_is_sent(fighter, data.draw(HIDDEN[fighter]), data.draw(n(1, 9))) for _ in "ab")
    assert one == other
    assert one[2].question["who"] == "Ada"
    assert [line["told"] for line in one[3]["log"]][1].endswith(", and hits.")


def enemy(fight):
    return next(seat for seat in fight.players_view()["order"] if not seat["player"])


def test_players_see_the_conditions_that_the_gm_shows_them_by_name_alone():
    fight = fight_of([red("Ada")], [red("Bo", state={"prone": True, "hp": 3})])
    for phrase in (
        "condition on fire rounds=7",
        "condition poisoned seen=false",
        "modifier smoke mod=-7 seen=true",
    ):
        fight.gm(phrase, target="Bo")
    assert (enemy(fight)["conditions"], [e["text"] for e in enemy(fight)["effects"]]) == (
        ["prone"],
        ["on fire", "smoke"],
    )
    assert "7" not in json.dumps(enemy(fight))


def test_a_concealed_or_disguised_weapon_is_never_named():
    weapons = [{"name": "stiletto", "size": "light", "mods": ["flex"]}]
    fight = fight_of([ep("Ada")], [ep("Bo", weapons=weapons, speed=2)], first="foes")
    for phrase in "disguise stiletto", "conceal stiletto", "drop stiletto":
        fight.do(phrase)
    assert "stiletto" in fight.log()[-1].told
    assert "stiletto" not in json.dumps(Fight.open().players_view())


def seated(fight, name="Ada"):
    room = Room()
    room.arrange(fight.uid, pinned=True)
    return [room.claim(fight.uid, name, [room.invitation()])]


@pytest.mark.parametrize("dice", ["seats", "everyone"])
def test_a_seated_player_learns_nothing_of_a_weapon_that_is_hidden_from_them(dice):
    weapons = [{"name": "stiletto", "size": "light"}]
    fight = fight_of([ep("Ada", moxie=2)], [ep("Bo", weapons=weapons, palming=80)], first="foes")
    tokens = seated(fight)

    def sent():
        view = Seats(fight, Room().read()).view(tokens)
        return view.question, view.fight.log, view.fight.order

    before = sent()
    if dice == "everyone":
        with pytest.raises(Paused) as paused:
            fight.do("conceal stiletto", dice=[37], wait={"dice": dice})
        assert (paused.value.question.who, paused.value.question.text, sent()) == (None, "Perception", before)
        fight.answer([64])
    else:
        fight.do("conceal stiletto", dice=[37, 64], wait={"dice": dice})
    assert (fight.log()[-1].dice, sent()) == ((37, 64), before)


def test_players_see_their_own_dice_and_no_others():
    fight = fight_of([ep("Ada")], [ep("Bo")])
    with pytest.raises(Paused):
        fight.do("strike", dice=[21], wait={"dice": "everyone"})
    fight.answer(roll=True)
    rolls = [roll for line in fight.players_view()["log"] for roll in line["rolls"]]
    assert rolls[:1] == [{"who": "Ada", "text": "attack", "faces": [21]}]
    assert {roll["who"] for roll in rolls} == {"Ada"}


def test_what_the_gm_does_to_an_enemy_in_secret_leaves_no_line():
    fight = fight_of([red("Ada", state={"hp": 9})], [red("Boss", state={"hp": 9})])
    before = fight.players_view()["log"]
    for phrase in "heal 5", "condition regenerating seen=false", "set hp=30":
        fight.gm(phrase, target="Boss")
    assert fight.players_view()["log"] == before
    fight.gm("heal 5", target=["Boss", "Ada"])
    assert fight.players_view()["log"][-1]["told"] == "Ada is tended."
    assert "Boss" not in json.dumps(fight.players_view()["log"][-1])


def test_points_that_are_spent_are_in_the_step_s_line_and_an_enemy_s_are_not_told():
    fight = fight_of([red("Ada", luck=5)], [red("Bo", luck=3)])
    step = fight.do("punch luck=2", "evade luck=3", dice=[2, 9])
    assert step.verdict.endswith("Ada spends 2 LUCK, and has 3 left. Bo spends 3 LUCK, and has none left.")
    assert step.told.endswith("Ada spends 2 LUCK, and has 3 left.")
    assert "spends" not in fight.gm("set luck=0", target="Ada").verdict
    opening = fight_of([red("Ada", luck=5)], [red("Bo")], first="roll", spend={"Ada": 1}, dice=[9, 2]).log()[
        0
    ]
    assert opening.verdict.endswith("Ada spends 1 LUCK, and has 4 left. Round 1: Ada's turn.")


def test_a_seat_is_not_told_why_an_action_on_an_enemy_is_refused():
    fight = fight_of([red("Ada")], [red("Bo", weapons=[{"name": "relic", "class": "light"}])])
    tokens = seated(fight)
    with pytest.raises(IllegalAction) as refused:
        Seats(fight, Room().read()).do(tokens, "wrest reli", "Bo")
    assert "relic" not in str(refused.value)


@pytest.mark.parametrize("start", ["fields", "file", "encounter", "two fighters", "command"])
def test_a_side_s_numbers_are_sent_only_once_it_is_named_as_the_players(start, tmp_path):
    fields, file = {"sides": {"villains": [red("Boss")], "crew": [red("Ada")]}}, tmp_path / "lair.json"
    file.write_text(json.dumps(fields))
    sources = {"fields": [fields], "file": [file], "encounter": [load_encounter(fields)]}
    if start == "command":
        run("fight new", file)
    else:
        Fight.new(*sources.get(start, [red("Boss"), red("Ada")]))
    fight = Fight.open()

    def with_numbers():
        return [seat["name"] for seat in Fight.open().players_view()["order"] if seat["gauges"]]

    assert with_numbers() == []
    fight.name_players([seat.side for seat in fight.show().order if seat.name == "Ada"])
    assert with_numbers() == ["Ada"]
    Fight.restore(fight.export())
    assert with_numbers() == ["Ada"]
    file.write_text(json.dumps(fields | {"players": ["villains"]}))
    run("fight new", file)
    assert with_numbers() == ["Boss"]
