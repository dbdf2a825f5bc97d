"""A playtest in the terminal. The modules beside this one make its page, post, charts and files."""

from collections.abc import Iterable, Iterator

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.text import Text

from passado.questions.playtest import Playtest
from passado.report.playtest import outline
from passado.report.playtest.folder import write_report
from passado.report.playtest.page import html

__all__ = ["html", "render", "write_report"]


def render(playtest: Playtest) -> Group:
    return Group(*_parts(playtest))


def _parts(playtest: Playtest) -> Iterator[RenderableType]:
    yield Text(playtest.name, "bold")
    yield Text(f"{outline.subtitle(playtest)} {outline.extent(playtest)}", "dim")
    for finding in playtest.findings:
        lines = [Text(finding.headline)]
        if before := outline.was(finding):
            lines = [Text(f"Before: {before}", "dim"), Text(f"After: {finding.headline}")]
        lines += [
            Text(f'With "{trial.name}": {outline.again(trial, finding)}', "cyan") for trial in finding.trials
        ]
        if len(playtest.findings) == 1:
            lines += [Text(detail, "dim") for detail in finding.details]
        yield _section(finding.question, lines)
    if playtest.hunt:
        builds = (Text(f"{outline.purchases(one)}. {one.story}", "dim") for one in playtest.strongest)
        yield _section(outline.STRONGEST, [Text(playtest.hunt.headline), *builds])
    if playtest.verdict:
        told = [*(f"{n}. {fix.sentence}" for n, fix in enumerate(playtest.fixes, 1)), playtest.verdict]
        yield _section(outline.PROBLEMS, map(Text, told))
    if playtest.notes:
        yield Group("", *(Text(note, "yellow") for note in playtest.notes))


def _section(title: str, lines: Iterable[Text]) -> Group:
    return Group("", Text(title, "bold"), Padding(Group(*lines), (0, 0, 0, 2), expand=False))
