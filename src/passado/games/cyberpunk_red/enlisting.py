"""Body and stance to a `[state]` table, and back. Saved fights depend on these keys."""

from collections.abc import Iterable
from typing import Any

from passado.core import BadInput, find, line, rounds, suggest
from passado.games.cyberpunk_red.rules import awareness, guns, injuries
from passado.games.cyberpunk_red.rules.gear import COVER
from passado.games.cyberpunk_red.rules.hands import in_order
from passado.games.cyberpunk_red.rules.sheet import make_weapon
from passado.games.cyberpunk_red.settings import Rules
from passado.games.cyberpunk_red.spec import CarriedSpec, StateSpec, TurnSpec
from passado.games.cyberpunk_red.state import LEFT, RIGHT, Body, Item, Sheet, Shelter, Stance, Turn

_PLAIN = (
    "holding", "chokes", "human_shield", "held_by", "iron_gripped", "loses_action", "wakes_in", "dodged",
    "struck", "deflected", "spotted", "sandevistan", "suppressed",
)  # fmt: skip
"""What a stance and a state table hold alike, and the table leaves out when it is false or empty."""


def write_state(rules: Rules, sheet: Sheet, body: Body, stance: Stance) -> dict[str, Any]:
    hurts = [injuries.INJURIES[injury] for injury in body.injuries]
    state: dict[str, Any] = {
        "hp": body.hp,
        "sp_body": body.sp_body,
        "sp_head": body.sp_head,
        "injuries": [injury.name for injury in hurts],
        "prone": stance.prone,
        "unconscious": body.unconscious,
    }
    state |= _without_blanks(
        injured_left=[injury.name for injury in hurts if injury.side == LEFT],
        dead=body.dead,
        death_penalty=body.death_penalty,
        **{key: getattr(stance, key) for key in _PLAIN},
        turn=_write_turn(stance.turn),
        dosed=stance.dosed,
        cover=stance.cover_hp,
        cover_at=stance.cover_at,
        leaning=stance.shelter is Shelter.LEANING,
        exposed=stance.shelter is Shelter.EXPOSED,
    )
    if stance.grip is not None and stance.grip != _usual_grip(stance.hands):
        state["holding_hand"] = stance.grip + 1
    if stance.luck != sheet.luck:
        state["luck"] = stance.luck
    if stance.awareness != sheet.fresh.awareness:
        state["awareness"] = stance.awareness._asdict()
    loaded = rounds.written(stance.rounds, _unsaid_rounds(rules, sheet, stance))
    return state | _write_items(sheet, stance) | loaded | line.written(stance.footing)


def read_body(sheet: Sheet, state: StateSpec) -> Body:
    hurts = (injuries.key(name, LEFT if name in state.injured_left else RIGHT) for name in state.injuries)
    return Body(
        hp=sheet.hp if state.hp is None else max(0, state.hp),
        sp_body=sheet.sp_body if state.sp_body is None else state.sp_body,
        sp_head=sheet.sp_head if state.sp_head is None else state.sp_head,
        injuries=tuple(sorted(hurts)),
        death_penalty=state.death_penalty,
        unconscious=state.unconscious,
        dead=state.dead,
    )


def read_stance(rules: Rules, sheet: Sheet, state: StateSpec) -> Stance:
    stance = _read_items(rules, sheet, state)._replace(
        **{key: getattr(state, key) for key in _PLAIN},
        prone=state.prone,
        footing=state.footing,
        luck=sheet.luck if state.luck is None else state.luck,
        awareness=state.awareness.split if state.awareness else sheet.fresh.awareness,
        turn=_read_turn(state.turn) if state.turn else Turn(),
        dosed=tuple(sorted(set(state.dosed))),
    )
    stance = _with_cover(_with_rounds(rules, sheet, stance, state), state)
    if fault := awareness.fault(stance.awareness, sheet.awareness_rank):
        raise BadInput(fault, "state.awareness")
    if not state.holding:
        return stance._replace(human_shield=False)
    if state.holding == state.held_by:
        raise BadInput("two fighters cannot hold each other; remove holding or held_by", "state.holding")
    grip = state.holding_hand - 1 if state.holding_hand else _usual_grip(stance.hands)
    if grip is None or stance.hands[grip : grip + 1] != (None,):
        raise BadInput("a hold needs an empty hand; take something out of in_hand", "state.holding")
    return stance._replace(grip=grip)


def _carried(sheet: Sheet, stance: Stance) -> list[Item]:
    built_in = (item for item in sheet.weapons if item.built_in)
    return [*stance.dropped, *stance.left_behind, *stance.stowed, *stance.in_hand, *built_in]


def _unsaid_rounds(rules: Rules, sheet: Sheet, stance: Stance) -> rounds.Rounds:
    """If a state does not say, a gun is as its sheet has it, and anyone else's is full."""
    at_first = {magazine.gun: magazine for magazine in sheet.fresh.rounds}
    return tuple(
        first if (first := at_first.get(full.gun)) and first._replace(left=first.most) == full else full
        for full in guns.magazines(rules, _carried(sheet, stance), {})
    )


