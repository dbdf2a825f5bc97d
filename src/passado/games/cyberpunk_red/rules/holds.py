"""Grabs and what follows from them: wresting, escaping, Choke, Throw and the Human Shield."""

from passado.core import BadInput, Dice, Landing, Modifier, Pool, Refusal, Standing, replaceable
from passado.games.cyberpunk_red.rules import awareness, checks, hands, turns
from passado.games.cyberpunk_red.rules.wounds import ROUNDS_IN_A_MINUTE
from passado.games.cyberpunk_red.settings import Rules
from passado.games.cyberpunk_red.state import Act, Direct, Item, Outcome, Sheet, Stance, Upshot, View

IRON_GRIP = -2


def _brawling(sheet: Sheet) -> tuple[Modifier, ...]:
    return *checks.stat(sheet, "DEX", "red.grab"), checks.skill(sheet, "brawling", "red.grab")


def _wins_grab(dice: Dice, act: Act, *terms: Modifier) -> bool:
    if act.defence.verb == "none":
        dice.note("red.no-defence", "{} does not resist.", act.foe.name)
        return True
    hand = checks.finger_penalties(act.me.form, *hands.free_hands(act.me)[:1])
    mine = checks.Check(
        checks.Roll("Grab"), (*_brawling(act.me.sheet), *terms, *hand, *checks.actor_modifiers(act))
    )
    theirs = checks.Check(
        checks.Roll("resistance"), _brawling(act.foe.sheet) + checks.defender_modifiers(act)
    )
    return dice.step(checks.opposed, act.rules, mine, theirs).won


def _gripping(me: View, name: str) -> Stance:
    """The hold takes a sound hand if there is one, and leaves the right for a weapon if it can."""
    grip = max(hands.free_hands(me), key=lambda hand: (not checks.finger_penalties(me.form, hand), hand))
    return me.stance._replace(holding=name, grip=grip)


def refuse_grab(act: Act) -> Refusal | None:
    me, foe = act.me, act.foe
    if me.stance.held_by == foe.name:
        return Refusal(f"{me.name} is held by {foe.name}, and must escape first", "red.one-hold")
    if me.stance.holding:
        return Refusal(f"{me.name} already holds {me.stance.holding}", "red.one-hold")
    if foe.stance.held_by:
        return Refusal(f"{foe.name} is already held by {foe.stance.held_by}", "red.one-hold")
    if foe.form.standing is Standing.DEAD:
        return Refusal(f"{foe.name} is dead", "red.hold-ends")
    return hands.refuse_full_hands(me, "for a Grab", "red.grab")


def grab(dice: Dice, act: Act) -> Outcome:
    me, foe = act.me, act.foe
    if not _wins_grab(dice, act):
        return act.failed(Landing.DEFENDED)
    text = "{} holds {}: both are at {:+}, and neither can use a two-handed weapon."
    dice.note("red.hold-penalty", text, me.name, foe.name, act.rules.hold_penalty)
    holder = _gripping(me, foe.name)._replace(chokes=0)
    return act.done("held", me=holder, foe=foe.stance._replace(held_by=me.name, iron_gripped=False))


def refuse_wrest(act: Act) -> Refusal | None:
    held, name = act.foe.stance.in_hand, act.action.item
    if not hands.pick(held, name):
        return hands.lacking(act.foe.name, held, name, "in hand", "red.wrest")
    return hands.refuse_full_hands(act.me, "for a Grab", "red.grab")


def wrest(dice: Dice, act: Act) -> Outcome:
    item = hands.named_item(act, act.foe.stance.in_hand)
    if not _wins_grab(dice, act):
        return act.failed(Landing.DEFENDED)
    dice.note("red.wrest", "{} takes the {} from {}.", act.me.name, item.name, act.foe.name)
    mine, theirs = hands.taken(act.me, item, hands.emptied(act.foe.stance, item))
    return act.done("disarmed", me=mine, foe=theirs)


def refuse_escape(act: Act) -> Refusal | None:
    me, foe = act.me, act.foe
    if not foe.stance.holding:
        holder = me.stance.held_by or foe.stance.held_by
        fix = f"; the holder is {holder}" if holder and holder != me.name else ""
        return Refusal(f"{foe.name} holds nobody{fix}", "red.escape")
    return (
        hands.refuse_full_hands(me, "to break a hold", "red.escape") if act.rules.escape_needs_hand else None
    )


def escape(dice: Dice, act: Act) -> Outcome:
    """By the one held, or by anyone else on their behalf."""
    me, foe = act.me, act.foe
    mine = me.stance.held_by == foe.name
    iron = [Modifier(IRON_GRIP, "Iron Grip", "red.iron-grip")] if mine and me.stance.iron_gripped else []
    if not _wins_grab(dice, act, *iron):
        return act.failed(Landing.DEFENDED)
    dice.note("red.escape", "{}'s hold on {} is broken.", foe.name, foe.stance.holding)
    return act.done("hold broken", me=me.stance.not_held() if mine else None, foe=foe.stance.not_holding())


def refuse_unless_holding(act: Act) -> Refusal | None:
    me, verb = act.me, act.action.verb
    if me.stance.holding == act.foe.name:
        return None
    first = "escape, then grab" if me.stance.held_by == act.foe.name else "grab first"
    fix = f"they hold {me.stance.holding}" if me.stance.holding else first
    return Refusal(f"{me.name} must hold {act.foe.name} for {verb}; {fix}", f"red.{verb}")


def refuse_holding_nobody(act: Act) -> Refusal | None:
    return None if act.me.stance.holding else Refusal(f"{act.me.name} holds nobody", f"red.{act.action.verb}")


