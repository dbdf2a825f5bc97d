"""The GM's last word: damage, healing, any value, and timed modifiers and conditions."""

import json
import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from passado.core.dice import Dice
from passado.core.errors import BadInput, IllegalAction
from passado.core.input.paths import leaves
from passado.core.input.phrases import Phrase, Verb, Word
from passado.core.input.spec import field_types
from passado.core.input.spelling import find, plain, squash, whole
from passado.core.pool import Pool
from passado.core.rulebook import GM
from passado.core.state import Standing
from passado.table.dice.rolling import TableRoller
from passado.table.play.narration import changes, results
from passado.table.play.step import Aside, Step
from passado.table.position import order
from passado.table.position.effects import Effect
from passado.table.position.names import pick, read_name
from passado.table.position.state import FightState

MOST_EFFECTS = 1000

TARGET = Word("target", "whom it befalls; for damage and heal, several with commas between", "text")
_TIMED = (
    Word("rounds", "how long it lasts; left out, until it is cleared", "whole", least=1),
    Word("by", "at whose turn it ends; left out, whoever has the turn now", "text"),
    Word("seen", "whether players see its name; left out, they see a condition but not a modifier", "flag"),
)
_HAZARD = (
    Word("armor", "through armour, with ablation and injuries; left out, straight", "flag"),
    Word("where", "the location or kind of armour, in a game that has them", "text"),
)
_ROLLS = (
    Word("attack", "added to their attacks", "whole"),
    Word("defence", "added to their defences", "whole"),
    Word("mod", "added to both", "whole"),
)
_REVIVE = Word("revive", "bring them back if they are dead", "flag")
VERBS = (
    Verb("damage", "deal damage: damage 3d6 armor=true", _HAZARD, item=True),
    Verb("heal", "restore lost health: heal 5", (_REVIVE,), item=True),
    Verb("set", "set any value of the state or sheet: set prone=true"),
    Verb("modifier", "add a named modifier: modifier smoke attack=-4 rounds=2", _ROLLS + _TIMED, item=True),
    Verb("condition", "add a named condition: condition on fire rounds=3", _TIMED, item=True),
    Verb("clear", "end a modifier or condition: clear smoke", item=True),
    Verb("initiative", "move someone in the order: initiative 17", item=True),
)


def verbs_for(text: str) -> tuple[Verb, ...]:
    """The GM's verbs. The words of `set` are whichever fields the text names."""
    keys = re.findall(r"(?<![^\s])([^\s=]+) ?=", plain(text[:1000]))
    fields = tuple(Word(key, "a field", "text") for key in keys if not find(key, [TARGET.name]))
    return tuple(verb._replace(words=fields) if verb.name == "set" else verb for verb in VERBS)


def overrule(position: FightState, dice: TableRoller, phrase: Phrase, targets: Sequence[str] = ()) -> Step:
    """`targets` stand in for the phrase's own."""
    typed = targets or _listed(position, phrase.text("target"))
    names = list(dict.fromkeys(map(position.named, typed)))
    if not names:
        raise BadInput("say who, with target=NAME", source=f'"{phrase}"')
    dice.about = f"The GM's {phrase.verb}"
    dice.heading("The GM: {}", phrase.without("target"))
    do, views = str(phrase.saying(target=", ".join(names))), dict(position.views)
    if phrase.verb in _ON_SEVERAL:
        shares = _ON_SEVERAL[phrase.verb](position, dice, names, phrase)
    elif len(names) == 1:
        shares = [Aside(names[0], _RULINGS[phrase.verb](position, dice, names[0], phrase), "", 0)]
    else:
        raise BadInput(f"{phrase.verb} is for one fighter at a time", "target")
    order.follow_wounds(position, dice, views)
    name, verdict, told, damage = shares[0]
    if len(shares) == 1:
        return Step("gm", do, verdict, told, target=name, damage=damage)
    line = f"One roll of {_amount(phrase)}" if _amount(phrase).dice else f"The same {_amount(phrase)}"
    return Step("gm", do, f"{line} for {len(names)} fighters.").with_asides(tuple(shares))


def name_players(position: FightState, dice: TableRoller, sides: Sequence[str]) -> Step:
    position.players = tuple(dict.fromkeys(pick(side, position.sides, "side") for side in sides))
    position.players_named = True
    listed = ", ".join(position.players) or "no side"
    return Step("gm", f"players {listed}", f"The players run {listed}.")


def _listed(position: FightState, typed: str) -> list[str]:
    """A name may have a comma in it."""
    return [typed] if find(typed, position.members) else [n for n in typed.split(",") if n.strip()]


def _damage(position: FightState, dice: TableRoller, names: Sequence[str], phrase: Phrase) -> list[Aside]:
    game, pool, armor = position.game, _amount(phrase), bool(phrase.get("armor"))
    harm, shares = game.hazard(pool, armor, phrase.text("where")), []
    with dice.one_roll(pool):
        for name in names:
            if len(names) > 1:
                dice.heading(name)
            position.harm(dice, name, game.exposed(position.views[name], harm) if armor else harm)
            hurt = position.hurts.pop()
            line = f"{name} is dealt {pool} damage{' through armour' if armor else ''}"
            verdict = _telling(line, [*results(game, hurt), *hurt.effects])
            shares.append(Aside(name, verdict, f"{name} is hit.", hurt.damage))
    return shares