def _with_rounds(rules: Rules, sheet: Sheet, stance: Stance, state: StateSpec) -> Stance:
    listed = (*(state.in_hand or ()), *(state.stowed or ()), *state.dropped, *state.left_behind)
    loaded = {e.name: e.loaded for e in listed if not isinstance(e, str) and e.name and e.loaded is not None}
    names = [item.name for item in _carried(sheet, stance) if item.ammo]
    return stance._replace(
        rounds=rounds.read(_unsaid_rounds(rules, sheet, stance), loaded | state.loaded, names)
    )


def _with_cover(stance: Stance, state: StateSpec) -> Stance:
    if not (hp := COVER[state.cover] if isinstance(state.cover, str) else state.cover):
        return stance
    out = Shelter.EXPOSED if state.exposed else Shelter.LEANING if state.leaning else Shelter.BEHIND
    return stance._replace(
        shelter=Shelter.NEAR if state.cover_at else out, cover_hp=hp, cover_at=state.cover_at
    )


def _without_blanks(**fields: Any) -> dict[str, Any]:
    return {key: list(value) if isinstance(value, tuple) else value for key, value in fields.items() if value}


def _usual_grip(hands: tuple[Item | None, ...]) -> int | None:
    return max((hand for hand, item in enumerate(hands) if not item), default=None)


def _write_turn(turn: Turn) -> dict[str, Any]:
    return _without_blanks(
        **turn._asdict() | {"hits": [{"target": target, "by": by} for target, by in turn.hits]}
    )


def _read_turn(spec: TurnSpec) -> Turn:
    return Turn(**dict(spec))._replace(hits=tuple((hit.target, hit.by) for hit in spec.hits))


def _own(sheet: Sheet) -> dict[str, Item]:
    return {item.name: item for item in sheet.weapons + sheet.shields if not item.built_in}


def _unmentioned(sheet: Sheet, mentioned: Iterable[Item | None]) -> tuple[Item, ...]:
    """What is stowed, if a state does not say."""
    names = {item.name for item in mentioned if item}
    return in_order(item for name, item in _own(sheet).items() if name not in names)


def _write_items(sheet: Sheet, stance: Stance) -> dict[str, Any]:
    """An item that is on the sheet as it stands goes by its name, and any other is written out."""
    own = _own(sheet)

    def written(items: Iterable[Item | None]) -> list[Any]:
        return [
            "" if not item else item.name if own.get(item.name) == item else item_fields(item)
            for item in items
        ]

    fields = _without_blanks(dropped=written(stance.dropped), left_behind=written(stance.left_behind))
    if stance.stowed != _unmentioned(sheet, stance.hands + stance.dropped + stance.left_behind):
        fields["stowed"] = written(stance.stowed)
    if fields or stance.hands != sheet.fresh.hands:
        fields["in_hand"] = written(stance.hands)
    return fields


def item_fields(item: Item) -> dict[str, Any]:
    """An item with the keys of a fighter file."""
    if item.is_shield:
        return {"name": item.name, "class": "shield", "hp": item.hp}
    always = {"name": item.name, "class": item.kind, "damage": str(item.damage)}
    always |= {key: getattr(item, key) for key in ("rof", "hands", "skill", "quality", "concealable")}
    if item.ammo:
        always |= {key: getattr(item, key) for key in ("magazine", "ammo", "autofire")}
    rare = ("bonus", "ignores_below", "stun", "poison", "built_in", "tags", "numbers", "jammed")
    return always | _without_blanks(**{key: getattr(item, key) for key in rare})


def _read_items(rules: Rules, sheet: Sheet, state: StateSpec) -> Stance:
    def read(entries: Iterable[str | CarriedSpec], key: str) -> list[Item]:
        return [_read_item(rules, sheet, entry, f"state.{key}") for entry in entries if entry]

    arms = len(sheet.fresh.hands)
    dropped, stowed = read(state.dropped, "dropped"), read(state.stowed or (), "stowed")
    left = read(state.left_behind, "left_behind")
    if state.in_hand is None:
        # Only a name moves one of the sheet's own items; what is written out came from elsewhere.
        elsewhere = (*state.dropped, *state.left_behind, *(state.stowed or ()))
        moved = read((e for e in elsewhere if isinstance(e, str)), "stowed")
        hands = tuple(None if item in moved else item for item in sheet.fresh.hands)
    elif len(state.in_hand) > arms:
        raise BadInput(
            f"lists {len(state.in_hand)} things for {arms} hands; stow or drop one", "state.in_hand"
        )
    else:
        held = [read([entry], "in_hand")[0] if entry else None for entry in state.in_hand]
        hands = (*held, *[None] * (arms - len(held)))
    rest = _unmentioned(sheet, (*hands, *dropped, *left)) if state.stowed is None else in_order(stowed)
    return Stance(hands, rest, in_order(dropped), left_behind=in_order(left))


def _read_item(rules: Rules, sheet: Sheet, entry: str | CarriedSpec, field: str) -> Item:
    if isinstance(entry, str):
        own = _own(sheet)
        if name := find(entry, own):
            return own[name]
        raise BadInput(f'"{entry[:40]}" is not something that they carry; {suggest(entry, own)}', field)
    if entry.kind == "shield":
        return Item(entry.name or "shield", "shield", hp=entry.hp)
    return make_weapon(rules, entry)._replace(jammed=entry.jammed)
