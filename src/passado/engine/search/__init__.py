"""Near-perfect play for any two fighters. docs/methods.md gives the method.

`graph` holds the situations met so far, and `grid` coarsens the bodies. `solving` packs both into `values`,
which `kernel` solves. `growth` watches that play and adds what is missing. `likeness` and `nearest` find the
most like open situation, by which a `guide` plays under the full rules. Code imports `values` as `n`.

coarse duel  The duel as it is searched: few bodies, the game's simpler rules, and only the moves tried.
anchor       A point of the grid: amounts of HP, armour and the like that have values of their own.
condition    All about a body that the grid leaves out, such as a broken arm.
cell         An anchor for each side, and a level of each side's points.
situation    Two views, two conditions and the clock. Once it is `open`, it has moves and values of its own.
stand-in     The open situation whose values are borrowed by a like one that is not open.
move, reply  An action in an open situation, and a defence against it. Each result of the two is an `edge`.
toll         Lead that the search takes off a move for relying on a stand-in, or for wasting a turn.
"""
