"""The list of rules that explanations cite."""

import tomllib
from importlib.resources.abc import Traversable
from typing import Literal, NamedTuple, get_args

from passado.core.errors import BadInput

Source = Literal["text", "core", "ruling"]


class Rule(NamedTuple):
    id: str
    source: Source
    """The game's source text, its core book, or our ruling where both are silent."""
    text: str


GM = Rule("table.gm", "ruling", "The GM has the last word, and may add a modifier to any roll.")
TURNS = Rule("table.turns", "ruling", "A fighter acts on their own turn, and never while out of the fight.")
COMMON_RULES = (GM, TURNS)


def read_rules(game: str, file: Traversable) -> tuple[Rule, ...]:
    """Read a `rules.toml`, whose lines are like `tie.text = "A tie misses."`: name, source, wording."""
    try:
        listed = tomllib.loads(file.read_text(encoding="utf-8"))
    except (OSError, ValueError) as error:
        raise BadInput(f"a game's list of rules cannot be read: {error}", source=str(file)) from None
    for name, rule in listed.items():
        if not (isinstance(rule, dict) and rule.keys() <= set(get_args(Source))):
            raise BadInput(f'write {name}.text = "...", or .core or .ruling, for its source', name, str(file))
    return tuple(
        Rule(f"{game}.{name}", source, text) for name, rule in listed.items() for source, text in rule.items()
    )
