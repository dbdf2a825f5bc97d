"""Eclipse Phase fighters and scripted attacks. Reach is off unless a test turns it on."""

import passado
from passado import Fighter
from support.brawl import Brawl
from support.dice import no_more_dice

EVERY_FIELD = dict.fromkeys(("light", "standard", "heavy"), 60)
NO_REACH = {"reach": "off"}


def fighter(*weapons, name="Ada", **fields):
    """Skill 60 in every size, Fray 60, SOM 20, and too much Durability to be wounded."""
    sheet = {"game": "ep", "name": name, "som": 20, "durability": 500, "fray": 60, "melee": EVERY_FIELD}
    return Fighter.from_dict(sheet | {"weapons": list(weapons)} | fields)


def target(*weapons, armor=0, name="Bo", **fields):
    """A fighter with no melee skill, and the same armour of both kinds."""
    fields = {"melee": {}, "armor": {"energy": armor, "kinetic": armor}} | fields
    return fighter(*weapons, name=name, **fields)


def weapon(size="standard", *mods, **fields):
    return {"name": size, "size": size, "form": "bladed", "mods": list(mods)} | fields


def rifle(**fields):
    return {"name": "rifle", "ap": -6, "damage": "2d10+6", "skill": 60} | fields


def roll(a, b, do="strike bonus=hit", dice=(), defend=None, rules=None, answers=None, **options):
    """One attack that uses exactly these dice. `answers` settles choices, and collects none."""
    decide = answers and (lambda who, question, offered: answers.get(who, offered[0]))
    rules = rules if isinstance(rules, passado.HouseRules) else NO_REACH | (rules or {})
    return passado.roll(
        a, b, do, defend, dice=list(dice), rules=rules, ask=no_more_dice, decide=decide, **options
    )


def odds(a, b, do="strike bonus=hit", defend=None, rules=None, **options):
    return passado.odds(a, b, do, defend, rules=NO_REACH | (rules or {}), **options)


def sums(events):
    return {event.text: event.total for event in events if event.kind == "sum"}


def targets(a, b=None, do="strike bonus=hit", defend=None, rules=None, **options):
    """The attack's target number and the defence's, which is None if there is no defence."""
    found = sums(roll(a, b or target(), do, [99], defend, rules, **options).events)
    return found["Attack target number"], found.get("Defence target number")


def purposes(events):
    return [event.text for event in events if event.kind == "dice"]


def brawl(*fighters, rules=None):
    return Brawl(*fighters, rules=NO_REACH | (rules or {}))
