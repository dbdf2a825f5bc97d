"""The working of a roll, line by line."""

from collections.abc import Iterable

from rich.console import Group
from rich.padding import Padding
from rich.text import Text

from passado.core.notes import Event


def render_working(events: Iterable[Event]) -> Group:
    return Group(
        *(Padding(_line(e), (0, 0, 0, 0 if e.kind == "heading" else 2), expand=False) for e in events)
    )


def _line(event: Event) -> Text:
    match event.kind:
        case "heading":
            return Text(event.text, "underline")
        case "dice":
            faces = " ".join(map(str, event.faces))
            return Text.assemble(f"{event.dice} for {event.text}: ", (faces, "bold cyan"))
        case "sum":
            return _sum(event)
        case "note":
            return Text.assemble(event.text, _cite([event.rule]))


def _sum(event: Event) -> Text:
    line = Text.assemble(f"{event.text} ", (str(event.total), "bold"), " =" if event.terms else "")
    for place, term in enumerate(event.terms):
        value = f"{'-' if term.value < 0 else '+'} {abs(term.value)}" if place else str(term.value)
        line.append(f" {value} {term.cause}")
    return line.append_text(_cite(term.rule for term in event.terms))


def _cite(rules: Iterable[str]) -> Text:
    cited = ", ".join(dict.fromkeys(filter(None, rules)))
    return Text(f"  [{cited}]" if cited else "", "dim")
