"""The duel solver. docs/duels.md gives the method.

`scope` says what is weighed. `positions` explores the rules into a `graph`, asking `views` and `bodies`.
`minimise` merges what is alike, `model` counts the rest, and `layout` packs it into `tables`. `sweep` runs
the `kernel` over every pair of bodies. `solution` and `book` answer questions about the result.
`plan` watches best play, `habits` boils that down, and `wording` says it.
"""