def release(dice: Dice, act: Act) -> Outcome:
    me, foe = act.me, act.foe
    dice.note("red.release", "{} lets go of {}.", me.name, me.stance.holding)
    freed = foe.stance.not_held() if foe.name == me.stance.holding else None
    return act.done("released", me=me.stance.not_holding(), foe=freed)


@replaceable
def hold_damage(dice: Dice, rules: Rules, sheet: Sheet, verb: str) -> int:
    """The damage of a "choke" or a "throw" by the fighter with this sheet. It passes armour by."""
    return sheet.body * (rules.choke_multiplier if verb == "choke" else rules.throw_multiplier)


def _squeeze(dice: Dice, act: Act, verb: str) -> Direct:
    damage = Pool((), hold_damage(dice, act.rules, act.me.sheet, verb))
    cause = f"a {verb.title()} with BODY {act.me.sheet.body}"
    return Direct(damage, cause, f"red.{verb}", awareness.deflection(act.foe.stance))


def choke(dice: Dice, act: Act) -> Outcome:
    most = act.rules.choke_rounds
    chokes = min(most, act.me.stance.chokes + 1)
    dice.note(
        "red.choke-streak", "Choke {} of {} in a row{}.", chokes, most, ": they pass out" * (chokes == most)
    )
    act = turns.with_turn(act.with_stance(act.me.stance._replace(chokes=chokes)), choked=True)
    return act.harming(act.done(), _squeeze(dice, act, "choke")._replace(choke=True, knockout=chokes == most))


def throw(dice: Dice, act: Act) -> Outcome:
    """Every hold that the thrown fighter is in ends."""
    me, foe = act.me, act.foe
    dice.note("red.throw", "{} throws {} to the ground: prone, and out of any hold.", me.name, foe.name)
    mine = me.stance.not_holding() if me.stance.holding == foe.name else me.stance
    mine = mine.not_held() if mine.held_by == foe.name else mine
    thrown = foe.stance.not_held().not_holding()._replace(prone=True)
    return act.harming(act.done("prone", me=mine, foe=thrown), _squeeze(dice, act, "throw"))


def refuse_human_shield(act: Act) -> Refusal | None:
    me = act.me
    if me.stance.human_shield or any(item.is_shield for item in me.stance.in_hand):
        return Refusal(f"{me.name} already has a shield", "red.human-shield")
    return refuse_holding_nobody(act)


def human_shield(dice: Dice, act: Act) -> Outcome:
    stance = act.me.stance
    dice.note("red.human-shield", "{} can now block ranged attacks with {}.", act.me.name, stance.holding)
    return act.done("Human Shield", me=stance._replace(human_shield=True))


def take_hold(me: View, foe: View) -> Stance:
    """A hold that is simply declared. A fighter with full hands drops something to take it."""
    if foe.stance.held_by not in ("", me.name):
        raise BadInput(f"{foe.name} is already held by {foe.stance.held_by}", "hold")
    if held := _holding(me, foe):
        return held
    raise BadInput(f"{me.name} is in no state to hold {foe.name}", "hold")


def _holding(me: View, foe: View) -> Stance | None:
    stance = me.stance.not_held() if me.stance.held_by == foe.name else me.stance
    if checks.is_out(me) or foe.form.standing is Standing.DEAD:
        return None
    if stance.holding:
        return stance._replace(holding=foe.name)
    if not hands.free_hands(me):
        if not stance.in_hand:
            return None
        stance = hands.let_fall(stance, stance.in_hand[-1])
    return _gripping(me._replace(stance=stance), foe.name)


def follow(me: View, partner: View) -> Stance:
    stance, theirs = me.stance, partner.stance
    if stance.holding == partner.name and theirs.held_by != me.name:
        stance = _after_captive(stance, partner)
    elif theirs.held_by == me.name and not stance.holding:
        stance = _holding(me, partner) or stance
    if theirs.holding == me.name:
        return stance._replace(held_by=partner.name)
    return stance.not_held() if stance.held_by == partner.name else stance


def _after_captive(stance: Stance, captive: View) -> Stance:
    """A Human Shield who dies is a shield still."""
    if stance.human_shield and stance.grip is not None and captive.form.standing is Standing.DEAD:
        corpse = Item(f"{captive.name[:90]}'s body", "shield", hp=captive.sheet.body)
        stance = stance.with_hand(stance.grip, corpse)
    return stance.not_holding()


def react(me: View, upshot: Upshot | None) -> Stance:
    """Useless hands let go, and so does anyone who is out."""
    stance, form = me.stance, me.form
    if upshot:
        stance = _after_upshot(stance, upshot)
    for hand in form.useless:
        if item := stance.hands[hand]:
            stance = hands.with_dropped(stance.with_hand(hand, None), item)
    if stance.holding and (form.standing >= Standing.OUT or stance.grip in form.useless):
        stance = stance.not_holding()
    return stance.not_held() if stance.held_by and form.standing is Standing.DEAD else stance


def _after_upshot(stance: Stance, upshot: Upshot) -> Stance:
    if upshot.drops and (item := hands.pick(stance.in_hand, upshot.drops)):
        stance = hands.let_fall(stance, item)
    if upshot.cover_lost:
        stance = stance.with_cover_hit(upshot.cover_lost)
    if upshot.stabilized:
        stance = stance._replace(prone=True, wakes_in=ROUNDS_IN_A_MINUTE)
    return stance._replace(
        loses_action=stance.loses_action or upshot.loses_action,
        deflected=stance.deflected or upshot.deflected,
    )
