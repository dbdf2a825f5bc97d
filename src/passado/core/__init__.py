"""All that a game needs from the engine. docs/adding-a-game.md shows it in use."""

from passado.core import line, rounds
from passado.core.dice import Dice
from passado.core.errors import BadInput, suggest
from passado.core.game import FighterSpec, Game, Upgrade
from passado.core.input.importing import Ledger, StatBlock
from passado.core.input.own import Numbers, OwnNumbers, OwnTags
from passado.core.input.phrases import ALSO, Phrase, Verb, Word
from passado.core.input.spec import DiceText, Name, Spec
from passado.core.input.spelling import find
from passado.core.notes import Modifier
from passado.core.pool import Die, Pool
from passado.core.settings import Settings, replaceable
from passado.core.state import (
    Area,
    Caught,
    Gauge,
    Landing,
    Moment,
    Outcome,
    Refusal,
    Scene,
    Standing,
    Suffering,
    Upkeep,
    View,
)

__all__ = [
    "ALSO", "Area", "BadInput", "Caught", "Dice", "DiceText", "Die", "FighterSpec", "Game", "Gauge",
    "Landing", "Ledger", "Modifier", "Moment", "Name", "Numbers", "Outcome", "OwnNumbers", "OwnTags",
    "Phrase", "Pool", "Refusal", "Scene", "Settings", "Spec", "Standing", "StatBlock", "Suffering", "Upgrade",
    "Upkeep", "Verb", "View", "Word", "find", "line", "replaceable", "rounds", "suggest",
]  # fmt: skip
