"""A Solo's Combat Awareness."""

from passado.core import Dice, Refusal
from passado.games.cyberpunk_red.state import Act, Awareness, Outcome, Stance

_PRICES = Awareness(2, 4, 1, 3, 1, 1)
_MOST_STEPS = {"damage_deflection": 5, "fumble_recovery": 1, "precision_attack": 3}


def steps(stance: Stance, ability: str) -> int:
    bought: int = getattr(stance.awareness, ability) // getattr(_PRICES, ability)
    return bought


def deflection(stance: Stance) -> int:
    return 0 if stance.deflected else steps(stance, "damage_deflection")


def spot_weakness(stance: Stance) -> int:
    return 0 if stance.spotted else steps(stance, "spot_weakness")


def fault(split: Awareness, rank: int) -> str:
    """What is wrong with a split of points, if anything."""
    for ability, points, price in zip(Awareness._fields, split, _PRICES, strict=True):
        if points % price:
            return f"{ability} costs {price} points a step, so it cannot have {points}"
        if (most := _MOST_STEPS.get(ability)) and points > most * price:
            return f"{ability} takes at most {most * price} points"
    return f"that is {sum(split)} points, and the rank is {rank}" if sum(split) > rank else ""


def _split(act: Act) -> Awareness:
    return Awareness(*map(act.action.number, Awareness._fields))


def refuse_refocus(act: Act) -> Refusal | None:
    if not act.me.sheet.awareness_rank:
        return Refusal(f"{act.me.name} has no Combat Awareness", "red.awareness")
    if not any(_split(act)):
        return Refusal("say where the points go, like precision_attack=3", "red.awareness")
    reason = fault(_split(act), act.me.sheet.awareness_rank)
    return Refusal(reason, "red.awareness") if reason else None


def refocus(dice: Dice, act: Act) -> Outcome:
    dice.note("red.awareness", "{} splits their Combat Awareness anew.", act.me.name)
    return act.done(me=act.me.stance._replace(awareness=_split(act)))
