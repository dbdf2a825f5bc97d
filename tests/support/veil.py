"""Plain Static Veil fighters, and attacks on scripted dice."""

import passado
from passado.core.settings import HouseRules
from support.dice import no_more_dice

SWORD = {"name": "sword", "damage": 2}
"""No Bonus Dice, so that a script needs only the d100s."""

DAGGER = {"name": "dagger", "damage": 1, "parry": "d6", "held": True}
SHIELD = {"dice": "1d8", "armor": 2}


def fighter(name, *weapons, **fields):
    return {"game": "veil", "name": name, "melee": 50, "dodge": 40, "weapons": list(weapons), **fields}


def ada(*weapons, **fields):
    return fighter("Ada", *(weapons or [SWORD]), **fields)


def bo(*weapons, **fields):
    return fighter("Bo", *(weapons or [SWORD]), **fields)


def roll(a, b, dice=(), do=None, defend="melee", **settings):
    """Fails unless the rules ask for exactly these dice."""
    return passado.roll(a, b, do, defend, dice=dice, ask=no_more_dice, rules=HouseRules(settings))


def odds(a, b, do=None, defend=None, **settings):
    return passado.odds(a, b, do, defend, rules=HouseRules(settings))


def total(result, label):
    """The sum that the working shows under this label."""
    [found] = [event.total for event in result.events if event.kind == "sum" and event.text == label]
    return found


def attack_target(a, b, do=None, defend="dodge", **settings):
    return total(roll(a, b, [100], do, defend, **settings), "Attack Success Target")


def defence_target(a, b, defend, do=None, **settings):
    return total(roll(a, b, [1, 100], do, defend, **settings), "Defense Success Target")


def remarks(result, rule):
    return [event.text for event in result.events if event.rule == rule]
