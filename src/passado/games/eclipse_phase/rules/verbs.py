"""What can be typed."""

from typing import get_args

from passado.core import Phrase, Verb, Word, line
from passado.games.eclipse_phase.guns import Cover
from passado.games.eclipse_phase.rules.d100 import ALWAYS, TO_HIT, TO_STOP
from passado.games.eclipse_phase.spec import MOST_PIECES, MOST_TARGETS

BONUSES = ("hit", "damage")
RUN, SPRINT = "run", "sprint"
FEINTS = ("bare", "quick", "complex")


def _rare(name: str, meaning: str, told: str) -> Word:
    return Word(name, meaning, "flag", rare=True, told=told)


_MOXIE = Word(
    "moxie", "spend Moxie before the roll, to ignore its negative modifiers", "flag", told="with Moxie"
)
_DEFENDING_MOXIE = _MOXIE._replace(rare=True)
_SPEND = Word(
    "spend",
    "spend Moxie after the dice: to save an attack that would fail, or always if it betters the roll",
    choices=(TO_HIT, ALWAYS),
    rare=True,
    told="Moxie at the ready",
)
_DEFENDING = (
    _DEFENDING_MOXIE,
    Word("spend", "spend Moxie if it stops the blow", choices=(TO_STOP,), rare=True),
)
_DROP = Word("drop", "a weapon to let go of first, or all", "text", rare=True, told="dropping {item}")
_CALLED = Word(
    "called",
    "a called shot: bypass armour, disarm, or hit a spot",
    choices=("armor", "disarm", "spot"),
    extra=True,
    told="called shot: {value}",
)
_SUPERIOR = Word("superior", "the GM grants a superior position", "flag", told="from a superior position")
_MELEE = (
    Word(
        "feint",
        "halve the defence, at a penalty that preparation lessens",
        choices=FEINTS,
        told="{value} feint",
    ),
    Word(
        "extra",
        "how many extra weapons join in; left out, all do",
        "whole",
        least=0,
        most=MOST_PIECES,
        rare=True,
        told="extra weapons: {value}",
    ),
    _rare("off_hand", "the weapon is in the off hand", "off hand"),
    Word("charge", "run in and attack", "flag", told="charging"),
    _rare("receive", "a delayed attack that meets a charge", "meeting a charge"),
    Word(
        "targets",
        "how many this action attacks, one by one",
        "whole",
        least=1,
        most=MOST_TARGETS,
        rare=True,
        told="one of {value} targets",
    ),
    _SUPERIOR,
    _MOXIE,
    _SPEND,
)
_BONUS = Word(
    "bonus",
    "take the size bonus to hit, or to damage",
    choices=BONUSES,
    open=True,
    told="size bonus to {value}",
)
_DRAW = Word(
    "draw",
    "first ready the weapon, with the Quick Action",
    "flag",
    rare=True,
    readies=True,
    told="just drawn",
)
_SAW = _rare("saw", "the GM allows sawing, for Vibro", "sawing")
_SHOOTING = (
    Word("mode", "how it is fired", choices=("single", "burst", "auto"), told="{value} fire"),
    Word("bonus", "what a burst or full auto adds to", choices=BONUSES, open=True, told="bonus to {value}"),
    Word(
        "aim",
        "with a Quick Action, or the phase before",
        choices=("quick", "complex"),
        once=True,
        told="{value} aim",
    ),
    Word(
        "cover",
        "the target's, for this shot",
        choices=(*get_args(Cover), "hidden", "none"),
        told="cover: {value}",
    ),
    Word("engaged", "whether the shooter is in melee, with anyone", "flag", rare=True, told="in melee"),
)

