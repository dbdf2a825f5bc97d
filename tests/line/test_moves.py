"""Each game's movement rules, on scripted dice."""

import json
import random

import pytest

import passado
from passado.core.driver import IN_FIGHT, Melee, Play
from passado.core.input.phrases import read_phrase
from passado.core.registry import make_game
from passado.core.roller import Roller
from support import ep, red, veil
from support.brawl import Brawl
from support.red import refused

AT_TABLE = IN_FIGHT._replace(at_table=True)
PISTOL = {"name": "pistol", "damage": "2d10", "skill": 60}


def lined(*placed, rules=None):
    """Fighters, each followed by their place."""
    pairs = zip(placed[::2], placed[1::2], strict=True)
    return Brawl(*(passado.load(fighter).placed(place) for fighter, place in pairs), rules=rules)


def places(fight):
    return [fight.state(name)["place"] for name in fight.views]


def total(fight, label):
    return ep.sums(fight.events)[label]


def a_round_later(fight):
    name, number = fight.acting, fight.round
    while fight.next_turn(Roller(seed=1)) != name or fight.round == number:
        pass


# Cyberpunk RED


@pytest.mark.rule("red.line")
@pytest.mark.parametrize(
    ("start", "do", "place"),
    [
        (30, "close", 12),
        (30, "close pace=run", 24),
        (10, "close", 8),
        (30, "close metres=5", 5),
        (30, "close to=25", 5),
        (30, "retreat", -12),
        (30, "retreat to=33", -3),
        (-30, "close", -12),
        (-30, "retreat pace=run", 24),
    ],
)
def test_move_6_covers_12_metres_or_24_at_a_run_and_stops_in_reach(start, do, place):
    fight = lined(red.armed(), 0, red.target(), start)
    assert fight.do(do, "Bob").effects == (f"{abs(start - place)} m apart",)
    assert places(fight) == [place, start]


def test_a_blow_needs_reach_and_a_run_takes_the_action():
    walks, runs = (lined(red.armed(), 0, red.target(), start) for start in (14, 15))
    walks.do("close", "Bob")
    walks.do("strike", "Bob", red.MISS)
    runs.do("close", "Bob")
    with refused("red.reach"):
        runs.do("strike", "Bob")
    runs.do("close pace=run", "Bob")
    with refused("red.turn"):
        runs.do("strike", "Bob")


@pytest.mark.parametrize(
    "do",
    [
        "close metres=13",
        "close metres=11",
        "close to=10",
        "close distance=4",
        "close to=4 metres=2",
        "move",
        "run",
    ],
)
def test_a_move_that_cannot_be_made_or_has_no_direction_is_refused(do):
    with refused("red.line"):
        lined(red.armed(), 0, red.target(), 10).do(do, "Bob")


def test_nobody_closes_where_nobody_has_a_place():
    with refused("red.line"):
        Brawl(red.armed(), red.target()).do("close", "Bob")


def test_a_shot_takes_the_dv_of_the_gap_unless_the_gm_gives_another():
    gunner = red.fighter(weapons=[red.weapon("heavy_pistol", "pistol")], skills={"handgun": 4})
    # REF 6 + 4 + a 6 is 16, which beats DV 15 at 12 m and not DV 20 at 13 m.
    assert lined(gunner, 0, red.target(), 12).do("shoot", "Bob", [6, 1, 1, 1]).harmed == ("Bob",)
    assert lined(gunner, 0, red.target(), 13).do("shoot", "Bob", [6]).harmed == ()
    assert lined(gunner, 0, red.target(), 13).do("shoot distance=5", "Bob", [6, 1, 1, 1]).harmed == ("Bob",)


def test_a_tactic_gives_ground_twice_and_a_player_as_often_as_they_like():
    fight = lined(red.armed(), 0, red.target(), 10)
    for _ in range(2):
        fight.do("retreat", "Bob")
        a_round_later(fight)
    with refused("red.line"):
        fight.do("retreat", "Bob")
    fight.do("retreat", "Bob", scene=AT_TABLE)
    assert places(fight) == [-36, 10]


def test_the_one_held_is_dragged_along_the_line():
    fight = lined(red.fighter(), 0, red.target(), 2, red.fighter("Cy"), 40)
    fight.do("grab", "Bob", red.HIT)
    with refused("red.dragged"):
        fight.do("retreat", "Bob")
    fight.do("close", "Cy")
    assert places(fight) == [12, 10, 40]


def test_moving_with_broken_ribs_hurts_on_a_line_too():
    fight = lined(red.fighter(state={"injuries": ["Broken Ribs"]}), 0, red.target(), 30)
    fight.do("close metres=5", "Bob")
    fight.next()
    assert fight.state("Ann")["hp"] == 35


