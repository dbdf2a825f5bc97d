"""The target numbers of an attack and of the defence against it."""

from typing import NamedTuple

from passado.core import Dice, Modifier, Phrase, Refusal, replaceable
from passado.games.eclipse_phase.rules import movement, shooting, skills
from passado.games.eclipse_phase.rules.d100 import Terms, total
from passado.games.eclipse_phase.rules.declaration import Attack, bonus_sizes
from passado.games.eclipse_phase.rules.weapons import hands_filled
from passado.games.eclipse_phase.settings import Rules
from passado.games.eclipse_phase.state import Act, View, counted, helpless, in_hand, melee_weapons

FRAY, MELEE, FREERUNNING = Phrase("fray"), Phrase("melee"), Phrase("freerunning")


class Threat(NamedTuple):
    """What a defence needs to know of an attack."""

    shot: bool
    feint: bool
    reach: int
    ruled: Terms
    """The GM's modifiers to the defence."""

    @classmethod
    def of(cls, act: Act, attack: Attack) -> "Threat":
        return cls(attack.shot, bool(attack.feint), attack.weapon.reach, act.scene.defence)


@replaceable
def attack_target(dice: Dice, rules: Rules, act: Act, attack: Attack) -> int:
    """The attacker's target number.

    `act` has `me`, `foe` and `action`; `attack` has `weapon`, `feint` and a shot's `mode`.
    """
    foe, ruled = act.foe, act.scene.attack
    if attack.shot:
        far = movement.range_penalty(rules, attack.weapon, act.scene.distance)
        ruled = far + shooting.modifiers(act, attack.weapon) + ruled
    if act.me.stance.phase.ran and not attack.charge:
        ruled = (Modifier(rules.modifiers.running, "running", "ep.running"), *ruled)
    terms = _attack_terms(rules, act.me, act.action, attack, _reach(foe), foe.stance.prone, ruled)
    return dice.add("Attack target number", *terms)


@replaceable
def defence_target(dice: Dice, rules: Rules, act: Act, attack: Attack, defence: Phrase) -> int:
    """The defender's target number. The defender is `act.foe`, and `defence.verb` names the skill."""
    return dice.add("Defence target number", *_defence_terms(rules, act.foe, Threat.of(act, attack), defence))


def defences(act: Act, attack: Attack) -> tuple[Phrase, ...]:
    """A higher target number is never worse, so only the best is worth weighing.

    Players are also offered any other that they are trained in, and a house rule may make any the best.
    """
    foe = act.foe
    legal = _best_first(act.rules, foe, Threat.of(act, attack))
    if defence_target.__name__ in act.rules.replaced:
        return legal
    others = legal[1:] if act.scene.at_table else ()
    return (*legal[:1], *(defence for defence in others if _is_trained(act.rules, foe, defence)))


def refuse_defence(foe: View, shot: bool, defence: Phrase) -> Refusal | None:
    if helpless(foe):
        return Refusal(f"{foe.name} is helpless, and cannot defend", "ep.defence")
    if foe.stance.surprised:
        return Refusal(f"{foe.name} is surprised, and cannot defend", "ep.surprise")
    if foe.stance.held_by:
        return Refusal(f"{foe.name} is subdued, and cannot defend", "ep.subdual")
    if defence.verb == "perception":
        return Refusal("Perception stops no attack; defend with fray or melee", "ep.defence")
    if defence.verb == "melee" and shot:
        return Refusal("a shot cannot be parried; defend with fray", "ep.shoot")
    if defence.verb == "freerunning" and not foe.stance.full_defence:
        return Refusal("Freerunning replaces Fray only on full defence", "ep.full-defence")
    return None


def _attack_terms(
    rules: Rules, me: View, action: Phrase, attack: Attack, foe_reach: int, foe_prone: bool, ruled: Terms
) -> Terms:
    moxie = action.get("moxie") is True
    usable = skills.weapon_skills(rules, me.sheet, attack.weapon, attack.shot)
    off_hand = action.get("off_hand") is True and not me.sheet.spec.ambidextrous
    inside = [] if attack.shot else _style(rules, attack, off_hand, foe_reach)
    inside += [*_situation(rules, action, attack, foe_prone), *skills.condition(rules, me), *ruled]
    outside: list[Modifier] = []
    if attack.feint:
        rule = "ep.feint" if attack.feint == "bare" else "ep.feint-prepared"
        feint = Modifier(getattr(rules.feint, attack.feint), f"{attack.feint} feint", rule)
        (inside if rules.feint_cap == "inside" or moxie else outside).append(feint)
    sums = [(rating, *skills.modified(rules, (*more, *inside), moxie), *outside) for rating, more in usable]
    return max(sums, key=total)


