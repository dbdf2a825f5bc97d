"""Critical Injuries: the two tables, what each injury does, and rolling one."""

from typing import Literal, NamedTuple

from passado.core import Dice, Die, Pool
from passado.games.cyberpunk_red.settings import Rules
from passado.games.cyberpunk_red.state import LEFT, RIGHT, SIDES


class Injury(NamedTuple):
    name: str
    effect: str
    deadly: bool = False
    """It raises the Death Save penalty by 1."""
    actions: int = 0
    melee: int = 0
    ranged: int = 0
    move: int = 0
    disables: bool = False
    fingers: int = 0
    moving: Literal["", "hurts", "dizzies"] = ""
    no_dodge: bool = False
    side: int | None = None

    @property
    def sided(self) -> bool:
        return self.disables or bool(self.fingers)


SAFE_METRES = 4
"""How far the injured can go on foot in a turn before moving hurts or dizzies them."""
SKULL_EXTRA = 1
"""What a Cracked Skull adds to the head's multiplier."""

_HURTS = f"moving over {SAFE_METRES} m in a turn brings its bonus damage again"
_DIZZIES = f"moving over {SAFE_METRES} m in a turn costs the next Move Action"
_NOTHING = "no further effect in a fight"

# Each table runs from 2 to 12.
BODY_TABLE = (
    Injury("Dismembered Arm", "the arm is lost, with what it held", deadly=True, disables=True),
    Injury("Dismembered Hand", "the hand is lost, with what it held", deadly=True, disables=True),
    Injury("Collapsed Lung", "MOVE -2", deadly=True, move=-2),
    Injury("Broken Ribs", _HURTS, moving="hurts"),
    Injury("Broken Arm", "the arm is useless, and drops what it held", disables=True),
    Injury("Foreign Object", _HURTS, moving="hurts"),
    Injury("Broken Leg", "MOVE -4", move=-4),
    Injury("Torn Muscle", "-2 to melee attacks", melee=-2),
    Injury("Spinal Injury", "no Action next turn", deadly=True),
    Injury("Crushed Fingers", "-4 to Actions with that hand", fingers=-4),
    Injury("Dismembered Leg", "MOVE -6, and no dodging", deadly=True, move=-6, no_dodge=True),
)
HEAD_TABLE = (
    Injury("Lost Eye", "-4 to ranged attacks", deadly=True, ranged=-4),
    Injury("Brain Injury", "-2 to all Actions", deadly=True, actions=-2),
    Injury("Damaged Eye", "-2 to ranged attacks", ranged=-2),
    Injury("Concussion", "-2 to all Actions", actions=-2),
    Injury("Broken Jaw", _NOTHING),
    Injury("Foreign Object (head)", _HURTS, moving="hurts"),
    Injury("Whiplash", _NOTHING, deadly=True),
    Injury("Cracked Skull", "later damage to the head is tripled", deadly=True),
    Injury("Damaged Ear", _DIZZIES, moving="dizzies"),
    Injury("Crushed Windpipe", _NOTHING, deadly=True),
    Injury("Lost Ear", _DIZZIES, deadly=True, moving="dizzies"),
)
BY_NAME = {injury.name: injury for injury in BODY_TABLE + HEAD_TABLE}


def key(name: str, side: int = RIGHT) -> str:
    """How a body lists an injury: by its name, and for an arm or hand its side."""
    return f"{name} ({SIDES[side]})" if BY_NAME[name].sided else name


INJURIES = {
    key(name, side): injury._replace(side=side if injury.sided else None)
    for name, injury in BY_NAME.items()
    for side in (RIGHT, LEFT)
}


def has_room(injuries: tuple[str, ...], name: str) -> bool:
    """Nobody has an injury twice, but an aimed attack can break each leg that is left."""
    had = [INJURIES[injury].name for injury in injuries]
    if name == "Broken Leg":
        return had.count(name) + had.count("Dismembered Leg") < 2
    return name not in had


def inflict(dice: Dice, injuries: tuple[str, ...], injury: str) -> tuple[str, ...]:
    facts = INJURIES[injury]
    deadly = "; Death Save penalty +1" if facts.deadly else ""
    dice.note("red.injury-effects", "{}: {}{}.", injury, facts.effect, deadly)
    return tuple(sorted((*injuries, injury)))


def roll_injury(dice: Dice, rules: Rules, injuries: tuple[str, ...], head: bool) -> str:
    """A new injury's key, or "" for someone who has the whole table already."""
    table = HEAD_TABLE if head else BODY_TABLE
    had = {INJURIES[injury].name for injury in injuries}
    taken = tuple(injury.name for injury in table if injury.name in had)
    if len(taken) == len(table):
        dice.note("red.injury-table", "No injury is left on the table.")
        return ""
    name = dice.reroll(_look_up, head, taken)
    return key(name, dice.step(_side, rules)) if BY_NAME[name].sided else name


def _look_up(dice: Dice, head: bool, taken: tuple[str, ...]) -> str | None:
    total = dice.total(Pool.of(2, 6), "the injury")
    name = (HEAD_TABLE if head else BODY_TABLE)[total - 2].name
    again = ", which they have already: roll again" if name in taken else ""
    dice.note(
        "red.injury-table", "{} on the {} table is {}{}.", total, "head" if head else "body", name, again
    )
    return None if again else name


def _side(dice: Dice, rules: Rules) -> int:
    if rules.injured_side != "random":
        return RIGHT if rules.injured_side == "weapon_hand" else LEFT
    side = RIGHT if dice.roll(Die(6), "the side (odd is right)") % 2 else LEFT
    dice.note("red.injured-side", "It is the {} side.", SIDES[side])
    return side
