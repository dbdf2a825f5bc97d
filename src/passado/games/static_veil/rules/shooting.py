"""What is particular to a shot: range bands, close quarters and cover."""

from math import ceil

from passado.core import Dice, Modifier, Phrase, Pool, Refusal, Scene, find
from passado.games.static_veil.settings import Rules
from passado.games.static_veil.spec import SHIELD
from passado.games.static_veil.state import Item, Stance, View

SHOOT, TAKE_COVER = "shoot", "take-cover"
FULL, NO_COVER = "full", "none"
_BANDS = {"close": 1 / 4, "short": 1 / 2, "medium": 1, "long": 2, "extreme": 3}
"""Where each ends, in multiples of a gun's Range."""


def can_shoot(rules: Rules, weapon: Item) -> bool:
    """Anything that carries beyond melee may be fired, though only a gun is offered."""
    return weapon.gun or weapon.range > rules.melee_range


def farthest(gun: Item) -> int:
    return ceil(gun.range * _BANDS["extreme"])


def modifiers(rules: Rules, gun: Item, distance: float | None) -> tuple[Modifier, ...]:
    """With no distance, the target is in reach, and so at close quarters."""
    numbers, metres = rules.shooting, distance or 0
    band = next(name for name, share in _BANDS.items() if metres <= ceil(gun.range * share))
    is_close = metres <= numbers.close_quarters_metres
    return (
        Modifier(getattr(numbers, band), f"{band} range", "veil.range_bands"),
        Modifier(numbers.close_quarters * is_close, "close quarters", "veil.close_quarters"),
    )


def cover_against(rules: Rules, foe: View, scene: Scene, action: Phrase) -> str:
    """The shot's own word counts first. From within reach, a shooter can see round all but a shield."""
    if said := action.text("cover"):
        return "" if said == NO_COVER else said
    if foe.stance.cover == SHIELD:
        return foe.sheet.shield_cover if SHIELD in foe.stance.held else ""
    return foe.stance.cover if scene.distance is None or scene.distance > rules.melee_range else ""


def cover_dice(rules: Rules, cover: str) -> Pool:
    return Pool.of(getattr(rules.shooting, f"{cover}_cover") if cover else 0, 6)


def refuse(rules: Rules, gun: Item, foe: View, scene: Scene, action: Phrase) -> Refusal | None:
    if (scene.distance or 0) > farthest(gun):
        reason = f"{foe.name} is {scene.distance:g} m away, and the {gun.name} carries {farthest(gun)} m"
        return Refusal(reason, "veil.range_bands")
    if cover_against(rules, foe, scene, action) == FULL:
        return Refusal(f"{foe.name} is behind full cover", "veil.cover")
    return None


def after_attacking(stance: Stance) -> Stance:
    """Nobody attacks from full cover without showing something of themselves."""
    return stance._replace(cover="heavy") if stance.cover == FULL else stance


def menu(me: View, foe: View, scene: Scene) -> list[Phrase]:
    """The ways to take cover, against a foe who has a gun."""
    if not any(weapon.gun for weapon in foe.sheet.weapons):
        return []
    return [Phrase(TAKE_COVER)] * scene.at_table + [Phrase(TAKE_COVER, SHIELD)] * bool(me.sheet.shield)


def cover_taken(action: Phrase) -> str:
    return SHIELD if action.item else action.text("behind") or "medium"


def refuse_take_cover(me: View, scene: Scene, action: Phrase) -> Refusal | None:
    """Only the GM knows what cover there is, apart from a shield."""
    if action.item and not (find(action.item, [SHIELD]) and me.sheet.shield and SHIELD in me.stance.held):
        return Refusal(
            "only a shield in hand can be named; for other cover, say behind=light", "veil.shield_cover"
        )
    if not action.item and scene.in_fight and not scene.at_table:
        return Refusal(f"{me.name} has no cover near", "veil.cover")
    has_it = me.stance.cover == cover_taken(action)
    return Refusal(f"{me.name} already has that cover", "veil.cover") if has_it else None


def take_cover(dice: Dice, me: View, action: Phrase) -> Stance:
    if action.item:
        dice.note(
            "veil.shield_cover", "The shield is {} cover until {} moves.", me.sheet.shield_cover, me.name
        )
    else:
        dice.note("veil.cover", "{} has {} cover.", me.name, cover_taken(action))
    return me.stance._replace(cover=cover_taken(action))
