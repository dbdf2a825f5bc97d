"""A fighter or house rules as a version to keep: checked, and needing no file."""

from pathlib import PureWindowsPath
from typing import Any

from passado.core.errors import BadInput
from passado.core.fighter import Fighter
from passado.core.registry import game_ids, make_game
from passado.core.settings import HouseRules
from passado.questions.profile import show
from passado.store.defaults import in_full
from passado.store.items import MINE, Item
from passado.store.versions import Version
from passado.store.wounds import sheet_of, wounds_of
from passado.table.log.archive import check_printable
from passado.table.position.names import read_name


def fighter_of(item: Item) -> Fighter:
    return Fighter.from_dict(item.fields, MINE + item.name)


def fighter_version(fighter: Fighter, name: str | None = None) -> Version:
    show(fighter)  # Nothing is kept that could not start a fight.
    fields = fighter.to_json() | {"name": read_name(fighter.name if name is None else name, "name")}
    check_printable(fields)  # as an import would, so that every export can be taken back
    sheet, wounds = sheet_of(fields), wounds_of(fighter)
    return Version(
        sheet, {"": in_full(sheet)}, wounds=wounds, from_file=wounds if "state" in fields else None
    )


def rules_version(rules: HouseRules, name: str | None = None) -> Version:
    if not (rules.settings or rules.steps):
        raise BadInput("these house rules change no setting", "rules")
    # Rules that give no name are known by their file's.
    name = rules.name if name is None else name
    is_file = name.lower().removesuffix(".txt").endswith((".toml", ".json"))
    name = read_name(PureWindowsPath(name).name.partition(".")[0] if is_file else name, "name")
    fields = {"name": name, "game": game_of(rules), "rules": settings_of(rules)}
    check_printable(fields)
    return Version(fields, {})


def game_of(rules: HouseRules) -> str:
    """The game that the rules name, or else the first that they fit."""
    misfits = []
    for game in [rules.game] if rules.game else game_ids():
        try:
            return make_game(game, rules).id
        except BadInput as error:
            misfits.append(error)
    raise min(misfits, key=lambda error: error.problem.startswith("unknown field"))


def settings_of(rules: HouseRules) -> dict[str, Any]:
    if rules.steps:
        raise BadInput("house rules in Python are not kept, since nothing saved may run code; use --rules")
    return dict(rules.settings)
