"""What is in each hand: wielding, drawing, dropping, stowing and picking up."""

from collections.abc import Collection, Iterable, Sequence
from itertools import count

from passado.core import Dice, Refusal, find, rounds, suggest
from passado.games.cyberpunk_red.rules.checks import finger_penalties
from passado.games.cyberpunk_red.settings import Rules
from passado.games.cyberpunk_red.state import Act, Item, Outcome, Stance, View

EVERYTHING = "all"
_LONGEST_STEM = 90
"""Leaves room in a name for a number."""


def in_order(items: Iterable[Item]) -> tuple[Item, ...]:
    """One order for a heap, so that like stances are equal."""
    return tuple(sorted(items))


def without(items: tuple[Item, ...], item: Item) -> tuple[Item, ...]:
    place = items.index(item)
    return items[:place] + items[place + 1 :]


def pick(items: Sequence[Item], name: str) -> Item | None:
    """The item of that name, or with no name the first."""
    for item in items:
        if not name or item.name == name:
            return item
    wanted = find(name, [item.name for item in items]) if name else None
    return pick(items, wanted) if wanted else None


def lacking(who: str, items: Iterable[Item], name: str, where: str, rule: str) -> Refusal:
    if not name:
        return Refusal(f"{who} has nothing {where}", rule)
    return Refusal(f'{who} has no "{name}" {where}; {suggest(name, (item.name for item in items))}', rule)


def named_apart(item: Item, taken: Collection[str]) -> Item:
    names = (f"{item.name[:_LONGEST_STEM].strip()} {number}" for number in count(2))
    return item._replace(name=next(name for name in names if not find(name, taken)))


def free_hands(me: View) -> list[int]:
    """Empty and in working order, the soundest first."""
    stance, form = me.stance, me.form
    free = [
        h for h, item in enumerate(stance.hands) if not item and h != stance.grip and h not in form.useless
    ]
    return sorted(free, key=lambda hand: len(finger_penalties(form, hand))) if form.weakening else free


def refuse_full_hands(me: View, purpose: str, rule: str) -> Refusal | None:
    if free_hands(me):
        return None
    fix = f"; add drop={held[-1].name} to let go of that first" if (held := me.stance.in_hand) else ""
    return Refusal(f"{me.name} has no free hand {purpose}{fix}", rule)


def hands_needed(rules: Rules, body: int, item: Item) -> int:
    return 1 if item.hands == 2 and item.is_melee and body >= rules.one_hand_body else item.hands


def hands_on(rules: Rules, me: View, weapon: Item) -> list[int]:
    """The hands that an attack with this weapon would use. There may be too few."""
    own = [me.stance.hands.index(weapon)] if weapon in me.stance.hands else []
    return (own + free_hands(me))[: hands_needed(rules, me.sheet.body, weapon)]


def hands_short(rules: Rules, me: View, weapon: Item) -> int:
    """How many more hands must be free before I can attack with this weapon."""
    return hands_needed(rules, me.sheet.body, weapon) - len(hands_on(rules, me, weapon))


def at_hand(me: View) -> list[Item]:
    """What I could attack with, if I have the hands: held, then built in, then stowed."""
    return [*me.stance.in_hand, *(item for item in me.sheet.weapons if item.built_in), *me.stance.stowed]


def refuse_in_hold(rules: Rules, me: View, weapon: Item) -> Refusal | None:
    if weapon.hands < 2 or not me.stance.in_hold:
        return None
    if rules.grapple_two_handed == "one_hand_ok" and hands_needed(rules, me.sheet.body, weapon) == 1:
        return None
    return Refusal(f"{me.name} cannot use a two-handed {weapon.name} in a hold", "red.hold-two-handed")


def refuse_wielding(rules: Rules, me: View, weapon: Item) -> Refusal | None:
    if weapon.jammed:
        return Refusal(f"{me.name}'s {weapon.name} has failed; fix it first", "red.quality")
    if refusal := refuse_in_hold(rules, me, weapon):
        return refusal
    if not hands_short(rules, me, weapon):
        return None
    if hands_needed(rules, me.sheet.body, weapon) == 2:
        return Refusal(f"{me.name} needs two hands for the {weapon.name}", "red.hands")
    return refuse_full_hands(me, f"for the {weapon.name}", "red.hands" if weapon.built_in else "red.draw")


def drawn(dice: Dice, me: View, item: Item) -> Stance:
    """My stance with an item in hand, if it was stowed."""
    if item.built_in or item in me.stance.hands:
        return me.stance
    dice.note("red.draw", "{} draws the {}.", me.name, item.name)
    return me.stance.with_hand(free_hands(me)[0], item)._replace(stowed=without(me.stance.stowed, item))


def taken(me: View, item: Item, theirs: Stance) -> tuple[Stance, Stance]:
    """My stance with another's item in a free hand, and theirs without its rounds."""
    mine = me.stance
    magazine = rounds.of(theirs.rounds, item.name) if item.magazine else None
    item = _distinct(me, item, [counted.gun for counted in mine.rounds] if magazine else [])
    if magazine:
        mine = mine._replace(rounds=rounds.in_order((*mine.rounds, magazine._replace(gun=item.name))))
        theirs = theirs._replace(rounds=tuple(kept for kept in theirs.rounds if kept != magazine))
    return mine.with_hand(free_hands(me)[0], item), theirs


