"""A finished playtest."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Annotated, Any, Literal, Self

from pydantic import Field, InstanceOf, PlainSerializer, computed_field

from passado.core.fighter import Fighter
from passado.core.result import Result
from passado.core.settings import HouseRules
from passado.engine.estimate import Estimate
from passado.files.arguments import command, rule_arguments
from passado.files.writing import file_names

FIGHTERS = "fighters"
ATTACK = "exact attack"

_Unlisted = Field(exclude=True)


def file_of(fighter: Fighter) -> str:
    """Its path in a report. Namesakes are told apart by a digest of their fields."""
    digest = sha256(json.dumps(fighter.to_dict(), sort_keys=True).encode()).hexdigest()[:8]
    return f"{FIGHTERS}/{file_names([fighter])[0].removesuffix('.toml')}-{digest}.toml"


@dataclass(frozen=True)
class Check:
    """A figure, with the command that gives it again in the report's folder."""

    figure: str
    method: str
    """An exact attack; or a solved, searched or simulated duel."""
    command: str
    key: str
    """Where the command's `--json` has it: `win.a`."""
    value: float
    margin: float
    settled: bool
    """False if a search used up its budget, so that better play might move it past its margin."""
    fighters: Annotated[tuple[InstanceOf[Fighter], ...], _Unlisted]

    @classmethod
    def of(
        cls,
        figure: str,
        method: str,
        verb: str,
        pair: tuple[Fighter, Fighter],
        arguments: Iterable[str],
        rules: HouseRules,
        key: str,
        found: Estimate,
        settled: bool = True,
    ) -> Self:
        line = command(verb, *map(file_of, pair), *arguments, *rule_arguments(rules, whole_paths=True))
        return cls(figure, method, line, key, found.value, found.margin, settled, pair)


@dataclass(frozen=True)
class Mark:
    """One point, bar or square."""

    name: str
    """Its curve, its bar or its row."""
    value: float
    x: int | str = ""
    note: str = ""
    """The text beside a bar. On a map of winners, the winner."""
    stressed: bool = False


@dataclass(frozen=True)
class Chart:
    kind: Literal["curves", "bars", "winners"]
    marks: tuple[Mark, ...]
    unit: str
    x: str = ""
    shares: bool = False
    """The values are shares, to be shown as percentages."""
    level: float | None = None
    """A value to draw a line at, such as an even chance."""


@dataclass(frozen=True)
class Answer:
    """To a question, under one set of rules."""

    headline: str
    """It is in the game's own words, and makes sense by itself."""
    details: tuple[str, ...]
    chart: Chart
    checks: tuple[Check, ...] = ()
    terms: str = ""
    """How the headline begins. A second answer on the same terms need not repeat them."""


@dataclass(frozen=True, kw_only=True)
class Trial(Answer):
    """The answer under a small house rule that the study tried."""

    name: str
    settings: str


@dataclass(frozen=True, kw_only=True)
class Finding(Answer):
    id: str
    question: str
    method: str
    """How its cells were worked out, and which they are."""
    margin: float = 0.0
    """The widest of any of them."""
    settled: bool = True
    note: str = ""
    """The study's own remark on the question."""
    before: Answer | None = None
    """The answer without the user's house rules, if they changed it."""
    trials: tuple[Trial, ...] = ()
    names_settings: bool = False
    """It is about the program's settings, which a forum's readers would not know."""


@dataclass(frozen=True)
class Contender:
    name: str
    fighter: Annotated[InstanceOf[Fighter], PlainSerializer(Fighter.to_dict)]
    file: str
    purchases: tuple[str, ...]
    spent: Mapping[str, int]
    price: int
    """In the budget's first currency."""
    wins: Mapping[str, float]
    """With best play. The strongest has met all the others and the field, and they have met it."""
    win: float
    """The mean of those."""
    story: str
    checks: tuple[Check, ...]


@dataclass(frozen=True)
class Hunt:
    budget: Mapping[str, int]
    builds: int
    """How many were tried."""
    headline: str
    method: str


@dataclass(frozen=True)
class Fix:
    """A problem, and the change that was found for it."""

    problem: str
    """Its title."""
    evidence: str
    before: float
    """The win chance that makes it a problem."""
    checks: tuple[Check, ...]
    outcome: str
    """What the change does to that figure, or that none was found."""
    change: str = ""
    """In the game's words."""
    rules: Mapping[str, Any] = field(default_factory=dict)
    """The same as settings."""
    after: float | None = None
    mended: bool = False
    """Whether a change was found. If so, the problem is also gone under all the changes together."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def sentence(self) -> str:
        fix = f"Fix: {self.change[:1].lower()}{self.change[1:]}. " * bool(self.change)
        return f"{self.problem}. {self.evidence} {fix}{self.outcome}"


@dataclass(frozen=True)
class Point:
    sentence: str
    checks: tuple[Check, ...]


@dataclass(frozen=True)
class Playtest(Result):
    name: str
    about: str
    game: str
    title: str
    """The game's."""
    settings: str
    """What the study itself changes in the rules."""
    house_rules: str
    """What the user changed. If anything, this is a before-and-after, and each answer is the one after."""
    changes: tuple[str, ...]
    """The house rules, in the game's words."""
    summary: tuple[Point, ...]
    strongest: tuple[Contender, ...]
    hunt: Hunt | None
    fixes: tuple[Fix, ...]
    """The weightiest problem first."""
    verdict: str
    """Of the fixes together; nothing, if problems were not looked for."""
    mended_rules: Mapping[str, Any]
    """Each setting that is not as written once the fixes are made; none, if there are no fixes."""
    findings: tuple[Finding, ...]
    notes: tuple[str, ...]
    counts: Mapping[str, int]
    """Of cells, by how they were worked out."""
    seconds: float = field(compare=False)
    cells: Annotated[Callable[[], Iterator[dict[str, Any]]], _Unlisted] = field(repr=False, compare=False)
    """Yields each cell, with where it is and how it was worked out. `at` holds its value on each axis."""

    @property
    def checks(self) -> Sequence[Check]:
        answers = (a for finding in self.findings for a in (finding, finding.before, *finding.trials) if a)
        told: list[Answer | Contender | Fix] = [*answers, *self.strongest, *self.fixes]
        return [check for one in told for check in one.checks]

    @property
    def settled(self) -> bool:
        return all(one.settled for one in self.findings) and all(check.settled for check in self.checks)

    @property
    def fighters(self) -> dict[str, Fighter]:
        """The strongest, and all that a command names, by the path of their file in a report."""
        named = (fighter for check in self.checks for fighter in check.fighters)
        return {file_of(fighter): fighter for fighter in (*(c.fighter for c in self.strongest), *named)}

    def to_json(self, cells: bool = True) -> dict[str, Any]:
        return super().to_json() | ({"cells": list(self.cells())} if cells else {})
