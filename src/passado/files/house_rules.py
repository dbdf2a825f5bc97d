"""House-rules files."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from passado.core.settings import HouseRules
from passado.files.documents import read_document

RulesSource = HouseRules | Mapping[str, Any] | None


def load_rules(path: str | PathLike[str], *, run_code: bool = False) -> HouseRules:
    """Read a file of settings. A Python file is run only with `run_code`, for a file that the user named."""
    fields = read_document(Path(path))
    game = str(fields.pop("game", ""))
    return HouseRules(fields, game=game, name=str(path))


def as_house_rules(rules: RulesSource) -> HouseRules:
    return rules if isinstance(rules, HouseRules) else HouseRules(rules or {})
