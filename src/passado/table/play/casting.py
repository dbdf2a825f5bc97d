"""Who starts a fight, and which of its sides are known to be the players'."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from passado.core.errors import BadInput
from passado.files.encounters import Encounter, EncounterSource, encounter_of
from passado.files.fighters import FighterSource
from passado.store import items
from passado.store.database import Database
from passado.table.play import carrying
from passado.table.play.roster import Entrant
from passado.table.position.names import pick, read_name
from passado.table.position.state import FightState


class Cast(NamedTuple):
    encounter: Encounter
    players_named: bool
    entrants: list[Entrant]


def cast(
    a: EncounterSource | FighterSource,
    b: FighterSource | None,
    distance: int | None,
    players: Sequence[str] | None,
    earlier: FightState | None,
    database: Database,
) -> Cast:
    """The players of an `earlier` fight come too."""
    if (encounter := encounter_of(a, b)) is None:
        raise BadInput("a fight starts from one encounter, or from two fighters")
    encounter = encounter.at(distance)
    named = players is not None or encounter.players_named or encounter.players != tuple(encounter.sides)[:1]
    if players is not None:
        encounter = replace(encounter, players=tuple(pick(side, encounter.sides, "side") for side in players))
    with items.reading(database) as library:
        if earlier:
            listed, encounter = encounter.players, carrying.with_party(encounter, earlier, library)
            named = earlier.players_named or (named and set(encounter.players) <= set(listed))
        entrants = [
            Entrant(side, fighter, carrying.origin_of(fighter, library))
            for side, fighters in encounter.sides.items()
            for fighter in fighters
        ]
    return Cast(encounter, named, entrants)


def title(encounter: Encounter) -> str:
    sides = (fighters[0].name if len(fighters) == 1 else side for side, fighters in encounter.sides.items())
    return read_name((encounter.name.strip() or " vs ".join(sides))[:90], "name")
