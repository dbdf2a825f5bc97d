"""The report as Markdown for a forum, and its cells as CSV. In both, a name stays text."""

import csv
import re
from collections.abc import Collection, Iterator
from io import StringIO

from passado.analysis.playtest import Playtest
from passado.analysis.playtest.findings import Finding
from passado.report.playtest import outline

_MARKUP = re.compile(r"[\\`*\[\]|~#$]|(?<![^\W_])_|_(?![^\W_])|^[-+=]")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
_FORMULA = ("=", "+", "-", "@", "\t", "\r")


def picture(finding: Finding) -> str:
    """Where a finding's chart is, from the report's folder."""
    return f"charts/{finding.id}.png"


def markdown(playtest: Playtest, undrawn: Collection[str] = ()) -> str:
    """`undrawn` holds the pictures that could not be made."""
    return "\n\n".join(filter(None, _paragraphs(playtest, undrawn))) + "\n"


def _paragraphs(playtest: Playtest, undrawn: Collection[str]) -> Iterator[str]:
    yield f"# {_plain(playtest.name)}"
    yield _plain(f"{outline.subtitle(playtest)} {playtest.about} {outline.extent(playtest)}")
    main = enumerate(playtest.findings[: outline.MAIN_FINDINGS], 1)
    yield "\n".join(f"{n}. **{_plain(f.question)}** {_plain(f.answer.headline)}" for n, f in main)
    yield from map(_plain, playtest.notes)
    for finding in playtest.findings:
        yield f"## {_plain(finding.question)}"
        yield _plain(finding.note)
        for title, answer, settings in outline.panels(finding):
            heading = f"{title} ({settings})" if settings else title or answer.verdict
            yield f"**{_plain(heading)}.** " * bool(heading) + _plain(answer.headline)
        if picture(finding) not in undrawn:
            yield f"![{_plain(finding.question)}]({picture(finding)})"
        yield "\n".join(f"- {_plain(detail)}" for detail in finding.answer.details)
        yield f"*{_plain(finding.method)}*"


def _plain(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split())).translate(_ENTITIES)


def spreadsheet(playtest: Playtest) -> str:
    """A row for each cell, with a column for each axis."""
    axes = playtest.axes
    text = StringIO()
    rows = csv.writer(text)
    for number, cell in enumerate(playtest.cells()):
        if not number:
            names = (axes if key == "at" else [key] for key in cell)
            rows.writerow(_inert(name) for some in names for name in some)
        row, place = list(cell.values()), list(cell).index("at")
        row[place : place + 1] = map(cell["at"].get, axes)
        rows.writerow(map(_inert, row))
    return text.getvalue()


def _inert(value: object) -> object:
    """A spreadsheet would run text that starts like a formula. A number, even a negative one, is safe."""
    if isinstance(value, float):
        return round(value, 6)
    return f"'{value}" if isinstance(value, str) and value.startswith(_FORMULA) else value
