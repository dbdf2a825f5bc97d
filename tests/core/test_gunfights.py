"""What must hold in any gunfight, on random play in every game."""

import json
import random

import pytest

import passado
from passado.core.driver import IN_FIGHT, Play
from passado.core.enumerator import Enumerator
from passado.core.roller import Roller
from support import ep, red, veil
from support.brawl import Brawl

GUN = {"name": "gun", "gun": True, "range": 12, "damage": 1}
BELT = [red.weapon("smg", "gun", loaded=12, quality="poor"), red.weapon("grenade", "grenade", loaded=2)]
CROWDS = {
    "red": [
        red.fighter(
            weapons=BELT, ref=8, hp=90, drugs=["synthcoke"], gear=["sandevistan"], state={"cover": 9}
        ),
        red.shooter("shotgun", "Bob", {"ammo": "shell"}, hp=90, state={"cover": 20, "cover_at": 15}),
        red.fighter("Cy", weapons=BELT, hp=90, skills={"aikido": 8, "brawling": 8}),
        red.shooter("grenade_launcher", "Di", hp=90, awareness={"spot_weakness": 1, "damage_deflection": 2}),
    ],
    "ep": [
        ep.fighter(ep.rifle(loaded=11, hands=2), ep.weapon(), state={"cover": "minor"}),
        ep.target(ep.rifle(name="heavy pistol", modes=["sa", "bf", "fa"]), speed=2),
        ep.target(ep.rifle(name="machine gun"), name="Cy"),
    ],
    "veil": [
        veil.ada(GUN, veil.SWORD, health=99, state={"cover": "full"}),
        veil.bo(shield=veil.SHIELD, health=99),
    ],
}


def random_plays(game, seed):
    """Each play, before it is made. Odd seeds are on a line."""
    chance, dice = random.Random(seed), Roller(seed=seed)
    crowd = [passado.load(fighter) for fighter in CROWDS[game]]
    crowd = [fighter.placed(5 * place) for place, fighter in enumerate(crowd)] if seed % 2 else crowd
    fight = Brawl(*crowd, sides="abab"[: len(crowd)])
    for _ in range(80):
        foe, scene = chance.choice(list(fight.views)), IN_FIGHT._replace(at_table=chance.random() < 0.5)
        actions = (
            fight.menu(fight.acting, foe, scene).actions() if fight.acting and foe != fight.acting else []
        )
        if actions:
            verb = chance.choice(sorted({action.verb for action in actions}))
            action = chance.choice([action for action in actions if action.verb == verb])
            defence = chance.choice(fight.menu(fight.acting, foe, scene).defences(action))
            yield fight, crowd, (play := Play(fight.acting, foe, action, defence, scene))
            fight.play(dice, play)
        elif not fight.next_turn(dice):
            return


@pytest.mark.parametrize("game", CROWDS)
@pytest.mark.parametrize("seed", range(8))
def test_every_state_is_saved_exactly(game, seed):
    for fight, crowd, _ in random_plays(game, seed):
        for fighter in crowd:
            saved = json.loads(json.dumps(fight.state(fighter.name)))
            again, _ = fighter.with_state(saved).enlist(fight.game)
            assert again.stance == fight.views[fighter.name].stance


@pytest.mark.parametrize("game", ["red", "ep"])
@pytest.mark.parametrize("seed", range(4))
def test_no_rule_can_tell_rounds_from_the_plainest_like_them(game, seed):
    def spent(me, after):
        left = {magazine.gun: magazine.left for magazine in me.stance.rounds}
        return tuple(min(0, magazine.left - left.get(magazine.gun, 0)) for magazine in after.rounds)

    def ends(menu, play):
        outcome = menu.game.exchange(
            Roller(seed=1), menu.me, menu.foe, menu.placed, play.action, play.defence
        )
        return spent(menu.me, outcome.me), outcome._replace(me=outcome.me._replace(rounds=()))

    for fight, _, play in random_plays(game, seed):
        menu = fight.menu(play.actor, play.target, play.scene)
        rounds = tuple(magazine.plainest() for magazine in menu.me.stance.rounds)
        plain = menu._replace(me=menu.me._replace(stance=menu.me.stance._replace(rounds=rounds)))
        assert plain.actions() == menu.actions()
        assert ends(plain, play) == ends(menu, play)


@pytest.mark.parametrize(("a", "b"), [("red:solo", "red:gunner"), ("ep:duelist", "ep:trooper")])
def test_a_fighter_with_no_gun_has_nothing_more_to_weigh(a, b):
    fight = Brawl(a, b)
    menu = fight.menu(*fight.views)
    assert menu.me.stance.rounds == ()
    assert not {"reload", "take-cover", "aim", "autofire"} & {action.verb for action in menu.candidates()}


def test_an_area_can_be_enumerated_for_each_fighter_by_itself():
    fight = Brawl(red.shooter("grenade"), red.target(), red.fighter("Cy", ref=8, skills={"evasion": 4}))
    menu = fight.menu("Ann", "Bob")
    action = menu.actions_meant("hurl")[0]
    dice = Roller([7, *[2] * 6])
    area = fight.game.exchange(dice, menu.me, menu.foe, IN_FIGHT, action, menu.defences(action)[0]).area
    caught = Enumerator().chances(*area.rule, fight.views["Cy"]).fractions()
    # 10 + d10 exceeds 17 on an 8, a 9 or a 10.
    assert {end.effects: str(chance) for end, chance in caught.items()} == {("dodged",): "3/10", (): "7/10"}
