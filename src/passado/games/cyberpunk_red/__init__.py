"""Melee in Cyberpunk RED: STAT + skill + d10, against the same."""

from passado.games.cyberpunk_red.game import CyberpunkRed

__all__ = ["CyberpunkRed"]
