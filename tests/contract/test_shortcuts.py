"""Each shortcut that claims to change no figure is held to the plain rules, on random play in every game."""

import random
from collections import defaultdict

import pytest

import passado
from passado.core.driver import IN_FIGHT, Melee, Play
from passado.core.enumerator import Enumerator
from passado.core.menu import Menu
from passado.core.roller import Roller
from passado.core.settings import HouseRules
from passado.engine.arena import Arena
from passado.questions.terms import make_scenario
from support.games import every_game, random_fight


def positions(game, seed, distance):
    """A duel's model, with each pair of fighters that random play passes through, the mover first."""
    chance = random.Random(seed)
    a, b = ([name] for name in chance.sample(passado.samples(game), 2))
    encounter = passado.load_encounter({"sides": {"a": a, "b": b}}).at(distance)
    scenario = make_scenario(encounter, HouseRules())
    model, melee = Arena(scenario).model, Melee(scenario.game, scenario.start.fighters)
    for step in range(25):
        roller = Roller(seed=1000 * seed + step)
        if (actor := melee.acting) and chance.random() < 0.8:
            (target,) = set(model.names) - {actor}
            menu = melee.menu(actor, target)
            if actions := menu.actions():
                fighters, slots = melee.combatants(), (model.slots[actor], model.slots[target])
                yield model, *(model.numbered(slot, fighters[slot])[0] for slot in slots)
                action = chance.choice(actions)
                melee.play(roller, Play(actor, target, action, chance.choice(menu.defences(action))))
                continue
        if melee.next_turn(roller) is None:
            return


@every_game
@pytest.mark.parametrize("seed", range(4))
def test_an_answer_recalled_by_the_fields_read_is_what_the_rules_give_afresh(game, seed):
    """At a distance this also holds `band` and `changes_place`, by which one answer serves a range band."""
    compared = 0
    for model, me, foe in positions(game, seed, 9 if seed % 2 and game != "tavern" else None):
        menu = Menu(model.game, model.views[me], model.views[foe], IN_FIGHT)
        for action in menu.candidates():
            number = model.phrases[action]
            assert model.is_legal(me, foe, number) == (menu.refusal(action) is None)
        for action in random.Random(compared).sample(menu.actions(), min(3, len(menu.actions()))):
            defence, recalled, plain = menu.defences(action)[-1], defaultdict(float), defaultdict(float)
            for branch in model.exchange(me, foe, model.phrases[action], model.phrases[defence]).value:
                harms = tuple((model.names[slot], model.harms.listed[harm]) for slot, harm in branch.harms)
                after = (model.views[model.edited(*pair)] for pair in ((me, branch.me), (foe, branch.foe)))
                recalled[*(uncounted(model.game, view.stance) for view in after), harms] += branch.chance
            asked = menu.me, menu.foe, menu.scene_for(action, defence), action, defence
            weights, total = Enumerator().chances(model.game.exchange, *asked)
            for outcome, weight in weights.items():
                stances = (uncounted(model.game, stance) for stance in (outcome.me, outcome.foe))
                plain[*stances, tuple(outcome.harms)] += weight / total
            assert recalled == pytest.approx(plain)
            compared += 1
    assert compared


def uncounted(game, stance):
    """Points and rounds are counted outside the model."""
    stance = game.with_reserve(stance, 0)
    return stance._replace(**{game.rounds_field: ()}) if game.rounds_field else stance


@every_game
@pytest.mark.parametrize("seed", range(3))
def test_renaming_replaces_every_name_that_a_stance_holds(game, seed):
    for melee, fighters, _, _ in random_fight(game, seed):
        new = {name: f"Renamed {place}" for place, name in enumerate(fighters)}
        for view in melee.views.values():
            if (named := melee.game.names_in(view.stance)) is not None:
                assert set(named) == {name for name in fighters if repr(name) in repr(view.stance)}
                renamed = melee.game.renamed(view.stance, new)
                assert not any(repr(name) in repr(renamed) for name in fighters)
                assert melee.game.renamed(renamed, {v: k for k, v in new.items()}) == view.stance
