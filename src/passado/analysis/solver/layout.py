"""The graph and the body tables, packed into flat arrays for the kernel."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import accumulate, chain, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from passado.analysis.solver.bodies import Bodies
from passado.analysis.solver.numbering import Numbering
from passado.analysis.solver.cycles import stretches
from passado.analysis.solver.graph import CHOOSES, ENDS, SUFFERS, Forms, Kind, Node

Ints = NDArray[np.uint32]
Floats = NDArray[np.float64]

ABREAST = 4
"""A batch is padded to a multiple of this, by repeating its last member."""


class Shape(NamedTuple):
    bodies_a: int
    bodies_b: int
    forms_b: int
    harms: int
    slots: int
    """This and the rest are the most in any block."""
    choices: int
    cuts: int
    loop_nodes: int


class Tables(NamedTuple):
    """All that the kernel knows of a duel.

    An array named `x_from` has one entry more than its owners: those of owner `i` run from `x_from[i]` up to
    `x_from[i + 1]`. Bodies are numbered worst first, and the nodes of a block in the order of settling.
    """

    shape: Shape
    form: Ints
    """By body: A's, then B's."""
    results_from: Ints
    """By body and harm. A result is a fate, a body and a chance; those that leave the body alone come last."""
    unchanged_from: Ints
    result_fate: Ints
    result_body: Ints
    result_chance: Floats
    kind: Ints
    """By node."""
    rounds: Floats
    edges_from: Ints
    """By node. A harm has edges only for the fates that leave the body alone."""
    edge_target: Ints
    edge_chance: Floats
    stretches_from: Ints
    """By block."""
    nodes_from: Ints
    """By stretch."""
    cuts: Ints
    batches_from: Ints
    """By block. A batch is all of its nodes where one side suffers one harm."""
    batch_side: Ints
    batch_harm: Ints
    members_from: Ints
    member_node: Ints
    leads_from: Ints
    """By batch."""
    lead: Ints
    """For each fate, for each member: the slot that it leads to, or for a body left alone, the member's edge."""
    slots_from: Ints
    """By block. A slot is a node whose value is stored, since it follows a change of body."""
    slot_node: Ints
    choices_from: Ints
    """By block."""
    choice_node: Ints


class Layout(NamedTuple):
    tables: Tables
    node: list[int]
    """The kernel's number for each node."""
    body: tuple[list[int], list[int]]
    """The kernel's number for each body of each side."""


