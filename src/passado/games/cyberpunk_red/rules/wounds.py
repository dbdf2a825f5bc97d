"""Wound states, Death Saves and stabilizing."""

from functools import lru_cache

from passado.core import Dice, Modifier, Refusal, Standing, Suffering, replaceable
from passado.games.cyberpunk_red import state
from passado.games.cyberpunk_red.rules import checks
from passado.games.cyberpunk_red.rules.injuries import INJURIES
from passado.games.cyberpunk_red.settings import Rules
from passado.games.cyberpunk_red.state import Act, Body, Form, Outcome, Sheet, Upshot, Vital, Wound

STABILIZE_DVS = {Wound.LIGHT: 10, Wound.SERIOUS: 13, Wound.MORTAL: 15}
ROUNDS_IN_A_MINUTE = 20


def form(sheet: Sheet, body: Body) -> Form:
    return _form(body.hp < 1, body.hp < sheet.serious_below, body.injuries, body.unconscious, body.dead)


@lru_cache(maxsize=4096)
def _form(mortal: bool, serious: bool, injuries: tuple[str, ...], unconscious: bool, dead: bool) -> Form:
    awake = Standing.DOWN if mortal else Standing.UP
    had = [(key, INJURIES[key]) for key in injuries]
    disabled = {injury.side for _, injury in had if injury.disables}
    return Form(
        Standing.DEAD if dead else Standing.OUT if unconscious else awake,
        Wound.MORTAL if mortal else Wound.SERIOUS if serious else Wound.LIGHT,
        tuple(key for key, injury in had if injury.actions),
        tuple(key for key, injury in had if injury.melee or injury.ranged or injury.fingers),
        tuple(key for key, injury in had if injury.move or injury.moving),
        not any(injury.no_dodge for _, injury in had),
        tuple(sorted(side for side in disabled if side is not None)),
    )


def worsened(dice: Dice, rules: Rules, sheet: Sheet, before: int, hp: int) -> tuple[str, ...]:
    """The wound state that a loss of HP has brought on, if it is a new one."""
    if hp < 1 <= before:
        text = "Mortally Wounded: {:+} to all Actions, and a Death Save each turn."
        dice.note("red.mortally-wounded", text, rules.mortal_penalty)
        return ("Mortally Wounded",)
    if hp < sheet.serious_below <= before:
        penalty = 0 if sheet.painless else rules.serious_penalty
        dice.note(
            "red.seriously-wounded",
            "Seriously Wounded, below {} HP: {:+} to all Actions.",
            sheet.serious_below,
            penalty,
        )
        return ("Seriously Wounded",)
    return ()


def nearer_death(sheet: Sheet, body: Body) -> int:
    """The Death Save penalty, one worse. No save can pass beyond BODY, so it stops there."""
    return max(body.death_penalty, min(body.death_penalty + 1, sheet.save_body))


@replaceable
def survives(dice: Dice, rules: Rules, sheet: Sheet, penalties: tuple[Modifier, ...]) -> bool:
    """A Death Save: whether a plain d10, with the penalties, is under BODY and is not a 10."""
    face = dice.roll(checks.D10, "the Death Save")
    total = dice.add("Death Save", Modifier(face, "d10", "red.death-save"), *penalties)
    if face == 10:
        dice.note("red.death-save", "A 10 always fails.")
        return False
    under = total < sheet.save_body
    dice.note(
        "red.death-save", "{} is {} BODY {}.", total, "under" if under else "not under", sheet.save_body
    )
    return under


def death_penalties(body: Body) -> tuple[Modifier, ...]:
    deadly = (
        Modifier(1, injury, "red.injury-effects") for injury in body.injuries if INJURIES[injury].deadly
    )
    return *deadly, Modifier(body.death_penalty, "earlier saves and wounds", "red.death-save")


def suffer_vital(dice: Dice, rules: Rules, sheet: Sheet, body: Body, harm: Vital) -> state.Suffering:
    if harm is Vital.WAKES:
        dice.note("red.stabilize", "A minute has passed, and they come round.")
        return Suffering(body._replace(unconscious=False), None, ("awake",))
    if harm is Vital.STABILIZED:
        dice.note("red.stabilize", "HP {} -> 1, and unconscious for {} Rounds.", body.hp, ROUNDS_IN_A_MINUTE)
        saved = body._replace(hp=1, death_penalty=0, unconscious=True)
        return Suffering(saved, Upshot(stabilized=True), ("unconscious",))
    if dice.step(survives, rules, sheet, sheet.bonuses.death_save + death_penalties(body)):
        return Suffering(body._replace(death_penalty=nearer_death(sheet, body)))
    dice.note("red.death-save", "The save fails: dead.")
    return Suffering(body._replace(dead=True), None, ("dead",))


def heal(sheet: Sheet, body: Body, amount: int) -> Body:
    hp = min(sheet.hp, body.hp + amount)
    return body._replace(hp=hp, death_penalty=0 if hp else body.death_penalty)


def refuse_stabilize(act: Act) -> Refusal | None:
    dead = act.foe.form.standing is Standing.DEAD
    return Refusal(f"{act.foe.name} is dead", "red.stabilize") if dead else None


def stabilize(dice: Dice, act: Act) -> Outcome:
    sheet, wound = act.me.sheet, act.foe.form.wound
    skill = max(checks.skill(sheet, key, "red.stabilize") for key in ("first_aid", "paramedic"))
    terms = (Modifier(sheet.tech, "TECH", "red.stabilize"), skill, *checks.actor_modifiers(act))
    check = checks.Check(checks.Roll("stabilizing"), terms)
    if not dice.step(checks.against_dv, act.rules, check, STABILIZE_DVS[wound]).won:
        return act.failed()
    outcome = act.done("stabilized")
    return act.harming(outcome, Vital.STABILIZED) if wound is Wound.MORTAL else outcome
