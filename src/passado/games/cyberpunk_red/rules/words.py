"""The key=value words that phrases take."""

from passado.core import Word
from passado.games.cyberpunk_red.rules import cover, plain_check
from passado.games.cyberpunk_red.rules.gear import COVER, MOST_COVER, PLAYED_AMMO, title
from passado.games.cyberpunk_red.state import SIDES, Awareness

LUCK = Word(
    "luck",
    "LUCK points to spend on the roll",
    "whole",
    least=0,
    most=50,
    usual=(1, 2, 3),
    told="{value} LUCK",
)
DROP = Word(
    "drop", "a weapon to drop first, to free a hand; or all", "text", rare=True, told="dropping {item}"
)
AIM = Word(
    "aim",
    "one attack at a penalty, for the whole Action; or any attack on their cover",
    choices=("head", "leg", "item", "cover"),
    extra=True,
    told="aimed at {item}",
)
ITEM = Word(
    "item",
    "what aim=item knocks away; left out, the first thing that they hold",
    "text",
    rare=True,
    told="{item}",
)
HEAD = Word("aim", "aim at the head", choices=("head",), extra=True, told=AIM.told)
DAMAGE = Word("damage", "the dice for an object that is not a weapon", "text", rare=True, told="{value}")
KEEP = Word("keep", "false sends the item to the ground, not to a free hand", "flag")
ARM = Word("arm", "which arm breaks; left out, the right", choices=SIDES, told="the {value} arm")
POINTS = tuple(
    Word(name, "points for this ability", "whole", least=0, most=50, told=f"{title(name)} {{value}}")
    for name in Awareness._fields
)

AT_COVER = Word("aim", "fire at their cover", choices=("cover",), extra=True, told=AIM.told)
PAST = Word(
    "past",
    "centre a blast so many metres beyond them",
    "whole",
    least=-5,
    most=5,
    usual=(-3, 3),
    told="{value} m beyond them",
)
AMMO = Word("ammo", "what to load; left out, the same again", choices=PLAYED_AMMO, told="{value}")
COVER_HP = Word(
    "hp",
    "the HP of new cover, or what it is made of",
    "whole",
    tuple(COVER),
    least=1,
    most=MOST_COVER,
    usual=(10, 20, 40),
    told="cover: {value}",
)
PACE = Word("pace", "spend the Action on a Run", choices=(cover.RUN,), rare=True, told="at a {value}")
CHECK = (
    Word("dv", "what must be beaten", "whole", tuple(plain_check.DIFFICULTIES), 0, 100, told="DV {value}"),
    Word(
        "base",
        "stat and level, for a skill that is not on the sheet",
        "whole",
        (),
        0,
        100,
        told="base {value}",
    ),
    Word("free", "it takes no Action", "flag", rare=True, told="for free"),
)
