"""Printing results, showing progress and asking for dice."""

import json
import sys
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from time import monotonic
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from passado.core.errors import BadInput, suggest
from passado.core.input.spelling import find, whole
from passado.core.pool import Die
from passado.engine.progress import COMPILING, Progress

if TYPE_CHECKING:
    from rich.console import RenderableType


T = TypeVar("T")

QUIET_SECONDS = 15
"""Between the lines that long work writes to a log."""


class Result(Protocol):
    def to_json(self) -> dict[str, Any]: ...


def emit(result: Result, as_json: bool) -> None:
    if as_json:
        print_json(result.to_json())
    else:
        from passado.report import render

        say(render(result))


def print_json(document: object) -> None:
    print(json.dumps(document, indent=2))


def say(renderable: "RenderableType") -> None:
    from rich.console import Console

    from passado.report import plain_text

    if sys.stdout.isatty():
        Console(markup=False, highlight=False, emoji=False).print(renderable)
    else:
        # In a pipe there is no width to fit, and a wrapped line is hard to search.
        print(plain_text(renderable, 160))


@contextmanager
def progress() -> Iterator[Progress]:
    """A callback for a stage's name and the share of it done, which it shows on standard error.

    A terminal gets a bar, and a log a line now and then. Both are told of compiling, once.
    """
    has_compiled = False
    with _bar() if sys.stderr and sys.stderr.isatty() else nullcontext(_lines()) as show:

        def tell(stage: str, done: float) -> None:
            nonlocal has_compiled
            if stage != COMPILING:
                show(stage, done)
            elif not has_compiled:
                has_compiled = True
                print(f"{stage}...", file=sys.stderr, flush=True)

        yield tell


@contextmanager
def _bar() -> Iterator[Progress]:
    from rich.console import Console
    from rich.progress import BarColumn, TaskProgressColumn, TextColumn, TimeElapsedColumn
    from rich.progress import Progress as Bar

    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn()
    with Bar(*columns, TimeElapsedColumn(), console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Starting", total=1)
        yield lambda stage, done: bar.update(task, description=stage, completed=done)


def _lines() -> Progress:
    began = last = monotonic()

    def show(stage: str, done: float) -> None:
        nonlocal last
        if (now := monotonic()) - last >= QUIET_SECONDS:
            last = now
            print(f"{stage}: {done:.0%}, after {now - began:.0f} s", file=sys.stderr, flush=True)

    return show


def unless_stopped(
    work: Callable[[Progress, Callable[[T], None]], T], so_far: Callable[[T], str] | None = None
) -> T:
    """The result of `work(progress, early)`; or after Ctrl-C, the last that it gave early.

    `so_far` words that for the progress bar.
    """
    found: deque[T] = deque(maxlen=1)
    with progress() as show:

        def tell(stage: str, done: float) -> None:
            show(f"{so_far(found[0])}. {stage}" if so_far and found and stage != COMPILING else stage, done)

        try:
            return work(tell, found.append)
        except KeyboardInterrupt:
            if not found:
                raise
            return found[0]


def ask_face(die: Die, purpose: str) -> int | None:
    while (typed := _prompt(f"{die} for {purpose} (Enter rolls it): ")) not in ("", "?"):
        if (face := whole(typed)) is not None and die.read(face) is not None:
            return face
        print(f"This {die} shows {die.faces[0]} to {die.faces[-1]}.", file=sys.stderr)
    return None


def ask_choice(who: str, question: str, options: Sequence[str]) -> str:
    while typed := _prompt(f"{who}: {question} ({', '.join(options)}; Enter for the first): "):
        if choice := find(typed, options):
            return choice
        print(suggest(typed, options).capitalize(), file=sys.stderr)
    return options[0]


def _prompt(text: str) -> str:
    print(text, end="", file=sys.stderr, flush=True)
    if not (line := sys.stdin.readline()):
        raise BadInput("the input ended while a die was being asked for", "--ask")
    return line.strip()
