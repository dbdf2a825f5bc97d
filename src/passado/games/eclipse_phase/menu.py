"""The actions worth showing, the usual first."""

from collections.abc import Iterator

from passado.core import Phrase, Scene
from passado.games.eclipse_phase.concealment import concealable
from passado.games.eclipse_phase.declaration import further_pieces, guns, leads
from passado.games.eclipse_phase.gear import HANDLINGS
from passado.games.eclipse_phase.parts import View, in_hand
from passado.games.eclipse_phase.settings import Rules
from passado.games.eclipse_phase.verbs import BONUSES, FEINTS
from passado.games.eclipse_phase.weapons import Weapon


def actions(rules: Rules, me: View, foe: View, scene: Scene) -> Iterator[Phrase]:
    """Each phrase's words are in alphabetical order, as they are once read."""
    if me.stance.held_by:
        yield Phrase("escape")
    weapons, firearms = leads(me), guns(me)
    strikes = [(Phrase("strike", w.name if len(weapons) > 1 else ""), w) for w in weapons]
    shots = [Phrase("shoot", gun.name if len(firearms) > 1 else "") for gun in firearms]
    blows = [
        _with_bonuses(rules, me, phrase, w) for phrase, w in (*strikes, (Phrase("punch"), me.sheet.fists))
    ]
    yield from shots
    for plain in blows:
        yield from plain
        for feint in FEINTS:
            yield from (blow._replace(words=(*blow.words, ("feint", feint))) for blow in plain)
    yield from _special_attacks(rules, foe, scene, (*weapons, me.sheet.fists)[0], shots, blows[0])
    if me.stance.holding:
        yield Phrase("release")
    if scene.in_fight:
        yield from _manoeuvres(me, foe)


def _with_bonuses(rules: Rules, me: View, phrase: Phrase, weapon: Weapon) -> list[Phrase]:
    if not weapon.size or weapon.one_handed_heavy:
        return [phrase]
    choices = [phrase._replace(words=(("bonus", bonus),)) for bonus in BONUSES]
    if rules.size_bonus == "no_stack" and further_pieces(me, weapon):
        return [phrase, *(choice.saying(extra=0) for choice in choices)]
    return choices


def _special_attacks(
    rules: Rules, foe: View, scene: Scene, lead: Weapon, shots: list[Phrase], blows: list[Phrase]
) -> Iterator[Phrase]:
    if (scene.distance or 0) > rules.metres.melee:
        yield from (blow.saying(charge=True) for blow in blows)
    if foe.sheet.swarm:
        return
    armor = foe.sheet.spec.armor
    if armor.kinetic or armor.energy:
        yield from (attack.saying(called="armor") for attack in (*shots, *blows))
    if any(not weapon.implant for weapon in in_hand(foe)):
        yield blows[0].saying(called="disarm")
    yield blows[0]._replace(verb="knockdown")
    yield blows[0]._replace(verb="subdue")
    if lead.spec.shock or lead.spec.canister == "contact":
        yield blows[0]._replace(verb="touch")


def _manoeuvres(me: View, foe: View) -> Iterator[Phrase]:
    yield Phrase("prepare")
    yield Phrase("full-defence")
    if me.stance.prone:
        yield Phrase("get-up")
    if me.stance.moxie:
        yield Phrase("go-first")
    for verb, handling in HANDLINGS.items():
        if verb != "activate" or foe.sheet.swarm:
            yield from (Phrase(verb, weapon.name) for weapon in handling.candidates(me))
    yield from (Phrase("conceal", w.name) for w in concealable(me.sheet) if w.name not in me.stance.in_hand)
