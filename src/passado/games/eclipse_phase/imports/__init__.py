"""Other programs' characters, as the fields of a fighter file."""

from passado.games.eclipse_phase.imports.creator import read_save as read

__all__ = ["read"]
