"""Fighters and a plain reference fight, for the simulator's tests."""

import random
from math import hypot

from passado import HouseRules, load_encounter
from passado.core.driver import Melee, Play, has_lost
from passado.core.input.phrases import PASS
from passado.core.registry import make_game
from passado.core.roller import Roller
from passado.engine.policy.styles import styled_action

LUCKLESS = 2
"""Seeded figures are held to twice their 95% margin, so that a change of seed does not fail a test."""


def red(name, weapon="heavy", **fields):
    skills = {"melee_weapon": 6, "brawling": 5, "evasion": 4} | fields.pop("skills", {})
    weapons = [{"name": "blade", "class": weapon, "hands": 1}] if weapon else []
    usual = {"dex": 6, "body": 6, "hp": 20, "armor": {"body": 4, "head": 4}, "weapons": weapons}
    return {"game": "red", "name": name, "skills": skills, **usual, **fields}


def brawler(name, skill=0, hp=1):
    """With no skill, they hit half the time; with 3, always; with -3, never."""
    return {"game": "tavern", "name": name, "skill": skill, "hp": hp}


def many(fighter, count):
    return {"fighter": fighter, "count": count}


def sides(**members):
    return {"sides": members}


def agrees(estimate, truth, margin=0.0):
    return abs(estimate.value - truth) <= LUCKLESS * hypot(estimate.margin, margin)


def overlap(one, other):
    return agrees(one, other.value, other.margin)


def melee_of(encounter, rules=None):
    encounter = load_encounter(encounter)
    game = make_game(encounter.game, HouseRules(rules or {}))
    side_of = {fighter.name: side for side, fighters in encounter.sides.items() for fighter in fighters}
    return game, [fighter.enlist(game) for fighter in encounter.fighters], side_of


def rolled_fight(game, combatants, side_of, styles, seed, until="down"):
    """One fight on the core's driver and roller: fixed styles, random targets and the first legal defence."""
    melee, dice, picks = Melee(game, combatants), Roller(seed=seed), random.Random(-seed)

    def left():
        return [name for name, view in melee.views.items() if not has_lost(game, view.form, until)]

    def over():
        return len({side_of[name] for name in left()}) < 2

    while not over() and (me := melee.next_turn(dice, over)):
        assert melee.round < 200, "these styles never finish the fight"
        foe = None
        while me in left() and melee.acting and not game.spent(melee.views[me]) and not over():
            foes = [name for name in left() if side_of[name] != side_of[me]]
            awake = [name for name in foes if game.standing(melee.views[name].form).name in ("UP", "DOWN")]
            held = [name for name in game.partners(melee.views[me].stance) if name in awake]
            foe = held[0] if held else foe if foe in awake else picks.choice(awake or foes)
            menu = melee.menu(me, foe)
            if (action := styled_action(menu, styles[side_of[me]], lambda action: True)) == PASS:
                break
            melee.play(dice, Play(me, foe, action, menu.defences(action)[0]))
            for name in melee.views.keys() - left():
                melee.withdraw(name)
    return melee, left()
