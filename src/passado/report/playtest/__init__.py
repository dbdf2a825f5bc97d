"""A playtest in the terminal. The modules beside this one make its page, charts and files."""

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.text import Text

from passado.analysis.playtest import Playtest
from passado.report.playtest.folder import write_report
from passado.report.playtest.outline import extent, subtitle, was
from passado.report.playtest.page import html

__all__ = ["html", "render", "write_report"]


def render(playtest: Playtest) -> Group:
    return Group(*_parts(playtest))


def _parts(playtest: Playtest) -> Iterator[RenderableType]:
    yield Text(playtest.name, "bold")
    yield Text(f"{subtitle(playtest)} {extent(playtest)}", "dim")
    for finding in playtest.findings:
        answer = finding.answer
        yield ""
        yield Text.assemble(
            (finding.question, "bold"), "  ", (answer.verdict, "red" if answer.problem else "dim")
        )
        lines = [Text(answer.headline)]
        if before := was(finding):
            lines = [Text(f"Before: {before}", "dim"), Text(f"After: {answer.headline}")]
        lines += [Text(f'With "{trial.name}": {trial.answer.headline}', "cyan") for trial in finding.trials]
        yield Padding(Group(*lines), (0, 0, 0, 2), expand=False)
    if playtest.notes:
        yield ""
        yield from (Text(note, "yellow") for note in playtest.notes)