@pytest.mark.rule("red.left-behind")
def test_a_dropped_weapon_stays_where_it_fell_until_the_fight_is_over():
    fight = lined(red.armed(), 0, red.target(), 30)
    fight.do("drop sword", "Ann")
    fight.do("close", "Bob")
    with refused("red.pick-up"):
        fight.do("pick-up sword", "Ann")
    assert fight.state("Ann")["left_behind"] == ["sword"]
    fight.withdraw("Ann")
    assert [item.name for item in fight.views["Ann"].stance.stowed] == ["sword"]


# Static Veil


@pytest.mark.rule("veil.movement", "veil.line")
def test_movement_is_free_and_lasts_the_round():
    fight = lined(veil.ada(movement=9), 0, veil.bo(), 30)
    fight.do("close metres=4", "Bo")
    fight.do("close", "Bo")
    assert fight.state("Ada") == {"health": 12, "place": 9, "moved": 9, "run_up": 4}
    with refused("veil.line"):
        fight.do("close", "Bo")
    a_round_later(fight)
    fight.do("close", "Bo")
    assert places(fight) == [18, 30]


@pytest.mark.rule("veil.charge")
@pytest.mark.parametrize(("start", "target"), [(5, 50), (6, 60)])
def test_an_attack_after_4_metres_is_a_charge_once_in_a_turn(start, target):
    fight = lined(veil.ada(action_points=4), 0, veil.bo(), start)
    fight.do("close", "Bo")
    fight.do("strike", "Bo", [100])
    assert total(fight, "Attack Success Target") == target
    fight.do("strike", "Bo", [100])
    assert total(fight, "Attack Success Target") == 40


@pytest.mark.rule("veil.charge")
@pytest.mark.parametrize(("one_charge", "second"), [(True, 50 - 10), (False, 50 - 10 + 10)])
def test_a_second_run_up_in_the_turn_is_no_charge(one_charge, second):
    ada, cy = veil.ada(action_points=4, movement=12), veil.fighter("Cy")
    fight = lined(ada, 0, veil.bo(), 6, cy, 12, rules={"one_charge": one_charge})
    for name, target in ("Bo", 50 + 10), ("Cy", second):
        fight.do("close", name)
        fight.do("strike", name, [100])
        assert total(fight, "Attack Success Target") == target
    a_round_later(fight)
    fight.do("close", "Bo")  # 2 m
    assert fight.state("Ada")["run_up"] == 2


@pytest.mark.rule("veil.sprint")
def test_a_sprint_adds_2_metres_a_hit_and_hampers_the_rest_of_the_round():
    fight = lined(veil.ada(athletics=45), 0, veil.bo(), 16)
    fight.do("close pace=sprint", "Bo", [12])  # 4 - 1 = 3 Hits, so 8 + 6 m
    assert places(fight) == [14, 16]
    fight.do("strike", "Bo", [100])
    assert total(fight, "Attack Success Target") == 50 + 10 - 5
    fight.next()
    fight.do("strike", "Ada", [1, 100], "dodge")
    assert total(fight, "Defense Success Target") == 40 - 5


@pytest.mark.rule("veil.opportunity")
def test_no_tactic_backs_out_of_melee():
    fight = lined(veil.ada(movement=20), 0, veil.bo(), 2)
    assert "retreat" not in {action.verb for action in fight.menu("Ada", "Bo").candidates()}


def between_two_foes(**near):
    """Near is in melee with Ada. Far, 9 m the other way, has the least Health."""
    places = {"Near": {"place": -2} | near, "Far": {"place": 9, "health": 1}}
    gang = [veil.bo(state=state) | {"name": name} for name, state in places.items()]
    return {"sides": {"crew": [veil.ada(state={"place": 0})], "gang": gang}, "targets": {"crew": "focus"}}


@pytest.mark.rule("veil.opportunity")
@pytest.mark.parametrize("phrase", ["close target=Far", "retreat target=Near"])
def test_whoever_is_left_in_melee_is_named_for_an_attack_of_opportunity(phrase):
    step = passado.Fight.new(between_two_foes(), first="Ada").do(phrase)
    assert step.verdict.endswith(". Near may spend 1 Action Point on an Attack of Opportunity.")
    helpless = passado.Fight.new(between_two_foes(defenseless=True), first="Ada")
    assert "Opportunity" not in helpless.do(phrase).verdict


