"""Areas, rounds, cover and flight in the compiled loop, held to the plain driver and to hand calculation."""

import random
from collections import Counter

import pytest

from passado import HouseRules, TooBig, duel, load_encounter, simulate
from passado.core.input.phrases import read_phrase
from passado.engine.arena import Arena
from passado.engine.policy.script import Script
from passado.engine.rollout import layout
from passado.engine.rollout.decisions import Logged
from passado.engine.rollout.rollouts import Agent, Opening, Trial
from passado.questions.simulate.retelling import Retelling
from passado.questions.terms import make_scenario
from support import ep, red
from support.simulating import many, sides

SMG, GRENADES = red.weapon("smg", "gun", loaded=12), red.weapon("grenade", "grenade", loaded=2)
SKILLS = dict.fromkeys(("handgun", "autofire", "athletics", "brawling"), 6)
RIFLE = ep.rifle(loaded=11)
CROWDS = {
    "red": {
        "a": [
            red.fighter(weapons=[SMG, GRENADES], ref=8, skills=SKILLS, state={"cover": 25}),
            red.shooter("shotgun", "Bob", {"ammo": "shell"}, state={"cover": 20, "cover_at": -5}),
        ],
        "b": [
            *(red.fighter(f"Cy {n}", weapons=[SMG], skills=SKILLS, state={"cover": 9}) for n in (1, 2)),
            red.shooter("grenade_launcher", "Di", ref=8, awareness={"spot_weakness": 1}),
        ],
    },
    "ep": {
        "a": [
            ep.fighter(RIFLE, durability=40, state={"cover": "minor"}),
            ep.fighter(name="Al", durability=40),
        ],
        "b": [
            ep.target(ep.rifle(name="light pistol", loaded=4), name=f"Bo {n}", durability=40) for n in (1, 2)
        ],
    },
}


def arena_of(encounter, **rules):
    return Arena(make_scenario(load_encounter(encounter), HouseRules(rules)))


class Wild(Script):
    """Any verb is as likely as any other."""

    def simplified(self, view, attacker=None):
        return view

    def ranked(self, me, foe, points, quarters):
        chance, listed = random.Random(me << 20 | foe), self.model.phrases.listed
        actions = self.model.candidates(me, foe).value
        ranks = {listed[action].verb: chance.random() for action in actions}
        return sorted(actions, key=lambda action: (ranks[listed[action].verb], chance.random()))


class Checking(Retelling):
    """The driver must be able to give each logged result. It must also allow each action, at that gap."""

    def _exchange(self, name, *numbers):
        logged, model = Logged(0, *numbers), self._model
        menu = self.melee.menu(name, model.names[logged.target])
        assert (layout.NO_ONE if menu.gap is None else menu.gap) == logged.gap
        assert model.views[logged.view].stance.rounds == tuple(m.plainest() for m in menu.me.stance.rounds)
        assert not logged.action or not menu.refusal(model.phrases.listed[logged.action])
        super()._exchange(name, *numbers)


@pytest.mark.parametrize("places", [(), (0, 3, 9, 10, 14), (12, 2, 6, 6, 2)], ids=str)
@pytest.mark.parametrize("game", CROWDS)
def test_on_random_play_the_driver_takes_the_same_course(game, places):
    spots, verbs = iter(places), Counter()
    crowd = {s: [f.placed(next(spots)) if places else f for f in side] for s, side in CROWDS[game].items()}
    arena = arena_of(sides(**crowd))
    rollouts, start = arena.rollouts, arena.scenario.start
    trial = Trial(start, (Agent(Wild(arena.blows), "random"),) * len(start.fighters))
    (played,) = rollouts.play([trial], range(12), 1, logged=50_000)
    for log, rows in zip(played.log, played.fighters.tolist(), strict=True):
        told = Checking(arena, log[log[:, 0] >= 0].tolist(), 1)
        verbs.update(beat.do.split()[0] for beat in told.beats if beat.do)
        for slot, theirs in enumerate(told.melee.combatants()):
            mine = rollouts.fighter(slot, rows[slot])
            assert mine.body == theirs.body
            assert mine == theirs or mine.view.name in told.melee.gone
    assert {"shoot", "reload", *["suppress", "hurl", "take-cover"] * (game == "red")} <= verbs.keys()


def after_one(do, *fighters, fights=20_000, **rules):
    """The HP that each has left after the first does this to the second, whose side the others are on."""
    arena = arena_of(sides(a=fighters[:1], b=fighters[1:]), **rules)
    model, start = arena.model, arena.scenario.start
    melee = Retelling(arena, [], 0).melee
    melee.start_round(start.names)
    action = melee.menu(*start.names[:2]).actions_meant(read_phrase(do, model.game.verbs))[0]
    trial = Trial(
        start._replace(clock=melee.clock, round=1),
        (Agent(Idle(arena.blows), morale=1.01),) * len(fighters),
        Opening(0, model.phrases[action], 1),
    )
    return arena.rollouts.play([trial], range(fights), 1)[0].health


class Idle(Script):
    def ranked(self, me, foe, points, quarters):
        return []


