"""What the fast readers may leave out of a RED fighter, and what the exact solver omits."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from passado.core import Phrase, Pool, Standing, line
from passado.games.cyberpunk_red.rules.gear import PLAYED_AMMO
from passado.games.cyberpunk_red.rules.hands import in_order
from passado.games.cyberpunk_red.rules.injuries import INJURIES, Injury
from passado.games.cyberpunk_red.settings import Rules
from passado.games.cyberpunk_red.state import Act, Body, Form, Item, Outcome, Sheet, Stance, Turn, View, Wound

_BLOWS = {"strike", "punch", "shoot", "autofire", "bone-breaking-strike", "pressure-point-strike"}
_UNHURT = Form(Standing.UP, Wound.LIGHT, (), ())
_REFOCUSING = "splitting Combat Awareness anew"
_KEEPING_CLOSE = "moving out of reach (every shot is at close range)"
_USUAL = {"strike", "punch", "shoot", "grab", "wrest"}
"""Without all of these the duel has been narrowed, and special moves are not missed."""
_ATTACKS = {"strike", "punch", "shoot", "hurl"}


def solved_rules(rules: Rules, weighed: Collection[str]) -> Rules:
    changes: dict[str, object] = {"ammunition": False}
    if rules.injuries == "lasting":
        changes["injuries"] = "bonus_only"
    if "aim" in weighed and rules.ablation == "everywhere":
        changes["ablation"] = "body_only"
    return rules.changed(changes)


def blocks(weighed: Collection[str]) -> bool:
    """A shield's HP multiplies the stances tenfold, as wresting does, and both at once are too many."""
    return "wrest" not in weighed


def left_out(
    rules: Rules, fighters: Collection[tuple[Sheet, Body, Stance]], weighed: Collection[str]
) -> Iterator[str]:
    sheets = [sheet for sheet, _, _ in fighters]
    items = [item for sheet, _, stance in fighters for item in _attacks_of(sheet, stance, weighed)]
    if rules.injuries == "lasting" and any(
        _can_injure(rules, item.damage) or "aim" in weighed for item in items
    ):
        yield "the lasting effects of new Critical Injuries (their bonus damage counts)"
    if "aim" in weighed:
        yield "attacks aimed at a leg or a held item"
        if rules.ablation == "everywhere" and any(body.sp_head for _, body, _ in fighters):
            yield "ablation of head armour (head SP is held fixed)"
    if any(sheet.arts for sheet in sheets) and _USUAL.issubset(weighed):
        yield "Martial Arts special moves"
    if rules.ammunition and any(item.magazine for item in items):
        yield "running out of ammunition"
    if any(stance.luck for _, _, stance in fighters):
        yield "LUCK"
    if any(sheet.awareness_rank for sheet in sheets):
        yield _REFOCUSING
    if not blocks(weighed) and any(item.is_shield for _, _, stance in fighters for item in stance.in_hand):
        yield "blocking with a shield, and wresting one (a duel without wrest weighs blocking)"
    if any(item.is_shield for _, _, stance in fighters for item in stance.stowed):
        yield "taking up a stowed shield"
    if _on_a_line(fighters):
        yield from line.assumptions(rules.retreats)
    elif any(item.is_gun for item in items):
        yield _KEEPING_CLOSE


def assumptions(rules: Rules, fighters: Collection[tuple[Sheet, Body, Stance]]) -> Iterator[str]:
    if any(sheet.awareness_rank for sheet, _, _ in fighters):
        yield _REFOCUSING
    loads = {weapon.ammo for sheet, _, _ in fighters for weapon in sheet.weapons} - {"", *PLAYED_AMMO}
    yield from (f"the effects of {ammo} ammunition" for ammo in sorted(loads))
    if _on_a_line(fighters):
        yield from line.assumptions(rules.retreats)
    elif any(_attacks_of(sheet, stance, {"shoot"}) for sheet, _, stance in fighters):
        yield _KEEPING_CLOSE


def _on_a_line(fighters: Collection[tuple[Sheet, Body, Stance]]) -> bool:
    return all(stance.footing for _, _, stance in fighters)


