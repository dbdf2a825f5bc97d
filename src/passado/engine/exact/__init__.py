"""The exact duel solver. docs/methods.md gives the method.

`explorer` follows the rules into a `graph`, with the `bodies` left to tables. `minimise` merges what is
alike, `explored` counts the rest, and `layout` packs it into `tables`. `sweep` runs the `kernel` over
every pair of bodies, and `solution` answers questions about the result.
"""