def share(happened):
    return pytest.approx(happened.mean(), abs=0.012)


BOMBER = red.shooter("grenade").placed(0)


def test_all_in_a_blast_take_one_roll_and_a_miss_moves_it():
    others = (red.fighter(name).placed(place) for name, place in (("Bob", 20), ("Cy", 20), ("Di", 26)))
    lost = 40 - after_one("hurl", BOMBER, *others, injuries="off")
    assert (lost[:, 1] == lost[:, 2]).all()
    assert lost[:, 1].mean() == pytest.approx(21, abs=0.15)
    # 10 + d10 misses DV 15 half the time, and half of the misses go long.
    assert share(lost[:, 3] > 0) == 1 / 4
    assert ((lost[:, 3] == 0) | (lost[:, 3] == lost[:, 1])).all()


def test_each_bystander_dodges_by_themselves_and_a_broken_cover_stops_nothing():
    quick = [red.fighter(name, ref=8, skills={"evasion": 4}).placed(20) for name in ("Cy", "Di")]
    hidden = red.target(state={"cover": 22}).placed(20)
    lost = 40 - after_one("hurl", BOMBER, hidden, *quick, injuries="off")
    # 6d6 is 22 or more in 21,162 of 46,656 ways.
    assert share(lost[:, 1] > 0) == 21_162 / 46_656
    assert lost[lost[:, 1] > 0, 1].min() == 22
    # Equal bases tie 8.2% of the time, and a dodge must exceed the attack.
    assert share(lost[:, 2] == 0) == (1 - 0.082) / 2
    assert 0.2 < ((lost[:, 2] == 0) != (lost[:, 3] == 0)).mean() < 0.5


def test_in_a_duel_a_thrower_in_their_own_blast_takes_the_same_roll():
    lost = 40 - after_one("hurl", BOMBER, red.target().placed(7), injuries="off")
    # Only a miss that falls short, by 2 m or by 4, comes within 5 m of the thrower.
    assert share(lost[:, 0] > 0) == 1 / 4
    assert ((lost[:, 0] == 0) | (lost[:, 0] == lost[:, 1])).all()


@pytest.mark.parametrize(("place", "skill"), [(2, 30), (3, 60)])
def test_another_foe_in_reach_spoils_a_shot(place, skill):
    asleep = ep.target(state={"surprised": True}).placed(20)
    left = after_one(
        "shoot", ep.fighter(ep.rifle(modes=["ss"])).placed(0), asleep, ep.target(name="Cy").placed(place)
    )
    # A d100 runs from 0 to 99.
    assert share(left[:, 1] < 500) == (skill + 1) / 100


def test_a_gun_fires_as_many_shots_as_it_holds_and_then_takes_a_turn_to_reload():
    gunner = red.shooter("heavy_pistol", gun={"magazine": 5, "loaded": 3})
    posts = many(red.fighter("Post", hp=200, dex=1, body=1).to_dict(), 2)
    result = simulate(sides(a=[gunner], b=[posts]), tactics="shooter", only="shoot", fights=1, seed=1)
    verbs = [beat.do.split()[0] for beat in result.replay(1).beats if beat.do]
    assert verbs[:11] == ["shoot"] * 3 + ["reload"] + ["shoot"] * 5 + ["reload", "shoot"]


ONE_SHOT = red.shooter("very_heavy_pistol", gun={"magazine": 1}, hp=1)
TERMS = {"only": "shoot", "first": "a", "tactics": {"a": "shooter", "b": "shooter"}}


def test_a_duel_counts_rounds():
    # Each hits 7 times in 10. Ann shoots every other turn, and Bob every turn.
    result = duel(ONE_SHOT, red.shooter("very_heavy_pistol", "Bob", {"magazine": 100}, hp=1), **TERMS)
    assert result.method == "search"
    assert result.win["a"] == pytest.approx(0.7 / (1 - 0.3**3), abs=2 * result.margin)


def test_the_exact_solver_refuses_to_count_rounds_and_says_how_to_do_without():
    bob = ONE_SHOT.changed({"name": "Bob"})
    with pytest.raises(TooBig, match=r"rounds to count.*with --rule ammunition=false"):
        duel(ONE_SHOT, bob, method="exact", **TERMS)
    uncounted = duel(ONE_SHOT, bob, method="exact", rules={"ammunition": False}, **TERMS)
    assert uncounted.win["a"] == pytest.approx(0.7 / (1 - 0.3**2))


@pytest.mark.parametrize("tactic", ["greedy", "strike", "shooter"])
@pytest.mark.parametrize("count", [1, 2])
def test_two_sides_behind_cover_do_not_wait_each_other_out(tactic, count):
    weapons = [red.weapon("light", "knife"), red.weapon("assault_rifle", "gun", hands=1)]
    one = many(red.fighter(weapons=weapons, skills=SKILLS, hp=10).to_dict(), count)
    encounter = sides(a=[one], b=[one]) | {"distance": 40, "cover": {"a": 30, "b": 30}}
    assert simulate(encounter, tactics=tactic, fights=50, seed=1).draw.value == 0
