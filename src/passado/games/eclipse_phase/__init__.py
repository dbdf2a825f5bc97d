"""Melee in Eclipse Phase, first edition, with the fan overhaul: opposed d100 tests."""

from passado.games.eclipse_phase.game import EclipsePhase

__all__ = ["EclipsePhase"]
