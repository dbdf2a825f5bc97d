"""What is in hand: drawing and dropping."""

from collections.abc import Iterator

from passado.core import Dice, Phrase, Refusal, suggest
from passado.games.static_veil.parts import Item, Stance, View


def is_ready(me: View, item: Item) -> bool:
    return not item.hands or item.name in me.stance.held


def stowed(me: View) -> list[Item]:
    return [item for item in me.sheet.items.values() if not is_ready(me, item)]


def free_hands(me: View) -> int:
    return me.sheet.hands - sum(me.sheet.items[name].hands for name in me.stance.held)


def menu(me: View) -> Iterator[Phrase]:
    """Dropping is worth offering only when it makes room for something else."""
    away = stowed(me)
    yield from (Phrase("draw", item.name) for item in away)
    if any(item.hands > free_hands(me) for item in away):
        yield from (Phrase("drop", name) for name in me.stance.held)


def refuse_unknown(me: View, name: str, rule: str) -> Refusal:
    return Refusal(f'{me.name} has no "{name}"; {suggest(name, me.sheet.items)}', rule)


def refuse_stowed(me: View, item: Item, rule: str) -> Refusal | None:
    if is_ready(me, item):
        return None
    return Refusal(f"{me.name}'s {item.name} is not in hand; draw it first, or give it held = true", rule)


def refuse(me: View, action: Phrase) -> Refusal | None:
    if not action.item:
        return Refusal(
            f"say what {me.name} is to {action.verb}; {suggest('', _could(me, action))}", "veil.hands"
        )
    if (item := me.sheet.item(action.item)) is None:
        return refuse_unknown(me, action.item, "veil.hands")
    if not item.hands:
        return Refusal(f"a natural weapon like {me.name}'s {item.name} is always ready", "veil.natural")
    if item.name not in _could(me, action):
        where = "is already" if action.verb == "draw" else "is not"
        return Refusal(f"{me.name}'s {item.name} {where} in hand", "veil.hands")
    if action.verb == "draw" and item.hands > free_hands(me):
        return Refusal(f"{me.name} has too few hands free for the {item.name}; drop something", "veil.hands")
    return None


def draw_or_drop(dice: Dice, me: View, action: Phrase) -> Stance:
    item = me.sheet.item(action.item)
    assert item is not None
    dice.note("veil.hands", "{} {}s the {}.", me.name, action.verb, item.name)
    held = set(me.stance.held) ^ {item.name}
    return me.stance._replace(held=tuple(name for name in me.sheet.items if name in held))


def _could(me: View, action: Phrase) -> list[str]:
    return [item.name for item in stowed(me)] if action.verb == "draw" else list(me.stance.held)
