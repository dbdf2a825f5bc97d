"""The files that an uploaded encounter names. No upload reads the disk, so they must have come with it."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import PureWindowsPath

from passado.core.errors import BadInput
from passado.core.fighter import Fighter
from passado.core.input.spelling import find
from passado.core.registry import game_ids
from passado.core.settings import HouseRules
from passado.files.mine import MINE, is_mine
from passado.table.position.names import pick

Beside = Mapping[str, Sequence[str]]
"""The ids of what each of some files brought into the library, by the file's name."""


class Brought:
    def __init__(
        self, beside: Beside, fighters: Callable[[str], list[Fighter]], rules: Callable[[str], HouseRules]
    ) -> None:
        """`fighters` and `rules` open what needs no file: a sample, or `my:NAME`."""
        self._beside = {file.casefold(): uids for file, uids in beside.items()}
        self._fighters, self._rules = fighters, rules

    def fighters(self, typed: str) -> list[Fighter]:
        file, colon, row = typed.rpartition(":")
        if is_mine(typed) or find(file, game_ids()):
            return self._fighters(typed)
        is_row = bool(colon) and "." in file
        found = [one for name in self._kept(file if is_row else typed) for one in self._fighters(name)]
        roster = {fighter.name: fighter for fighter in found}
        return [roster[pick(row, roster, f"fighter in {file} called")]] if is_row else found

    def rules(self, typed: str) -> HouseRules:
        return self._rules(typed if is_mine(typed) else self._kept(typed)[0])

    def _kept(self, file: str) -> list[str]:
        """A browser does not say which folder a file was in, so its name alone must do."""
        if uids := self._beside.get(PureWindowsPath(file.strip()).name.casefold()):
            return [MINE + uid for uid in uids]
        raise BadInput("did not come with the encounter; drop or choose them together", source=file[:100])