def _recovered(me: View, item: Item) -> Stance:
    """My stance with an item from my own feet in a free hand. A gun keeps the name that its rounds go by."""
    stance = me.stance._replace(dropped=without(me.stance.dropped, item))
    is_counted = item.magazine and rounds.of(stance.rounds, item.name)
    return stance.with_hand(free_hands(me)[0], item if is_counted else _distinct(me, item, []))


def _distinct(me: View, item: Item, reserved: list[str]) -> Item:
    """It is numbered if I have another of its name."""
    others = [*(mine.name for mine in (*at_hand(me), *me.sheet.arts) if mine != item), *reserved]
    return named_apart(item, others) if find(item.name, others) else item


def emptied(stance: Stance, item: Item) -> Stance:
    return stance.with_hand(stance.hands.index(item), None)


def with_dropped(stance: Stance, item: Item) -> Stance:
    return stance._replace(dropped=in_order((*stance.dropped, item)))


def let_fall(stance: Stance, item: Item) -> Stance:
    return with_dropped(emptied(stance, item), item)


def left_behind(stance: Stance) -> Stance:
    """What lies at my feet when I go elsewhere, and my cover too."""
    if stance.shelter:
        stance = stance.without_cover()
    if not stance.dropped:
        return stance
    return stance._replace(dropped=(), left_behind=in_order(stance.left_behind + stance.dropped))


def refuse_unheld(act: Act) -> Refusal | None:
    """For what is done to an item in my own hand."""
    held = act.me.stance.in_hand
    return (
        None
        if pick(held, act.action.item)
        else lacking(act.me.name, held, act.action.item, "in hand", "red.draw")
    )


def named_item(act: Act, items: Sequence[Item]) -> Item:
    item = pick(items, act.action.item)
    assert item, "a legal action names an item that is there"
    return item


def is_free_to_draw(act: Act) -> bool:
    return not ((item := pick(act.me.stance.stowed, act.action.item)) and item.is_shield)


def is_free_to_drop(act: Act) -> bool:
    return not ((item := pick(act.me.stance.in_hand, act.action.item)) and item.is_shield)


def refuse_draw(act: Act) -> Refusal | None:
    me, name = act.me, act.action.item
    if not (item := pick(me.stance.stowed, name)):
        return lacking(me.name, me.stance.stowed, name, "stowed", "red.draw")
    return refuse_full_hands(me, f"for the {item.name}", "red.draw")


def draw(dice: Dice, act: Act) -> Outcome:
    return act.done(me=drawn(dice, act.me, named_item(act, act.me.stance.stowed)))


def drop(dice: Dice, act: Act) -> Outcome:
    item = named_item(act, act.me.stance.in_hand)
    dice.note("red.draw", "{} drops the {}.", act.me.name, item.name)
    return act.done(me=let_fall(act.me.stance, item))


def stow(dice: Dice, act: Act) -> Outcome:
    stance = act.me.stance
    item = named_item(act, stance.in_hand)
    dice.note("red.draw", "{} stows the {}.", act.me.name, item.name)
    return act.done(me=emptied(stance, item)._replace(stowed=in_order((*stance.stowed, item))))


def lying_near(me: View, foe: View) -> tuple[Item, ...]:
    return me.stance.dropped + foe.stance.dropped


def refuse_pick_up(act: Act) -> Refusal | None:
    name = act.action.item
    lying = act.me.stance.dropped if act.out_of_reach else lying_near(act.me, act.foe)
    if not (item := pick(lying, name)):
        where = "on the ground nearby (target= says whose side to look at)"
        return lacking(act.me.name, lying, name, where, "red.pick-up")
    if act.me.stance.in_hold and not act.rules.pick_up_in_hold:
        return Refusal(f"{act.me.name} is in a hold, and cannot stoop for the {item.name}", "red.pick-up")
    return refuse_full_hands(act.me, f"for the {item.name}", "red.pick-up")


def pick_up(dice: Dice, act: Act) -> Outcome:
    item = named_item(act, lying_near(act.me, act.foe))
    dice.note("red.pick-up", "{} picks up the {}.", act.me.name, item.name)
    if item in act.me.stance.dropped:
        return act.done(me=_recovered(act.me, item))
    mine, theirs = taken(act.me, item, act.foe.stance)
    return act.done(me=mine, foe=theirs._replace(dropped=without(theirs.dropped, item)))


def jammed(stance: Stance) -> list[Item]:
    return [item for item in stance.in_hand if item.jammed]


def refuse_fix(act: Act) -> Refusal | None:
    failed, name = jammed(act.me.stance), act.action.item
    return None if pick(failed, name) else lacking(act.me.name, failed, name, "in hand to fix", "red.quality")


def fix(dice: Dice, act: Act) -> Outcome:
    stance = act.me.stance
    item = named_item(act, jammed(stance))
    dice.note("red.quality", "{} gets the {} working again.", act.me.name, item.name)
    return act.done(me=stance.with_hand(stance.hands.index(item), item._replace(jammed=False)))
