"""What a game gives the engine. docs/adding-a-game.md shows it in use."""

from typing import Any

from passado.core.game.advice import Advice, Upgrade
from passado.core.game.display import Display
from passado.core.game.movement import Movement
from passado.core.game.reductions import Reductions
from passado.core.game.required import FighterSpec, SettingsT, SpecT
from passado.core.game.rules import OptionalRules
from passado.core.game.table import AtTable
from passado.core.state import BodyT, FormT, HarmT, SheetT, StanceT, UpshotT

__all__ = ["AnyGame", "FighterSpec", "Game", "Upgrade"]


class Game(
    OptionalRules[SettingsT, SpecT, SheetT, BodyT, FormT, StanceT, HarmT, UpshotT],
    Movement[SettingsT, SpecT, SheetT, BodyT, FormT, StanceT, HarmT, UpshotT],
    Display[SettingsT, SpecT, SheetT, BodyT, FormT, StanceT, HarmT, UpshotT],
    AtTable[SettingsT, SpecT, SheetT, BodyT, FormT, StanceT, HarmT, UpshotT],
    Advice[SettingsT, SpecT, SheetT, BodyT, FormT, StanceT, HarmT, UpshotT],
    Reductions[SettingsT, SpecT, SheetT, BodyT, FormT, StanceT, HarmT, UpshotT],
):
    """One game under one set of settings. Every method is pure.

    A game must write the eleven methods of `required`. All that the other modules add has a default.
    """


AnyGame = Game[Any, Any, Any, Any, Any, Any, Any, Any]
