"""Starting a Sandevistan, and taking a dose of a drug."""

from passado.core import Dice, Refusal, find, suggest
from passado.games.cyberpunk_red.rules import checks
from passado.games.cyberpunk_red.rules.gear import SANDEVISTAN_BONUS, title
from passado.games.cyberpunk_red.state import Act, Outcome

SANDEVISTAN = "sandevistan"


def refuse_activate(act: Act) -> Refusal | None:
    me, name = act.me, act.action.item
    if name and not find(name, [SANDEVISTAN]):
        return Refusal(f'"{name}" cannot be started; only a Sandevistan can', "red.sandevistan")
    if SANDEVISTAN not in me.sheet.gear:
        return Refusal(f"{me.name} has no Sandevistan", "red.sandevistan")
    return (
        Refusal(f"{me.name}'s Sandevistan is running", "red.sandevistan") if me.stance.sandevistan else None
    )


def activate(dice: Dice, act: Act) -> Outcome:
    text = "Any initiative that {} rolls in this fight is at {:+}. An order that is already rolled stands."
    dice.note("red.sandevistan", text, act.me.name, SANDEVISTAN_BONUS)
    return act.done(me=act.me.stance._replace(sandevistan=True))


def refuse_dose(act: Act) -> Refusal | None:
    me, name = act.me, act.action.item
    if not (drug := find(name, me.sheet.drugs)):
        fix = suggest(name, me.sheet.drugs) if me.sheet.drugs else "list it under drugs"
        return Refusal(f"{me.name} carries no {name or 'drug'}; {fix}", "red.drugs")
    return (
        Refusal(f"{me.name} is already on {title(drug)}", "red.drugs")
        if checks.is_on(me.sheet, me.stance, drug)
        else None
    )


def dose(dice: Dice, act: Act) -> Outcome:
    stance, drug = act.me.stance, find(act.action.item, act.me.sheet.drugs)
    assert drug, "a legal dose is of a drug that is carried"
    dice.note("red.drugs", "{} is on {}.", act.me.name, title(drug))
    return act.done(me=stance._replace(dosed=tuple(sorted((*stance.dosed, drug)))))
