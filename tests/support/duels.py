"""Fighters for duels, and a slow and obvious solver to check the real one against."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np

from passado import Encounter, HouseRules
from passado.core.driver import Melee, Play, has_lost
from passado.core.enumerator import Enumerator
from passado.questions.terms import make_scenario


def fencer(hp=40, sp=11, **fields):
    return {
        "game": "red",
        "name": "Fencer",
        "dex": 7,
        "ref": 7,
        "body": 6,
        "will": 6,
        "hp": hp,
        "skills": {"melee_weapon": 6, "brawling": 4, "evasion": 5},
        "armor": {"body": sp, "head": 11},
        "weapons": [{"name": "blade", "class": "heavy", "hands": 1}],
    } | fields


def bouncer(hp=40, sp=11, **fields):
    return {
        "game": "red",
        "name": "Bouncer",
        "dex": 6,
        "ref": 5,
        "body": 8,
        "will": 4,
        "hp": hp,
        "skills": {"melee_weapon": 6, "brawling": 8, "evasion": 5},
        "armor": {"body": sp, "head": 11},
        "weapons": [{"name": "club", "class": "heavy", "hands": 1}],
    } | fields


PIKEMAN = {
    "game": "veil",
    "name": "Pikeman",
    "melee": 60,
    "dodge": 45,
    "damage_modifier": 1,
    "toughness": "1d4",
    "armor": 2,
    "weapons": [{"name": "pike", "damage": 2, "dice": "1d6", "penetration": 1, "reach": 2}],
}
CORSAIR = {
    "game": "veil",
    "name": "Corsair",
    "melee": 50,
    "dodge": 55,
    "toughness": "1d6",
    "armor": 3,
    "weapons": [{"name": "cutlass", "damage": 2, "dice": "1d8", "parry": "d4"}],
}


def brawler(name, hp=1, skill=0):
    """In the toy game a d6 plus skill hits on 4, for 1 HP; a haymaker is at -2, for 3."""
    return {"game": "tavern", "name": name, "hp": hp, "skill": skill}


def by_hand(hp, sp):
    """The Fencer's chance with strikes alone and the first turn, from a program of its own."""
    program = Path(__file__).parents[2] / "benchmarks" / "peers" / "duel_python.py"
    return json.loads(subprocess.check_output([sys.executable, program, str(hp), str(sp)]))["value"]


def _play(dice, game, state, play):
    melee = Melee(game, *state)
    melee.play(dice, play)
    return melee.combatants(), melee.clock


def _tick(dice, game, state):
    melee = Melee(game, *state)
    for name, harm in melee.tick(dice):
        melee.harm(dice, name, harm)
    return melee.combatants(), melee.clock


def scenario_of(a, b, rules=None, distance=None, **terms):
    return make_scenario(Encounter.between(a, b).at(distance), HouseRules(rules or {}), **terms)


def obvious_lead(a, b, **terms):
    """A's chance of winning less that of losing, by value iteration over every whole state of the melee.

    It plays the full game: no stance is cut down, nothing is merged, and a turn lasts until it is passed.
    """
    scenario, enumerator = scenario_of(a, b, **terms), Enumerator()
    game, allows, until, names = scenario.game, scenario.allows, scenario.until, scenario.start.names
    combatants, clock = scenario.start.fighters, scenario.start.clock
    states, numbers = [(combatants, clock)], {(combatants, clock): 0}
    signs, payoffs, actions_from, defences_from, results_from, targets, chances = ([] for _ in range(7))
    for state in states:
        melee = Melee(game, *state)
        lost = [has_lost(game, view.form, until) for view in melee.views.values()]
        actor = None if any(lost) else melee.acting
        actions = [[{state: 1}]] if any(lost) else [[enumerator.chances(_tick, game, state).fractions()]]
        if actor:
            foe = names[actor == names[0]]
            menu = melee.menu(actor, foe)
            for action in filter(allows, menu.actions()):
                plays = [Play(actor, foe, action, defence) for defence in menu.defences(action)]
                actions.append([enumerator.chances(_play, game, state, play).fractions() for play in plays])
        signs.append(-1 if actor == names[1] else 1)
        payoffs.append(lost[1] - lost[0])
        actions_from.append(len(defences_from))
        for defences in actions:
            defences_from.append(len(results_from))
            for results in defences:
                results_from.append(len(targets))
                for after, chance in results.items():
                    if numbers.setdefault(after, len(states)) == len(states):
                        states.append(after)
                    targets.append(numbers[after])
                    chances.append(float(chance))
    signs, targets, chances = np.array(signs), np.array(targets), np.array(chances)
    actions_from, defences_from, results_from = map(np.array, (actions_from, defences_from, results_from))
    for_actor = np.repeat(signs, np.diff([*defences_from[actions_from], len(results_from)]))
    lead = np.array(payoffs, float)
    while True:
        by_defence = for_actor * np.add.reduceat(chances * lead[targets], results_from)
        by_action = np.minimum.reduceat(by_defence, defences_from)
        lead, before = signs * np.maximum.reduceat(by_action, actions_from), lead
        if np.abs(lead - before).max() < 1e-13:
            return lead[0]
