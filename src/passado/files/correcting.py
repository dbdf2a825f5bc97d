"""Changing a fighter who has been read, as `--set` and an encounter's `set` do."""

from collections.abc import Mapping
from typing import Any

from passado.core.fighter import Fighter
from passado.files.reading import current


def corrected(fighter: Fighter, changes: Mapping[str, Any]) -> Fighter:
    """The command then tells of the new fighter's warnings, in place of the old one's."""
    if not changes:
        return fighter
    changed = fighter.changed(changes)
    current().use([changed], instead_of=[fighter])
    return changed
