"""Roll and odds, which the server answers itself, with the JSON of their commands."""

from dataclasses import dataclass
from typing import Any

from fastapi import APIRouter

import passado
from passado.web.attending import Attend
from passado.web.bodies import Faces, Pair, Seed, Typed
from passado.web.house import House
from passado.web.schemas import Explain, Text, gives
from passado.web.site import TheSite

router = APIRouter(tags=["questions"])


class Action(Pair):
    do: Typed | None = None
    """The action, as a phrase. Left out, the usual attack."""
    defend: Typed | None = None
    """The defence. Left out, the best one."""


class RolledAction(Action):
    dice: Faces = ""
    seed: Seed = None


@dataclass(frozen=True)
class ExplainedRoll(passado.Roll):
    text: Text = None


@dataclass(frozen=True)
class ExplainedOdds(passado.Odds):
    text: Text = None


@router.post("/roll", **gives(ExplainedRoll))
async def roll(
    asked: RolledAction, site: TheSite, attend: Attend, explain: Explain = False
) -> dict[str, Any]:
    """Resolve one Action of `a` against `b`, and explain every number."""
    return await attend(lambda: _json(_roll(asked, site.house), explain))


@router.post("/odds", **gives(ExplainedOdds))
async def odds(asked: Action, site: TheSite, attend: Attend, explain: Explain = False) -> dict[str, Any]:
    """The exact odds of one Action of `a` against `b`. Without `do`, also all of a's options, ranked."""
    return await attend(lambda: _json(_odds(asked, site.house), explain))


def _json(result: passado.Roll | passado.Odds, explained: bool) -> dict[str, Any]:
    return result.to_json() | ({"text": passado.explain(result)} if explained else {})


def _roll(asked: RolledAction, house: House) -> passado.Roll:
    a, b = asked.fighters()
    return passado.roll(
        a,
        b,
        asked.do,
        asked.defend,
        dice=asked.dice,
        seed=asked.seed,
        hold=asked.hold,
        rules=house.rules(a.game, asked.rules),
        until=asked.until,
    )


def _odds(asked: Action, house: House) -> passado.Odds:
    a, b = asked.fighters()
    rules = house.rules(a.game, asked.rules)
    return passado.odds(a, b, asked.do, asked.defend, hold=asked.hold, rules=rules, until=asked.until)
