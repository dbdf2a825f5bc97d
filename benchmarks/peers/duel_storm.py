"""The strike-only duel as a PRISM model, checked by Storm with its default settings. Arguments: HP SP"""

import json
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from itertools import product
from pathlib import Path

import stormpy
from stormpy import environments

HP, SP = map(int, sys.argv[1:])
WAYS = 216 * 10_000


def commands(attacker: str, target: str, edge: int, turn: str) -> Iterator[str]:
    """One command for each SP of the target's, and for each fighter being Seriously Wounded or not."""
    rolls = Counter(
        {10: 10 + extra, 1: 1 - extra}.get(die, die) for die, extra in product(range(1, 11), repeat=2)
    )
    totals = Counter(sum(faces) for faces in product(range(1, 7), repeat=3))
    onward = "(blow'=mod(blow+1,4))"
    for sp, attacker_hurt, target_hurt in product(range(SP + 1), (False, True), (False, True)):
        lead = edge - 2 * attacker_hurt + 2 * target_hurt
        hits = sum(rolls[mine] * rolls[yours] for mine, yours in product(rolls, rolls) if mine + lead > yours)
        stopped = (sp + 1) // 2
        losses = {total - stopped: hits * ways for total, ways in totals.items() if total > stopped}
        updates = [
            f"{ways}/{WAYS}:(hp{target}'=max(0,hp{target}-{lost}))&(sp{target}'={max(sp - 1, 0)})&{onward}"
            for lost, ways in losses.items()
        ]
        updates.append(f"{WAYS - sum(losses.values())}/{WAYS}:{onward}")
        guards = [turn, f"sp{target}={sp}", "hpA>0", "hpB>0"]
        for fighter, hurt in (attacker, attacker_hurt), (target, target_hurt):
            guards.append(f"hp{fighter}{'<' if hurt else '>='}{(HP + 1) // 2}")
        yield f"[] {' & '.join(guards)} -> {' + '.join(updates)};"


started = time.process_time()
lines = [
    "dtmc",
    "module duel",
    "blow:[0..3] init 0;",
    *(f"hp{fighter}:[0..{HP}] init {HP}; sp{fighter}:[0..{SP}] init {SP};" for fighter in "AB"),
    *commands("A", "B", 2, "blow<2"),
    *commands("B", "A", 0, "blow>1"),
    "[] hpA=0 | hpB=0 -> true;",
    "endmodule",
]
with tempfile.TemporaryDirectory() as folder:
    path = Path(folder, "duel.pm")
    path.write_text("\n".join(lines))
    program = stormpy.parse_prism_program(str(path))
questions = stormpy.parse_properties("P=? [F hpB=0]", program)
model = stormpy.build_model[float](program, questions)
checked = stormpy.model_checking(
    model, questions[0], only_initial_states=True, environment=environments.default(model)
)
value = float(checked.get_value(model.initial_states[0]))
print(json.dumps({"value": value, "seconds": time.process_time() - started}))
