"""The fighters of one fight, and how they are enlisted."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from passado.analysis.policy.orders import Role
from passado.analysis.simulator.memory import Memory
from passado.analysis.simulator.names import FOE
from passado.analysis.simulator.poses import Body, Kind, Pose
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

    def facing(self, foe: "Actor") -> tuple[Pose, Pose]:
        """Both poses, under real names only if either stance holds one."""
        if not (self.pose.names or foe.pose.names):
            return self.pose, foe.pose.named(FOE)
        return self.pose.named(self.name), foe.pose.named(foe.name)


def entrance(memory: Memory, role: Role, combatant: Combatant) -> Entrance:
    view, body = combatant
    kind = Kind(memory, view.sheet, body, role.fighter.with_state({}).enlist(memory.game).view)
    return Entrance(view.name, role, kind.pose(kind.start.change.form, view.stance))


def enlist(memory: Memory, roles: Sequence[Role], hold: int | None = None) -> list[Entrance]:
    """Copies of one fighter are enlisted once, and share a kind."""
    originals = memory.originals
    memory.names.learn(role.fighter.name for role in roles)
    cast: dict[str, Entrance] = {}
    for role in roles:
        name, likeness = role.fighter.name, json.dumps(role.fighter.to_dict() | {"name": ""}, sort_keys=True)
        if likeness not in originals:
            originals[likeness] = entrance(memory, role, role.fighter.enlist(memory.game)).pose
        cast[name] = Entrance(name, role, originals[likeness])
    field = Field(memory.game, [pose.named(name).view for name, _, pose in cast.values()])
    for name in cast:
        if absent := set(memory.game.partners(field.views[name].stance)) - (cast.keys() - {name}):
            raise BadInput(f"is in a hold with {min(absent)}, who is no other fighter here", "state", name)
        field.agree(name)
    if hold is not None:
        field.hold(list(cast)[hold], list(cast)[1 - hold])
    return [Entrance(name, role, pose.taking(field.views[name].stance)) for name, role, pose in cast.values()]
