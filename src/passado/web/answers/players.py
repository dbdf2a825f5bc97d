"""What players are sent, at a seat or not, and the GM's arrangements for them."""

from pydantic import Field

from passado.web.answers import Answer, Fields
from passado.web.answers.fights import Asked, Kind, Seat, Words


class Latest(Answer):
    id: str | None


class ToldAside(Answer):
    name: str
    told: str
    damage: int


class Rolled(Answer):
    who: str
    text: str
    faces: list[int]


class OwnQuestion(Asked):
    rolls: list[Rolled]


class Told(Answer):
    number: int
    round: int
    kind: Kind
    actor: str | None
    told: str
    damage: int
    """To one of the players' own fighters."""
    asides: list[ToldAside]
    rolls: list[Rolled]
    """The players' own dice."""


class PlayersView(Answer):
    name: str
    game: str
    revision: int
    round: int
    phase: str
    turn: str | None
    outcome: str
    waiting_for: str | None
    order: list[Seat]
    log: list[Told]


class Seating(Answer):
    version: int
    pinned: bool
    hidden: bool
    odds: bool
    real_dice: bool
    seated: list[str]
    link: str
    """The invitation to claim a seat."""


class SeatView(Answer):
    fighter: str | None
    free: list[str]
    fight: PlayersView | None
    acts: bool
    question: OwnQuestion | None
    version: int


class Claimed(SeatView):
    token: str


class Left(Answer):
    left: str


class SeatTarget(Answer):
    name: str | None
    foe: bool
    hit: float = Field(0, description="This and the next two are sent only if the GM shows odds.")
    mean_damage: float = 0
    down: float = 0


class SeatAction(Answer):
    entry: str
    verb: str
    item: str
    words: Words
    targets: list[SeatTarget]


class SeatMenu(Answer):
    revision: int
    actions: list[SeatAction]
    words: list[Fields]
    moves: bool
    range: bool
    can_wait: bool
