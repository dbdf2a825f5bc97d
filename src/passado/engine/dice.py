# mypy: ignore-errors
"""Dice for compiled loops. A draw depends on its place in a fight alone, and not on what came before."""

from numba import int64, uint64

from passado.engine.jit import inlined

CERTAIN = 2**53
"""A distribution is a row: its length, the bound below which a draw takes each result, and the results."""


@inlined
def mix(key, number):
    """SplitMix64, cut to a draw below `CERTAIN`."""
    x = uint64(key) * uint64(0xD1342543DE82EF95) + (uint64(number) + uint64(1)) * uint64(0x9E3779B97F4A7C15)
    x = (x ^ (x >> uint64(30))) * uint64(0xBF58476D1CE4E5B9)
    x = (x ^ (x >> uint64(27))) * uint64(0x94D049BB133111EB)
    return int64((x ^ (x >> uint64(31))) >> uint64(11))


@inlined
def pick(rows, row, draw):
    """The result that a draw takes from a distribution."""
    count, place = rows[row], 0
    for bound in range(row + 1, row + count):
        place += rows[uint64(bound)] <= draw
    return rows[row + 1 + count + place]
