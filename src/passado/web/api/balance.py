"""Balance, improve and playtest: the long questions, which a worker process answers."""

from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import APIRouter, Response
from pydantic import Field
from typing_extensions import TypedDict

import passado
from passado import BadInput, report
from passado.web.api.jobs import Run
from passado.web.api.solving import LEAST_MARGIN, Verbs
from passado.web.bodies import Body, Distance, GivenFighter, GivenRules, Seed, Sides, Typed, Until, fighter
from passado.web.jobs import JobState, Work
from passado.web.schemas import gives

router = APIRouter(tags=["questions"])

MOST_OPPONENTS = 20


class Headcount(Sides):
    vary: Typed | None = None
    """The foe to count. Left out, the most numerous."""
    risk: float = Field(0.25, gt=0, lt=1)
    """The greatest chance to allow of a player going down."""
    most: int = Field(40, ge=1)
    """Stop at this many, even within the risk."""
    margin: float = Field(0.02, ge=LEAST_MARGIN, le=0.5)
    seed: Seed = None
    first: Typed = "roll"
    only: Verbs | None = None


class Shopping(Body):
    a: GivenFighter
    opponents: Annotated[list[GivenFighter], Field(min_length=1, max_length=MOST_OPPONENTS)]
    budget: Typed | None = None
    """What there is to spend, like `"1000eb, 140ip"`. A bare number holds for each currency."""
    first: Typed = "roll"
    only: Verbs | None = None
    until: Until = "down"
    hold: Typed | None = None
    save: bool = False
    distance: Distance = None
    rules: GivenRules


class Study(Body):
    study: Typed
    """A bundled study's id, from `/studies`."""
    rules: GivenRules
    hunt: bool = True
    """Also look for the strongest builds, and for fixes. That takes minutes."""
    report: bool = False
    """Add the whole report as `html`, and each finding's chart as `svg`."""


_REPORTED = Field(exclude_if=lambda text: not text, description="With `report`.")


@dataclass(frozen=True, kw_only=True)
class DrawnFinding(passado.Finding):
    svg: Annotated[str, _REPORTED] = ""


@dataclass(frozen=True)
class ReportedPlaytest(passado.Playtest):
    findings: tuple[DrawnFinding, ...]
    html: Annotated[str, _REPORTED] = ""


class BundledStudy(TypedDict):
    id: str
    game: str
    name: str
    about: str


class Studies(TypedDict):
    studies: list[BundledStudy]


@router.post("/balance", **gives(passado.Balance, accepted=JobState))
async def balance(asked: Headcount, run: Run) -> Response:
    """How many of one foe the players can face, with a row for each count."""
    return await run(_count, asked)


@router.post("/improve", **gives(passado.Improvement, accepted=JobState))
async def improve(asked: Shopping, run: Run) -> Response:
    """What `a` could buy or learn next, ranked by the chance that it adds of beating the opponents."""
    return await run(_rank, asked)


@router.get("/studies", **gives(Studies))
def list_studies() -> dict[str, Any]:
    """The studies that come with the games."""
    return {"studies": [study._asdict() for study in passado.studies()]}


@router.post("/playtest", **gives(ReportedPlaytest, accepted=JobState))
async def playtest(asked: Study, run: Run) -> Response:
    """A bundled study's findings, without its cells. Under house rules it is a before-and-after."""
    return await run(_study, asked)


def _count(asked: Headcount, work: Work) -> dict[str, Any]:
    encounter = asked.encounter()
    return passado.balance(
        encounter,
        rules=asked.rules_of(encounter, work.house),
        progress=work.progress,
        early=work.tell,
        **asked.model_dump(include={"vary", "risk", "most", "margin", "seed", "first", "only"}),
    ).to_json()


def _rank(asked: Shopping, work: Work) -> dict[str, Any]:
    a = fighter(asked.a)
    return passado.improve(
        a,
        *map(fighter, asked.opponents),
        rules=work.house.rules(a.game, asked.rules),
        distance=asked.distance,
        workers=1,
        progress=work.progress,
        early=work.tell,
        **asked.model_dump(include={"budget", "first", "only", "until", "hold", "save"}),
    ).to_json()


def _study(asked: Study, work: Work) -> dict[str, Any]:
    games = {study.id: study.game for study in passado.studies()}
    if asked.study not in games:
        raise BadInput(f'there is no study "{asked.study[:40]}"; choose from {", ".join(games)}', "study")
    rules = work.house.rules(games[asked.study], asked.rules)
    result = passado.playtest(
        asked.study, rules=rules, progress=work.progress, allow_files=False, hunt=asked.hunt
    )
    found = result.to_json(cells=False)
    if asked.report:
        work.progress("Drawing the charts", 0)

        for finding, shown in zip(result.findings, found["findings"], strict=True):
            shown["svg"] = report.svg(finding)
        found["html"] = report.html(result)
    return found
