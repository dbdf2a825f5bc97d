"""How much work an answer gets. Work is counted and never timed, so a question has one answer."""

from dataclasses import dataclass, replace

from passado.core.errors import BadInput

LEAST_EFFORT, MOST_EFFORT = 0.1, 10
CROWD = 16


@dataclass(frozen=True)
class Budget:
    """Visits are counted per fight. The docstrings of `engine` and `search` explain the other words."""

    # The exact solver
    quick_situations: int = 400
    """Unless it is asked for, the exact solver leaves a duel with more situations to the search."""
    quick_bodies: int = 700
    """It also leaves to the search a duel in which a fighter can be hurt in more ways than this."""
    quick_positions: int = 5_000_000

    # The search's grid
    rough_health_points: int = 6
    """How many amounts of HP have values of their own, in the rough iterations."""
    least_health_points: int = 8
    most_health_points: int = 14
    least_wear_points: int = 4
    """Grid points for each other amount that a fight wears down, such as armour."""
    most_wear_points: int = 5
    values: int = 8_000_000
    """After the rough iterations, the search takes the finest grid on which it has fewer values than this."""
    most_values: int = 60_000_000
    """A search that grows past this many values stops. They take a quarter of a gigabyte."""
    reserve_points: int = 3
    """Grid points for LUCK and its like. Points that are spent one at a time, as Moxie is, get one more."""

    # Growing the search
    rough_iterations: int = 4
    """The first iterations look for lines of play on a smaller grid, with no points spent."""
    iterations: int = 16
    """The most iterations of opening, solving and watching."""
    bold_iterations: int = 9
    """After this iteration the tolls grow, so that play comes to keep to the open situations."""
    widening: int = 500
    """Exchanges that an iteration may add by opening situations."""
    growth: float = 0.2
    """A large graph takes long to solve, so it may grow by this share instead, up to `most_widening`."""
    most_widening: int = 2000
    examining: int = 300
    """Exchanges that an iteration may add by trying whole menus."""
    least_work: int = 1200
    """Until the graph has this many exchanges, situations are opened even where play does not go."""
    unvisited: float = 0.015
    """Beyond that, a situation needs more visits than this to be opened."""
    unexamined: float = 0.02
    """A situation with more visits than this has its whole menu tried, in the rough iterations."""
    main_line: float = 0.25
    """A situation with more visits than this has its whole menu tried before the search ends."""
    sideline: float = 0.1
    """In a situation with more visits than this, the moves that might yet be the best are looked into."""
    uncertainty: float = 0.1
    """How far out the lead after a move may be, while its line is not open."""
    urgent: float = 0.5
    """An unopened situation with more visits than this keeps the search going."""
    watched: int = 1000
    """Fights watched in each iteration."""
    sampled: int = 40
    """Fights under the full rules in each later iteration, to find what the coarse duel never meets."""
    exploring: float = 0.4
    """The temperature of the softmax by which a watched fight picks a move other than the best."""

    # A situation's moves
    repertoire: int = 5
    """How many of the actions that have done best so far a newly opened situation gets."""
    kept_moves: int = 8
    favourite: float = 0.25
    """An action that is chosen in this share of decisions is offered again where it has been given up."""
    near_miss: float = 0.2
    """A move that gives up less lead than this is tried with points behind it."""

    # Ending the search
    tolerance: float = 0.05
    """Value iteration stops when the changes of lead along one fight add up to less than this."""
    few_values: int = 2_000_000
    """With fewer values than this, the tolerance shrinks in proportion."""
    steady: float = 0.01
    """The search goes on until the lead at the start moves by less than this in an iteration."""
    unopened: float = 0.02
    """The search also goes on while more than this share of best play is in unopened situations."""
    unsettled: float = 0.12
    """A search that ends with more than this share there has not settled."""
    misjudged: float = 0.1
    """The search goes on, or else has not settled, if its play's lead is this far from what it forecast."""

    # Measuring
    margin: float = 0.005
    """The 95% margin to which a duel's figure is measured."""
    first_fights: int = 30
    """Fights for each entrant in the first stage of a race. Each later stage has three times as many."""
    most_fights: int = 2430
    """Fights for each entrant in the last stage of a race."""
    most_habit_fights: int = 810
    """Fights for each entrant in the last stage of a race between a group's habits."""
    studied: int = 6
    """When a rival beats the search, the search goes on from this many of the rival's usual positions."""
    most_work: int = 30_000
    """A search whose graph has more exchanges than this does not go on, however it is beaten."""
    last_looks: int = 2
    """Single iterations for a search that may not go on, and whose play belies its forecast."""
    haste: int = 3
    """A search that goes on gets only one in this many of the iterations."""
    rematches: int = 2
    """The most times that a beaten search goes on, or that the sides of a group choose habits again."""

    def shared_by(self, fighters: int) -> "Budget":
        """A crowd gets fewer fights, so that its work stays bounded. Its margins are the wider for that."""
        share = min(1.0, CROWD / fighters)
        return replace(
            self,
            most_fights=max(self.first_fights, round(self.most_fights * share)),
            most_habit_fights=max(self.first_fights, round(self.most_habit_fights * share)),
        )

    @classmethod
    def of(cls, effort: object) -> "Budget":
        """An effort of 1 is the usual."""
        if not (isinstance(effort, int | float) and LEAST_EFFORT <= effort <= MOST_EFFORT):
            raise BadInput(f"give a number from {LEAST_EFFORT} to {MOST_EFFORT}; 1 is the usual", "effort")
        usual = cls()
        scaled = {name: getattr(usual, name) * effort**power for name, power in _POWERS.items()}
        return replace(
            usual,
            least_wear_points=usual.least_wear_points + (effort > 2),
            most_wear_points=usual.most_wear_points + (effort > 2),
            **{name: round(x) if type(getattr(usual, name)) is int else x for name, x in scaled.items()},
        )


_POWERS = {
    **dict.fromkeys(("least_health_points", "most_health_points", "iterations", "bold_iterations"), 0.2),
    **dict.fromkeys(("values", "most_values", "least_work", "watched", "sampled"), 1),
    **dict.fromkeys(("widening", "most_widening", "examining", "most_work"), 1),
    **dict.fromkeys(("unvisited", "unexamined", "main_line", "sideline", "urgent", "unopened"), -1),
    **dict.fromkeys(("steady", "tolerance"), -0.5),
}
"""Each of these is multiplied by the effort, raised to this power."""
