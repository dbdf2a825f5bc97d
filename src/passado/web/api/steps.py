"""Changing a fight. A step with a `key` applies once; one with a stale `revision` is refused."""

from collections.abc import Callable
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Header
from pydantic import Field
from starlette.concurrency import run_in_threadpool

from passado import Fight, Limits, Step
from passado.web.answers import fights as shapes
from passado.web.answers import gives
from passado.web.bodies import Body, Faces, GivenFighter, Seed, Typed, fighter
from passado.web.fights import board_json, open_fight
from passado.web.site import TheSite

router = APIRouter(prefix="/fights/{fight}", tags=["steps"])

_STEP = gives(shapes.StepTaken, accepted=shapes.Paused)


class Timely(Body):
    revision: int | None = Field(None, ge=0, lt=2**63)
    """The revision that this is meant for. If the fight has moved on, the answer is 409."""


class Once(Timely):
    key: Typed | None = None
    """Any text unique to this request. Sent again, it gives the first result and changes nothing."""


class Rolling(Body):
    dice: Faces = ""
    answers: list[Typed] = Field([], max_length=100)
    """To the decisions that arise, in order. The rest take their default."""
    seed: Seed = None
    pause: Literal["choices", "dice"] | None = None
    """Stop with a question at the first decision not given; with `dice`, at the first die too."""

    def how(self) -> dict[str, Any]:
        return self.model_dump(include=set(Rolling.model_fields))


class Rolled(Once, Rolling):
    pass


class Shift(Once):
    steps: int = Field(1, ge=1, le=10**6)


_NO_BODY, _ONE_STEP = Rolled(), Shift()


class Do(Rolled):
    do: Typed
    """An action, `pass`, `hold-action`, or a phrase of the GM's such as `damage 3d6 armor=true`."""
    defend: Typed | None = None
    """Left out, the best defence."""
    target: Typed | None = None
    by: Typed | None = None
    """Who acts, for a held action."""
    ask_defence: bool = False
    """With `pause`, make a choice of defences a question."""
    then_next: bool = False
    """End the turn too, if nothing is left of it."""


class Ruling(Rolled):
    do: Typed
    """`damage`, `heal`, `set`, `modifier`, `condition`, `clear` or `initiative`, as a phrase."""
    target: Typed | None = None


class Newcomer(Rolled):
    fighter: GivenFighter
    side: Typed | None = None
    count: int = Field(1, ge=1, le=Limits.fighters)


class Named(Rolled):
    name: Typed


class Auto(Timely):
    until_player: bool = True
    """Play every turn up to a player's; or if false, this turn alone."""
    seed: Seed = None


class _Stepper:
    """Makes a step in one trip to a thread, and tells the fight's viewers."""

    def __init__(self, fight: str, site: TheSite, key: str | None) -> None:
        self._id, self._site, self._key = fight, site, key

    def guard(self, asked: Once) -> dict[str, Any]:
        return {"expect": asked.revision, "key": asked.key or self._key}

    def how(self, asked: Rolled) -> dict[str, Any]:
        return asked.how() | self.guard(asked)

    async def __call__(self, step: Callable[[Fight], Step]) -> dict[str, Any]:
        return await self.change(lambda fight: step(fight).to_json())

    async def change(self, make: Callable[[Fight], dict[str, Any]]) -> dict[str, Any]:
        def take() -> dict[str, Any]:
            fight = open_fight(self._id, self._site.house)
            return make(fight) | {"fight": board_json(fight)}

        answer = await run_in_threadpool(take)
        self._site.live.changed(answer["fight"]["uid"])
        return answer


async def _stepper(
    fight: str,
    site: TheSite,
    idempotency_key: Annotated[str | None, Header(max_length=200, description="The same as `key`.")] = None,
) -> _Stepper:
    return _Stepper(fight, site, idempotency_key)


Take = Annotated[_Stepper, Depends(_stepper)]


@router.post("/do", **_STEP)
async def do(asked: Do, take: Take) -> dict[str, Any]:
    """One blow or other action. Like every step, it answers with its log entry and the `fight` after it."""
    return await take(
        lambda fight: fight.do(
            asked.do,
            asked.defend,
            target=asked.target,
            by=asked.by,
            ask_defence=asked.ask_defence,
            then_next=asked.then_next,
            **take.how(asked),
        )
    )


@router.post("/next", **_STEP)
async def end_turn(take: Take, asked: Rolled = _NO_BODY) -> dict[str, Any]:
    """End the turn, and run the clock to whoever acts next."""
    return await take(lambda fight: fight.next(**take.how(asked)))


@router.post("/gm", **_STEP)
async def overrule(asked: Ruling, take: Take) -> dict[str, Any]:
    """The GM's last word."""
    return await take(lambda fight: fight.gm(asked.do, target=asked.target, **take.how(asked)))


@router.post("/add", **_STEP)
async def add_fighter(asked: Newcomer, take: Take) -> dict[str, Any]:
    """Bring in a fighter; by default on the first side that players do not run."""
    return await take(
        lambda fight: fight.add(fighter(asked.fighter), asked.side, count=asked.count, **take.how(asked))
    )


@router.post("/duplicate", **_STEP)
async def duplicate_fighter(asked: Named, take: Take) -> dict[str, Any]:
    """Bring in an unhurt copy of someone, on their side."""
    return await take(lambda fight: fight.duplicate(asked.name, **take.how(asked)))


@router.post("/remove", **_STEP)
async def remove_fighter(asked: Named, take: Take) -> dict[str, Any]:
    """Take someone out of the fight."""
    return await take(lambda fight: fight.remove(asked.name, **take.how(asked)))


@router.post("/auto", **gives(shapes.StepsTaken))
async def play_turns(asked: Auto, take: Take) -> dict[str, Any]:
    """Play the GM's fighters by their tactics, and give the `steps`. Send `revision` to make a retry safe."""

    def play(fight: Fight) -> dict[str, Any]:
        # Best play would solve a duel inside this request.
        steps = fight.auto(
            until_player=asked.until_player, seed=asked.seed, expect=asked.revision, solve=False
        )
        return {"steps": [step.to_json() for step in steps]}

    return await take.change(play)


@router.post("/undo", **_STEP)
async def undo(take: Take, asked: Shift = _ONE_STEP) -> dict[str, Any]:
    """Take back the last step, and give it."""
    return await take(lambda fight: fight.undo(asked.steps, **take.guard(asked)))


@router.post("/redo", **_STEP)
async def redo(take: Take, asked: Shift = _ONE_STEP) -> dict[str, Any]:
    """Restore the step last undone, dice and all."""
    return await take(lambda fight: fight.redo(asked.steps, **take.guard(asked)))