def lay_out(nodes: list[Node], sides: Sequence[Bodies]) -> Layout:
    blocks: dict[Forms, list[int]] = {
        forms: [] for forms in product(range(len(sides[0].forms)), range(len(sides[1].forms)))
    }
    within: dict[int, list[int]] = {}
    slots: defaultdict[Forms, Numbering[int]] = defaultdict(Numbering)
    batches: defaultdict[Forms, dict[tuple[int, int], list[int]]] = defaultdict(dict)
    for number, node in enumerate(nodes):
        within[number] = node.targets
        if node.kind in SUFFERS:
            side = SUFFERS.index(node.kind)
            fates = sides[side].fates[node.forms[side], node.harm].listed
            within[number] = [
                target for fate, target in zip(fates, node.targets, strict=True) if not fate.worse
            ]
            batches[node.forms].setdefault((side, node.harm), []).append(number)
        if node.kind is not Kind.END:
            blocks[node.forms].append(number)
    by_block = [stretches({number: within[number] for number in members}) for members in blocks.values()]
    in_turn = [*chain.from_iterable(by_block)]
    order = [*ENDS, *(number for stretch in in_turn for number in stretch.nodes)]
    new = _inverse(order)
    edges_from = _starts(within[number] for number in order)

    leads: list[list[int]] = []
    for forms in blocks:
        for (side, harm), members in batches[forms].items():
            members += members[-1:] * (-len(members) % ABREAST)
            leads.append([])
            edge = 0
            for place, fate in enumerate(sides[side].fates[forms[side], harm].listed):
                if fate.worse:
                    there = slots[(forms[0], fate.form) if side else (fate.form, forms[1])]
                    leads[-1] += [there[new[nodes[member].targets[place]]] for member in members]
                else:
                    leads[-1] += [edges_from[new[member]] + edge for member in members]
                    edge += 1
    every_batch = [batch for forms in blocks for batch in batches[forms].items()]
    choices = [[new[n] for n in members if nodes[n].kind in CHOOSES] for members in blocks.values()]

    worst_first = [side.worst_first() for side in sides]
    body = _inverse(worst_first[0]), _inverse(worst_first[1])
    harms = max(1, *(len(side.harms) for side in sides))
    shape = Shape(
        len(worst_first[0]),
        len(worst_first[1]),
        len(sides[1].forms),
        harms,
        max([1, *map(len, slots.values())]),
        max(1, *map(len, choices)),
        max([0, *(stretch.cuts for stretch in in_turn)]),
        max([0, *(len(stretch.nodes) for stretch in in_turn if stretch.cuts)]),
    )
    tables = Tables(
        shape,
        _ints(side.form_of[n] for side, listed in zip(sides, worst_first, strict=True) for n in listed),
        *_results(sides, worst_first, body, harms),
        kind=_ints(nodes[number].kind for number in order),
        rounds=np.array([nodes[number].rounds for number in order]),
        edges_from=_ints(edges_from),
        edge_target=_ints(new[target] for number in order for target in within[number]),
        edge_chance=np.array(
            [c for n in order for c in nodes[n].chances or [1.0] * len(within[n])], np.float64
        ),
        stretches_from=_ints(_starts(by_block)),
        nodes_from=_ints(len(ENDS) + start for start in _starts(stretch.nodes for stretch in in_turn)),
        cuts=_ints(stretch.cuts for stretch in in_turn),
        batches_from=_ints(_starts(list(batches[forms]) for forms in blocks)),
        batch_side=_ints(side for (side, _), _ in every_batch),
        batch_harm=_ints(harm for (_, harm), _ in every_batch),
        members_from=_ints(_starts(members for _, members in every_batch)),
        member_node=_ints(new[member] for _, members in every_batch for member in members),
        leads_from=_ints(_starts(leads)),
        lead=_ints(chain.from_iterable(leads)),
        slots_from=_ints(_starts(slots[forms].listed for forms in blocks)),
        slot_node=_ints(node for forms in blocks for node in slots[forms].listed),
        choices_from=_ints(_starts(choices)),
        choice_node=_ints(chain.from_iterable(choices)),
    )
    return Layout(tables, new, body)


def _results(
    sides: Sequence[Bodies], worst_first: list[list[int]], new: Sequence[list[int]], harms: int
) -> tuple[Ints, Ints, Ints, Ints, Floats]:
    columns = []
    skipped = 0
    for side, listed, numbers in zip(sides, worst_first, map(np.array, new), strict=True):
        spreads = side.spreads
        counts = [len(spread) for spread in spreads.values()]
        body, harm = np.repeat(np.array(list(spreads), np.intp).reshape(-1, 2), counts, axis=0).T
        result = np.fromiter(chain.from_iterable(spreads.values()), np.intp)
        chance = np.fromiter(chain.from_iterable(map(dict.values, spreads.values())), np.float64)
        after = np.array([listed.body for listed in side.results.listed], np.intp)[result]
        places = np.zeros((len(side.forms), harms, len(side.results)), np.uint32)
        for (form, dealt), place_of in side.places.items():
            places[form, dealt, list(place_of)] = list(place_of.values())
        fate = places[np.array(side.form_of)[body], harm, result]
        owner = (skipped + numbers[body]) * harms + harm
        columns.append((owner * 2 + (after == body), fate, numbers[after], chance))
        skipped += len(listed)
    place, fate, after, chance = map(np.concatenate, zip(*columns, strict=True))
    order = np.argsort(place * skipped + after, kind="stable")
    starts = np.searchsorted(place[order], np.arange(skipped * harms * 2 + 1)).astype(np.uint32)
    return (
        starts[::2].copy(),
        starts[1::2].copy(),
        fate[order].astype(np.uint32),
        after[order].astype(np.uint32),
        chance[order],
    )


def _ints(values: Iterable[int]) -> Ints:
    return np.fromiter(values, np.uint32)


def _starts(groups: Iterable[Sequence[object]]) -> list[int]:
    return [0, *accumulate(map(len, groups))]


def _inverse(order: list[int]) -> list[int]:
    places = [0] * len(order)
    for place, number in enumerate(order):
        places[number] = place
    return places
