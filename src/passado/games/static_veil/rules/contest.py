"""The dice of the Combat Exchange: attack, Active Defense, Toughness, and what is left over.

Each roll is a step that sees only numbers, so that its chances are worked out once for all who share them.
"""

from typing import NamedTuple

from passado.core import Dice, Landing, Modifier, Pool, replaceable
from passado.games.static_veil.rules.hits import (
    D100,
    Result,
    bonus_hits,
    read_roll,
    success_target,
    typed_result,
)
from passado.games.static_veil.settings import Rules


class Bonus(NamedTuple):
    """Bonus Dice that count only if their test succeeds."""

    pool: Pool
    source: str
    rule: str


class Check(NamedTuple):
    """A test that is ready to roll."""

    label: str
    terms: tuple[Modifier, ...]
    bonuses: tuple[Bonus, ...]
    typed: int | str | None
    """Hits from the table, or "fail", in place of the dice."""


class Defences(NamedTuple):
    active: Check | None
    toughness: Pool
    typed_passive: int | None
    shield: bool
    """Whether the Active Defense is a block with a shield that has Shield Armor."""
    cover: Pool


class Contest(NamedTuple):
    landing: Landing
    complication: bool
    net_hits: int = 0
    shielded: bool = False
    location: str = ""


class Aim(NamedTuple):
    location: str
    """Blank to read it from the roll."""
    matters: bool


def contest(dice: Dice, rules: Rules, attack: Check, aim: Aim, defences: Defences) -> Contest:
    attacked = dice.step(_attack, rules, attack, aim)
    if not attacked.success:
        dice.note("veil.attack", "The attack misses, and needs no defence.")
        return Contest(Landing.MISSED, attacked.complication)
    landing, complication, net, shielded, _ = dice.step(_defend, rules, attacked.hits, defences)
    location = attacked.location if landing is Landing.HIT else ""
    return Contest(landing, complication or attacked.complication, net, shielded, location)


@replaceable
def net_hits(dice: Dice, rules: Rules, attack: int, defence: int) -> int | None:
    """Compare a successful attack's Hits with all Defense Hits. Gives Net Hits, or None if it is stopped."""
    if _stops(rules, defence, attack):
        rule = "veil.net_hits" if defence else "veil.zero_hits"
        dice.note(rule, "Defense Hits {} against Attack Hits {}: the attack is stopped.", defence, attack)
        return None
    if attack == 0:
        dice.note("veil.zero_hits", "The attack has no Hits, but meets none, and lands.")
    return dice.add(
        "Net Hits",
        Modifier(attack, "Attack Hits", "veil.net_hits"),
        Modifier(-defence, "Defense Hits", "veil.net_hits"),
    )


@replaceable
def hit_location(dice: Dice, rules: Rules, roll: int) -> str:
    """Where a successful attack roll hits: head, torso, left_arm, right_arm, left_leg or right_leg."""
    reverse = roll % 10 * 10 + roll // 10 % 10 or 100
    location = next((name for name, most in vars(rules.locations).items() if reverse <= most), "right_leg")
    dice.note("veil.location", "{:02} reversed is {:02}: the {}.", roll, reverse, location.replace("_", " "))
    return location


def _stops(rules: Rules, defence: int, attack: int) -> bool:
    return defence >= attack and (defence > 0 or rules.zero_hits == "stopped")


def _attack(dice: Dice, rules: Rules, check: Check, aim: Aim) -> Result:
    if check.typed is not None:
        result = typed_result(dice, check.label, check.typed)
        aim = aim._replace(location=aim.location or "torso")
    else:
        result = dice.step(_attack_roll, rules, success_target(dice, rules, check.label, check.terms), aim)
        if result.success:
            terms = [_roll_bonus(dice, rules, bonus) for bonus in check.bonuses]
            hits = dice.add("Attack Hits", Modifier(result.hits, "from the d100", "veil.attack"), *terms)
            result = result._replace(hits=hits)
    if result.success and aim.location:
        dice.note("veil.location", "No location is rolled: it is the {}.", aim.location.replace("_", " "))
        return result._replace(location=aim.location if aim.matters else "")
    return result


def _attack_roll(dice: Dice, rules: Rules, target: int, aim: Aim) -> Result:
    roll = dice.roll(D100, "attack")
    result = read_roll(dice, rules, target, roll)
    if not result.success or aim.location:
        return result
    location = hit_location(dice, rules, roll)
    return result._replace(location=location) if aim.matters else result


def _defend(dice: Dice, rules: Rules, attack: int, defences: Defences) -> Contest:
    active = dice.step(_active, rules, defences.active, attack) if defences.active else Result(False)
    hits = active.hits
    if not _stops(rules, hits, attack):
        passive = _passive(dice, rules, defences)
        is_rolled = defences.cover.dice and defences.typed_passive is None
        cover = dice.step(bonus_hits, rules, defences.cover, "Cover") if is_rolled else 0
        hits = dice.add(
            "Defense Hits",
            Modifier(hits, "Active Defense", "veil.defense"),
            Modifier(passive, "Toughness", "veil.toughness"),
            Modifier(cover, "Cover", "veil.cover"),
        )
    net = net_hits(dice, rules, attack, hits)
    if net is None:
        return Contest(Landing.DEFENDED, active.complication)
    return Contest(Landing.HIT, active.complication, net, defences.shield and active.success)


def _active(dice: Dice, rules: Rules, check: Check, attack: int) -> Result:
    if check.typed is not None:
        return typed_result(dice, check.label, check.typed)
    result = dice.step(_defence_roll, rules, success_target(dice, rules, check.label, check.terms))
    if not result.success:
        for bonus in check.bonuses:
            dice.note(bonus.rule, "The defence failed, so the {} adds nothing.", bonus.source)
        return result
    if not check.bonuses or _stops(rules, result.hits, attack):
        return result
    terms = [_roll_bonus(dice, rules, bonus) for bonus in check.bonuses]
    hits = dice.add("Active Defense Hits", Modifier(result.hits, "from the d100", "veil.defense"), *terms)
    return result._replace(hits=hits)


def _defence_roll(dice: Dice, rules: Rules, target: int) -> Result:
    return read_roll(dice, rules, target, dice.roll(D100, "defence"))


def _passive(dice: Dice, rules: Rules, defences: Defences) -> int:
    if defences.typed_passive is None:
        return dice.step(bonus_hits, rules, defences.toughness, "Toughness")
    dice.note("veil.totals", "Passive Hits are {}, as typed.", defences.typed_passive)
    return defences.typed_passive


def _roll_bonus(dice: Dice, rules: Rules, bonus: Bonus) -> Modifier:
    return Modifier(dice.step(bonus_hits, rules, bonus.pool, bonus.source), bonus.source, bonus.rule)
