"""The strike-only duel, fought blow by blow with the d20 library. Run: python simulate_d20.py HP SP FIGHTS"""

import json
import sys
import time
from dataclasses import dataclass

import d20


@dataclass
class Duellist:
    attack: int
    evasion: int
    hp: int
    sp: int
    serious_below: int

    def check(self, base: int) -> int:
        face = d20.roll("1d10").total
        if face in (1, 10):
            face += d20.roll("1d10" if face == 10 else "-1d10").total
        return base + face - (2 if self.hp < self.serious_below else 0)

    def strike(self, foe: "Duellist") -> None:
        if self.check(self.attack) > foe.check(foe.evasion):
            through = d20.roll("3d6").total - -(-foe.sp // 2)
            if through > 0:
                foe.hp -= through
                foe.sp = max(foe.sp - 1, 0)


def first_mover_wins(hp: int, sp: int) -> bool:
    first, second = (Duellist(*skills, hp, sp, -(-hp // 2)) for skills in ((13, 12), (12, 11)))
    me, foe = first, second
    while True:
        for _ in range(2):
            me.strike(foe)
            if foe.hp < 1:
                return me is first
        me, foe = foe, me


if __name__ == "__main__":
    hp, sp, fights = map(int, sys.argv[1:])
    started = time.process_time()
    wins = sum(first_mover_wins(hp, sp) for _ in range(fights))
    print(json.dumps({"value": wins / fights, "seconds": time.process_time() - started}))
