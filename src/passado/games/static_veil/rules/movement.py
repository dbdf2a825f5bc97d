"""Movement, Sprinting and the Charge, in a fight where everyone has a place."""

from collections.abc import Iterator
from math import floor

from passado.core import Dice, Landing, Modifier, Phrase, Refusal, Scene, line
from passado.games.static_veil.rules import hands, shooting
from passado.games.static_veil.rules.damage import wound_penalty
from passado.games.static_veil.rules.hits import D100, read_roll, success_target
from passado.games.static_veil.rules.verbs import SPRINT
from passado.games.static_veil.settings import Rules
from passado.games.static_veil.state import Outcome, Stance, View


def sprints(action: Phrase) -> bool:
    return action.get("pace") == SPRINT


def _ranges(me: View, guns: bool = True) -> list[float]:
    ready = (item for item in (me.sheet.unarmed, *me.sheet.weapons) if hands.is_ready(me, item))
    return [shooting.farthest(item) if item.gun else item.range for item in ready if guns or not item.gun]


def reach(me: View) -> int:
    """Near enough for every attack."""
    return floor(min(item.range for item in (me.sheet.unarmed, *me.sheet.weapons)))


def threatens(me: View) -> int | None:
    """The metres that a foe cannot leave without offering me an Attack of Opportunity."""
    return None if me.form.out or me.stance.defenseless else floor(max(_ranges(me, guns=False)))


def metres_left(me: View) -> int:
    return max(0, me.sheet.movement - line.moved(me.stance.footing))


def sprint_penalty(rules: Rules, stance: Stance) -> tuple[Modifier, ...]:
    if not stance.sprints:
        return ()
    return (Modifier(rules.sprint_penalty * stance.sprints, "Sprinting", "veil.sprint"),)


def charge_bonus(rules: Rules, stance: Stance) -> tuple[Modifier, ...]:
    charges = stance.run_up and stance.run_up >= rules.charge_metres
    return (Modifier(rules.charge_bonus, "Charge", "veil.charge"),) if charges else ()


def _move(rules: Rules, me: View, foe: View, action: Phrase, left: int) -> line.Move:
    return line.Move(me, foe, action, left, reach(me), rules.retreats)


def refuse(rules: Rules, me: View, foe: View, scene: Scene, action: Phrase) -> Refusal | None:
    if sprints(action) and action.get("metres"):
        return Refusal("the dice say how far a Sprint goes; to=N stops it short", "veil.sprint")
    return _move(rules, me, foe, action, metres_left(me) + sprints(action)).refusal(scene, "veil.line")


def move(dice: Dice, rules: Rules, me: View, foe: View, action: Phrase) -> Outcome:
    """`me` has paid for any Sprint."""
    stance, gained = me.stance, 0
    if sprints(action):
        terms = Modifier(me.sheet.athletics, "Athletics", "veil.sprint"), wound_penalty(me.form)
        gained = dice.step(_sprint, rules, terms + sprint_penalty(rules, stance))
        stance = stance._replace(sprints=stance.sprints + 1)
    going = _move(rules, me, foe, action, metres_left(me) + gained)
    if not going.metres:
        return Outcome(Landing.MISSED, stance, foe.stance)
    dice.note("veil.movement", "{} moves {} m of the {} m left.", me.name, going.metres, going.left)
    run_up = (
        min(stance.run_up + going.metres, rules.charge_metres) if going.closing and not stance.charged else 0
    )
    footing = going.footing._replace(moved=going.footing.moved - gained)
    stance = stance._replace(footing=footing, run_up=run_up, cover="")
    return Outcome(Landing.HIT, stance, foe.stance, effects=going.effects)


def _sprint(dice: Dice, rules: Rules, terms: tuple[Modifier, ...]) -> int:
    target = success_target(dice, rules, "Sprint", terms)
    metres = read_roll(dice, rules, target, dice.roll(D100, "Sprint")).hits * rules.sprint_metres
    dice.note("veil.sprint", "The Sprint adds {} m.", metres)
    return metres


def is_idle(me: View) -> bool:
    return not (line.moved(me.stance.footing) or me.stance.sprints or me.stance.attacks_this_round)


def in_full() -> Iterator[Phrase]:
    for phrase in line.CLOSE, line.RETREAT:
        yield from (phrase, phrase.saying(pace=SPRINT))


def for_tactics(rules: Rules, me: View, foe: View, points: int) -> Iterator[Phrase]:
    """With `points` left to spend. Nobody offers an Attack of Opportunity.

    A Sprint must be able to end in an attack, or be made under one. Ground is given only with a longer range.
    """
    apart, left, near = line.gap(me.stance.footing, foe.stance.footing), metres_left(me), reach(me)
    if apart is None or apart <= near:
        crowding = rules.shooting.close_quarters_metres
        if apart and apart > crowding and left and any(weapon.gun for weapon in foe.sheet.weapons):
            yield line.CLOSE.saying(to=crowding)
        return
    mine, theirs = max(_ranges(me)), floor(max(_ranges(foe)))
    if not left:
        farthest = me.sheet.athletics // 10 * rules.sprint_metres
        may_strike = points >= rules.sprint_cost + rules.attack_cost and apart - farthest <= mine
        yield from [line.CLOSE.saying(pace=SPRINT)] * (may_strike or apart <= theirs or not me.sheet.movement)
        return
    yield line.CLOSE
    if is_idle(me):
        yield from line.stand_off(apart, left, foe.sheet.movement + theirs - near, near)
        yield from [line.RETREAT] * (theirs < apart and foe.sheet.movement + theirs < apart + left <= mine)
