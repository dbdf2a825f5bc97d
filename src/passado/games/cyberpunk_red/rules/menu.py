"""The actions worth showing. Anything else that the verbs allow can still be typed."""

from collections.abc import Iterable, Iterator

from passado.core import Phrase, Scene
from passado.games.cyberpunk_red.rules import attacks, hands
from passado.games.cyberpunk_red.rules.martial_arts import MOVES
from passado.games.cyberpunk_red.settings import Rules
from passado.games.cyberpunk_red.state import Item, View, Wound

_STRIKES = ("bone-breaking-strike", "pressure-point-strike")
_NO_LEAD_UP = (*_STRIKES, "iron-grip")


def for_duel(rules: Rules, me: View, foe: View) -> Iterator[Phrase]:
    """What can sway a fight between two who stay in reach. Shields stay where they are."""
    shields = [item.name for item in (*foe.stance.in_hand, *hands.lying_near(me, foe)) if item.is_shield]
    yield from (phrase for phrase in _fighting(rules, me, foe) if phrase.item not in shields)
    yield from _named("stow", (item for item in me.stance.in_hand if item not in me.sheet.fresh.hands))


def _fighting(rules: Rules, me: View, foe: View) -> Iterator[Phrase]:
    blows = _blows(me)
    yield from blows
    yield from _holds(rules, me, foe)
    yield from _named("fix", hands.jammed(me.stance))
    yield from (blow.saying(aim="head") for blow in blows)
    yield from _named("hurl", attacks.sources(me, "hurl"))


def in_full(rules: Rules, me: View, foe: View, scene: Scene) -> Iterator[Phrase]:
    stance = me.stance
    yield from _fighting(rules, me, foe)
    usual = _blows(me)[0]
    yield usual.saying(aim="leg")
    if foe.stance.in_hand:
        yield usual.saying(aim="item")
    yield from _special_moves(me, foe, scene)
    if stance.holding:
        yield Phrase("human-shield")
    if stance.prone:
        yield Phrase("get-up")
    if foe.form.wound is Wound.MORTAL:
        yield Phrase("stabilize")
    if scene.in_fight:
        yield from (Phrase("move"), Phrase("run"))
        yield from _named("draw", stance.stowed)
        yield from _named("drop", stance.in_hand)
        yield from _named("stow", stance.in_hand)


def _named(verb: str, items: Iterable[Item]) -> list[Phrase]:
    return [Phrase(verb, name) for name in dict.fromkeys(item.name for item in items)]


def _blows(me: View) -> list[Phrase]:
    weapons = (w for w in (*hands.at_hand(me), *me.sheet.arts) if not w.is_shield)
    blows = (Phrase("shoot" if weapon.is_gun else "strike", weapon.name) for weapon in weapons)
    return [*dict.fromkeys(blows), Phrase("punch")]


def _holds(rules: Rules, me: View, foe: View) -> Iterator[Phrase]:
    stance = me.stance
    by_hand = [] if stance.holding or stance.held_by == foe.name else [Phrase("grab")]
    if stance.holding == foe.name:
        yield from (Phrase("choke"), Phrase("throw"))
    if foe.stance.holding and foe.name != me.name:
        if rules.escape_needs_hand:
            by_hand.append(Phrase("escape"))
        else:
            yield Phrase("escape")
    by_hand += _named("wrest", foe.stance.in_hand) + _named("pick-up", hands.lying_near(me, foe))
    if hands.free_hands(me):
        yield from by_hand
    else:
        spare = dict.fromkeys(item.name for item in reversed(stance.in_hand) if not item.is_shield)
        yield from (phrase.saying(drop=name) for phrase in by_hand for name in spare)
    if stance.holding:
        yield Phrase("release")


def _special_moves(me: View, foe: View, scene: Scene) -> Iterator[Phrase]:
    for verb, move in MOVES.items():
        if not me.sheet.skills[move.art] or not (scene.in_fight or verb in _NO_LEAD_UP):
            continue
        yield from _named(verb, foe.stance.in_hand) if verb == "disarming-combination" else [Phrase(verb)]
        if verb in _STRIKES:
            yield Phrase(verb).saying(aim="head")
