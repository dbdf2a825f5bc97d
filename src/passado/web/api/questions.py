"""Roll and odds, which the server answers itself, with the JSON of their commands."""

from typing import Any

from fastapi import APIRouter

import passado
from passado.web.bodies import Faces, Pair, Seed, Typed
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


@router.post("/roll")
def roll(asked: RolledAction, site: TheSite) -> dict[str, Any]:
    """Resolve one Action of `a` against `b`, and explain every number."""
    a, b = asked.fighters()
    return passado.roll(
        a,
        b,
        asked.do,
        asked.defend,
        dice=asked.dice,
        seed=asked.seed,
        hold=asked.hold,
        rules=site.house.rules(a.game, asked.rules),
        until=asked.until,
    ).to_json()


@router.post("/odds")
def odds(asked: Action, site: TheSite) -> dict[str, Any]:
    """The exact odds of one Action of `a` against `b`. Without `do`, also all of a's options, ranked."""
    a, b = asked.fighters()
    rules = site.house.rules(a.game, asked.rules)
    return passado.odds(
        a, b, asked.do, asked.defend, hold=asked.hold, rules=rules, until=asked.until
    ).to_json()
