"""The house rules that the server was started with."""

from collections.abc import Iterable, Mapping
from typing import Any

from passado.core.errors import BadInput
from passado.core.registry import game_ids, make_game
from passado.core.settings import HouseRules
from passado.files.house_rules import rules_from


class House:
    """One server serves every game, so each set of rules applies to the games that it fits."""

    def __init__(self, sets: Iterable[HouseRules] = ()) -> None:
        self._by_game: dict[str, HouseRules] = {}
        for rules in sets:
            self._adopt(rules)

    def rules(self, game: str, settings: Mapping[str, Any] | None = None) -> HouseRules:
        """The server's rules for a game, and over them a request's settings, which are only ever data."""
        standing = self._by_game.get(game, HouseRules())
        return standing | rules_from(settings, "rules") if settings else standing

    def _adopt(self, rules: HouseRules) -> None:
        games = [rules.game] if rules.game else game_ids()
        misfits: list[BadInput] = []
        for game in games:
            try:
                fitted = make_game(game, rules).id
            except BadInput as error:
                misfits.append(error)
            else:
                self._by_game[fitted] = self.rules(fitted) | rules
        if len(misfits) == len(games):
            # The game that knows the setting has the useful complaint.
            raise min(misfits, key=lambda error: error.problem.startswith("unknown field"))
