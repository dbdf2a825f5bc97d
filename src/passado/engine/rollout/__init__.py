"""Playing fights out, many times over.

`kernel` is the compiled loop. It works on plain arrays, whose columns are named in `layout`, which is
imported as `x`. `tables` answers the loop's questions from the model, and `rollouts` drives the two. `chain`
is a short cut for plain duels by the million.
"""
