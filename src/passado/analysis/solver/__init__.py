"""The duel solver. docs/duels.md gives the method.

`scope` says what is weighed. `positions` and `bodies` turn the rules into a graph and tables, `minimise` merges
what is alike, and `layout` packs the rest into arrays. `sweep` runs `kernel` over every pair of bodies, and
`solution` answers questions about the result. Only `sweep`, `kernel` and `quads` need Numba.
"""
