"""STAT + skill + d10, against a DV or against another check."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from passado.core import Dice, Die, Modifier, Standing, replaceable
from passado.games.cyberpunk_red.rules.gear import SYNTHCOKE_REF, WITHDRAWAL_REF, title
from passado.games.cyberpunk_red.rules.injuries import INJURIES
from passado.games.cyberpunk_red.settings import Rules
from passado.games.cyberpunk_red.state import Act, Form, Sheet, Stance, Terms, View, Wound

D10 = Die(10)


class Roll(NamedTuple):
    """How a check's die is rolled."""

    purpose: str
    steady: bool = False
    """Fumble Recovery: a 1 subtracts nothing."""
    jams: bool = False
    """A poor weapon fails on a 1."""


class Check(NamedTuple):
    roll: Roll
    terms: Terms


class Result(NamedTuple):
    won: bool
    jammed: bool = False
    margin: int = 0
    """By how much it was won, as far as that counts."""


@replaceable
def check_die(dice: Dice, rules: Rules, purpose: str, steady: bool) -> tuple[int, ...]:
    """The die of a check, as the amounts that it adds: (7,), (10, 4) or (1, -4).

    `steady` is Fumble Recovery.
    """
    face = dice.roll(D10, purpose)
    if face == 10:
        return face, dice.roll(D10, f"{purpose}, to add after a 10")
    if face == 1 and steady:
        dice.note("red.awareness", "Fumble Recovery: nothing is subtracted after the 1.")
    elif face == 1:
        return face, -dice.roll(D10, f"{purpose}, to subtract after a 1")
    return (face,)


def against_dv(dice: Dice, rules: Rules, check: Check, dv: int, counts: int = 1) -> Result:
    """`counts` is the greatest margin that makes a difference."""
    total, jammed = rolled(dice, rules, check)
    return Result(exceeds(dice, total, dv, "DV "), jammed, max(0, min(total - dv, counts)))


def rolled(dice: Dice, rules: Rules, check: Check) -> tuple[int, bool]:
    """A check's total, and whether a poor weapon has failed."""
    faces = dice.step(check_die, rules, check.roll.purpose, check.roll.steady)
    return _total(dice, check, faces), check.roll.jams and faces[0] == 1


def opposed(dice: Dice, rules: Rules, mine: Check, theirs: Check, counts: int = 1) -> Result:
    lead = sum([term.value for term in mine.terms]) - sum([term.value for term in theirs.terms])
    both = dice.step(_contest, rules, mine.roll, theirs.roll, lead, counts)
    won = exceeds(dice, _total(dice, mine, both.mine), _total(dice, theirs, both.theirs))
    return Result(won, both.jammed, both.score)


@dataclass(unsafe_hash=True, slots=True)
class _Rolled:
    """Both sides' dice. Those that come to the same `score` merge, and any one stands for the rest."""

    score: int
    jammed: bool
    mine: tuple[int, ...] = field(compare=False)
    theirs: tuple[int, ...] = field(compare=False)


def _both_dice(dice: Dice, rules: Rules, roll: Roll, answer: Roll) -> _Rolled:
    """Scored by their difference, so that 784 ways to fall become 59."""
    mine = dice.step(check_die, rules, roll.purpose, roll.steady)
    theirs = dice.step(check_die, rules, answer.purpose, answer.steady)
    return _Rolled(sum(mine) - sum(theirs), roll.jams and mine[0] == 1, mine, theirs)


def _contest(dice: Dice, rules: Rules, roll: Roll, answer: Roll, lead: int, counts: int) -> _Rolled:
    """Scored by the margin of a win, and 0 for a loss."""
    both = dice.step(_both_dice, rules, roll, answer)
    margin = both.score + lead
    return _Rolled(
        0 if margin < 1 else margin if margin < counts else counts, both.jammed, both.mine, both.theirs
    )


def _total(dice: Dice, check: Check, faces: tuple[int, ...]) -> int:
    label = check.roll.purpose[0].upper() + check.roll.purpose[1:]
    extra = [Modifier(face, "extra d10", "red.extra-die") for face in faces[1:]]
    return dice.add(label, *check.terms, Modifier(faces[0], "d10", "red.check"), *extra)


