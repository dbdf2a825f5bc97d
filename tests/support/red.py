"""Plain Cyberpunk RED fighters, and one Action with scripted dice."""

from contextlib import contextmanager

import pytest

from passado import Fighter, IllegalAction, roll
from support.dice import no_more_dice

HIT, MISS = [9, 2], [2, 9]
"""The two d10s of a contest between equals."""


def fighter(name="Ann", **fields):
    """DEX, REF, BODY and WILL 6, so 40 HP; no skills and no armour."""
    return Fighter.from_dict({"game": "red", "name": name, "dex": 6, "body": 6, **fields})


def weapon(kind="heavy", name="sword", **fields):
    return {"name": name, "class": kind, **fields}


def armed(kind="heavy", name="Ann", **fields):
    """With a one-handed weapon called sword."""
    return fighter(name, weapons=[weapon(kind, hands=1)], **fields)


def target(sp=0, head=0, **fields):
    return fighter("Bob", armor={"body": sp, "head": head}, **fields)


def act(a, b, do, dice=(), defend=None, **options):
    """One Action that must use exactly these dice."""
    return roll(a, b, do, defend, dice=dice, ask=no_more_dice, **options)


def blow(a, b, damage, do="strike", **options):
    """One blow that is not dodged; the dice are those for damage and injury."""
    return act(a, b, f"{do} blows=1", damage, "none", **options)


def totals(result, label):
    """The sums of that label in a roll, or in a brawl's last step."""
    return [event.total for event in result.events if event.kind == "sum" and event.text == label]


@contextmanager
def refused(rule):
    with pytest.raises(IllegalAction) as caught:
        yield
    assert caught.value.rule == rule, caught.value


def shooter(kind="assault_rifle", name="Ann", gun=None, **fields):
    """A base of 10 with every gun, and with Athletics. The weapon is called gun."""
    skills = ("handgun", "shoulder_arms", "autofire", "heavy_weapons", "archery", "athletics")
    fields = {"skills": dict.fromkeys(skills, 4), "weapons": [weapon(kind, "gun", **gun or {})], **fields}
    return fighter(name, **fields)


def at(place, who):
    return who.placed(place)


def hp(fight):
    return {name: fight.state(name)["hp"] for name in fight.views}