VERBS = (
    Verb(
        "strike",
        "attack with a melee weapon",
        (_BONUS, *_MELEE, _CALLED, _SAW, _DRAW, _DROP._replace(readies=True)),
        item=True,
        attacks="strikes at {target}[ with {item}]",
    ),
    Verb("punch", "attack unarmed", (_BONUS, *_MELEE, _CALLED), attacks="throws a punch at {target}"),
    Verb(
        "shoot",
        "fire a single shot, a burst or full auto",
        (*_SHOOTING, _CALLED, _SUPERIOR, _MOXIE, _SPEND),
        item=True,
        looks_around=True,
        attacks="fires[ {item}] at {target}",
    ),
    Verb("aim", "aim for a shot in the next phase", duel="also", told="takes aim at {target}"),
    Verb("reload", "put in a full magazine", item=True, targeted=False, serves="shoot", told="reloads"),
    Verb(
        "take-cover",
        "get behind cover; left unsaid, it is moderate",
        (Word("behind", "how good the cover is", choices=get_args(Cover), told="{value}"),),
        targeted=False,
        duel="never",
        told="takes cover",
    ),
    Verb(
        "prepare",
        "set up a complex feint for the next phase",
        serves="strike",
        told="prepares a feint against {target}",
    ),
    Verb(
        "knockdown",
        "attack to push and floor",
        (_BONUS, *_MELEE),
        item=True,
        duel="also",
        attacks="tries to knock {target} down",
        goal="knocked down",
    ),
    Verb(
        "subdue",
        "attack to take hold",
        (_BONUS, *_MELEE),
        item=True,
        duel="also",
        attacks="tries to subdue {target}",
        goal="held",
    ),
    Verb(
        "touch",
        "attack only to make contact",
        (_BONUS, *_MELEE),
        item=True,
        duel="also",
        tries="touch {target}",
    ),
    Verb("escape", "break out of a subdual hold", (_MOXIE, _SPEND), tries="break free of {target}"),
    Verb("release", "let go of whoever is held", targeted=False, told="lets go"),
    Verb(
        "full-defence",
        "do nothing but defend until the next phase",
        targeted=False,
        duel="also",
        told="goes on full defence",
    ),
    Verb("get-up", "stand up", targeted=False, told="gets up"),
    Verb(
        "go-first",
        "spend Moxie to act first in the next Action Turn",
        targeted=False,
        duel="never",
        told="spends Moxie to go first",
    ),
    Verb("draw", "ready a weapon", (_DROP,), item=True, targeted=False, serves="strike shoot", told="draws"),
    Verb(
        "pick-up",
        "recover a dropped weapon",
        (_DROP,),
        item=True,
        targeted=False,
        serves="strike shoot",
        told="picks up",
    ),
    Verb(
        "stow",
        "put a weapon away",
        (Word("disguise", "and give a Flex weapon its harmless shape", "flag", told="disguised"),),
        item=True,
        targeted=False,
        duel="never",
        told="stows",
    ),
    Verb("drop", "let a weapon fall", item=True, targeted=False, duel="never", told="drops"),
    Verb(
        "activate",
        "turn on a Plasma-Sheath",
        item=True,
        targeted=False,
        serves="strike",
        told="lights the Plasma-Sheath[ of {item}]",
    ),
    Verb(
        "disguise",
        "give a Flex weapon its harmless shape",
        item=True,
        targeted=False,
        duel="never",
        told="disguises",
    ),
    Verb(
        "reveal",
        "give a Flex weapon its true shape",
        item=True,
        targeted=False,
        serves="strike",
        told="reveals",
    ),
    Verb(
        "conceal",
        "get a weapon past a watcher, by Palming or Flex",
        (_rare("clothes", "under concealing clothes", "under clothes"),),
        tries="hide {item} from {target}",
        item=True,
        duel="never",
    ),
    *line.verbs(RUN, SPRINT),
)

DEFENCE_VERBS = (
    Verb("fray", "dodge", _DEFENDING),
    Verb("melee", "parry with the best field that fits, or keep a hold", _DEFENDING),
    Verb("freerunning", "dodge with Freerunning, on full defence", _DEFENDING),
    Verb(
        "perception",
        "look for a concealed weapon",
        (Word("search", "a physical search", "flag"), Word("distracted", "not looking for one", "flag")),
    ),
    Verb("none", "do not defend, as when surprised"),
)
_ORDERS = {
    verb.name: word.choices
    for verb in (*VERBS, *DEFENCE_VERBS)
    for word in verb.words
    if word.name == "spend"
}


def with_moxie(phrase: Phrase) -> list[Phrase]:
    """Each way to put a point of Moxie behind a roll."""
    orders = [phrase.saying(spend=order) for order in _ORDERS.get(phrase.verb, ())]
    return [*orders, phrase.saying(moxie=True)] if orders else []
