"""How well Passado plays, on seeded characters.

python benchmarks/strength.py [exact] [effort] [plans] [groups] [mcts] [--first SEED] [--count N]
"""

import argparse
import gc
import os
import random
import sys
import tempfile
import time
from math import hypot
from pathlib import Path
from statistics import fmean

import characters

import passado
from passado.core.registry import make_game
from passado.core.settings import HouseRules
from passado.engine.evaluator import evaluator_for
from passado.engine.policy.styles import styles
from passado.engine.workers import collect_seldom
from passado.questions.terms import make_scenario

sys.path.append(str(Path(__file__).parent.parent / "tests"))
from support.characters import character

RED_VERBS = (
    "strike,punch,shoot",
    "strike,punch,grab,escape,choke,throw,release",
    "strike,punch,wrest,pick-up",
)
EP_VERBS = ("strike,punch", "strike,punch,shoot", "strike,knockdown")
UNCOUNTED = {"ammunition": False}


def small_duels(each=10):
    """Seeded duels that both methods can hold whole: two fighters, the verbs, and house rules."""
    for seed in range(each):
        dice = random.Random(seed)
        a, b = (character("red", dice, name, plain=True) | {"hp": dice.choice([20, 25, 30])} for name in "AB")
        yield a, b, RED_VERBS[seed % 3], UNCOUNTED | {"injuries": "bonus_only"}
        yield *(character("veil", dice, name) for name in "AB"), None, {}
        yield *(character("ep", dice, name, plain=True) for name in "AB"), EP_VERBS[seed % 3], UNCOUNTED


def exact(first, count=10):
    """The search beside the exact solver. These duels are always the same, so `first` is not used."""
    gaps = []
    for a, b, only, rules in small_duels(count):
        found = [passado.duel(a, b, only=only, rules=rules, method=way) for way in ("exact", "search")]
        gaps.append(max(abs(found[0].win[key] - found[1].win[key]) for key in ("a", "b", "draw")))
        figures = (f"{duel.method} {duel.win['a']:6.1%}" for duel in found)
        print(f"  {a['game']:5}{only or 'all':46}", *figures, flush=True)
    print(f"The search is from the exact figure, in {len(gaps)} duels: {spread(gaps)}")


def effort(first, count=40):
    """The usual effort beside five times as much."""
    moves, unsettled = [], 0
    for seed in range(first, first + count):
        kind, a, b, distance = characters.pair(seed)
        usual, more = (passado.duel(a, b, distance=distance, effort=times) for times in (1, 5))
        moves.append(abs(more.win["a"] - usual.win["a"]))
        unsettled += not usual.settled
        gc.collect()  # at five times the effort, a finished duel may hold gigabytes
        figures = (f"{duel.win['a']:6.1%}{' ' if duel.settled else '?'}" for duel in (usual, more))
        print(f"  {seed} {kind:15}", *figures, flush=True)
    print(f"Five times the effort moves {count} figures ({unsettled} unsettled): {spread(moves)}")


def plans(first, count=40):
    """Each side's plan as written, beside its best play."""
    losses, unused = [], 0
    for seed in range(first, first + count):
        kind, a, b, distance = characters.pair(seed)
        duel = passado.duel(a, b, distance=distance)
        losses += (max(0.0, duel.win[side] - duel.plan_win[side]) for side in "ab")
        unused += sum(not step.used for steps in duel.steps.values() for step in steps)
        print(f"  {seed} {kind:15}", *map(points, losses[-2:]), flush=True)
    over = sum(loss > 0.04 for loss in losses)
    print(f"A plan loses {spread(losses)}; {over} of {len(losses)} lose more than 4. Unused steps: {unused}")


def groups(first, count=20):
    """Each side in turn gives up `smart` for `greedy` or a fixed tactic."""
    gains, beyond = [], 0
    for seed in range(first, first + count):
        encounter = characters.encounter(seed)
        game = make_game(encounter["sides"]["crew"][0]["game"], HouseRules())
        smart, rivals = simulated(encounter), []
        for side in "crew", "gang":
            for tactic in "greedy", *styles(game):
                rival = simulated(encounter, tactics={side: tactic})
                gain = rival.win[side] - smart.win[side]
                beyond += gain > hypot(rival.margin, smart.margin)
                rivals.append((gain, side, tactic))
        gain, side, tactic = max(rivals)
        gains.append(gain)
        print(f"  {seed} crew {smart.win['crew']:6.1%}; {tactic} gains the {side} {points(gain)}", flush=True)
    print(f"In {count} encounters a rival gains {points(max(gains))} at most; {beyond} beyond the margins")


def simulated(encounter, **orders):
    return passado.simulate(encounter, fights=2000, seed=1, **orders)


def mcts(first, count=20):
    """What a decision loses, by the exact values. OpenSpiel's MCTS gets 100 times the search's time."""
    from grading import Graded
    from peers.mcts_openspiel import choose

    losses = []
    passado.duel(*next(small_duels())[:2], only="strike", method="search")  # This compiles the kernels.
    for a, b, only, rules in list(small_duels(2))[3:]:
        encounter = passado.load_encounter({"sides": {"a": [a], "b": [b]}})
        scenario = make_scenario(encounter, HouseRules(rules), only=only)
        duel, search, began = Graded(scenario), evaluator_for(scenario, "search"), time.process_time()
        search.agents()
        seconds = time.process_time() - began
        for position, leads in hard_choices(duel, count):
            actions = [move.action for move in duel.explorer.decisions[position[0]].moves]
            ours = actions.index(search.move(duel.position(*position)).action)
            theirs, _ = choose(duel.explorer, position, 100 * seconds / count)
            losses.append([(max(leads) - leads[choice]) / 2 for choice in (ours, theirs)])
    ours, theirs = map(fmean, zip(*losses, strict=True))
    print(f"Mean loss in {len(losses)} decisions: ours {points(ours)}, MCTS {points(theirs)}")


def hard_choices(duel, count):
    """Decisions from best play at which the choice matters, each with the lead after every action."""
    from peers.mcts_openspiel import State

    dice, state = random.Random(0), State(duel.explorer, duel.start)
    while count:
        if state.is_terminal():
            state = State(duel.explorer, duel.start)
        elif state.is_chance_node():
            state.apply_action(dice.choices(*zip(*state.chance_outcomes(), strict=True))[0])
        else:
            (node, *bodies), sign = state.position, 1 - 2 * state.current_player()
            leads = [sign * duel.at(target, *bodies) for target in duel.explorer.nodes[node].targets]
            if node in duel.explorer.decisions and len(leads) > 2 and max(leads) - min(leads) > 0.02:
                count -= 1
                yield state.position, leads
            state.apply_action(leads.index(max(leads)))


def spread(shares):
    return f"{points(fmean(shares))} on average, and {points(max(shares))} at most"


def points(share):
    return f"{100 * share:.2f}"


def main():
    parts = {part.__name__: part for part in (exact, effort, plans, groups, mcts)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help="by default, all")
    parser.add_argument("--first", type=int, default=1200, help="the first seed")
    parser.add_argument("--count", type=int, nargs=1, default=[])
    asked = parser.parse_args()
    if unknown := set(asked.parts) - set(parts):
        parser.error(f"there is no part called {min(unknown)}")
    collect_seldom()
    with tempfile.TemporaryDirectory() as home:
        os.environ["PASSADO_HOME"] = home
        for part in asked.parts or parts:
            parts[part](asked.first, *asked.count)


if __name__ == "__main__":
    main()
