"""What may be typed as an action or a defence."""

from passado.core import Verb, Word, line
from passado.games.static_veil.spec import LOCATIONS

FAIL, SPRINT = "fail", "sprint"

COVERS = ("light", "medium", "heavy", "full")
_GUARD = Word(
    "guard",
    "the GM's Guard ruling for this attack: a penalty to the defence, or forbidden",
    "whole",
    ("minor", "severe", "extreme", "forbidden"),
    least=-100,
    most=100,
    usual=(-10, -20, -30),
    told="Guard {value}",
)
_HITS = Word(
    "hits",
    "total Hits rolled at the table, Bonus Hits included, or fail",
    "whole",
    (FAIL,),
    0,
    100,
    rare=True,
    told="Hits as typed: {value}",
)
_PASSIVE = Word(
    "passive", "Toughness and Cover Hits rolled at the table", "whole", least=0, most=100, rare=True
)
_DROP = Word("drop", "what to let go of first, or all", "text", rare=True, told="dropping {item}")
_DRAWING = (
    Word(
        "draw", "first draw the weapon, at the usual cost", "flag", rare=True, readies=True, told="just drawn"
    ),
    _DROP._replace(readies=True),
)
_ATTACK_WORDS = (
    _GUARD,
    Word(
        "defenseless",
        "the target is unaware, restrained or otherwise unable to react",
        "flag",
        told="Defenseless target",
    ),
    Word("nonlethal", "at 0 Health the target is Unconscious, not Incapacitated", "flag", told="non-lethal"),
    _HITS,
    Word(
        "location",
        "where it hits, in place of the reversed roll",
        choices=LOCATIONS,
        rare=True,
        told="to {item}",
    ),
)

ACTIONS = (
    Verb(
        "strike",
        "attack with a weapon in hand, or a natural one",
        (*_ATTACK_WORDS, *_DRAWING),
        item=True,
        attacks="strikes at {target}[ with {item}]",
    ),
    Verb(
        "punch",
        "attack unarmed: a punch, a kick, a headbutt",
        _ATTACK_WORDS,
        attacks="throws a punch at {target}",
    ),
    Verb(
        "shoot",
        "fire a gun in hand",
        (
            *_ATTACK_WORDS,
            Word("cover", "the target's, for this shot", choices=(*COVERS, "none"), told="cover: {value}"),
        ),
        item=True,
        attacks="fires[ {item}] at {target}",
    ),
    Verb(
        "take-cover",
        "get behind the shield, or behind cover; left unsaid, it is medium",
        (Word("behind", "how good the cover is", choices=COVERS, told="{value}"),),
        item=True,
        targeted=False,
        duel="never",
        told="takes cover[ behind {item}]",
    ),
    Verb(
        "draw",
        "take a weapon or the shield in hand",
        (_DROP,),
        item=True,
        targeted=False,
        serves="strike shoot",
        told="draws",
    ),
    Verb("drop", "let go of a weapon or the shield", item=True, targeted=False, duel="never", told="drops"),
    *line.verbs(SPRINT),
)
DEFENCES = (
    Verb("melee", "defend with one weapon, the shield or bare hands", (_GUARD, _HITS, _PASSIVE), item=True),
    Verb("dodge", "get out of the way", (_GUARD, _HITS, _PASSIVE)),
    Verb("none", "make no Active Defense", (_GUARD, _PASSIVE)),
)
