"""The fighters of one fight, and how they are enlisted."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from passado.analysis.simulator.memory import FOE, ME, Body, Kind, Memory, Pose
from passado.analysis.simulator.plan import Role
from passado.core.driver import Field
from passado.core.errors import BadInput
from passado.core.state import AnyView, Combatant


class Entrance(NamedTuple):
    """How a fighter starts every fight."""

    name: str
    role: Role
    pose: Pose


class Actor:
    """A fighter in the middle of one fight. Their pose goes by the stand-in name."""

    __slots__ = ("body", "foe", "gone", "morale", "name", "pose", "quit", "side", "tactic", "targets")

    def __init__(self, entrance: Entrance) -> None:
        self.name, (_, self.side, self.tactic, self.targets, self.morale), self.pose = entrance
        self.body: Body = self.pose.kind.start
        self.gone = self.pose.lost
        self.quit = False
        self.foe: Actor | None = None

    @property
    def view(self) -> AnyView:
        return self.pose.named(self.name).view

    @property
    def combatant(self) -> Combatant:
        return Combatant(self.view, self.body.value)

    def become(self, view: AnyView) -> None:
        self.pose = self.pose.kind.pose(view.form, view.stance)

    def facing(self, foe: "Actor") -> tuple[Pose, Pose]:
        """Both poses, under real names only if either stance holds one."""
        if self.pose.loose and foe.pose.loose:
            return self.pose, foe.pose.named(FOE)
        return self.pose.named(self.name), foe.pose.named(foe.name)


def enlist(memory: Memory, roles: Iterable[Role], hold: int | None = None) -> list[Entrance]:
    """Copies of one fighter are enlisted once, and share a kind."""
    game = memory.game
    known: dict[str, tuple[Kind, AnyView]] = {}
    cast: dict[str, tuple[Role, Kind, AnyView]] = {}
    for role in roles:
        fighter = role.fighter
        likeness = json.dumps(fighter.to_dict() | {"name": ""}, sort_keys=True)
        if likeness not in known:
            view, body = fighter.enlist(game)
            ready = fighter.with_state({}).enlist(game, ME).view
            known[likeness] = Kind(memory, view.sheet, body, ready), view
        kind, view = known[likeness]
        cast[fighter.name] = role, kind, view._replace(name=fighter.name)
    field = Field(game, [view for _, _, view in cast.values()])
    for name in cast:
        if absent := set(game.partners(field.views[name].stance)) - (cast.keys() - {name}):
            raise BadInput(f"is in a hold with {min(absent)}, who is no other fighter here", "state", name)
        field.agree(name)
    if hold is not None:
        field.hold(list(cast)[hold], list(cast)[1 - hold])
    views = field.views
    return [
        Entrance(n, role, kind.pose(views[n].form, views[n].stance)) for n, (role, kind, _) in cast.items()
    ]
