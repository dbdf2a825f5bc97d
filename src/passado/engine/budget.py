"""How much work an answer gets. Work is counted and never timed, so a question has one answer."""

from dataclasses import dataclass, replace

from passado.core.errors import BadInput

LEAST_EFFORT, MOST_EFFORT = 0.1, 10
CROWD = 16


@dataclass(frozen=True)
class Budget:
    """A lead is a side's chance of winning less its chance of losing. Visits are counted per fight."""

    # The exact solver
    quick_situations: int = 400
    """Unless it is asked for, the exact solver leaves a duel with more situations to the search."""
    quick_bodies: int = 700
    """The same for the ways in which one fighter can be hurt."""
    quick_positions: int = 5_000_000

    # The search's grid
    rough_health_points: int = 6
    """How many amounts of HP have values of their own, in the rough iterations."""
    least_health_points: int = 8
    most_health_points: int = 14
    values: int = 8_000_000
    """After the rough iterations, HP gets the most points that keep the graph within so many values."""
    wear_points: int = 4
    """For each other number that worsens much, such as armour."""
    reserve_points: int = 3
    """For LUCK and its like."""

    # Growing the search
    rough_iterations: int = 3
    """The first iterations look for lines of play on a smaller grid, with no points spent."""
    iterations: int = 16
    """The most iterations of opening, solving and watching."""
    bold_iterations: int = 6
    """After so many, tolls grow with each iteration, so that play comes to keep to the open situations."""
    widening: int = 500
    """Exchanges that an iteration may add by opening situations."""
    examining: int = 300
    """Exchanges that an iteration may add by trying whole menus."""
    least_work: int = 1200
    """Situations are opened, wherever play goes, until the graph has so many exchanges."""
    unvisited: float = 0.02
    """Otherwise a situation needs more visits than this to be opened."""
    unexamined: float = 0.02
    """A situation with more visits than this has its whole menu tried, in the rough iterations."""
    main_line: float = 0.25
    """One with so many has it tried at any time, and before the search ends."""
    sideline: float = 0.1
    """Before it ends, the search also looks into the doubtful moves of a situation with so many visits.

    A move pays a toll for leading to a situation that is not open, and is doubtful if that may keep it out.
    """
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
    """A move that gives up less lead than this is tried with points behind it, and its line is followed."""

    # Ending the search
    rough_tolerance: float = 2.4e-3
    tolerance: float = 8e-4
    """Value iteration stops when no busy situation's lead moves by more than this on average."""
    steady: float = 0.01
    """The search goes on until the lead at the start moves by less than this in an iteration."""
    unopened: float = 0.15
    """It also goes on until best play visits no more situations than this that are not open."""
    unsettled: float = 0.75
    """If its iterations run out with more such visits than this, it has not settled."""

    # Measuring
    margin: float = 0.005
    """Of a duel's figure."""
    first_fights: int = 30
    """Each option or rival gets so many. Those that stay in the race get three times as many, and so on."""
    most_fights: int = 2430
    """Those that are left at the end of a race have had so many."""
    most_sketches: int = 810
    """The same, for a group's habits."""
    studied: int = 6
    """How many of the positions that a winning rival met most often the search then starts from too."""
    rematches: int = 2
    """How often a search goes on because a rival has beaten it; or the sides of a group answer each other."""

    def shared_by(self, fighters: int) -> "Budget":
        """A crowd gets fewer fights, so that its work stays bounded. Its margins are the wider for that."""
        share = min(1.0, CROWD / fighters)
        return replace(
            self,
            most_fights=max(self.first_fights, round(self.most_fights * share)),
            most_sketches=max(self.first_fights, round(self.most_sketches * share)),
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
            wear_points=usual.wear_points + (effort > 2),
            **{name: round(x) if type(getattr(usual, name)) is int else x for name, x in scaled.items()},
        )


_POWERS = {
    **dict.fromkeys(("least_health_points", "most_health_points", "iterations", "bold_iterations"), 0.2),
    **dict.fromkeys(("values", "widening", "examining", "least_work", "watched", "sampled"), 1),
    **dict.fromkeys(("unvisited", "unexamined", "main_line", "sideline", "unopened"), -1),
    **dict.fromkeys(("steady", "tolerance"), -0.5),
}
"""Each of these is multiplied by the effort, raised to this power."""
