"""Actions and defences as short phrases: a verb, perhaps an item, then key=value words."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from typing import Literal, NamedTuple

from passado.core.errors import BadInput, suggest
from passado.core.input.spelling import find, flag, plain, whole

Value = str | int | float | bool
LONGEST_PHRASE = 500


class Phrase(NamedTuple):
    """What a fighter does. It prints as it is typed, so that advice can be pasted back."""

    verb: str
    item: str = ""
    words: tuple[tuple[str, Value], ...] = ()

    def get(self, key: str) -> Value | None:
        for name, value in self.words:
            if name == key:
                return value
        return None

    def text(self, key: str) -> str:
        """A word's value, or "" if it was left out."""
        value = self.get(key)
        return "" if value is None else str(value)

    def number(self, key: str, default: int = 0) -> int:
        value = self.get(key)
        return value if isinstance(value, int) else default

    def saying(self, **words: Value) -> "Phrase":
        return self._replace(words=tuple(sorted((dict(self.words) | words).items())))

    def without(self, *keys: str) -> "Phrase":
        return self._replace(words=tuple(word for word in self.words if word[0] not in keys))

    def __str__(self) -> str:
        words = (f"{key}={_spell(value)}" for key, value in self.words)
        return " ".join(filter(None, (self.verb, _spell(self.item), *words)))


class Word(NamedTuple):
    """A key=value word. It takes any of its `choices`, and anything of its `kind`."""

    name: str
    help: str
    kind: Literal["choice", "whole", "metres", "flag", "text"] = "choice"
    choices: tuple[str, ...] = ()
    least: int = -1000
    most: int = 1000
    open: bool = False
    """If it is left out, it is filled with the best value on the menu."""
    extra: bool = False
    """The exact solver, and any duel under `--only`, weighs entries with this word only under `--also`."""
    usual: tuple[int, ...] = ()
    """The numbers that a page offers as buttons."""
    rare: bool = False
    """A page keeps it under "More"."""
    readies: bool = False
    """It gets an item ready, as by freeing a hand. A phrase that names no item takes it from the menu."""
    once: bool = False
    """It counts only for the first blow of an Action."""
    told: str = ""
    """How a verdict puts it, with its `{value}`, or that as an `{item}`. Left out, it is shown as typed."""


class Verb(NamedTuple):
    name: str
    help: str
    words: tuple[Word, ...] = ()
    item: bool = False
    """It may name a weapon or another item."""
    targeted: bool = True
    duel: Literal["always", "also", "never"] = "always"
    """Whether a duel that is narrowed to fit the exact solver keeps it, or offers it under `also`.

    `greedy` takes one that is "never" only against someone who is up, or to be rid of a condition.
    """
    serves: str = ""
    """The verbs that this one prepares for, with spaces between; `--only` allows it along with them."""
    friendly: bool = False
    """It is meant for a friend or for oneself."""
    looks_around: bool = False
    """On a line, its outcome depends on which way the target lies, or on `Scene.engaged`."""
    # A verdict is made from one of the next three. Each may hold `{item}` and `{target}`, and a part in
    # square brackets is left out if there is no item. With neither, the item and the target follow.
    told: str = ""
    """A deed that is simply done: "picks up"."""
    attacks: str = ""
    """One that hits or misses: "fires[ {item}] at {target}"."""
    tries: str = ""
    """One that succeeds or fails, as it goes on from "tries to": "grab {target}"."""
    goal: str = ""
    """The effect that an attack is made for, if it can connect without it."""
    arts: tuple[str, ...] = ()
    """Its items that are ways to fight and not things, so that a verdict gives them no article."""


PASS = Phrase("pass")
"""Ends the turn. It belongs to the driver, and is open to every fighter in every game."""

MOD = Word("mod", "the GM's own modifier", "whole", told="GM's {value:+}")
ALSO = Word(
    "also", "who else is caught in its area, like Ann,Bo; or nobody", "text", rare=True, told="also {value}"
)
"""For the verbs whose outcome may have an `Area`. The driver reads it."""
COMMON_WORDS = (
    MOD,
    Word("distance", "metres to the target; left out, it is in reach", "metres", told="{value:g} m"),
    Word("target", "who it is aimed at, in a fight", "text"),
    Word("blows", "how many blows of the Action to strike", "whole", least=1, most=10),
)


