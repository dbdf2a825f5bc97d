"""A playtest's shape, with the `svg` and `html` that its route can add."""

from typing import Any

from pydantic import BaseModel, ConfigDict

Fields = dict[str, Any]
"""A table whose keys are a game's own: a fighter file, a `[state]`, or settings."""


class Answer(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True, defer_build=True)


class Mark(Answer):
    name: str
    value: float | None
    x: str | float
    note: str
    stressed: bool


class Chart(Answer):
    kind: str
    marks: list[Mark]
    unit: str
    x: str
    shares: bool
    level: float | None


class Check(Answer):
    figure: str
    method: str
    command: str
    """Gives the figure again, when run in the report's folder."""
    key: str
    """Where the command's `--json` has it."""
    value: float
    margin: float
    settled: bool


class Verdict(Answer):
    headline: str
    terms: str
    details: list[str]
    chart: Chart
    checks: list[Check]


class Trial(Verdict):
    name: str
    settings: str


class Point(Answer):
    sentence: str
    checks: list[Check]


class Contender(Answer):
    name: str
    fighter: Fields
    price: int
    win: float
    """The mean of `wins`."""
    file: str
    purchases: list[str]
    spent: dict[str, int]
    wins: dict[str, float]
    story: str
    checks: list[Check]


class Hunt(Answer):
    budget: dict[str, int]
    builds: int
    headline: str
    method: str


class Fix(Point):
    problem: str
    evidence: str
    before: float
    after: float | None
    change: str
    rules: Fields
    outcome: str
    mended: bool


class Finding(Verdict):
    id: str
    question: str
    method: str
    margin: float
    settled: bool
    note: str
    before: Verdict | None
    trials: list[Trial]
    names_settings: bool
    svg: str = ""


class Playtest(Answer):
    name: str
    about: str
    game: str
    title: str
    settings: Any
    house_rules: Any
    changes: list[str]
    summary: list[Point]
    strongest: list[Contender]
    hunt: Hunt | None
    fixes: list[Fix]
    verdict: str
    """Of the fixes together."""
    mended_rules: Fields
    """The settings with the fixes made, as `rules` takes them."""
    findings: list[Finding]
    notes: list[str]
    counts: dict[str, int]
    seconds: float
    html: str = ""
