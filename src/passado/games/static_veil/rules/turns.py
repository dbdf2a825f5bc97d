"""Action Points, passes and the penalty for attacking again."""

from math import ceil

from passado.core import Dice, Modifier, Moment, Phrase, Refusal, line
from passado.games.static_veil.rules import hands, movement, shooting
from passado.games.static_veil.rules.hits import count
from passado.games.static_veil.settings import Rules
from passado.games.static_veil.state import Sheet, Stance, View


def cost(rules: Rules, action: Phrase) -> int:
    if line.is_move(action):
        return rules.sprint_cost * movement.sprints(action)
    if action.verb == shooting.TAKE_COVER:
        return rules.shooting.shield_cost if action.item else 0
    if action.get("draw"):
        return rules.draw_cost + rules.attack_cost
    return {"draw": rules.draw_cost, "drop": 0}.get(action.verb, rules.attack_cost)


def left_this_round(me: View) -> int:
    return max(0, me.sheet.action_points - me.stance.spent_this_round)


def left_this_turn(rules: Rules, me: View) -> int:
    return max(0, min(left_this_round(me), rules.turn_limit - me.stance.spent_this_turn))


def refuse(rules: Rules, me: View, action: Phrase) -> Refusal | None:
    price, left = cost(rules, action), left_this_turn(rules, me)
    if price <= left:
        return None
    costs = f"{action.verb} costs {count(price, 'Action Point')}"
    if price <= left_this_round(me):
        return Refusal(
            f"{costs}, and a turn may spend only {rules.turn_limit}; wait for the next pass", "veil.passes"
        )
    return Refusal(f"{costs}, and {me.name} has {left_this_round(me)} left this round", "veil.action_points")


def pay(dice: Dice, rules: Rules, me: View, action: Phrase, attacked: bool) -> Stance:
    if price := cost(rules, action):
        left = left_this_round(me)
        dice.note("veil.action_points", "{}'s Action Points {} -> {}.", me.name, left, left - price)
    stance = shooting.after_attacking(me.stance) if attacked else me.stance
    if (
        attacked
        and action.verb != shooting.SHOOT
        and rules.one_charge
        and movement.charge_bonus(rules, stance)
    ):
        stance = stance._replace(charged=left_this_turn(rules, me) - price >= rules.attack_cost)
    return stance._replace(
        spent_this_round=stance.spent_this_round + price,
        spent_this_turn=stance.spent_this_turn + price,
        attacks_this_round=stance.attacks_this_round + attacked,
        run_up=0 if attacked else stance.run_up,
    )


def repeat_penalty(rules: Rules, stance: Stance) -> Modifier:
    earlier = stance.attacks_this_round
    return Modifier(rules.repeat_penalty * earlier, f"attack {earlier + 1} this round", "veil.repeat")


def passes(rules: Rules, sheet: Sheet) -> int:
    """As many as it takes to spend every Action Point, on attacks as far as they go."""
    attacks = sheet.action_points // rules.attack_cost
    per_turn = rules.turn_limit // rules.attack_cost
    return max(1, ceil(attacks / per_turn), ceil(sheet.action_points / rules.turn_limit))


def spent(rules: Rules, me: View) -> bool:
    left, stance = left_this_turn(rules, me), me.stance
    if (
        stance.footing
        and not stance.attacks_this_round
        and (left >= rules.sprint_cost or movement.metres_left(me))
    ):
        return False
    return left < rules.attack_cost and not (left >= rules.draw_cost and hands.stowed(me))


def sits_out(rules: Rules, me: View) -> bool:
    """A later pass is skipped by someone with nothing left to do in it."""
    return me.stance.spent_this_round > 0 and me.stance.spent_this_turn == 0 and spent(rules, me)


def upkeep(stance: Stance, moment: Moment) -> Stance:
    if moment is Moment.ROUND_END:
        return refilled(stance)
    return (
        stance._replace(spent_this_turn=0, run_up=0, charged=False) if moment is Moment.TURN_END else stance
    )


def refilled(stance: Stance) -> Stance:
    return Stance(stance.held, stance.defenseless, footing=line.rested(stance.footing), cover=stance.cover)
