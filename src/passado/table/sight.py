"""All that players are ever sent, at a seat or not. Each shape lists what is allowed, and is built afresh.

Of an enemy they get what anyone in the room could see: a name, a side, a place, whether they are on their
feet, the game's `signs`, and the conditions that the GM has marked as seen.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal, NotRequired

from typing_extensions import TypedDict

from passado.core.errors import BadInput
from passado.core.input.phrases import Phrase, Value
from passado.core.notes import Event
from passado.core.result import Result
from passado.questions.vocabulary import Words
from passado.table.dice.question import Question, Range, range_of
from passado.table.gm.board import Seat, place_in_words, place_of
from passado.table.gm.menu import Line, Target
from passado.table.log import phrases
from passado.table.play.narration import outcome, sentences
from passado.table.play.step import Kind, Step
from passado.table.position.effects import Effect
from passado.table.position.state import FightState

LINES = 20


class Rolled(TypedDict):
    who: str
    text: str
    faces: list[int]


class ToldAside(TypedDict):
    name: str
    told: str
    damage: int


class Told(TypedDict):
    """A step, with the damage to the players' own fighters and their own dice."""

    number: int
    round: int
    kind: Kind
    actor: str | None
    told: str
    damage: int
    asides: list[ToldAside]
    rolls: list[Rolled]


@dataclass(frozen=True)
class PlayersView(Result):
    """What every player sees."""

    name: str
    revision: int
    game: str
    round: int
    phase: str
    turn: str | None
    outcome: str
    waiting_for: str | None
    order: list[Seat]
    log: list[Told]


class OwnQuestion(TypedDict):
    """A question, for the seat that it is put to. Of the working so far, it gets only its own dice."""

    kind: Literal["die", "choice"]
    text: str
    who: str | None
    about: str
    die: Range | None
    pool: Range | None
    options: list[str]
    chances: list[float]
    rolls: list[Rolled]


@dataclass(frozen=True)
class SeatView(Result):
    """For someone with a seat, or with the invitation to claim one of those that are `free`."""

    version: int
    fighter: str | None = None
    free: tuple[str, ...] = ()
    fight: PlayersView | None = None
    acts: bool = False
    question: OwnQuestion | None = None
    warnings: tuple[str, ...] = ()
    """What is in doubt about their own sheet."""


class SeatTarget(TypedDict):
    """It has odds only if the GM shows them."""

    name: str | None
    foe: bool
    metres: int | None
    endangers: NotRequired[list[str]]
    """Those of the player's own side who may be caught in its area."""
    hit: NotRequired[float]
    mean_damage: NotRequired[float]
    down: NotRequired[float]


class SeatAction(TypedDict):
    """A line of the GM's menu, with its open choices left open: the best of them depends on the target."""

    entry: str
    verb: str
    item: str
    on_ally: bool
    words: dict[str, Value]
    targets: list[SeatTarget]


@dataclass(frozen=True)
class SeatMenu(Result):
    revision: int
    actions: list[SeatAction]
    words: Words
    """Those that the player may add."""
    rulings: dict[str, Value]
    """Those that the GM has added to all their actions this turn."""
    moves: bool
    range: bool
    can_wait: bool


def view(
    name: str, revision: int, position: FightState, log: Sequence[Step], asked: Question | None
) -> PlayersView:
    return PlayersView(
        name=name,
        revision=revision,
        game=position.game.title,
        round=position.round,
        phase=position.phase_name,
        turn=position.turn,
        outcome=outcome(position),
        waiting_for=(asked.who if position.is_open(asked.who) else "the GM") if asked else None,
        order=[(_friend if position.is_open(one) else _enemy)(position, one) for one in position.clock.order],
        log=[line for step in log if (line := _line(position, step))["told"]],
    )


def question(asked: Question, odds: bool) -> OwnQuestion:
    return OwnQuestion(
        kind=asked.kind,
        text=asked.text,
        who=asked.who,
        about=asked.about,
        die=range_of(asked.die) if asked.die else None,
        pool=range_of(asked.pool) if asked.pool else None,
        # Defences come best first, which says something of the attack.
        options=sorted(asked.options, key=_spelling) if asked.chances and not odds else list(asked.options),
        chances=list(asked.chances) if odds else [],
        rolls=_rolls(event for event in asked.events if event.who == asked.who),
    )


