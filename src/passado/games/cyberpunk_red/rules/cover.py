"""Cover: getting behind it, leaning out to attack, breaking it, and running for it under fire."""

from passado.core import Dice, Moment, Phrase, Refusal, Standing, line
from passado.games.cyberpunk_red.rules import hands, turns
from passado.games.cyberpunk_red.rules.gear import COVER
from passado.games.cyberpunk_red.settings import Rules
from passado.games.cyberpunk_red.state import Act, Outcome, Shelter, Stance, View

TAKE_COVER, STEP_OUT = line.TAKE_COVER, Phrase("step-out")
RUN = "run"
_FLEE, _DIVE = "run in the open", "dive behind cover"


def has_cover(stance: Stance) -> bool:
    """Whether they are at it, even if they are leaning out."""
    return stance.shelter >= Shelter.BEHIND


def _stands_between(act: Act) -> bool:
    """Cover parts nobody in a hold, or in reach. With no distances, the two are taken to be apart."""
    is_near = act.scene.distance is not None and not act.out_of_reach
    return not is_near and act.foe.name not in (act.me.stance.holding, act.me.stance.held_by)


def refuse_if_hidden(act: Act) -> Refusal | None:
    if act.foe.stance.shelter is not Shelter.BEHIND or not _stands_between(act):
        return None
    ways = f"break it with aim=cover, or get within {act.rules.reach} m"
    return Refusal(f"{act.foe.name} is behind cover; {ways}", "red.cover")


def for_attacking(dice: Dice, act: Act) -> Act:
    """Whoever attacks from behind cover leans out of it."""
    if act.me.stance.shelter is Shelter.BEHIND and act.scene.in_fight and _stands_between(act):
        return act.with_stance(_leaning_out(dice, act.rules, act.me))
    return act


def _leaning_out(dice: Dice, rules: Rules, me: View) -> Stance:
    if turns.refuse_feet(me) or turns.metres_left(me) < rules.cover_metres:
        dice.note("red.lean-out", "{} cannot move back, and is exposed until their next turn.", me.name)
        return me.stance._replace(shelter=Shelter.EXPOSED)
    dice.note("red.lean-out", "{} leans out of cover, for {} m of movement.", me.name, rules.cover_metres)
    return _using(me.stance, rules.cover_metres)._replace(shelter=Shelter.LEANING)


def holding_a_shot(dice: Dice, rules: Rules, me: View) -> Stance:
    """Whoever holds an action with a gun in hand must see their target, and so can be seen."""
    stance = me.stance
    if not (has_cover(stance) and any(item.is_gun for item in stance.in_hand)):
        return stance
    dice.note("red.lean-out", "{} leans out of cover, and is exposed until their next turn.", me.name)
    if stance.shelter is Shelter.BEHIND:
        stance = _using(stance, min(rules.cover_metres, int(turns.metres_left(me))))
    return stance._replace(shelter=Shelter.EXPOSED)


def refuse_step_out(act: Act) -> Refusal | None:
    behind = act.me.stance.shelter is Shelter.BEHIND
    return None if behind else Refusal(f"{act.me.name} is not behind cover", "red.lean-out")


def step_out(dice: Dice, act: Act) -> Outcome:
    return act.done(me=_leaning_out(dice, act.rules, act.me))


def is_free(act: Act) -> bool:
    return act.action.get("pace") != RUN


def _new_cover(act: Act) -> int:
    """The HP of cover that the GM says is at hand, or 0 for the piece that I know of."""
    said = act.action.get("hp")
    if said is None:
        return 0 if act.me.stance.shelter else act.rules.cover_hp
    return COVER[said] if isinstance(said, str) else int(said)


def _metres_to_it(act: Act) -> int:
    stance = act.me.stance
    if _new_cover(act) or stance.shelter is Shelter.EXPOSED:
        return act.rules.cover_metres
    return abs(stance.cover_at)


