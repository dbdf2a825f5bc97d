"""Words and numbers as people type them."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

_TYPOGRAPHY = str.maketrans("−–—‑‐“”„‘’", '-----"""\'\'', "\u00ad\u200b\u200e\u200f\u2060\ufeff")
_RAISED = re.compile("([²³¹⁰-⁹₀-₉])")
_BRITISH = {"armour": "armor", "defence": "defense", "specialit": "specialt", "isation": "ization"}
_WHOLE = re.compile(r"([+-]?) ?(\d{1,18})(?:[.,]0{1,2})?", re.ASCII)
_FLAGS = dict.fromkeys(("true", "yes", "y", "on", "x", "1", "✓", "✔"), True) | dict.fromkeys(
    ("false", "no", "n", "off", "0"), False
)


def plain(text: str) -> str:
    """Undo what word processors do to dashes, quotes and spaces."""
    if not text.isascii():
        # NFKC would turn 7², a number with a footnote, into 72.
        parts = (p if _RAISED.fullmatch(p) else unicodedata.normalize("NFKC", p) for p in _RAISED.split(text))
        text = "".join(parts).translate(_TYPOGRAPHY)
    return " ".join(text.split())


@lru_cache(maxsize=4096)
def squash(word: str) -> str:
    """What all spellings of a word share: `Melee Weapon`, `melee_weapon` and `melee-weapon` squash alike."""
    folded = plain(word).casefold()
    letters = "".join(c for c in folded if unicodedata.category(c)[0] in "LMN") or folded
    for british, american in _BRITISH.items():
        letters = letters.replace(british, american)
    return letters


def find(typed: str, known: Iterable[str]) -> str | None:
    """The known word that `typed` is a spelling of."""
    words = list(known)
    if typed in words:
        return typed
    spelling = squash(typed)
    return next((word for word in words if squash(word) == spelling), None)


def whole(text: str) -> int | None:
    """The whole number in `7`, `+2`, `−4` or `7.0`. `1.000` may mean a thousand, so it is not one."""
    found = _WHOLE.fullmatch(plain(text))
    return int(found[1] + found[2]) if found else None


def flag(text: str) -> bool | None:
    return _FLAGS.get(plain(text).casefold())
