"""Two fighters face to face: where `roll`, `odds` and `compare` start."""

from typing import Literal, NamedTuple

from passado.core.driver import joined
from passado.core.errors import BadInput
from passado.core.fighter import Fighter, common_game, distinct_names
from passado.core.game import AnyGame
from passado.core.registry import make_game
from passado.core.state import Combatant
from passado.files.fighters import FighterSource, load
from passado.files.house_rules import RulesSource, as_house_rules

Side = Literal["a", "b"]


class Matchup(NamedTuple):
    game: AnyGame
    fighters: tuple[Fighter, Fighter]
    hold: Side | None = None

    @classmethod
    def of(
        cls,
        a: FighterSource,
        b: FighterSource,
        rules: RulesSource = None,
        hold: Side | None = None,
    ) -> "Matchup":
        if hold not in ("a", "b", None):
            raise BadInput(f'"{hold}" is not a fighter; choose from a, b', "hold")
        fighters = load(a), load(b)
        game = make_game(common_game(fighters), as_house_rules(rules))
        return cls(game, fighters, hold)

    def combatants(self) -> tuple[Combatant, ...]:
        """Both fighters under distinct names, with any hold known to both."""
        names = distinct_names(fighter.name for fighter in self.fighters)
        fighters = [
            fighter.enlist(self.game, name) for fighter, name in zip(self.fighters, names, strict=True)
        ]
        return joined(self.game, fighters, self.hold and "ab".index(self.hold))
