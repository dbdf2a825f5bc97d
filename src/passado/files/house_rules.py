"""House-rules files: settings in TOML or JSON, and replaced steps in Python."""

from collections.abc import Mapping
from os import PathLike
from typing import Any

from passado.core.errors import BadInput
from passado.core.input.paths import leaves
from passado.core.input.spelling import find, squash
from passado.core.registry import game_class, game_ids
from passado.core.settings import HouseRules
from passado.files.documents import check_nesting, decode, parse_document, read_bytes, suffix
from passado.files.mine import is_mine, kept
from passado.files.reading import reading

RulesSource = HouseRules | Mapping[str, Any] | None


def load_rules(
    path: str | PathLike[str] | Mapping[str, Any], *, run_code: bool = False, encoding: str | None = None
) -> HouseRules:
    """A file of settings, its fields, or `my:NAME`. Python is run only with `run_code`."""
    if isinstance(path, Mapping):
        return rules_from(path, "rules")
    if is_mine(path):
        return rules_from(kept(path, "rules").fields, str(path))
    with reading(encoding):
        if suffix(str(path)) != ".py" or not run_code:
            return read_rules(str(path), read_bytes(path))
        code = decode(str(path), read_bytes(path))
    from passado.files.rule_code import run_rules

    settings, steps = run_rules(str(path), code)
    house = rules_from(settings, str(path))
    return house | HouseRules(steps=steps, game=game_class(steps[0].game).id if steps else "")


def read_rules(name: str, data: bytes) -> HouseRules:
    """House rules from the contents of a TOML or JSON file."""
    if suffix(name) == ".py":
        raise BadInput("Python house rules run only when named with --rules, or run_code=True", source=name)
    return rules_from(parse_document(name, data), name)


def rules_from(fields: Mapping[str, Any], source: str) -> HouseRules:
    """Settings, flat or nested, perhaps under `rules` or a game's id, beside an optional game and name."""
    check_nesting(source, fields)
    about: dict[str, str] = {}
    games: set[str] = set()
    settings: dict[str, tuple[str, Any]] = {}
    for path, value in leaves(fields):
        keys = path.split(".")
        while keys and (keys[1:] or value == {}) and (heading := find(keys[0], _headings())):
            games |= {heading} & set(game_ids())
            del keys[0]
        path = ".".join(keys)
        spelling = ".".join(map(squash, keys))
        if spelling == "game":
            games.add(_game_id(value, source))
        elif spelling in ("name", "description"):
            about[spelling] = " ".join(str(value).split())
        elif spelling in settings:
            raise BadInput("this setting is given twice", path, source)
        elif keys:
            settings[spelling] = path, value
    if len(games) > 1:
        raise BadInput(f"holds rules for {' and '.join(sorted(games))}; keep a file for each", source=source)
    return HouseRules(dict(settings.values()), game=min(games, default=""), name=about.get("name") or source)


def _headings() -> list[str]:
    return ["rules", "settings", *game_ids()]


def _game_id(typed: object, source: str) -> str:
    try:
        return game_class(str(typed)).id
    except BadInput as error:
        raise error.within(source) from None


def as_house_rules(rules: RulesSource) -> HouseRules:
    return rules if isinstance(rules, HouseRules) else HouseRules(rules or {})
