"""Duel, simulate and advise: the questions that a worker process answers, with the JSON of their commands."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Response
from pydantic import Field

import passado
from passado.web.api.jobs import Run
from passado.web.bodies import Body, Distance, Pair, Seed, Sides, Typed, Until
from passado.web.fights import TheFight, open_fight
from passado.web.jobs import JobState, Work
from passado.web.schemas import gives

router = APIRouter(tags=["questions"])

MOST_FIGHTS = 1_000_000
LEAST_MARGIN = 0.001

Verbs = Annotated[
    Typed | Annotated[list[Typed], Field(max_length=100)],
    Field(description='Verbs, as `"strike,punch"` or a list.'),
]


class DuelAsked(Pair):
    first: Literal["a", "b", "roll"] = "roll"
    only: Verbs | None = None
    """All that both sides may use."""
    also: Verbs = Field(default_factory=list)
    """Costly verbs or words to weigh too, such as `aim`."""
    tactics: dict[Literal["a", "b"], Typed] | None = None
    """Fix a side's actions, like `{"b": "strike"}`."""
    method: Literal["exact", "search"] | None = None
    """Left out, it is exact if that is quick and omits nothing."""
    save: bool = False
    """Keep LUCK and Moxie unspent."""
    distance: Distance = None


class SimulationAsked(Sides):
    fights: int | None = Field(None, ge=1, le=MOST_FIGHTS)
    """Left out, it plays until every chance is within `margin`."""
    margin: float = Field(0.01, ge=LEAST_MARGIN, le=0.5)
    seed: Seed = None
    first: Typed = "roll"
    only: Verbs | None = None
    hold: Typed | None = None
    until: Until = "down"


class AdviceAsked(Body):
    against: Typed | None = None
    """Left out, every target is weighed."""
    who: Typed | None = None
    """Someone who holds an action. Left out, whoever has the turn."""
    only: Verbs | None = None
    save: bool = False
    """Keep LUCK and Moxie unspent."""


class ReviewAsked(Body):
    save: bool = False
    """Expect nobody to spend LUCK or Moxie, so that saving them is no mistake."""


@router.post("/duel", **gives(passado.Duel, accepted=JobState))
async def duel(asked: DuelAsked, run: Run) -> Response:
    """Who wins with best play on both sides, and how."""
    return await run(_solve, asked)


@router.post("/simulate", **gives(passado.Simulation, accepted=JobState))
async def simulate(asked: SimulationAsked, run: Run) -> Response:
    """A fight of any size, many times over."""
    return await run(_play, asked)


@router.post("/fights/{fight}/advise", **gives(passado.Advice, accepted=JobState))
async def give_advice(fight: TheFight, asked: AdviceAsked, run: Run) -> Response:
    """The current fighter's options, ranked by their side's chance. It changes nothing."""
    return await run(_advise, (fight.uid, asked))


@router.post("/fights/{fight}/review", **gives(passado.Review, accepted=JobState))
async def review(fight: TheFight, asked: ReviewAsked, run: Run) -> Response:
    """What the dice and each choice did to the fight. It changes nothing."""
    return await run(_review, (fight.uid, asked))


def warm_up(_: None, work: Work) -> dict[str, Any]:
    """A token duel, so that the first real question need not wait for a process and its kernels."""
    a, b = passado.samples(next(iter(passado.installed_games())))[:2]
    return passado.duel(a, b, method="search", effort=0.1, progress=work.progress).to_json()


def _solve(asked: DuelAsked, work: Work) -> dict[str, Any]:
    a, b = asked.fighters()
    return passado.duel(
        a,
        b,
        rules=work.house.rules(a.game, asked.rules),
        progress=work.progress,
        distance=asked.distance,
        early=work.tell,
        **asked.model_dump(include={"first", "only", "also", "tactics", "hold", "until", "method", "save"}),
    ).to_json()


def _play(asked: SimulationAsked, work: Work) -> dict[str, Any]:
    encounter = asked.encounter()
    return passado.simulate(
        encounter,
        rules=asked.rules_of(encounter, work.house),
        workers=1,
        progress=work.progress,
        **asked.model_dump(include={"fights", "margin", "seed", "first", "only", "hold", "until"}),
    ).to_json()


def _advise(question: tuple[str, AdviceAsked], work: Work) -> dict[str, Any]:
    given_id, asked = question
    fight = open_fight(given_id, work.house)
    return fight.advise(
        asked.against,
        only=asked.only,
        save=asked.save,
        who=asked.who,
        progress=work.progress,
        early=work.tell,
    ).to_json()


def _review(question: tuple[str, ReviewAsked], work: Work) -> dict[str, Any]:
    given_id, asked = question
    fight = open_fight(given_id, work.house)
    return fight.review(save=asked.save, progress=work.progress, early=work.tell).to_json()
