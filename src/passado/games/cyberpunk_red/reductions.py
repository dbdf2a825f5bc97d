"""What no figure weighs, what the search may overlook, and the names in a stance."""

from collections.abc import Collection, Iterator, Mapping

from passado.core import line
from passado.games.cyberpunk_red.rules.gear import PLAYED_AMMO
from passado.games.cyberpunk_red.settings import Rules
from passado.games.cyberpunk_red.state import Body, Item, Sheet, Stance, View


def assumptions(rules: Rules, fighters: Collection[tuple[Sheet, Body, Stance]]) -> Iterator[str]:
    if any(sheet.awareness_rank for sheet, _, _ in fighters):
        yield "splitting Combat Awareness anew"
    loads = {weapon.ammo for sheet, _, _ in fighters for weapon in sheet.weapons} - {"", *PLAYED_AMMO}
    yield from (f"the effects of {ammo} ammunition" for ammo in sorted(loads))
    if all(stance.footing for _, _, stance in fighters):
        yield from line.assumptions(rules.retreats)
    elif any(weapon.is_gun for sheet, _, _ in fighters for weapon in sheet.weapons):
        yield "moving out of reach (every shot is at close range)"


def essence(me: View) -> Stance:
    """Being prone hinders only moving, and while both hands are sound, which is which cannot matter."""
    stance = me.stance._replace(left_behind=(), prone=me.stance.prone and me.stance.footing is not None)
    if stance.cover_hp % 10:
        stance = stance._replace(cover_hp=_in_tens(stance.cover_hp))
    if any(item.hp % 10 for item in (*stance.in_hand, *stance.stowed, *stance.dropped)):
        stowed, dropped = (tuple(map(_dented, items)) for items in (stance.stowed, stance.dropped))
        hands = tuple(item and _dented(item) for item in stance.hands)
        stance = stance._replace(hands=hands, stowed=stowed, dropped=dropped)
    if me.form.weakening or me.form.useless:
        return stance
    held = sorted(stance.in_hand, key=lambda item: (item not in me.sheet.fresh.hands[:1], item[1:], item))
    arms = len(stance.hands)
    hands = (*held, *[None] * (arms - len(held)))
    return stance._replace(hands=hands, grip=arms - 1 if stance.holding else None)


def _dented(item: Item) -> Item:
    return item._replace(hp=_in_tens(item.hp)) if item.hp else item


def _in_tens(hp: int) -> int:
    """A shield or cover takes a whole hit, so the search counts its HP in tens, and less as one hit."""
    return max(1, hp // 10 * 10)


def names_in(stance: Stance) -> list[str]:
    named = (stance.holding, stance.held_by, *stance.dodged, *[name for name, _ in stance.turn.hits])
    return [name for name in named if name]


def renamed(stance: Stance, new: Mapping[str, str]) -> Stance:
    hits = tuple(sorted([(new.get(name, name), by) for name, by in stance.turn.hits]))
    return stance._replace(
        holding=new.get(stance.holding, stance.holding),
        held_by=new.get(stance.held_by, stance.held_by),
        dodged=tuple(sorted([new.get(name, name) for name in stance.dodged])),
        turn=stance.turn._replace(hits=hits) if hits else stance.turn,
    )