def read_phrase(text: str, verbs: Sequence[Verb], common: Sequence[Word] = COMMON_WORDS) -> Phrase:
    if len(text) > LONGEST_PHRASE:
        raise BadInput(f"a phrase is limited to {LONGEST_PHRASE} characters")
    try:
        return _read(re.findall(r'"(?:[^"]|"")*"|=|[^\s=]+', plain(text)), verbs, common)
    except BadInput as error:
        raise error.within(f'"{plain(text)}"') from None


def _read(tokens: list[str], verbs: Sequence[Verb], common: Sequence[Word]) -> Phrase:
    by_name = {verb.name: verb for verb in verbs}
    if not tokens:
        raise BadInput(f"say what to do; {suggest('', by_name)}")
    # "get up" is get-up, but "melee shield" is melee with a shield.
    length = next((n for n in (3, 2) if "=" not in tokens[: n + 1] and _verb(tokens[:n], by_name)), 1)
    if (verb := _verb(tokens[:length], by_name)) is None:
        if tokens[1:2] == ["="]:
            raise BadInput(f"a verb must come before {tokens[0]}=; {suggest('', by_name)}")
        raise BadInput(f'"{tokens[0]}" is not known; {suggest(tokens[0], by_name)}')
    parts: list[list[str]] = [[]]
    keys: list[str] = []
    known = {word.name: word for word in (*verb.words, *common)}
    for token in _with_whole_names(tokens[length:], known):
        if token != "=":
            parts[-1].append(token)
        elif parts[-1]:
            keys.append(parts[-1].pop())
            parts.append([])
        else:
            raise BadInput('"=" needs a word before it, like mod=-2')
    item, *values = (plain(" ".join(map(_unquote, part))).rstrip(", ") for part in parts)
    if item and not verb.item:
        raise BadInput(f"{verb.name} takes no item; its words are {'=, '.join(known)}=")
    words: dict[str, Value] = {}
    for key, value in zip(keys, values, strict=True):
        if (name := find(key, known)) is None:
            raise BadInput(f'{verb.name} takes no "{key}"; {suggest(key, known)}')
        if name in words:
            raise BadInput("is given twice", name)
        words[name] = _read_value(known[name], value)
    return Phrase(verb.name, item, tuple(sorted(words.items())))


def _with_whole_names(tokens: list[str], known: dict[str, Word]) -> list[str]:
    """In `target=E=mc2`, the second "=" is part of the name: what comes before it is like no word."""
    joined: list[str] = []
    in_name = glued = False
    for token in tokens:
        key = joined[-1] if token == "=" and joined else ""
        is_word = find(key, known) or (joined[-2:-1] != ["="] and get_close_matches(key, known))
        if glued or (key and in_name and not is_word):
            joined[-1] += token
            glued = token == "="
            continue
        if key:
            in_name = find(key, ("target", "by")) is not None
        joined.append(token)
    return joined


def _verb(tokens: list[str], by_name: dict[str, Verb]) -> Verb | None:
    return by_name.get(find(" ".join(tokens), by_name) or "")


def _read_value(word: Word, typed: str) -> Value:
    if choice := find(typed, word.choices):
        return choice
    match word.kind:
        case "text" if typed:
            return typed
        case "flag" if (said := flag(typed)) is not None:
            return said
        case "whole" if (number := whole(typed)) is not None and word.least <= number <= word.most:
            return number
        case "metres" if (metres := _metres(typed)) is not None:
            return metres
    fix = {
        "choice": suggest(typed, word.choices),
        "whole": " or ".join((f"give a whole number from {word.least} to {word.most}", *word.choices)),
        "metres": "give metres, like 2 or 1.5",
        "flag": "say true or false",
        "text": "give a name",
    }
    raise BadInput(f'"{typed}" will not do; {fix[word.kind]}', word.name)


def _metres(typed: str) -> float | None:
    found = re.fullmatch(r"(\d{1,6}(?:[.,]\d{1,2})?) ?m?", typed, re.ASCII | re.IGNORECASE)
    return float(found[1].replace(",", ".")) if found else None


def _spell(value: Value) -> str:
    if isinstance(value, str):
        return '"' + value.replace('"', '""') + '"' if re.search(r'[="]', value) else value
    return f"{value:.10g}" if isinstance(value, float) else str(value).lower()


def _unquote(token: str) -> str:
    return token[1:-1].replace('""', '"') if len(token) > 1 and token[0] == token[-1] == '"' else token
