"""Words and numbers as people type them."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

_TYPOGRAPHY = str.maketrans("−–—‑‐“”„‘’", '-----"""\'\'', "\u200b\ufeff")
_BRITISH = {"armour": "armor", "defence": "defense", "specialit": "specialt", "isation": "ization"}
_WHOLE = re.compile(r"([+-]?) ?(\d{1,18})(?:[.,]0{1,2})?", re.ASCII)
_FLAGS = dict.fromkeys(("true", "yes", "y", "on", "x", "1"), True) | dict.fromkeys(
    ("false", "no", "n", "off", "0"), False
)


def plain(text: str) -> str:
    """Undo what word processors do to dashes, quotes and spaces."""
    return " ".join(unicodedata.normalize("NFKC", text).translate(_TYPOGRAPHY).split())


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
    return next((word for word in words if squash(word) == squash(typed)), None)


def whole(text: str) -> int | None:
    """The whole number in `7`, `+2`, `−4` or `7.0`. `1.000` may mean a thousand, so it is not one."""
    found = _WHOLE.fullmatch(plain(text))
    return int(found[1] + found[2]) if found else None


def flag(text: str) -> bool | None:
    return _FLAGS.get(plain(text).casefold())
