"""Rolls, odds and long work. A duel, advice and an improvement take their shapes from their own classes."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

Fields = dict[str, Any]
"""A table whose keys are a game's own: a fighter file, a `[state]`, or settings."""
Chance = Annotated[str, Field(pattern=r"^\d+(/\d+)?$", description='Exact, in lowest terms: "459/1000".')]


class Answer(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True, defer_build=True)


class Term(Answer):
    value: int
    cause: str
    rule: str


class Event(Answer):
    """One line of the working."""

    kind: Literal["heading", "dice", "sum", "note"]
    text: str = ""
    rule: str = ""
    total: int = 0
    terms: list[Term] = Field([])
    dice: str = ""
    faces: list[int] = Field([])
    who: str = ""


class Roll(Answer):
    attacker: str
    defender: str
    do: str
    defend: str
    verdict: str
    hit: bool
    damage: int
    down: bool
    effects: list[str]
    after: dict[str, Fields]
    events: list[Event]
    dice: list[int]
    seed: int


class Option(Answer):
    do: str
    defend: str
    hit: Chance
    stopped: dict[str, Chance]
    damage: dict[str, Chance]
    mean_damage: float
    down: Chance
    effects: dict[str, Chance]


class Odds(Option):
    attacker: str
    defender: str
    blows: int
    options: list[Option]
    reminders: list[str]


class RefusedPhrase(Answer):
    field: Literal["do", "defend"]
    error: str


class Comparison(Answer):
    options: list[Option]
    rulings: list[str]
    """The words of the two phrases that both rankings follow."""
    sentence: str = ""
    odds: Odds | None = None
    defences: list[Option] = Field([])
    before: Odds | None = None
    """Without the request's `rules`."""
    refusal: RefusedPhrase | None = None


class Commands(Answer):
    odds: str
    duel: str
    improve: str
    playtest: str = ""


class Estimate(Answer):
    value: float
    margin: float


class SideFigures(Answer):
    win: Estimate
    any_down: Estimate


class FighterFigures(Answer):
    side: str
    down: Estimate
    quit: Estimate
    hp_left: Estimate
    max_hp: int
    tactics: str
    targets: str
    morale: float | str | None
    habit: str


class Variant(Answer):
    foes: str
    side: str
    win: Estimate
    any_down: Estimate


class Simulation(Answer):
    win: dict[str, float]
    margin: float
    fights: int
    seed: int
    seconds: float
    until: str
    gauge: str
    sides: dict[str, SideFigures]
    draw: Estimate
    fighters: dict[str, FighterFigures]
    rounds: Estimate | None
    lengths: dict[str, float]
    hangs_on: list[Variant]
    left_out: list[str]
    distance: int | None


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


class Verdict(Answer):
    verdict: str
    problem: bool
    headline: str
    details: list[str]
    faults: list[str]
    chart: Chart


class Trial(Verdict):
    name: str
    settings: str


class Check(Answer):
    figure: str
    command: str
    """Gives the figure again, when run in the report's folder."""
    key: str
    """Where the command's `--json` has it."""
    value: float | str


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
    beaten_by: list[str]
    relies_on: dict[str, float]
    story: str
    plan: str
    checks: list[Check]


class Hunt(Answer):
    budget: dict[str, int]
    field: list[str]
    beats_all: bool
    builds: int
    headline: str
    method: str


class Fix(Point):
    problem: str
    setting: str | None
    was: Any
    value: Any
    mended: bool


class Finding(Verdict):
    id: str
    question: str
    method: str
    note: str
    before: Verdict | None
    trials: list[Trial]
    checks: list[Check]
    svg: str = ""


class Playtest(Answer):
    name: str
    about: str
    game: str
    settings: Any
    house_rules: Any
    summary: list[Point]
    strongest: list[Contender]
    hunt: Hunt | None
    fixes: list[Fix]
    verdict: str
    """Of the fixes together."""
    unresolved: list[str]
    mended_rules: Fields
    """The settings with the fixes made, as `rules` takes them."""
    findings: list[Finding]
    maps: list[Finding | Chart]
    notes: list[str]
    count: int
    counts: dict[str, int]
    seconds: float
    html: str = ""


class BundledStudy(Answer):
    id: str
    game: str
    name: str
    about: str


class Studies(Answer):
    studies: list[BundledStudy]


class Job(Answer):
    """With `wait=false`: the job, to follow at `/jobs/{id}`."""

    id: str
    status: Literal["waiting", "running", "done", "failed", "cancelled"]
    stage: str
    done: float
    provisional: Fields | None = None
    """While it runs, and if it is cancelled, the best answer so far, if it has one."""
    result: Fields | None = None
    """What the route that started it answers."""
    error: str = ""
    field: str = ""
    problem: str = ""
    rule: str = ""
