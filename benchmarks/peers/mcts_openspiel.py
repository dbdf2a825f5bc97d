"""OpenSpiel's Monte Carlo tree search, on a duel's graph. A state is a node and two bodies."""

import time

import numpy as np
import pyspiel
from open_spiel.python.algorithms import mcts

LONGEST = 2000
_TYPE = pyspiel.GameType(
    short_name="duel",
    long_name="Duel",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.PERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=2,
    min_num_players=2,
    provides_information_state_string=False,
    provides_information_state_tensor=False,
    provides_observation_string=False,
    provides_observation_tensor=False,
)


class Duel(pyspiel.Game):
    def __init__(self, explorer):
        super().__init__(_TYPE, pyspiel.GameInfo(256, 1000, 2, -1.0, 1.0, 0.0, LONGEST), {})
        self.explorer = explorer


class State:
    """All that the Python bot asks of a state. As a `pyspiel.State` it would be pickled at every clone."""

    def __init__(self, explorer, position, steps=0):
        self.explorer, self.position, self.steps = explorer, position, steps

    def clone(self):
        return State(self.explorer, self.position, self.steps)

    def is_terminal(self):
        return self.position[0] < 3 or self.steps > LONGEST

    def is_chance_node(self):
        return not self.is_terminal() and self.explorer.nodes[self.position[0]].kind > 1

    def current_player(self):
        if self.is_terminal():
            return pyspiel.PlayerId.TERMINAL
        return (
            pyspiel.PlayerId.CHANCE
            if self.is_chance_node()
            else int(self.explorer.nodes[self.position[0]].kind)
        )

    def returns(self):
        return {0: [1.0, -1.0], 1: [-1.0, 1.0]}.get(self.position[0], [0.0, 0.0])

    def legal_actions(self, player=None):
        return list(range(len(self.explorer.nodes[self.position[0]].targets)))

    def chance_outcomes(self):
        node = self.explorer.nodes[self.position[0]]
        if node.kind == 2:
            return list(enumerate(node.chances))
        return list(
            self.explorer.bodies[node.kind - 3].spreads[self.position[node.kind - 2], node.harm].items()
        )

    def apply_action(self, action):
        node, bodies = self.explorer.nodes[self.position[0]], list(self.position[1:])
        if node.kind > 2:
            side = self.explorer.bodies[node.kind - 3]
            fate = side.places[side.form_of[bodies[node.kind - 3]], node.harm][action]
            bodies[node.kind - 3], action = side.results.listed[action].body, fate
        self.position, self.steps = (node.targets[action], *bodies), self.steps + 1


def choose(explorer, position, seconds):
    """The bot's choice, from as many simulations as fit the time; and how many those were."""

    def search(simulations):
        dice = np.random.RandomState(0)
        evaluator = mcts.RandomRolloutEvaluator(1, dice)
        bot = mcts.MCTSBot(Duel(explorer), 2, simulations, evaluator, solve=False, random_state=dice)
        return bot.mcts_search(State(explorer, position)).best_child().action

    began = time.process_time()
    search(100)
    simulations = max(100, round(100 * seconds / (time.process_time() - began)))
    return search(simulations), simulations