def _style(rules: Rules, attack: Attack, off_hand: bool, foe_reach: int) -> list[Modifier]:
    """What comes of melee weapons, and of how they are used."""
    weapon, extras, numbers = attack.weapon, len(attack.extras), rules.modifiers
    terms = [
        Modifier(rules.row(size).hit_bonus, f"{size.title()} size bonus", "ep.size-bonus")
        for size in bonus_sizes(rules, attack)
        if attack.bonus == "hit"
    ]
    if extras and rules.extra_weapons == "hit":
        terms.append(_extra_weapons(extras, rules.extra.hit, rules.extra.hit_most, "ep.extra-weapons"))
    if off_hand and not extras:
        terms.append(Modifier(numbers.off_hand, "off hand", "ep.off-hand"))
    if weapon.one_handed_heavy and rules.heavy_one_hand == "penalty":
        terms.append(Modifier(numbers.one_hand, "Heavy weapon in one hand", "ep.heavy-one-hand"))
    if weapon.reach > foe_reach:
        terms.append(Modifier(numbers.reach, "reach", "ep.reach"))
    if rules.feint_aim_bonus and attack.feint in ("quick", "complex"):
        terms.append(Modifier(getattr(rules.feint, f"aim_{attack.feint}"), "aim", "ep.feint-prepared"))
    return terms


def _situation(rules: Rules, action: Phrase, attack: Attack, foe_prone: bool) -> list[Modifier]:
    numbers, others = rules.modifiers, attack.targets - 1
    cases = (
        (attack.charge, numbers.charge, "charge", "ep.charge"),
        (action.get("receive"), numbers.receive, "receiving a charge", "ep.charge"),
        (action.get("superior"), numbers.superior, "superior position", "ep.position"),
        (foe_prone and not attack.shot, numbers.prone, "prone target", "ep.position"),
        (attack.called, numbers.called, "called shot", "ep.called-shot"),
        (attack.verb == "touch", numbers.touch, "touch only", "ep.touch"),
        (others, numbers.extra_target * others, f"for {attack.targets} targets", "ep.several-targets"),
    )
    return [Modifier(value, cause, rule) for applies, value, cause, rule in cases if applies]


def _extra_weapons(count: int, each: int, most: int, rule: str) -> Modifier:
    return Modifier(min(most, count * each), f"for {counted(count, 'extra weapon')}", rule)


def _reach(view: View) -> int:
    return max([weapon.reach for weapon in melee_weapons(view)], default=0)


def _best_first(rules: Rules, foe: View, threat: Threat) -> tuple[Phrase, ...]:
    legal = (d for d in (FRAY, MELEE, FREERUNNING) if refuse_defence(foe, threat.shot, d) is None)
    return tuple(sorted(legal, key=lambda defence: -total(_defence_terms(rules, foe, threat, defence))))


def _is_trained(rules: Rules, foe: View, defence: Phrase) -> bool:
    return any(rating.rule != skills.DEFAULTING for rating, _ in _defence_skills(rules, foe, defence))


def _defence_terms(rules: Rules, foe: View, threat: Threat, defence: Phrase) -> Terms:
    modifiers, moxie = _defence_modifiers(rules, foe, threat), defence.get("moxie") is True
    sums = [
        _halved_if_due(rules, threat, rating, skills.modified(rules, specialty + modifiers, moxie))
        for rating, specialty in _defence_skills(rules, foe, defence)
    ]
    return max(sums, key=total)


def _halved_if_due(rules: Rules, threat: Threat, skill: Modifier, modifiers: Terms) -> Terms:
    """A shot or a feint halves the defence."""
    if threat.shot:
        return (skill, _divided(skill.value, 2, "halved against a shot", "ep.shoot"), *modifiers)
    if not threat.feint:
        return (skill, *modifiers)
    if rules.feint_halves == "skill":
        return (skill, _divided(skill.value, rules.feint.divisor, "for the feint", "ep.feint"), *modifiers)
    whole = skill.value + total(modifiers)
    return (skill, *modifiers, _divided(whole, rules.feint.divisor, "for the feint", "ep.feint"))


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


def _defence_modifiers(rules: Rules, foe: View, threat: Threat) -> Terms:
    terms, extra = [], rules.extra
    if foe.stance.full_defence:
        terms.append(Modifier(rules.modifiers.full_defence, "full defence", "ep.full-defence"))
    if not threat.shot:
        extras = sum([weapon.count for weapon in melee_weapons(foe)]) - 1
        if extras > 0 and rules.extra_weapon_defence:
            terms.append(_extra_weapons(extras, extra.defence, extra.defence_most, "ep.extra-defence"))
        if _reach(foe) > threat.reach:
            terms.append(Modifier(rules.modifiers.reach, "reach", "ep.reach"))
    return (*terms, *skills.condition(rules, foe), *threat.ruled)
