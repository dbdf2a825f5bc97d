"""The odds of two sword blows in icepool: attack 13 against Evasion 11, 3d6, 40 HP behind SP 11."""

import json
import time

import icepool

MAX_HP, SP = 40, 11


def main() -> None:
    started = time.process_time()
    d10 = icepool.d(10)
    die = d10.map({1: 1 - d10, 10: 10 + d10})

    def after_blow(hp, sp):
        evasion = 9 if 2 * hp < MAX_HP else 11
        through = (13 + die > evasion + die).if_else(3 @ icepool.d(6) - (sp + 1) // 2, 0)
        return through.map(lambda n: (max(0, hp - n), max(0, sp - 1)) if n > 0 and hp else (hp, sp))

    left = icepool.Die([(MAX_HP, SP)]).map(after_blow, repeat=2).marginals[0]
    print(json.dumps({"value": float(MAX_HP - left.mean()), "seconds": time.process_time() - started}))


if __name__ == "__main__":
    main()
