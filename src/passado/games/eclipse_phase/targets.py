"""The target numbers of an attack and of the defence against it."""

from passado.core import Dice, Modifier, Phrase, Refusal, Scene, replaceable
from passado.games.eclipse_phase import skills
from passado.games.eclipse_phase.d100 import Terms, total
from passado.games.eclipse_phase.declaration import Attack, bonus_givers
from passado.games.eclipse_phase.parts import Act, View, helpless, in_hand, melee_weapons
from passado.games.eclipse_phase.settings import Rules
from passado.games.eclipse_phase.weapons import hands_filled

FRAY, MELEE, FREERUNNING = Phrase("fray"), Phrase("melee"), Phrase("freerunning")


@replaceable
def attack_target(dice: Dice, rules: Rules, act: Act, attack: Attack) -> int:
    """The attacker's target number. `act` has `me`, `foe` and `action`; `attack` has `weapon` and `feint`."""
    me, weapon, moxie = act.me, attack.weapon, act.action.get("moxie") is True
    inside = (*_style(rules, act, attack), *_situation(rules, act, attack), *skills.condition(rules, me))
    inside += act.scene.attack
    outside: Terms = ()
    if attack.feint:
        feint = Modifier(getattr(rules.feint, attack.feint), f"{attack.feint} feint", _feint_rule(attack))
        if rules.feint_cap == "inside" or moxie:
            inside = (feint, *inside)
        else:
            outside = (feint,)
    usable = (
        [skills.gun_skill(me.sheet, weapon)] if attack.shot else skills.weapon_skills(rules, me.sheet, weapon)
    )
    sums = [
        (rating, *skills.modified(rules, specialty + inside, moxie), *outside) for rating, specialty in usable
    ]
    return dice.add("Attack target number", *max(sums, key=total))


@replaceable
def defence_target(dice: Dice, rules: Rules, act: Act, attack: Attack, defence: Phrase) -> int:
    """The defender's target number. The defender is `act.foe`, and `defence.verb` names the skill."""
    return dice.add("Defence target number", *_defence_terms(act, attack, defence))


def defences(act: Act, attack: Attack) -> list[Phrase]:
    """A higher target number is never worse, so only the best defence is worth weighing."""
    legal = [defence for defence in (FRAY, MELEE, FREERUNNING) if refuse_defence(act, defence) is None]
    if len(legal) < 2 or defence_target.__name__ in act.rules.replaced:
        return legal
    return [max(legal, key=lambda defence: total(_defence_terms(act, attack, defence)))]


def refuse_defence(act: Act, defence: Phrase) -> Refusal | None:
    foe = act.foe
    if helpless(foe):
        return Refusal(f"{foe.name} is helpless, and cannot defend", "ep.defence")
    if foe.stance.held_by:
        return Refusal(f"{foe.name} is subdued, and cannot defend", "ep.subdual")
    if defence.verb == "perception":
        return Refusal("Perception stops no attack; defend with fray or melee", "ep.defence")
    if defence.verb == "melee" and act.action.verb == "shoot":
        return Refusal("a shot cannot be parried; defend with fray", "ep.shoot")
    if defence.verb == "freerunning" and not foe.stance.full_defence:
        return Refusal("Freerunning replaces Fray only on full defence", "ep.full-defence")
    return None


def _feint_rule(attack: Attack) -> str:
    return "ep.feint" if attack.feint == "bare" else "ep.feint-prepared"


def _style(rules: Rules, act: Act, attack: Attack) -> list[Modifier]:
    """What comes of the weapons, and of how they are used."""
    if attack.shot:
        return []
    weapon, extras, numbers = attack.weapon, len(attack.extras), rules.modifiers
    terms = [
        Modifier(rules.row(giver.size).hit_bonus, f"{giver.size.title()} size bonus", "ep.size-bonus")
        for giver in bonus_givers(rules, attack)
        if giver.size and attack.bonus == "hit"
    ]
    if extras and rules.extra_weapons == "hit":
        terms.append(_extra_weapons(extras, rules.extra.hit, rules.extra.hit_most, "ep.extra-weapons"))
    if not extras and act.action.get("off_hand") is True and not act.me.sheet.spec.ambidextrous:
        terms.append(Modifier(numbers.off_hand, "off hand", "ep.off-hand"))
    if weapon.one_handed_heavy and rules.heavy_one_hand == "penalty":
        terms.append(Modifier(numbers.one_hand, "Heavy weapon in one hand", "ep.heavy-one-hand"))
    if weapon.reach > _reach(act.foe):
        terms.append(Modifier(numbers.reach, "reach", "ep.reach"))
    if rules.feint_aim_bonus and attack.feint in ("quick", "complex"):
        terms.append(Modifier(getattr(rules.feint, f"aim_{attack.feint}"), "aim", "ep.feint-prepared"))
    return terms


