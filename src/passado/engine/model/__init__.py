"""The rules' answers, worked out when first wanted and kept in numbers.

`states` numbers views and bodies. `model` answers for one exchange or one fighter, and `tracing` and `recall`
let one answer serve every view that agrees in the fields that the rule read. `chains` and `forks` answer for
harms: the first with every result, and the second one draw at a time. `supplies` counts rounds apart
from the views. `pairs` composes these for a duel.
"""
