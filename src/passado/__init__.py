"""Passado: a melee combat engine for tabletop role-playing games.

This module and `passado.core`, for authors of games, are the public API. Each name is imported when it is
first used, so that rolling an attack never waits for the solver's libraries.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from passado.analysis.balance import balance
    from passado.analysis.balance.results import Balance
    from passado.analysis.duel import Check, Duel, Prospect, duel
    from passado.analysis.form import form, installed_games
    from passado.analysis.improve import Improvement, improve
    from passado.analysis.odds import Odds, odds
    from passado.analysis.odds.attack import Option
    from passado.analysis.odds.bounds import Limits
    from passado.analysis.odds.comparison import Comparison, compare
    from passado.analysis.playtest import Playtest, playtest, studies
    from passado.analysis.policy.custom import Turn
    from passado.analysis.profile import Profile, show
    from passado.analysis.roll import Roll, roll
    from passado.analysis.rollout.replay import Replay
    from passado.analysis.rollout.results import Simulation
    from passado.analysis.rollout.tally import Estimate
    from passado.analysis.rulebook import Rulebook, rulebook
    from passado.analysis.simulate import simulate
    from passado.core.errors import BadInput, IllegalAction, PassadoError, TooBig
    from passado.core.fighter import Fighter
    from passado.core.notes import Event
    from passado.core.settings import HouseRules, house_rule
    from passado.files.encounters import Encounter, load_encounter
    from passado.files.fighters import load, load_all, samples
    from passado.files.house_rules import load_rules
    from passado.files.writing import to_toml
    from passado.library import Library
    from passado.library.files import Contents, Intake, read_file
    from passado.report import explain
    from passado.report.playtest import write_report
    from passado.store.errors import NoSuchFight, NoSuchItem, NotYours, StaleFight, StaleItem, StoreError
    from passado.store.items import Item
    from passado.table.advice import Advice
    from passado.table.board import Board
    from passado.table.choices import Choice
    from passado.table.fight import Fight
    from passado.table.review.results import Review
    from passado.table.rolling import Paused, Question
    from passado.table.room import Room, Seating
    from passado.table.seats import Seats
    from passado.table.step import Step
    from passado.table.store import SavedFight

_EXPORTS = {
    "analysis.odds.attack": ("Option",),
    "analysis.balance": ("balance",),
    "analysis.balance.results": ("Balance",),
    "analysis.duel": ("Check", "Duel", "Prospect", "duel"),
    "analysis.improve": ("Improvement", "improve"),
    "analysis.odds": ("Odds", "odds"),
    "analysis.playtest": ("Playtest", "playtest", "studies"),
    "analysis.profile": ("Profile", "show"),
    "analysis.roll": ("Roll", "roll"),
    "analysis.rulebook": ("Rulebook", "rulebook"),
    "analysis.simulate": ("simulate",),
    "analysis.policy.custom": ("Turn",),
    "analysis.rollout.replay": ("Replay",),
    "analysis.rollout.results": ("Simulation",),
    "analysis.rollout.tally": ("Estimate",),
    "core.errors": ("BadInput", "IllegalAction", "PassadoError", "TooBig"),
    "core.fighter": ("Fighter",),
    "core.notes": ("Event",),
    "core.settings": ("HouseRules", "house_rule"),
    "files.encounters": ("Encounter", "load_encounter"),
    "files.fighters": ("load", "load_all", "samples"),
    "files.house_rules": ("load_rules",),
    "files.writing": ("to_toml",),
    "analysis.form": ("form", "installed_games"),
    "analysis.odds.bounds": ("Limits",),
    "analysis.odds.comparison": ("Comparison", "compare"),
    "library": ("Library",),
    "library.files": ("Contents", "Intake", "read_file"),
    "store.errors": ("NoSuchFight", "NoSuchItem", "NotYours", "StaleFight", "StaleItem", "StoreError"),
    "store.items": ("Item",),
    "report": ("explain",),
    "report.playtest": ("write_report",),
    "table.advice": ("Advice",),
    "table.board": ("Board",),
    "table.choices": ("Choice",),
    "table.fight": ("Fight",),
    "table.review.results": ("Review",),
    "table.rolling": ("Paused", "Question"),
    "table.room": ("Room", "Seating"),
    "table.seats": ("Seats",),
    "table.step": ("Step",),
    "table.store": ("SavedFight",),
}
_HOMES = {name: module for module, names in _EXPORTS.items() for name in names}

__all__ = [
    "Advice", "BadInput", "Balance", "Board", "Check", "Choice", "Comparison", "Contents", "Duel",
    "Encounter", "Estimate", "Event", "Fight", "Fighter", "HouseRules", "IllegalAction", "Improvement",
    "Intake", "Item", "Library", "Limits", "NoSuchFight", "NoSuchItem", "NotYours", "Odds", "Option",
    "PassadoError", "Paused", "Playtest", "Profile", "Prospect", "Question", "Replay", "Review", "Roll",
    "Room", "Rulebook", "SavedFight", "Seating", "Seats", "Simulation", "StaleFight", "StaleItem", "Step",
    "StoreError", "TooBig", "Turn", "balance", "compare", "duel", "explain", "form", "house_rule", "improve",
    "installed_games", "load", "load_all", "load_encounter", "load_rules", "odds", "playtest", "read_file",
    "roll", "rulebook", "samples", "show", "simulate", "studies", "to_toml", "write_report",
]  # fmt: skip

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module 'passado' has no attribute {name!r}")
        return getattr(import_module(f"passado.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
