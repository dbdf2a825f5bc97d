"""Being in a subdual hold, and getting out of one."""

from passado.core import BadInput, Dice, Landing, Modifier, Outcome, Phrase, Refusal, Standing
from passado.games.eclipse_phase.rules import skills
from passado.games.eclipse_phase.rules.attack import clash, side, spend_moxie, subdued
from passado.games.eclipse_phase.rules.d100 import Terms, total
from passado.games.eclipse_phase.settings import Rules
from passado.games.eclipse_phase.state import Act, Result, Stance, View, helpless


def refuse_escape(act: Act) -> Refusal | None:
    if act.me.stance.held_by != act.foe.name:
        return Refusal(f"{act.me.name} is not held by {act.foe.name}", "ep.escape")
    return None


def escape(dice: Dice, act: Act, defence: Phrase) -> Result:
    rules = act.rules
    penalty = Modifier(rules.modifiers.escape, "held", "ep.escape")
    target = dice.add(
        "Escape target number", *_wrestling(rules, act.me, act.action, (penalty, *act.scene.attack))
    )
    struggler, me = side(act.me.name, act.me.stance, act.action, target)
    holder, foe = None, act.foe.stance
    if defence.verb != "none":
        target = dice.add("Hold target number", *_wrestling(rules, act.foe, defence, act.scene.defence))
        holder, foe = side(act.foe.name, foe, defence, target)
    landing, _, _, moxie = dice.step(clash, rules, struggler, holder, False)
    me, foe = spend_moxie(me, moxie[0]), spend_moxie(foe, moxie[1])
    if landing is not Landing.HIT:
        return Outcome(landing, me, foe)
    dice.note("ep.escape", "{} breaks free.", act.me.name)
    return Outcome(landing, me._replace(held_by=""), foe._replace(holding=""), effects=("escaped",))


def _wrestling(rules: Rules, view: View, phrase: Phrase, modifiers: Terms) -> Terms:
    """The better of an unarmed field and SOM x 3."""
    usable = skills.weapon_skills(rules, view.sheet, view.sheet.fists)
    usable.append(skills.Skill(skills.strength(view.sheet, "ep.escape")))
    modifiers += skills.condition(rules, view)
    moxie = phrase.get("moxie") is True
    return max(
        ((rating, *skills.modified(rules, more + modifiers, moxie)) for rating, more in usable), key=total
    )


def refuse_release(act: Act) -> Refusal | None:
    return None if act.me.stance.holding else Refusal(f"{act.me.name} holds nobody", "ep.subdual")


def release(dice: Dice, act: Act, defence: Phrase) -> Result:
    me, foe = act.me, act.foe
    dice.note("ep.subdual", "{} lets {} go.", me.name, me.stance.holding)
    freed = foe.stance._replace(held_by="") if foe.stance.held_by == me.name else foe.stance
    return Outcome(Landing.HIT, me.stance._replace(holding=""), freed)


def partners(stance: Stance) -> tuple[str, ...]:
    return tuple(filter(None, (stance.holding, stance.held_by)))


def follow(me: View, partner: View) -> Stance:
    stance = me.stance
    if partner.stance.holding == me.name:
        return subdued(stance, partner.name)
    if stance.held_by == partner.name:
        stance = stance._replace(held_by="")
    if partner.stance.held_by == me.name:
        return stance._replace(holding=partner.name)
    return stance._replace(holding="") if stance.holding == partner.name else stance


def take_hold(me: View, foe: View) -> Stance:
    if helpless(me) or me.stance.held_by:
        raise BadInput(f"{me.name} is in no state to hold anyone", "hold")
    if foe.sheet.swarm or foe.form.standing >= Standing.OUT:
        raise BadInput(f"{foe.name} cannot be held: only a conscious, solid body can", "hold")
    return me.stance._replace(holding=foe.name)
