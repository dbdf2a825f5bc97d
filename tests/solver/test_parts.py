"""The graph algorithms, and the two-stage enumeration."""

from hypothesis import given
from hypothesis import strategies as st

from passado.core.enumerator import Enumerator
from passado.core.pool import Die
from passado.engine.exact.cycles import stretches
from passado.engine.exact.graph import A_WINS, B_WINS, Kind, Node, ends
from passado.engine.exact.minimise import minimise

NODES = range(3, 15)
edges = st.fixed_dictionaries({n: st.lists(st.integers(0, NODES[-1]), min_size=1, max_size=3) for n in NODES})


@given(edges)
def test_each_node_needs_only_earlier_ones_and_its_own_loops_cuts(graph):
    settled = {0, 1, 2}
    for nodes, cuts in stretches(graph):
        settled.update(nodes[len(nodes) - cuts :])
        for node in nodes:
            assert set(graph[node]) <= settled
            settled.add(node)
    assert settled == {0, 1, 2, *NODES}
    assert sorted(node for nodes, _ in stretches(graph) for node in nodes) == list(NODES)


@given(
    edges,
    st.lists(st.sampled_from([Kind.A_CHOOSES, Kind.B_CHOOSES, Kind.A_SUFFERS]), min_size=12, max_size=12),
)
def test_minimising_merges_exactly_the_nodes_that_play_alike(graph, kinds):
    nodes = ends() + [Node(kind, (1, 1), graph[n]) for n, kind in zip(NODES, kinds, strict=True)]
    classes = [(node.kind, node.harm) for node in nodes]
    for _ in nodes:
        told = [
            (
                classes[n],
                (tuple if node.kind is Kind.A_SUFFERS else frozenset)(classes[t] for t in node.targets),
            )
            for n, node in enumerate(nodes)
        ]
        classes = [list(dict.fromkeys(told)).index(signature) for signature in told]
    assert minimise(nodes)[1] == classes


def test_chances_merge_by_their_sum_and_not_by_their_order():
    def roll(*pairs):
        return Node(
            Kind.CHANCE, (1, 1), [target for target, _ in pairs], tuple(chance for _, chance in pairs)
        )

    rolls = [
        roll((A_WINS, 0.25), (B_WINS, 0.75)),
        roll((B_WINS, 0.5), (A_WINS, 0.25), (B_WINS, 0.25)),
        roll((A_WINS, 0.75), (B_WINS, 0.25)),
    ]
    assert minimise(ends() + rolls)[1] == [0, 1, 2, 3, 3, 4]


def test_a_chain_is_a_step_and_then_a_rule():
    def die(dice, sides):
        return dice.roll(Die(sides), "a die")

    def odd(dice, plus, face):
        return (face + plus) % 2

    def chained(dice):
        return dice.chain((die, 3), (odd, 10))

    assert Enumerator().chances(chained) == ({1: 2, 0: 1}, 3)


def test_a_chain_weighs_last_rules_that_roll_different_dice():
    def die(dice, sides):
        return dice.roll(Die(sides), "a die")

    def chained(dice):
        return dice.chain((die, 2), (die,))

    # Half of the time a d1, and otherwise a d2.
    assert Enumerator().chances(chained) == ({1: 3, 2: 1}, 4)
