"""Changing a fight. A step with a `key` applies once; one with a stale `revision` is refused."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, Literal, NotRequired

from fastapi import APIRouter, Depends, Header
from pydantic import Field
from starlette.concurrency import run_in_threadpool
from starlette.responses import Response
from typing_extensions import TypedDict

from passado import Fight, Limits, Paused, Question, Step, explain
from passado.web.bodies import Body, Faces, GivenFighter, Seed, Typed, fighter
from passado.web.fights import FightBoard, board_of, open_fight
from passado.web.problems import Json
from passado.web.schemas import Explain, Text, gives
from passado.web.site import TheSite

router = APIRouter(prefix="/fights/{fight}", tags=["steps"])


@dataclass(frozen=True, kw_only=True)
class StepTaken(Step):
    fight: FightBoard
    text: Text = None


class StepsTaken(TypedDict):
    steps: list[Step]
    fight: FightBoard
    text: NotRequired[str]


class Waiting(TypedDict):
    """With `pause` or `wait`: the `question` that the step has stopped at. Nothing has been logged."""

    question: Question
    fight: NotRequired[FightBoard]


MAY_PAUSE: dict[int | str, dict[str, Any]] = {202: {"model": Waiting, "description": Waiting.__doc__}}
_STEP = gives(StepTaken, accepted=Waiting)


class AtRevision(Body):
    revision: int | None = Field(None, ge=0, lt=2**63)
    """The revision that this is meant for. If the fight has moved on, the answer is 409."""


class Keyed(AtRevision):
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


Whose = Literal["seats", "players", "everyone"]


class WaitFor(Body):
    """Whose dice and choices a step waits for. Seated players always count."""

    dice: Whose = "seats"
    decisions: Whose = "everyone"
    defences: Whose = "players"


class StepBody(Keyed, Rolling):
    wait: WaitFor | None = None
    """Stop with a question, as `pause` does, but save the step so far, for `answer` to take further."""


Words = Annotated[dict[Typed, Typed | bool | int | float], Field(max_length=50)]
Metres = Annotated[float | None, Field(ge=0, le=10**5, description="The metres of a move.")]


class Lit(Body):
    words: Words = Field(default_factory=dict)
    """Added to each action whose verb takes them, like `{"mod": -2}`."""
    defence_words: dict[Typed, Words] = Field(default_factory=dict, max_length=50)
    """The same for each defence, by its verb."""


class Toggles(Lit):
    against: dict[Typed, Lit] = Field(default_factory=dict, max_length=Limits.fighters)
    """More of both that belong to one target, by their exact name."""
    move: Metres = None


class Opening(Body):
    first: Typed = "roll"
    """The side or fighter with the first turn."""
    ambush: Typed | None = None
    """The side or fighter who tries to surprise the rest."""
    alert: bool = False
    """Whether the rest are watching for it."""
    spend: dict[Typed, int] = Field(default_factory=dict, max_length=Limits.fighters)
    """Points such as LUCK that each fighter adds to their initiative."""


class Begin(StepBody, Opening):
    pass


class Reply(Keyed):
    """One of `dice`, `total`, `choice` and `roll`."""

    dice: Faces = ""
    total: int | None = None
    """For all the dice of the question's `pool`."""
    choice: Typed | None = None
    roll: bool = False
    """Have the rest rolled, but for other seated players' dice."""


class Shift(Keyed):
    steps: int = Field(1, ge=1, le=10**6)


_NO_BODY, _ONE_STEP, _USUAL_START = StepBody(), Shift(), Begin()


class Do(StepBody):
    do: Typed
    """An action, `pass`, `hold-action`, or a phrase of the GM's such as `damage 3d6 armor=true`."""
    defend: Typed | None = None
    """Left out, the best defence."""
    target: Typed | None = None
    by: Typed | None = None
    """Who acts, for a held action or in a fight with no turn order."""
    ask_defence: bool = False
    """With `pause`, make a choice of defences a question."""
    then_next: bool = False
    """End the turn too, if nothing is left of it."""
    may_move: bool = False
    """With `then_next`, not while its fighter could still move."""
    toggles: Toggles | None = None
    """Words to add to the action and the defence, as for `menu`."""


class Ruling(StepBody):
    do: Typed
    """`damage`, `heal`, `set`, `modifier`, `condition`, `clear` or `initiative`, as a phrase."""
    target: Typed | Annotated[list[Typed], Field(max_length=Limits.fighters)] | None = None
    """For `damage` and `heal`, several share one roll."""


class Newcomer(StepBody):
    fighter: GivenFighter
    side: Typed | None = None
    count: int = Field(1, ge=1, le=Limits.fighters)


class Named(StepBody):
    name: Typed


class Players(StepBody):
    sides: list[Typed] = Field(max_length=Limits.fighters)


class Auto(AtRevision):
    until_player: bool = True
    """Play every turn up to a player's; or if false, this turn alone."""
    seed: Seed = None
    wait: WaitFor | None = None
    """Stop for the players' dice, choices and held actions, and go on when they have been answered."""
    toggles: Toggles | None = None
    """Each `mod` holds for every turn that is played, and the other words for the first."""


