"""Whole fights, one against one: quick bouts under fixed tactics, and duels with best play."""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import NamedTuple

from passado.core.enumerator import Enumerator
from passado.core.fighter import Fighter
from passado.core.settings import HouseRules
from passado.core.state import Standing
from passado.engine.progress import Pulse
from passado.engine.scenario import GREEDY, Role, Scenario
from passado.questions.duel import duel
from passado.questions.playtest import words
from passado.questions.playtest.checks import Check
from passado.questions.playtest.crew import Crew
from passado.questions.playtest.sharing import game_under
from passado.questions.playtest.tracing import traced

SEED = 1
"""All bouts meet the same dice, so a difference between two of them is not luck."""
FIGHTS, MANY_FIGHTS = 600, 4000
EFFORT = 0.1
"""Of a duel's search."""
WORTH_SWITCHING = 0.03
PLAIN = "strike"
"""The tactic that every game has."""

Tactics = tuple[str, ...]


class Fought(NamedTuple):
    win: float
    draw: float
    spared: float
    """The share of fights that the first fighter won with the other left alive."""
    tactics: tuple[str, str]
    course: bytes
    """Equal for two bouts whose every fight ended the same way, in the same round."""
    read: frozenset[str] = frozenset()

    @property
    def score(self) -> float:
        return self.win + self.draw / 2

    @property
    def kept_to(self) -> tuple[Tactics, Tactics]:
        """For a bout in which each side has only the tactic that it ended with here."""
        return self.tactics[:1], self.tactics[1:]


@dataclass(frozen=True)
class Bout:
    """Each side starts with the first of its tactics, and changes to another if that does better."""

    a: Fighter
    b: Fighter
    rules: HouseRules
    tactics: tuple[Tactics, Tactics] = ((GREEDY,), (GREEDY,))
    fights: int = FIGHTS
    tracing: bool = False
    """Whether to note the settings that it reads."""

    def fought(self, pulse: Pulse) -> Fought:
        # Numba takes a while to import, and bad input need not wait for it.
        from passado.engine.evaluator import evaluator_for
        from passado.engine.rollout.layout import BODY
        from passado.engine.rollout.rollouts import NO_WINNER, Orders, Trial

        (game, enumerator), read = game_under(self.a.game, self.rules), set[str]()
        if self.tracing:
            (game, read), enumerator = traced(game), Enumerator()
        roles = Role(self.a.changed({"name": "A"}), 0), Role(self.b.changed({"name": "B"}), 1)
        scenario = Scenario(("a", "b"), roles, self.rules)
        vars(scenario)["game"] = game
        arena = evaluator_for(scenario, "search", enumerator=enumerator).arena
        model = arena.model

        def play(mine: str, theirs: str) -> Fought:
            trial = Trial(scenario.start, (Orders(arena.script(mine)), Orders(arena.script(theirs))))
            (played,) = arena.rollouts.play([trial], range(self.fights), SEED, pulse)
            bodies = played.fighters[played.winners == 0, 1, BODY].tolist()
            beaten = [model.body_forms[body] for body in bodies]
            spared = sum(game.standing(model.forms.listed[form]) < Standing.DEAD for form in beaten)
            counts = len(beaten), int((played.winners == NO_WINNER).sum()), spared
            course = sha256(played.winners.tobytes() + played.rounds.tobytes()).digest()
            win, draw, alive = (count / self.fights for count in counts)
            return Fought(win, draw, alive, (mine, theirs), course)

        best = play(self.tactics[0][0], self.tactics[1][0])
        for side in (0, 1) if best.score < 0.5 else (1, 0):
            for tactic in self.tactics[side][1:]:
                other = play(best.tactics[0], tactic) if side else play(tactic, best.tactics[1])
                if (other.score - best.score) * (-1 if side else 1) > WORTH_SWITCHING:
                    best = other
        return best._replace(read=frozenset(read))

    def check(self, fought: Fought, figure: str = "") -> Check:
        mine, theirs = fought.tactics
        orders = (
            ["--tactics", mine] if mine == theirs else ["--tactics", f"a={mine}", "--tactics", f"b={theirs}"]
        )
        arguments = *orders, "--fights", str(self.fights), "--seed", str(SEED)
        figure = figure or f"{self.a.name} against {self.b.name}"
        said = f"{figure}: {words.percent(fought.win)}"
        return Check.of(said, "simulate", (self.a, self.b), arguments, self.rules, "win.a", fought.win)


class Difference(NamedTuple):
    """Between two bouts."""

    before: Fought
    after: Fought
    bouts: tuple[Bout, Bout]

    @property
    def gain(self) -> float:
        return self.after.score - self.before.score

    @property
    def came_into_play(self) -> bool:
        return self.after.course != self.before.course

    @property
    def is_untried(self) -> bool:
        """The two fighters differ, but in nothing that came into play."""
        one, other = (bout.a.to_dict() | {"name": ""} for bout in self.bouts)
        return one != other and not self.came_into_play

    @property
    def told(self) -> str:
        a, b, move = self.bouts[1].a, self.bouts[1].b, words.WIN.move(self.before.win, self.after.win)
        return f"{a.name} against {b.name} went {move}"

    @property
    def checks(self) -> tuple[Check, ...]:
        return self.bouts[0].check(self.before), self.bouts[1].check(self.after)


class Decided(NamedTuple):
    wins: tuple[float, float]
    margin: float
    opening: str
    """The first fighter's best first move."""
    plans: tuple[str, str]

    def share(self, side: int = 0) -> float:
        """A draw counts half."""
        return (1 + self.wins[side] - self.wins[1 - side]) / 2


@dataclass(frozen=True)
class Match:
    """A duel with best play; or with the second fighter kept to plain attacks."""

    a: Fighter
    b: Fighter
    rules: HouseRules
    plain: bool = False

    def decided(self, pulse: Pulse) -> Decided:
        found = duel(
            self.a,
            self.b,
            rules=self.rules,
            tactics={"b": PLAIN} if self.plain else None,
            method="search",
            effort=EFFORT,
            progress=lambda *_: pulse(),
        )
        opening = found.options[0].do if found.options else ""
        return Decided(
            (found.win["a"], found.win["b"]), found.margin, opening, (found.plan["a"], found.plan["b"])
        )

    def check(self, decided: Decided, side: int = 0, figure: str = "") -> Check:
        arguments = ["--method", "search", "--effort", str(EFFORT), *["--tactics", f"b={PLAIN}"] * self.plain]
        pair, win = (self.a, self.b), decided.wins[side]
        said = f"{figure or f'{pair[side].name} against {pair[1 - side].name}'}: {words.percent(win)}"
        return Check.of(said, "duel", pair, arguments, self.rules, f"win.{'ab'[side]}", win)


class Ring:
    """Shares fights among a crew."""

    def __init__(self, crew: Crew) -> None:
        self._crew = crew

    def fight(self, bouts: Sequence[Bout]) -> list[Fought]:
        return self._crew.map(Bout.fought, bouts)

    def decide(self, matches: Sequence[Match]) -> list[Decided]:
        return self._crew.map(Match.decided, matches)
