"""What a tactic written in Python is shown."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Seen:
    """A fighter as a tactic sees them."""

    name: str
    hp: int
    """HP left, or the game's nearest thing."""
    max_hp: int
    conditions: tuple[str, ...]
    state: Mapping[str, Any]
    """Their `[state]` table."""


@dataclass(frozen=True)
class Turn:
    """One decision. A turn of two blows is two decisions."""

    me: Seen
    foe: Seen
    round: int
    options: tuple[str, ...]
    """Every legal phrase on the menu."""


CustomTactic = Callable[[Turn], str | None]
"""Gives a phrase, "pass" to end the turn, or None to leave this decision to `greedy`."""