def refuse_take_cover(act: Act) -> Refusal | None:
    """Only tactics keep to the cover that is listed: at the table, the GM knows what there is."""
    me = act.me
    if not _new_cover(act) and me.stance.shelter is Shelter.BEHIND:
        return Refusal(f"{me.name} is already behind cover", "red.cover")
    if _new_cover(act) and act.scene.in_fight and not act.scene.at_table:
        return Refusal(f"{me.name} has no cover near", "red.cover-place")
    metres, left = _metres_to_it(act), turns.metres_left(me if is_free(act) else turns.running(act).me)
    if metres > left:
        return Refusal(f"that takes {metres} m, and {me.name} has {left:g} m of movement left", "red.move")
    return turns.refuse_feet(me) if metres else None


def take_cover(dice: Dice, act: Act) -> Outcome:
    metres, hp = _metres_to_it(act), _new_cover(act)
    stance = (act if is_free(act) or not act.scene.in_fight else turns.running(act)).me.stance
    if hp:
        stance = stance._replace(cover_hp=hp, cover_at=0)
    stance = _nearer(stance, stance.cover_at)
    dice.note("red.cover-place", "{} is behind cover, for {} m of movement.", act.me.name, metres)
    return act.done(me=_using(stance, metres) if act.scene.in_fight else stance)


def _using(stance: Stance, metres: int) -> Stance:
    if footing := stance.footing:
        return stance._replace(footing=footing._replace(moved=footing.moved + metres))
    return stance._replace(turn=stance.turn._replace(moved=stance.turn.moved + metres))


def _gone(stance: Stance, metres: int) -> Stance:
    """So far along the line, if there is one."""
    if not (metres and (footing := stance.footing)):
        return stance
    place = max(-line.FARTHEST, min(footing.place + metres, line.FARTHEST))
    return hands.left_behind(stance._replace(footing=footing._replace(place=place)))


def _nearer(stance: Stance, metres: int) -> Stance:
    """So far towards my cover, and behind it if that is all the way."""
    left = stance.cover_at - metres
    return _gone(stance, metres)._replace(
        shelter=Shelter.NEAR if left else Shelter.BEHIND, cover_hp=stance.cover_hp, cover_at=left
    )


def upkeep(dice: Dice, rules: Rules, me: View, moment: Moment) -> Stance:
    stance = me.stance
    if moment is Moment.TURN_END and stance.shelter is Shelter.LEANING:
        return stance._replace(shelter=Shelter.EXPOSED if stance.prone or stance.held_by else Shelter.BEHIND)
    if moment is not Moment.TURN_START:
        return stance
    if stance.shelter is Shelter.EXPOSED:
        stance = stance._replace(shelter=Shelter.BEHIND)
    return _fleeing(dice, rules, me._replace(stance=stance)) if stance.suppressed else stance


def _fleeing(dice: Dice, rules: Rules, me: View) -> Stance:
    """The Move Action goes to reaching cover, and the Action to a Run if that falls short."""
    away, stance = me.stance.suppressed, me.stance._replace(suppressed=0)
    if me.form.standing >= Standing.OUT or turns.refuse_feet(me):
        return stance
    question = "Under Suppressive Fire. Is there cover at hand?"
    if not stance.shelter and dice.choose(me.name, question, (_FLEE, _DIVE)) == _DIVE:
        stance = stance._replace(shelter=Shelter.BEHIND, cover_hp=rules.cover_hp)
    stride = turns.speed(me) * turns.METRES_PER_MOVE
    runs = not stance.turn.acted and (not stance.shelter or abs(stance.cover_at) > stride)
    most = stride * (1 + runs)
    if stance.shelter:
        metres = max(-most, min(stance.cover_at, most))
        stance = _nearer(stance, metres)
    else:
        metres = away * most
        stance = _gone(stance, metres)
    reached = "reaches cover" if stance.shelter is Shelter.BEHIND else f"flees {abs(metres)} m"
    cost = "the Move Action and the Action" if runs else "the Move Action"
    dice.note("red.suppress", "{} is suppressed and {}, which takes {}.", me.name, reached, cost)
    stance = _using(stance, abs(metres))
    return stance._replace(turn=stance.turn._replace(rooted=True, ran=runs, acted=stance.turn.acted or runs))
