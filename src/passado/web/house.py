"""The house rules that the server was started with."""

from collections.abc import Iterable, Mapping
from typing import Any

from passado import BadInput, HouseRules, Library, installed_games, load_rules, rulebook


class House:
    """One server serves every game, so each set of rules applies to the games that it fits."""

    def __init__(self, sets: Iterable[HouseRules] = ()) -> None:
        self._by_game: dict[str, HouseRules] = {}
        for rules in sets:
            self._adopt(rules)

    def rules(self, game: str, settings: Mapping[str, Any] | str | None = None) -> HouseRules:
        """The server's rules for a game, and over them a request's settings, which are only ever data."""
        standing = self._by_game.get(game, HouseRules())
        if isinstance(settings, str):
            return standing | Library().rules(settings)
        return standing | load_rules(settings) if settings else standing

    def differences(self, rules: HouseRules) -> dict[str, Any]:
        """The settings of a fight's that are not as the server has them."""
        game = rules.game or ""
        usual, its = (rulebook(game, rules=some).settings for some in (self.rules(game), rules))
        return {setting.name: setting.value for setting in its if setting not in usual}

    def _adopt(self, rules: HouseRules) -> None:
        games = [rules.game] if rules.game else list(installed_games())
        misfits: list[BadInput] = []
        for game in games:
            try:
                fitted = rulebook(game, rules=rules).game
            except BadInput as error:
                misfits.append(error)
            else:
                self._by_game[fitted] = self.rules(fitted) | rules
        if len(misfits) == len(games):
            # The game that knows the setting has the useful complaint.
            raise min(misfits, key=lambda error: error.problem.startswith("unknown field"))
