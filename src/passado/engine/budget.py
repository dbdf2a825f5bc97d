"""How much work an answer gets. Work is counted and never timed, so a question has one answer."""

from dataclasses import dataclass, replace

from passado.core.errors import BadInput

LEAST_EFFORT, MOST_EFFORT = 0.1, 10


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
    health_points: int = 8
    """How many amounts of HP have values of their own."""
    cells: int = 8_000_000
    wear_points: int = 4
    """The same for each other number that worsens much, such as armour."""
    reserve_points: int = 2
    """The same for LUCK and its like."""

    # Growing the search
    rough_rounds: int = 3
    """The first rounds look for lines of play on a smaller grid, with no points spent."""
    rounds: int = 14
    """The most rounds of solving, watching and opening."""
    opening: int = 500
    """Exchanges that a round may add by opening situations."""
    examining: int = 300
    """Exchanges that a round may add by trying the whole menu in the busiest situations."""
    repertoire: int = 5
    """How many of the actions that have done best so far a newly opened situation gets."""
    watched: int = 1000
    """Fights watched in each round."""
    exploring: float = 0.25
    """A move that gives up this much lead is e times less likely to be tried in a watched fight."""
    unopened: float = 0.15
    """The search ends once watched play visits no more situations than this that are not open."""
    unexamined: float = 0.02
    """The whole menu is tried only in a situation with more visits than this."""
    main_line: float = 0.25
    sideline: float = 0.1
    following: float = 0.3
    hopeless: float = 0.35
    lines: int = 4
    steady: float = 0.01
    """The search goes on until the lead at the start moves by less than this in a round."""
    tolerance: float = 6e-4
    """Value iteration stops when no busy situation's lead moves by more than this on average."""

    # Measuring
    margin: float = 0.005
    """Of a duel's figure."""
    first_fights: int = 100
    """Each option or rival gets so many. Those that stay in the race get three times as many, and so on."""
    most_fights: int = 2700
    """Those that are left at the end of a race have had so many."""
    studied: int = 6
    """How many of the positions that a winning rival met most often the search then starts from too."""
    rematches: int = 2
    """How often a search goes on because a rival has beaten it; or the sides of a group answer each other."""

    @classmethod
    def of(cls, effort: object) -> "Budget":
        """An effort of 1 is the usual."""
        if not (isinstance(effort, int | float) and LEAST_EFFORT <= effort <= MOST_EFFORT):
            raise BadInput(f"give a number from {LEAST_EFFORT} to {MOST_EFFORT}; 1 is the usual", "effort")
        usual = cls()
        return replace(
            usual,
            health_points=round(usual.health_points * effort**0.2),
            cells=round(usual.cells * effort),
            wear_points=usual.wear_points + (effort > 2),
            reserve_points=usual.reserve_points + (effort > 2),
            rounds=round(usual.rounds * effort**0.2),
            opening=round(usual.opening * effort),
            examining=round(usual.examining * effort),
            watched=round(usual.watched * effort**0.7),
            unopened=usual.unopened / effort,
            unexamined=usual.unexamined / effort,
            main_line=usual.main_line / effort,
            sideline=usual.sideline / effort,
            lines=round(usual.lines * effort**0.5),
            steady=usual.steady / effort**0.5,
            tolerance=usual.tolerance / effort**0.5,
        )