def exceeds(dice: Dice, total: int, against: int, called: str = "") -> bool:
    if total == against:
        dice.note("red.tie", "{} only ties with {}{}, and a tie fails.", total, called, against)
    else:
        verb = "beats" if total > against else "falls short of"
        dice.note("red.check", "{} {} {}{}.", total, verb, called, against)
    return total > against


def stat(sheet: Sheet, name: str, rule: str) -> Terms:
    value = sheet.dex if name == "DEX" else sheet.ref
    penalty = sheet.in_armor(value) - value
    return Modifier(value, name, rule), Modifier(penalty, "armour penalty", "red.armor-penalty")


def is_on(sheet: Sheet, stance: Stance, drug: str) -> bool:
    return drug in sheet.gear or drug in stance.dosed


def drugs_on_ref(sheet: Sheet, stance: Stance) -> Terms:
    """Synthcoke adds to REF, and going without a drug takes from an addict's."""
    wanting = (drug for drug in sheet.addictions if not is_on(sheet, stance, drug))
    terms = tuple(Modifier(WITHDRAWAL_REF, f"without {title(drug)}", "red.drugs") for drug in wanting)
    boost = Modifier(SYNTHCOKE_REF, "Synthcoke", "red.drugs")
    return (boost, *terms) if is_on(sheet, stance, "synthcoke") else terms


def is_painless(who: View) -> bool:
    return who.sheet.painless or "black_lace" in who.stance.dosed


def skill(sheet: Sheet, key: str, rule: str) -> Modifier:
    return Modifier(sheet.skills[key], title(key), rule)


def injury_penalties(form: Form, reaching: str) -> Terms:
    """The injuries' penalties to "actions", "melee" or "ranged"."""
    return _penalties(form.dazing if reaching == "actions" else form.weakening, reaching)


@lru_cache(maxsize=4096)
def _penalties(injuries: tuple[str, ...], reaching: str) -> Terms:
    values = ((getattr(INJURIES[injury], reaching), injury) for injury in injuries)
    return tuple(Modifier(value, injury, "red.injury-effects") for value, injury in values if value)


def finger_penalties(form: Form, *hands: int) -> Terms:
    hurt = (injury for injury in form.weakening if INJURIES[injury].side in hands)
    return tuple(Modifier(INJURIES[injury].fingers, injury, "red.injury-effects") for injury in hurt)


def wound_penalties(rules: Rules, sheet: Sheet, form: Form, painless: bool) -> Terms:
    """What wounds and injuries take from every check, with the sheet's own bonus to all of them."""
    wound = sheet.bonuses.actions
    if form.wound is Wound.MORTAL:
        wound += (Modifier(rules.mortal_penalty, "Mortally Wounded", "red.mortally-wounded"),)
    elif form.wound is Wound.SERIOUS and not painless:
        wound += (Modifier(rules.serious_penalty, "Seriously Wounded", "red.seriously-wounded"),)
    return wound + injury_penalties(form, "actions")


def actor_modifiers(act: Act) -> Terms:
    return hindered(act.rules, act.me, True, act.action.number("luck")) + act.scene.attack


def defender_modifiers(act: Act) -> Terms:
    """They reach Evasion, and resistance to a Grab."""
    hold_counts = act.rules.grapple_penalty == "all_checks"
    return hindered(act.rules, act.foe, hold_counts, act.defence.number("luck")) + act.scene.defence


def hindered(rules: Rules, who: View, hold_counts: bool, luck: int) -> Terms:
    terms = wound_penalties(rules, who.sheet, who.form, is_painless(who))
    if hold_counts and who.stance.in_hold:
        terms += (Modifier(rules.hold_penalty, "in a hold", "red.hold-penalty"),)
    return (*terms, Modifier(luck, "LUCK", "red.luck")) if luck else terms


def is_out(who: View) -> bool:
    return who.form.standing >= Standing.OUT
