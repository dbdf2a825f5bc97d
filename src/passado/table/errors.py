"""What can go wrong with a saved fight, beyond bad input and illegal actions."""

from passado.core.errors import BadInput, PassadoError


class NoSuchFight(BadInput):
    """No saved fight has that name."""


class StaleFight(PassadoError):
    """The fight has moved on since the revision that a step was meant for. Nothing was changed."""


class StoreError(PassadoError):
    """Saved fights cannot be read or written: a full disk, a damaged file, a newer format."""