class _Stepper:
    """Makes a step in one trip to a thread, and tells the fight's viewers."""

    def __init__(self, fight: str, site: TheSite, key: str | None, explained: bool) -> None:
        self._id, self._site, self._key, self._explained = fight, site, key, explained

    def guard(self, asked: Keyed) -> dict[str, Any]:
        return {"expect": asked.revision, "key": asked.key or self._key}

    def how(self, asked: StepBody) -> dict[str, Any]:
        return asked.how() | self.guard(asked) | asked.model_dump(include={"wait"})

    async def __call__(self, step: Callable[[Fight], Step]) -> Response:
        def make(fight: Fight) -> dict[str, Any]:
            made = step(fight)
            return made.to_json() | self.text([made])

        return await self.change(make)

    def text(self, steps: list[Step]) -> dict[str, str]:
        return {"text": "\n\n".join(map(explain, steps))} if self._explained else {}

    async def change(self, make: Callable[[Fight], dict[str, Any]]) -> Response:
        def take() -> Response:
            fight = open_fight(self._id, self._site.house)
            try:
                answer, status = make(fight), 200
            except Paused as paused:
                answer, status = {"question": paused.question.to_json()}, 202
            return Json(answer | {"fight": board_of(fight).to_json()}, status)

        try:
            return await run_in_threadpool(take)
        finally:
            self._site.live.changed()


async def _stepper(
    fight: str,
    site: TheSite,
    idempotency_key: Annotated[str | None, Header(max_length=200, description="The same as `key`.")] = None,
    explain: Explain = False,
) -> _Stepper:
    return _Stepper(fight, site, idempotency_key, explain)


Take = Annotated[_Stepper, Depends(_stepper)]


@router.post("/do", **_STEP)
async def do(asked: Do, take: Take) -> Response:
    """One blow or other action. Like every step, it answers with its log entry and the `fight` after it."""
    return await take(
        lambda fight: fight.do(
            asked.do,
            asked.defend,
            target=asked.target,
            by=asked.by,
            ask_defence=asked.ask_defence,
            then_next=asked.then_next,
            **asked.model_dump(include={"may_move", "toggles"}),
            **take.how(asked),
        )
    )


@router.post("/next", **_STEP)
async def end_turn(take: Take, asked: StepBody = _NO_BODY) -> Response:
    """End the turn, and run the clock to whoever acts next."""
    return await take(lambda fight: fight.next(**take.how(asked)))


@router.post("/begin", **_STEP)
async def begin(take: Take, asked: Begin = _USUAL_START) -> Response:
    """Roll initiative, in a fight that was started without."""
    given = asked.model_dump(include=set(Opening.model_fields))
    return await take(lambda fight: fight.begin(**given, **take.how(asked)))


@router.post("/answer", **_STEP)
async def answer(asked: Reply, take: Take) -> Response:
    """Answer the fight's `question`, whoever it is put to."""
    given = asked.model_dump(exclude=set(Keyed.model_fields))
    return await take(lambda fight: fight.answer(**given, **take.guard(asked)))


@router.post("/gm", **_STEP)
async def overrule(asked: Ruling, take: Take) -> Response:
    """The GM's last word."""
    return await take(lambda fight: fight.gm(asked.do, target=asked.target, **take.how(asked)))


@router.post("/add", **_STEP)
async def add_fighter(asked: Newcomer, take: Take) -> Response:
    """Bring in a fighter; by default on the first side that players do not run."""
    return await take(
        lambda fight: fight.add(fighter(asked.fighter), asked.side, count=asked.count, **take.how(asked))
    )


@router.post("/duplicate", **_STEP)
async def duplicate_fighter(asked: Named, take: Take) -> Response:
    """Bring in an unhurt copy of someone, on their side."""
    return await take(lambda fight: fight.duplicate(asked.name, **take.how(asked)))


@router.post("/remove", **_STEP)
async def remove_fighter(asked: Named, take: Take) -> Response:
    """Take someone out of the fight."""
    return await take(lambda fight: fight.remove(asked.name, **take.how(asked)))


@router.post("/players", **_STEP)
async def name_players(asked: Players, take: Take) -> Response:
    """Say which sides the players run, and so see the numbers of."""
    return await take(lambda fight: fight.name_players(asked.sides, **take.how(asked)))


@router.post("/auto", **gives(StepsTaken, accepted=Waiting))
async def play_turns(asked: Auto, take: Take) -> Response:
    """Play the GM's fighters by their tactics, and give the `steps`. Send `revision` to make a retry safe."""

    def play(fight: Fight) -> dict[str, Any]:
        steps = fight.auto(**asked.model_dump(exclude={"revision"}), expect=asked.revision)
        return {"steps": [step.to_json() for step in steps]} | take.text(steps)

    return await take.change(play)


@router.post("/undo", **_STEP)
async def undo(take: Take, asked: Shift = _ONE_STEP) -> Response:
    """Take back the last step, and give it."""
    return await take(lambda fight: fight.undo(asked.steps, **take.guard(asked)))


@router.post("/redo", **_STEP)
async def redo(take: Take, asked: Shift = _ONE_STEP) -> Response:
    """Restore the step last undone, dice and all."""
    return await take(lambda fight: fight.redo(asked.steps, **take.guard(asked)))