def _heal(position: FightState, dice: TableRoller, names: Sequence[str], phrase: Phrase) -> list[Aside]:
    game, dead = position.game, [name for name in names if position.standing(name) is Standing.DEAD]
    if dead and not phrase.get("revive"):
        raise IllegalAction(f"{dead[0]} is dead; to bring them back, add revive=true", GM.id)
    amount, shares = max(0, dice.total(_amount(phrase), "healing")), []
    for name in names:
        view, body = before = position.combatant(name)
        position.take_body(name, game.heal(view.sheet, game.revived(body) if name in dead else body, amount))
        if position.standing(name) is Standing.DEAD:
            raise IllegalAction(f"healing {amount} is not enough to bring {name} back", GM.id)
        line = f"{name} is {'revived and ' * (name in dead)}healed by {amount}"
        verdict = _telling(line, changes(game, before, position.combatant(name)))
        shares.append(Aside(name, verdict, f"{name} is tended.", 0))
    return shares


def _amount(phrase: Phrase) -> Pool:
    if not phrase.item:
        raise BadInput(f"say how much, like {phrase.verb} 5 or {phrase.verb} 2d6")
    pool = Pool.parse(phrase.item)
    if pool.flat < 0 and not pool.dice:
        raise BadInput(f"{phrase.verb} cannot be negative")
    return pool


def _telling(line: str, results: Iterable[str]) -> str:
    return f"{line}: {', '.join(dict.fromkeys(results)) or 'no change'}."


def _set(position: FightState, dice: Dice, name: str, phrase: Phrase) -> str:
    member = position.member(name)
    was = member.sheet.fighter(member.state, name)
    state_fields = field_types(field_types(type(was.spec))["state"])
    edits = {_path(key, state_fields): _value(str(value)) for key, value in phrase.without("target").words}
    if not edits:
        raise BadInput("say what to set, like set prone=true")
    if fixed := next((key for key in ("name", "game") if find(key, edits)), None):
        raise BadInput("cannot be changed during a fight", fixed)
    side = read_name(str(edits.pop("side", member.side)), "side")
    old_partners = position.partners(name)
    position.seat(name, find(side, position.sides) or side, was.changed(edits), member.origin)
    position.settle_holds([name], old_partners)
    now = position.member(name)
    before, after = (
        dict(leaves({"side": m.side, **m.sheet.fields, "warnings": None, "state": m.state}))
        for m in (member, now)
    )
    differing = [path for path in before | after if before.get(path) != after.get(path)]
    return _telling(name, (f"{p} {_shown(before.get(p))} -> {_shown(after.get(p))}" for p in differing))


def _path(key: str, state_fields: Iterable[str]) -> str:
    """In a fight, a bare `hp` is the state's. The sheet's is `sheet.hp`."""
    head, _, rest = key.partition(".")
    if squash(head) == "sheet":
        return rest
    return f"state.{key}" if find(head, state_fields) else key


def _value(typed: str) -> object:
    """Text, for its field to read; but `default` takes the field away, and `[]` is an empty list."""
    return None if typed == "default" else [] if typed == "[]" else typed


def _shown(value: Any) -> str:
    if value is None:
        return "default"
    return value if isinstance(value, str) and value else json.dumps(value, ensure_ascii=False)


def _effect(position: FightState, dice: Dice, name: str, phrase: Phrase) -> str:
    if not phrase.item:
        raise BadInput(f"give it a name, like {phrase.verb} smoke")
    both, rounds, by = phrase.number("mod"), phrase.number("rounds"), phrase.text("by")
    effect = Effect(
        read_name(phrase.item, phrase.verb),
        name,
        phrase.number("attack") + both,
        phrase.number("defence") + both,
        position.round + rounds if rounds else None,
        (position.named(by) if by else position.turn) if rounds else None,
        bool(seen) if (seen := phrase.get("seen")) is not None else phrase.verb == "condition" or None,
    )
    if phrase.verb == "modifier" and not (effect.attack or effect.defence):
        raise BadInput("say what it changes, with attack=N, defence=N or mod=N for both", phrase.verb)
    others = [e for e in position.effects if (e.on, squash(e.name)) != (name, squash(effect.name))]
    if len(others) >= MOST_EFFECTS:
        raise BadInput(f"a fight is limited to {MOST_EFFECTS} modifiers and conditions at once")
    position.effects = [*others, effect]
    return f"{name}: {effect}."


def _clear(position: FightState, dice: Dice, name: str, phrase: Phrase) -> str:
    theirs = {effect.name: effect for effect in position.effects if effect.on == name}
    effect = theirs[pick(phrase.item, theirs, f"modifier or condition on {name} called")]
    position.effects.remove(effect)
    return f"{effect.name} ends for {name}."


def _initiative(position: FightState, dice: Dice, name: str, phrase: Phrase) -> str:
    if (score := whole(phrase.item)) is None or abs(score) > 1000:
        raise BadInput("give the new score, like initiative 17")
    if position.unordered:
        raise IllegalAction("this fight has no turn order", GM.id)
    if not position.round:
        raise IllegalAction("initiative is still to be rolled; do that first", GM.id)
    order.reorder(position, name, score)
    dice.note(GM.id, "The order is now {}.", ", ".join(position.clock.order))
    return f"{name} now has initiative {score}."


_ON_SEVERAL = {"damage": _damage, "heal": _heal}
_RULINGS: dict[str, Callable[[FightState, Dice, str, Phrase], str]] = {
    "set": _set,
    "modifier": _effect,
    "condition": _effect,
    "clear": _clear,
    "initiative": _initiative,
}