def _attacks_of(sheet: Sheet, stance: Stance, weighed: Collection[str]) -> list[Item]:
    if not _ATTACKS.intersection(weighed):
        return []
    owned = (*sheet.weapons, *stance.in_hand, *stance.stowed, *stance.dropped)
    return [
        *(item for item in (*owned, *sheet.arts) if not item.is_gun and {"strike", "hurl"} & {*weighed}),
        *(item for item in owned if item.is_gun and "shoot" in weighed),
        *([sheet.fists] if "punch" in weighed else []),
    ]


def _can_injure(rules: Rules, damage: Pool) -> bool:
    return damage.dice.count(6) >= rules.critical_sixes


def in_one_heap(act: Act, outcome: Outcome) -> Outcome:
    """Either fighter can pick up anything, so all that is dropped may as well lie by the first by name."""
    mine, theirs = outcome.me, outcome.foe
    if mine.footing:
        return outcome
    first = act.me.name < act.foe.name
    if act.me.name == act.foe.name or not (theirs if first else mine).dropped:
        return outcome
    heap = in_order(mine.dropped + theirs.dropped)
    mine, theirs = mine._replace(dropped=heap * first), theirs._replace(dropped=heap * (not first))
    return outcome._replace(me=mine, foe=theirs)


def essence(me: View) -> Stance:
    """Nobody tries a special move, and nobody moves unless on a line."""
    stance, turn = planned(me), me.stance.turn
    kept = turn._replace(hits=(), tried=()) if stance.footing else Turn(*turn[:4])
    return stance._replace(dodged=(), struck=False, turn=kept)


def planned(me: View) -> Stance:
    """Being prone hinders only moving, and while both hands are sound, which is which cannot matter."""
    stance = me.stance._replace(left_behind=()) if me.stance.footing else me.stance._replace(prone=False)
    if me.form.injuries:
        return stance
    held = sorted(stance.in_hand, key=lambda item: (item not in me.sheet.fresh.hands[:1], item[1:], item))
    arms = len(stance.hands)
    hands = (*held, *[None] * (arms - len(held)))
    return stance._replace(hands=hands, grip=arms - 1 if stance.holding else None)


def searched(me: View) -> Stance:
    """A shield takes the whole of a hit, so the search counts its HP in tens, and less as one hit more."""
    stance = planned(me)

    def dented(item: Item) -> Item:
        return item._replace(hp=max(1, item.hp // 10 * 10)) if item.hp else item

    if not any(item.hp % 10 for item in (*stance.in_hand, *stance.stowed, *stance.dropped)):
        return stance
    stowed, dropped = (tuple(map(dented, items)) for items in (stance.stowed, stance.dropped))
    hands = tuple(item and dented(item) for item in stance.hands)
    return stance._replace(hands=hands, stowed=stowed, dropped=dropped)


def with_gauges(sheet: Sheet, body: Body, left: Sequence[int]) -> Body:
    hp, *armor = left
    sp_body = armor.pop(0) if sheet.sp_body else body.sp_body
    return Body(hp, sp_body, armor[0] if armor else body.sp_head, *body[3:])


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


def in_reach(form: Form) -> Form:
    return form._replace(injuries=tuple(key for key in form.injuries if _matters_in_reach(INJURIES[key])))


def _matters_in_reach(injury: Injury) -> bool:
    """A useless hand is in the form already."""
    return injury._replace(move=0, moving="", disables=False, side=None).hampers


def as_target(foe: View, action: Phrase) -> View:
    """A blow meets only Evasion, a shield, Damage Deflection and a judoka's count of dodges."""
    footing = foe.stance.footing and line.Footing(foe.stance.footing.place)
    if line.is_move(action):
        return foe._replace(form=_UNHURT, stance=foe.sheet.fresh._replace(footing=footing))
    if action.verb not in _BLOWS or action.text("aim") == "item":
        return foe
    form, stance = foe.form, foe.stance
    injuries = tuple(key for key in form.injuries if INJURIES[key].actions or INJURIES[key].no_dodge)
    if not (
        stance.in_hold or stance.shelter or stance.dosed or any(item.is_shield for item in stance.in_hand)
    ):
        stance = Stance(
            (None,) * len(stance.hands),
            dodged=stance.dodged,
            struck=stance.struck,
            awareness=stance.awareness,
            deflected=stance.deflected,
            footing=footing,
        )
    return foe._replace(form=form._replace(injuries=injuries, useless=()), stance=stance)
