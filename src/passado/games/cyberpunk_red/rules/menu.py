"""The actions worth showing. Anything else that the verbs allow can still be typed."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import ceil
from statistics import NormalDist

from passado.core import Phrase, Scene
from passado.games.cyberpunk_red.rules import attacks, boosts, cover, guns, hands, movement
from passado.games.cyberpunk_red.rules.martial_arts import MOVES
from passado.games.cyberpunk_red.settings import Rules
from passado.games.cyberpunk_red.state import GRENADE, Item, Sheet, Shelter, View, Wound

_STRIKES = ("bone-breaking-strike", "pressure-point-strike")
_NO_LEAD_UP = (*_STRIKES, "iron-grip")
_AIMED_ELSEWHERE = 2
"""How many of their best blows a tactic tries at a leg or a held item."""
_CONTEST = NormalDist(0.5, 6)
"""Near enough, the lead that it takes to win one check against another."""


def in_full(rules: Rules, me: View, foe: View, scene: Scene) -> Iterator[Phrase]:
    stance, blows = me.stance, _blows(rules, me, foe)
    yield from _fighting(rules, me, foe, blows)
    yield from _other_aims(foe, blows[:1])
    yield from _special_moves(me, foe, scene)
    if stance.holding:
        yield Phrase("human-shield")
    if stance.prone:
        yield Phrase("get-up")
    if foe.form.wound is Wound.MORTAL:
        yield Phrase("stabilize")
    if scene.in_fight:
        yield from movement.in_full() if stance.footing else (Phrase("move"), Phrase("run"))
        yield from _named("draw", stance.stowed)
        yield from _named("drop", stance.in_hand)
        yield from _named("stow", stance.in_hand)
        yield from _sheltering(me) or [cover.TAKE_COVER] * (scene.at_table and _has_gun(foe.sheet))
        yield from [cover.STEP_OUT] * bool(stance.shelter)
        yield from [Phrase("activate", boosts.SANDEVISTAN)] * (boosts.SANDEVISTAN in me.sheet.gear)
        yield from (Phrase("dose", drug.replace("_", " ")) for drug in me.sheet.drugs)


def for_tactics(rules: Rules, me: View, foe: View, scene: Scene) -> Iterator[Phrase]:
    """Drawing and dropping a weapon are free, so they come only as part of the action that needs them."""
    stance, blows = me.stance, _blows(rules, me, foe)
    yield from _fighting(rules, me, foe, blows)
    yield from _other_aims(foe, blows[:_AIMED_ELSEWHERE])
    yield from _special_moves(me, foe, scene)
    if stance.prone:
        yield Phrase("get-up")
    yield from _named("draw", (item for item in stance.stowed if item.is_shield and item.hp))
    yield from _named("drop", (item for item in stance.in_hand if item.is_shield))
    yield from _sheltering(me) if stance.shelter is Shelter.NEAR else ()
    yield from _putting_away(me)
    yield from movement.for_tactics(rules, me, foe)


def _fighting(rules: Rules, me: View, foe: View, blows: list[Phrase]) -> Iterator[Phrase]:
    yield from blows
    yield from _gunfire(rules, me, foe, blows)
    yield from _holds(rules, me, foe)
    yield from _named("fix", hands.jammed(me.stance))
    yield from (_saying(blow, "aim", "head") for blow in blows)
    yield from _named("hurl", attacks.sources(me, "hurl"))


def _gunfire(rules: Rules, me: View, foe: View, blows: list[Phrase]) -> Iterator[Phrase]:
    """It reads no rounds: `reload` is listed for a full gun too, and refused."""
    if not (shots := [blow for blow in blows if blow.verb == "shoot"]):
        return
    by_name = {gun.name: gun for gun in guns.at_hand(me)}
    bursts = [shot._replace(verb="autofire") for shot in shots if by_name[shot.item].autofire]
    yield from bursts
    yield from (burst._replace(verb="suppress") for burst in bursts)
    if cover.has_cover(foe.stance):
        yield from (_saying(shot, "aim", "cover") for shot in (*shots, *bursts))
    if rules.ammunition:
        yield from _named("reload", (gun for gun in by_name.values() if gun.magazine))


def _has_gun(sheet: Sheet) -> bool:
    return any(not weapon.is_melee for weapon in sheet.weapons)


def _sheltering(me: View) -> list[Phrase]:
    if me.stance.shelter is Shelter.NEAR:
        return [cover.TAKE_COVER, cover.TAKE_COVER.saying(pace=cover.RUN)]
    return [cover.TAKE_COVER] if me.stance.shelter else []


def _other_aims(foe: View, blows: list[Phrase]) -> Iterator[Phrase]:
    yield from (_saying(blow, "aim", "leg") for blow in blows)
    if foe.stance.in_hand:
        yield from (_saying(blow, "aim", "item") for blow in blows)


def _putting_away(me: View) -> list[Phrase]:
    """A weapon taken from the foe is out of their reach once it is stowed."""
    return _named("stow", (item for item in me.stance.in_hand if item not in me.sheet.fresh.hands))


def _named(verb: str, items: Iterable[Item]) -> list[Phrase]:
    return [Phrase(verb, name) for name in dict.fromkeys([item.name for item in items])]


@lru_cache(maxsize=4096)
def _saying(phrase: Phrase, key: str, value: str) -> Phrase:
    return phrase.saying(**{key: value})


@lru_cache(maxsize=4096)
def _worth(rules: Rules, mine: Sheet, theirs: Sheet, weapon: Item) -> float:
    """Roughly, the damage of a whole Action against that foe, unhurt. It only puts weapons in order."""
    verb = "shoot" if weapon.is_gun else "strike"
    terms = attacks.stat_and_skill(mine, weapon, verb) + attacks.weapon_bonuses(rules, weapon)
    lead = sum(term.value for term in terms) - theirs.in_armor(theirs.dex) - theirs.skills["evasion"]
    armor = 0 if theirs.sp_body < weapon.ignores_below else theirs.sp_body
    armor = armor if weapon.is_gun else ceil(armor / rules.armor_divisor)
    return weapon.rof * max(0, weapon.damage.mean - armor) * _CONTEST.cdf(lead)


def _blows(rules: Rules, me: View, foe: View) -> list[Phrase]:
    """What is in hand comes first, and then the best of the rest."""
    held = me.stance.in_hand
    rest = [i for i in (*hands.at_hand(me)[len(held) :], *me.sheet.arts) if i.kind not in ("shield", GRENADE)]
    rest.sort(key=lambda item: (-_worth(rules, me.sheet, foe.sheet, item), -item.damage.mean, item[1:]))
    weapons = [item for item in held if not item.is_shield] + rest
    blows = [blow for weapon in weapons for blow in _ways_to_wield(rules, me, weapon)]
    return [*dict.fromkeys(blows), Phrase("punch")]


def _ways_to_wield(rules: Rules, me: View, weapon: Item) -> list[Phrase]:
    """Those that let go of the least: nothing, one weapon, or all."""
    blow = Phrase("shoot" if weapon.is_gun else "strike", weapon.name)
    if weapon.kind == "art" or not (short := hands.hands_short(rules, me, weapon)):
        return [blow]
    loose = [item.name for item in me.stance.in_hand if not item.is_shield and item != weapon]
    if len(loose) < short:
        return [blow]
    return [_saying(blow, "drop", name) for name in (loose if short == 1 else [hands.EVERYTHING])]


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
