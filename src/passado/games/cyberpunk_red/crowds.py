"""What a simulated fight, in which everyone stays in reach, can leave out of a fighter."""

from passado.core import Phrase
from passado.games.cyberpunk_red.injuries import INJURIES, Injury
from passado.games.cyberpunk_red.parts import Form, Stance, View

_BLOWS = {"strike", "punch", "shoot", "bone-breaking-strike", "pressure-point-strike"}


def in_reach(form: Form) -> Form:
    return form._replace(injuries=tuple(key for key in form.injuries if _matters_in_reach(INJURIES[key])))


def _matters_in_reach(injury: Injury) -> bool:
    """A useless hand is in the form already."""
    return injury._replace(move=0, moving="", disables=False, side=None).hampers


def as_target(foe: View, action: Phrase) -> View:
    """A blow meets only Evasion, a shield, Damage Deflection and a judoka's count of dodges."""
    if action.verb not in _BLOWS or action.text("aim") == "item":
        return foe
    form, stance = foe.form, foe.stance
    injuries = tuple(key for key in form.injuries if INJURIES[key].actions or INJURIES[key].no_dodge)
    if not (stance.in_hold or any(item.is_shield for item in stance.in_hand)):
        stance = Stance(
            (None,) * len(stance.hands),
            dodged=stance.dodged,
            struck=stance.struck,
            awareness=stance.awareness,
            deflected=stance.deflected,
        )
    return foe._replace(form=form._replace(injuries=injuries, useless=()), stance=stance)
