"""A duel explored and counted, but not yet solved."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from passado.core.errors import TooBig
from passado.core.input.phrases import Phrase
from passado.core.position import Position
from passado.engine.exact.explorer import Explorer, Move
from passado.engine.exact.graph import CHOOSES, Node
from passado.engine.exact.layout import Layout, lay_out
from passado.engine.exact.minimise import minimise
from passado.engine.policy.blows import Blows
from passado.engine.policy.script import Script
from passado.engine.progress import Progress

MOST_NODES = 300_000
MOST_OPTIONS = 256


class Limits(NamedTuple):
    positions: int
    """Counted before like ones are merged, since that count is known early."""
    situations: int
    bodies: int


LIMITS = Limits(positions=400_000_000, situations=2_500, bodies=10_000)


class Opening(NamedTuple):
    move: Move
    node: int
    """The start of a duel in which this is the first action."""


@dataclass(frozen=True)
class Explored:
    explorer: Explorer
    start: int
    openings: list[Opening]
    merged: list[Node]
    merged_node: list[int]
    """For each of the explorer's nodes."""

    @classmethod
    def of(
        cls,
        blows: Blows,
        scripts: Sequence[Script | None],
        start: Position,
        first_turn: Position,
        limits: Limits,
        progress: Progress,
    ) -> "Explored":
        """The openings are those of `first_turn`. Raises TooBig, with what there is too much of."""
        explorer = Explorer(blows, scripts)
        root, led = explorer.start_at(start.clock), explorer.start_at(first_turn.clock)

        def watch() -> None:
            progress("Exploring", explorer.share_done())
            _check_growth(explorer, limits)

        explorer.explore(watch)
        openings = _openings(explorer, led, first_turn.mover)
        if any(len(node.targets) > MOST_OPTIONS for node in explorer.nodes if node.kind in CHOOSES):
            raise TooBig(f"more than {MOST_OPTIONS} options in one choice")
        progress("Merging like positions", 0)
        return cls(explorer, root, openings, *minimise(explorer.nodes))

    @cached_property
    def positions(self) -> int:
        """Points where a fighter chooses an action, with like ones counted once."""
        distinct = {self.merged_node[node] for node in self.explorer.decisions}
        return sum(self.explorer.count(self.merged[node].forms) for node in distinct)

    @cached_property
    def layout(self) -> Layout:
        """Its node numbers are looked up by the explorer's."""
        roots = self.start, *(opening.node for opening in self.openings)
        layout = lay_out(self.merged, self.explorer.bodies, {self.merged_node[root] for root in roots})
        return layout._replace(node=[layout.node[node] for node in self.merged_node])


def _check_growth(explorer: Explorer, limits: Limits) -> None:
    for name, side in zip(explorer.model.names, explorer.bodies, strict=True):
        if len(side.bodies) > limits.bodies:
            raise TooBig(f"more than {limits.bodies:,} ways for {name} to be hurt, which is the limit")
    if len(explorer.nodes) > MOST_NODES:
        raise TooBig(f"more than {MOST_NODES:,} different choices and rolls, which is the limit")
    if explorer.situations() > limits.situations:
        raise TooBig(f"more than {limits.situations:,} situations apart from wounds, which is the limit")
    if explorer.positions_foreseen() > limits.positions:
        raise TooBig(f"more than {limits.positions:,} positions, which is the limit")


def _openings(explorer: Explorer, start: int, mover: int) -> list[Opening]:
    """The mover's first options. Where dice fall before that choice, each gets a copy of the lead-up."""
    nodes, positions = explorer.nodes, explorer.decisions
    lead_up = [start]
    for node in lead_up:
        if node not in positions:
            lead_up += [target for target in dict.fromkeys(nodes[node].targets) if target not in lead_up]
    firsts = [node for node in lead_up if node in positions and positions[node].side == mover]
    copied = [node for node in lead_up if node not in positions and nodes[node].targets]
    offered: dict[Phrase, dict[int, Move]] = {}
    for node in firsts:
        for move in positions[node].moves:
            offered.setdefault(move.action, {})[node] = move
    openings = []
    for forced in offered.values():
        instead = {node: move.node for node, move in forced.items()}
        instead |= {node: len(nodes) + place for place, node in enumerate(copied)}
        nodes += [
            nodes[node]._replace(targets=[instead.get(t, t) for t in nodes[node].targets]) for node in copied
        ]
        openings.append(Opening(next(iter(forced.values())), instead[start]))
    return openings
