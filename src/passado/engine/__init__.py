"""What answers the long questions: the model, policies, rollouts and the two solvers.

Views, bodies, harms and phrases (actions and defences) go by the numbers that the model gives them.

slot     A fighter's index in the scenario. Copies of a fighter are of one `kind`: the first of their slots.
points   LUCK, Moxie or their like; a fighter's `reserve`. A `boosted` phrase has points spent on it.
drop     A word of an action that says what is let go of, to free a hand for it.
upshot   What a harm does beside changing a body, such as flooring the fighter.
lead     A side's chance of winning less its chance of losing.
script   A policy that needs no search. A `guide` is the policy that a search has found.
trial    A way to set up a fight, which is played many times: a start, and each fighter's policy.
opening  A first action that a trial forces on the mover, to measure what that action is worth.
"""
