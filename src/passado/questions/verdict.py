"""An Action's result in one sentence."""

import re
from collections.abc import Iterable, Iterator, Sequence

from passado.core.driver import Blow, Play
from passado.core.game import AnyGame
from passado.core.input.phrases import COMMON_WORDS, Phrase, Verb
from passado.core.menu import NO_DEFENCE
from passado.core.state import Combatant, Landing

HITS, SUCCEEDS = "hits", "succeeds"
_MISSES, _FENDED_OFF, _SHRUGGED_OFF = "misses", "is fended off", "is shrugged off"
_FALLS_SHORT = "connects, but not well enough"


def verdict(game: AnyGame, play: Play, blows: Sequence[Blow], before: Combatant, after: Combatant) -> str:
    """`before` and `after` are the target's."""
    verb = next(verb for verb in game.verbs if verb.name == play.action.verb)
    landed = sum(blow.landing is Landing.HIT for blow in blows)
    effects = dict.fromkeys(effect for blow in blows for effect in blow.effects)
    sheet = before.view.sheet
    if not landed:
        result = _misses(play, blows)
    elif any(play.target in blow.harmed for blow in blows) and not verb.friendly:
        damage = game.damage_taken(sheet, after.body) - game.damage_taken(sheet, before.body)
        result = _hits(landed, len(blows))
        # Someone with no health left loses none, however hard they are hit.
        if damage > 0 or game.gauges(sheet, before.body)[0].left > 0:
            result += f" for {damage if damage > 0 else 'no'} damage"
    else:
        result = _FALLS_SHORT if verb.goal and verb.goal not in effects else SUCCEEDS
    was, now = game.gauges(sheet, before.body)[0], game.gauges(sheet, after.body)[0]
    change = f" ({now.label} {was.left} -> {now.left})" if was != now else ""
    return with_effects(f"{clause(verb, play, result)}{change}", effects)


def ending_of(play: Play, landing: Landing) -> str:
    """What stops a blow at someone who makes no defence is their own toughness."""
    stopped = _SHRUGGED_OFF if play.defence.verb == NO_DEFENCE.verb else _FENDED_OFF
    return {Landing.HIT: SUCCEEDS, Landing.MISSED: _MISSES, Landing.DEFENDED: stopped}[landing]


def with_effects(line: str, effects: Iterable[str]) -> str:
    """Those on the target end the sentence. Each effect on others gets its own, after their names."""
    own, others = [], dict[str, list[str]]()
    for name, _, effect in (said.rpartition(": ") for said in dict.fromkeys(effects)):
        if name:
            others.setdefault(effect, []).append(name)
        else:
            own.append(effect)
    first = f"{line}: {', '.join(own)}." if own else f"{line}."
    return " ".join([first, *(f"{', '.join(names)}: {effect}." for effect, names in others.items())])


def clause(verb: Verb, play: Play, result: str) -> str:
    """Who did what, and with what result: "Doc fires the shotgun at Brick, and misses"."""
    details = ", ".join(_details(verb, play.action))
    return f"{play.actor} {_deed(verb, play)}{f' ({details})' * bool(details)}{_ending(verb, result)}"


def _deed(verb: Verb, play: Play) -> str:
    template = verb.told or verb.attacks or f"tries {'to ' + verb.tries if verb.tries else _a(verb.name)}"
    if "{" not in template:
        joint = "" if verb.told or verb.attacks or verb.tries else " with"
        template += f"[{joint} {{item}}]" + " on {target}" * verb.targeted
    item = play.action.item
    template = re.sub(r"\[(.*?)\]", r"\1" if item else "", template)
    return template.format(item=item if item in verb.arts else _the(item), target=play.target)


def _details(verb: Verb, action: Phrase) -> Iterator[str]:
    words = {word.name: word for word in (*verb.words, *COMMON_WORDS)}
    for name, value in action.without("blows", "target").words:
        if name in words and words[name].told and value is not False:
            spoken = str(value).replace("_", " ") if value in words[name].choices else value
            yield words[name].told.format(value=spoken, item=_the(str(spoken)))
        else:
            yield str(Phrase("", words=((name, value),)))


def _ending(verb: Verb, result: str) -> str:
    if not result or (verb.told and result == SUCCEEDS):
        return ""
    if verb.told and result.startswith(HITS):
        return result.removeprefix(HITS)  # "chokes Brick for 7 damage"
    if result in (_MISSES, _FENDED_OFF, _SHRUGGED_OFF) and (verb.told or verb.tries):
        return ", but gets nowhere" if verb.told else ", and fails"
    if result == SUCCEEDS and verb.attacks:
        return ", and connects" if verb.goal else f", and {HITS}"
    return f", {'but' if result.startswith((_FENDED_OFF, _SHRUGGED_OFF)) else 'and'} {result}"


def _a(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun.replace('-', ' ')}"


def _the(item: str) -> str:
    if item in ("", "all"):
        return "everything" if item else "something"
    return item if re.match(r"(the|an?) |.*'s ", item, re.IGNORECASE) else f"the {item}"


def _hits(landed: int, struck: int) -> str:
    if struck == 1:
        return HITS
    return f"{HITS} {_times(landed)}" if landed == struck else f"{HITS} {_times(landed)} out of {struck}"


def _misses(play: Play, blows: Sequence[Blow]) -> str:
    if len({blow.landing for blow in blows}) > 1:
        return "never gets through"
    return ending_of(play, blows[0].landing) + f" {_times(len(blows))}" * (len(blows) > 1)


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")
