"""Playing fights out, many times over.

`kernel` is the compiled loop, over the arrays of `layout`. `tables` answers its questions from the model, and
`rollouts` drives the two. `chain` is a short cut for plain duels by the million.
"""