def _situation(rules: Rules, act: Act, attack: Attack) -> list[Modifier]:
    numbers, said = rules.modifiers, act.action.get
    cases = (
        (attack.charge, numbers.charge, "charge", "ep.charge"),
        (said("receive"), numbers.receive, "receiving a charge", "ep.charge"),
        (said("superior"), numbers.superior, "superior position", "ep.position"),
        (act.foe.stance.prone and not attack.shot, numbers.prone, "prone target", "ep.position"),
        (attack.called, numbers.called, "called shot", "ep.called-shot"),
        (attack.verb == "touch", numbers.touch, "touch only", "ep.touch"),
        (
            attack.targets > 1,
            numbers.extra_target * (attack.targets - 1),
            "extra targets",
            "ep.several-targets",
        ),
    )
    return [Modifier(value, cause, rule) for applies, value, cause, rule in cases if applies]


def _extra_weapons(count: int, each: int, most: int, rule: str) -> Modifier:
    return Modifier(min(most, count * each), f"for {count} extra weapon{'s' * (count > 1)}", rule)


def _reach(view: View) -> int:
    return max([weapon.reach for weapon in melee_weapons(view)], default=0)


def _defence_terms(act: Act, attack: Attack, defence: Phrase) -> Terms:
    rules, moxie = act.rules, defence.get("moxie") is True
    modifiers = _guard(rules, act.foe, act.scene, attack)
    sums = []
    for rating, specialty in _defence_skills(rules, act.foe, defence):
        rest = skills.modified(rules, specialty + modifiers, moxie)
        if attack.shot:
            sums.append((rating, _divided(rating.value, 2, "halved against a shot", "ep.shoot"), *rest))
        elif not attack.feint:
            sums.append((rating, *rest))
        elif rules.feint_halves == "skill":
            sums.append(
                (rating, _divided(rating.value, rules.feint.divisor, "for the feint", "ep.feint"), *rest)
            )
        else:
            whole = rating.value + total(rest)
            sums.append((rating, *rest, _divided(whole, rules.feint.divisor, "for the feint", "ep.feint")))
    return max(sums, key=total)


def _divided(amount: int, divisor: int, cause: str, rule: str) -> Modifier:
    """What is lost by dividing, rounded down. A target number below zero gains nothing by it."""
    return Modifier(min(0, amount // divisor - amount), cause, rule)


def _defence_skills(rules: Rules, foe: View, defence: Phrase) -> list[skills.Skill]:
    if defence.verb != "melee":
        return [skills.Skill(skills.named_skill(foe.sheet, defence.verb, "ep.defence"))]
    weapons = melee_weapons(foe)
    if not weapons or hands_filled(in_hand(foe)) < foe.sheet.hands:
        weapons.append(foe.sheet.fists)
    return [skill for weapon in weapons for skill in skills.weapon_skills(rules, foe.sheet, weapon)]


def _guard(rules: Rules, foe: View, scene: Scene, attack: Attack) -> Terms:
    terms = []
    if foe.stance.full_defence:
        terms.append(Modifier(rules.modifiers.full_defence, "full defence", "ep.full-defence"))
    if not attack.shot:
        extras = sum([weapon.count for weapon in melee_weapons(foe)]) - 1
        if extras > 0 and rules.extra_weapon_defence:
            terms.append(
                _extra_weapons(extras, rules.extra.defence, rules.extra.defence_most, "ep.extra-defence")
            )
        if _reach(foe) > attack.weapon.reach:
            terms.append(Modifier(rules.modifiers.reach, "reach", "ep.reach"))
    return (*terms, *skills.condition(rules, foe), *scene.defence)
