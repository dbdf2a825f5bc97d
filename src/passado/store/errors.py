"""What can go wrong with something saved, beyond bad input and illegal actions."""

from passado.core.errors import BadInput, PassadoError


class NoSuchFight(BadInput):
    """No saved fight has that name."""


class NoSuchItem(BadInput):
    """Nothing in the library has that name."""


class StaleFight(PassadoError):
    """The fight has moved on since the revision that a step was meant for. Nothing was changed."""


class StaleItem(PassadoError):
    """Something in the library has moved on since the revision that a write was meant for."""


class NotYours(PassadoError):
    """A player has asked for something that their seat does not allow."""


class StoreError(PassadoError):
    """What is saved cannot be read or written: a full disk, a damaged file, a newer format."""
