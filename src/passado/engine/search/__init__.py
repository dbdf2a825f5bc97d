"""Near-perfect play for any two fighters. docs/methods.md gives the method.

`graph` holds the situations met so far, and `grid` coarsens the bodies. `solving` packs both into `values`,
which `kernel` solves. `growth` watches that play and adds what is missing. `likeness` finds the nearest open
situation, by which a `guide` plays under the full rules.
"""