def actions(position: FightState, actor: str, lines: Iterable[Line], odds: bool) -> list[SeatAction]:
    """The legal lines, less any target whose secret the line would give away."""
    seen = []
    for line in lines:
        targets = [
            _target(position, actor, one, odds) for one in line["targets"] if not _hides(position, one, line)
        ]
        if targets and line["offered"]:
            seen.append(
                SeatAction(
                    entry=line["entry"],
                    verb=line["verb"],
                    item=line["item"],
                    on_ally=line["on_ally"],
                    words=line["words"],
                    targets=targets,
                )
            )
    return seen


def _hides(position: FightState, target: Target, line: Line) -> bool:
    """Whether the line names an item that an enemy is keeping secret, such as a disguised weapon."""
    name = target["name"]
    if not (name and line["item"]) or position.is_open(name):
        return False
    return position.game.is_covert(position.views[name], Phrase("", line["item"]))


def _target(position: FightState, actor: str, target: Target, odds: bool) -> SeatTarget:
    here, there = (place_of(position, name) if name else None for name in (actor, target["name"]))
    metres = None if here is None or there is None else abs(here - there)
    seen = SeatTarget(name=target["name"], foe=target["foe"], metres=metres)
    if friends := target.get("endangers"):
        seen["endangers"] = friends
    for best in target.get("defences", [])[:1] if odds else ():
        seen |= {"hit": best["hit"], "mean_damage": best["mean_damage"], "down": best["down"]}
    return seen


def _rolls(events: Iterable[Event]) -> list[Rolled]:
    return [Rolled(who=event.who, text=event.text, faces=list(event.faces)) for event in events if event.who]


def _spelling(option: str) -> tuple[bool, str, int, str]:
    return option == "none", option.partition("=")[0], len(option), option


def _friend(position: FightState, name: str) -> Seat:
    seat = Seat.of(position, name)
    seen = tuple(effect for effect in seat.effects if effect.seen is not False)
    return replace(seat, effects=seen, warnings=())


def _enemy(position: FightState, name: str) -> Seat:
    place, seen = place_of(position, name), (e for e in position.effects if e.on == name and e.seen)
    return Seat(
        name=name,
        side=position.members[name].side,
        player=False,
        initiative=None,
        standing=position.standing(name).name.lower(),
        gauges=(),
        conditions=(*place_in_words(place), *position.game.signs(*position.combatant(name))),
        effects=tuple(Effect(effect.name, name, seen=True) for effect in seen),
        waiting=None,
        spent=False,
        place=place,
    )


def _line(position: FightState, step: Step) -> Told:
    asides, told = step.asides, step.told
    if step.kind == "gm" and step.do.startswith("heal"):  # An enemy's health is as secret going up as down.
        asides = tuple(aside for aside in asides if position.is_open(aside.name))
        told = told if position.is_open(step.target) else sentences(*(aside.told for aside in asides))
    elif step.do == "new" and not step.round:  # It says that initiative is to come, which is soon untrue.
        told = ""
    elif _is_covert(position, step):
        told = sentences(*(aside.told for aside in asides))
    return Told(
        number=step.number,
        round=step.round,
        kind=step.kind,
        actor=step.actor,
        told=told,
        damage=step.damage * position.is_open(step.target),
        asides=[
            ToldAside(name=a.name, told=a.told, damage=a.damage * position.is_open(a.name)) for a in asides
        ],
        rolls=_rolls(event for event in step.events if position.is_open(event.who)),
    )


def _is_covert(position: FightState, step: Step) -> bool:
    if step.kind == "do" and step.actor and not position.is_open(step.actor):
        with suppress(BadInput):  # It is one of the table's own verbs, which hide nothing.
            done = phrases.read_action(position.game, step.do)
            return position.game.is_covert(position.views.get(step.actor), done)
    return False