@pytest.mark.rule("veil.opportunity")
@pytest.mark.parametrize(("defenseless", "target"), [(False, "Near"), (True, "Far")])
def test_a_tactic_leaves_a_foe_for_another_only_if_that_costs_nothing(defenseless, target):
    fight = passado.Fight.new(between_two_foes(defenseless=defenseless), first="Ada")
    assert fight.auto(tactics="strike")[0].target == target


# Eclipse Phase


@pytest.mark.rule("ep.movement")
@pytest.mark.parametrize(("speed", "metres"), [(1, (4, 20, 25)), (2, (2, 10, 13)), (3, (1, 7, 8))])
def test_a_turns_movement_is_shared_among_its_phases(speed, metres):
    for do, place in zip(("close", "close pace=run", "close pace=sprint"), metres, strict=True):
        fight = lined(ep.fighter(speed=speed), 0, ep.target(), 100)
        fight.do(do, "Bo")
        assert places(fight) == [place, 100]


@pytest.mark.rule("ep.running")
def test_running_hampers_a_shot_and_cannot_follow_one():
    runs, stands = (lined(ep.fighter(ep.rifle()), 0, ep.target(), 50) for _ in range(2))
    runs.do("retreat pace=run", "Bo")
    runs.do("shoot", "Bo", [99])
    assert total(runs, "Attack target number") == 40
    stands.do("shoot", "Bo", [99])
    with refused("ep.running"):
        stands.do("retreat pace=run", "Bo")
    stands.do("retreat", "Bo")


@pytest.mark.rule("ep.line")
def test_a_charge_is_one_phases_run_and_ends_in_reach():
    def at(metres):
        return lined(ep.fighter(ep.weapon(), speed=2), 0, ep.target(), metres, rules=ep.NO_REACH)

    fight = at(12)
    fight.do("strike bonus=damage charge=true", "Bo", [99])
    assert (places(fight), total(fight, "Attack target number")) == ([10, 12], 50)
    for metres, rule in (13, "ep.movement"), (2, "ep.line"):
        with refused(rule):
            at(metres).do("strike charge=true", "Bo")


@pytest.mark.rule("ep.range")
def test_each_range_band_past_short_is_10_harder():
    for metres, target in (10, 60), (11, 50), (30, 50), (31, 40), (70, 30):
        assert ep.targets(ep.fighter(PISTOL), do=f"shoot distance={metres}")[0] == target
    assert ep.targets(ep.fighter(PISTOL | {"ranges": [1, 2, 3, 4]}), do="shoot distance=3")[0] == 40
    assert ep.targets(ep.fighter(PISTOL | {"name": "SMG"}), do="shoot distance=31")[0] == 50
    with refused("ep.range"):
        lined(ep.fighter(PISTOL), 0, ep.target(), 71).do("shoot", "Bo")
    with pytest.raises(passado.BadInput, match="short to extreme"):
        ep.fighter(PISTOL | {"ranges": [4, 3, 2, 1]})


@pytest.mark.rule("ep.left-behind")
def test_a_weapon_left_behind_cannot_be_picked_up():
    fight = lined(ep.fighter(ep.weapon()), 0, ep.target(), 30)
    fight.do("drop", "Ada")
    fight.do("close", "Bo")
    with refused("ep.left-behind"):
        fight.do("pick-up", "Ada")


# Every game


@pytest.mark.parametrize("game", ["red", "veil", "ep"])
@pytest.mark.parametrize("seed", range(4))
def test_random_play_on_a_line_can_be_typed_and_saved_and_keeps_holds_in_reach(game, seed):
    chance, made = random.Random(seed), make_game(game)
    fighters = {name: passado.load(chance.choice(passado.samples(game))) for name in "ABC"}
    melee = Melee(made, [f.placed(chance.randrange(12)).enlist(made, name) for name, f in fighters.items()])
    start = places(melee)
    for step in range(60):
        roller = Roller(seed=step, decide=lambda who, question, options: chance.choice(options))
        actor, target = melee.acting, chance.choice("ABC")
        if actor and actor != target and (actions := (menu := melee.menu(actor, target)).actions()):
            action = chance.choice(actions)
            assert read_phrase(str(action), made.verbs) == action
            melee.play(roller, Play(actor, target, action, chance.choice(menu.defences(action))))
        elif melee.next_turn(roller) is None:
            break
        for name, view in melee.views.items():
            rebuilt, _ = (
                fighters[name].with_state(json.loads(json.dumps(melee.state(name)))).enlist(made, name)
            )
            assert rebuilt.stance == view.stance
            assert not any(melee.menu(name, partner).apart for partner in made.partners(view.stance))
    assert places(melee) != start
