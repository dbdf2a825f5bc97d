"""Every installed game, the toy one included, and random legal play in any of them."""

import random

import pytest

import passado
from passado.core.driver import Melee, Play
from passado.core.fighter import distinct_names
from passado.core.registry import game_ids, make_game
from passado.core.roller import Roller

GAMES = ("red", "veil", "ep", "tavern")
every_game = pytest.mark.parametrize("game", sorted(game_ids()))


def sample_pairs(game):
    """Each sample fighter against the next."""
    names = passado.samples(game)
    return list(zip(names, [*names[1:], names[0]], strict=True))


def random_fight(game, seed, steps=60):
    """Yield the melee, its fighters by name, the play just made and its roller, after each random step."""
    chance = random.Random(seed)
    fighters = [passado.load(name) for name in chance.choices(passado.samples(game), k=3)]
    by_name = dict(zip(distinct_names(f.name for f in fighters), fighters, strict=True))
    made = make_game(game)
    melee = Melee(made, [fighter.enlist(made, name) for name, fighter in by_name.items()])
    for step in range(steps):
        roller = Roller(seed=seed * 1000 + step, decide=lambda who, question, options: chance.choice(options))
        actor, play = melee.acting, None
        if actor and chance.random() < 0.8:
            target = chance.choice([name for name in by_name if name != actor])
            menu = melee.menu(actor, target)
            if actions := menu.actions():
                action = chance.choice(actions)
                play = Play(actor, target, action, chance.choice(menu.defences(action)))
        if play:
            melee.play(roller, play)
        elif melee.next_turn(roller) is None:
            return
        yield melee, by_name, play, roller
