"""Active Defense: Melee with one item, or Dodge."""

from collections.abc import Iterator

from passado.core import Dice, Modifier, Phrase, Refusal, Scene
from passado.games.static_veil.rules import guard, hands, movement, shooting
from passado.games.static_veil.rules.contest import Bonus, Check, Defences
from passado.games.static_veil.rules.damage import wound_penalty
from passado.games.static_veil.settings import Rules
from passado.games.static_veil.state import Item, View


def is_defenseless(foe: View, action: Phrase) -> bool:
    """The attack's own word overrides the state, but someone who is out can never react."""
    said = action.get("defenseless")
    return foe.form.out or (foe.stance.defenseless if said is None else bool(said))


def defending_item(foe: View, defence: Phrase) -> Item | None:
    return foe.sheet.item(defence.item) if defence.item else None


def menu(foe: View, action: Phrase) -> Iterator[Phrase]:
    if action.verb != shooting.SHOOT:
        ready = [name for name, item in foe.sheet.items.items() if hands.is_ready(foe, item)]
        yield from (Phrase("melee", name) for name in ready or [""])
    yield Phrase("dodge")


def refuse(rules: Rules, foe: View, weapon: Item, action: Phrase, defence: Phrase) -> Refusal | None:
    if defence.verb == "none":
        return None
    if is_defenseless(foe, action):
        return Refusal(f"{foe.name} is Defenseless, and makes no Active Defense", "veil.defenseless")
    if action.verb == shooting.SHOOT and defence.verb == "melee":
        return Refusal("a shot cannot be parried; dodge it", "veil.shoot")
    item = defending_item(foe, defence)
    if defence.item and item is None:
        return hands.refuse_unknown(foe, defence.item, "veil.one_item")
    if item and (refusal := hands.refuse_stowed(foe, item, "veil.parry_ready")):
        return refusal
    ruling = guard.ruling(rules, foe, weapon, action, defence, item)
    if ruling and ruling.forbids:
        named = Phrase(defence.verb, defence.item)
        return Refusal(f'a Guard ruling ({ruling.origin}) forbids {foe.name} "{named}"', "veil.guard_forbids")
    return None


def prepare(
    dice: Dice, rules: Rules, foe: View, scene: Scene, weapon: Item, action: Phrase, defence: Phrase
) -> Defences:
    """All that stands against an attack, ready to roll."""
    passive = None if defence.get("passive") is None else defence.number("passive")
    cover = shooting.cover_against(rules, foe, scene, action) if action.verb == shooting.SHOOT else ""
    sheltering = shooting.cover_dice(rules, cover)
    if defence.verb == "none":
        dice.note("veil.defense", "{} makes no Active Defense.", foe.name)
        return Defences(None, foe.sheet.toughness, passive, False, sheltering)
    item = defending_item(foe, defence)
    ruling = guard.ruling(rules, foe, weapon, action, defence, item)
    for reminder in reminders(rules, foe, weapon, action, defence):
        dice.note("veil.unarmed_guard", "{}", reminder)
    skill = foe.sheet.melee if defence.verb == "melee" else foe.sheet.dodge
    terms = (
        Modifier(skill, defence.verb.title(), "veil.defense"),
        *([ruling.modifier(rules)] if ruling else []),
        wound_penalty(foe.form),
        *movement.sprint_penalty(rules, foe.stance),
        *scene.defence,
    )
    check = Check("Defense", terms, _bonuses(foe, item), typed_hits(defence))
    blocks = item is not None and item is foe.sheet.shield and foe.sheet.shield_armor > 0
    return Defences(check, foe.sheet.toughness, passive, blocks, sheltering)


def reminders(rules: Rules, foe: View, weapon: Item, action: Phrase, defence: Phrase) -> list[str]:
    """Guard is the GM's to rule on, so the engine only points out when it has been given no ruling."""
    if defence.verb == "none" or not guard.empty_handed_against(foe, weapon, action):
        return []
    if guard.ruling(rules, foe, weapon, action, defence, defending_item(foe, defence)):
        return []
    usual = guard.spoken(rules, guard.unarmed_penalty(rules, defence.verb))
    return [f"{foe.name} is empty-handed against a weapon: a Guard ruling may be due, like guard={usual}."]


def typed_hits(phrase: Phrase) -> int | str | None:
    typed = phrase.get("hits")
    return typed if isinstance(typed, int | str) else None


def _bonuses(foe: View, item: Item | None) -> tuple[Bonus, ...]:
    """The dice of the one item that defends, and a Parry Die too if the shield has a rule that allows it."""
    if item is None:
        return ()
    if item is not foe.sheet.shield:
        bonuses = [_parry(item)]
    else:
        bonuses = [Bonus(item.defence_dice, "Shield Dice", "veil.shield")]
        able = [w for w in foe.sheet.weapons if hands.is_ready(foe, w) and w.guard != guard.FORBIDDEN]
        if foe.sheet.shield_with_parry and able:
            bonuses.insert(0, _parry(max(able, key=lambda weapon: weapon.defence_dice.mean)))
    return tuple(bonus for bonus in bonuses if bonus.pool.dice)


def _parry(weapon: Item) -> Bonus:
    return Bonus(weapon.defence_dice, f"Parry Die ({weapon.name})", "veil.parry")
