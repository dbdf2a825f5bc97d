"""`passado playtest`."""

import re
import sys
from pathlib import Path
from typing import Annotated

import typer

from passado.cli import options as o
from passado.cli import terminal

Study = Annotated[
    str | None,
    typer.Argument(
        metavar="[STUDY]",
        help="A study file, or a bundled one (ep:overhaul). Left out, those are listed.",
        show_default=False,
    ),
]
Out = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="The report's folder. Left out, it is named after the study."),
]
Budget = Annotated[
    list[str] | None,
    typer.Option(metavar="1000eb", help="What the hunt may spend. Left out, the study says."),
]
Hunt = Annotated[bool, typer.Option(help="Look for the strongest builds, problems and fixes.")]
Question = Annotated[int | None, typer.Option(metavar="N", help="Ask only this question, with no hunt.")]
Workers = Annotated[
    int | None, typer.Option(metavar="N", help="Processes to use. Left out, one for each core.")
]


def playtest(
    study: Study = None,
    out: Out = None,
    rule: o.Rule = None,
    rules: o.Rules = None,
    budget: Budget = None,
    hunt: Hunt = True,
    question: Question = None,
    workers: Workers = None,
    as_json: o.Json = False,
) -> None:
    """Try to break a game, and report what to change. With house rules, it is a before-and-after."""
    from passado.questions import playtest as analysis
    from passado.report.playtest import folder, outline

    if study is None:
        return _list_studies(as_json)
    house = o.house_rules(rule, rules)
    if out is None and not as_json and question is None:
        name = re.sub(r"\W+", "-", Path(study).stem).strip("-")
        out = Path(f"{name}-house-rules-report" if rule or rules else f"{name}-report")
    if out:
        folder.earlier_report(out)
    warnings: list[str] = []
    with terminal.progress() as progress:
        result = analysis.playtest(
            study,
            rules=house,
            workers=workers,
            progress=progress,
            budget=budget or None,
            hunt=hunt,
            question=question,
        )
        progress("Drawing the charts", 1)
        page = out and folder.write_report(result, out, warn=warnings.append)
    terminal.emit(result, as_json)
    for warning in warnings:
        print(f"Note: {warning}", file=sys.stderr)
    if page and not as_json:
        fixes = f" the changes as house rules in {outline.FIXES}," * bool(result.mended_rules)
        beside = f"{folder.SUMMARY}, a post for a forum,{fixes} and every cell in {folder.CELLS}"
        print(f"\nOpen {page}. Beside it are {beside}.")
    return None


def _list_studies(as_json: bool) -> None:
    from passado.questions.playtest import studies
    from passado.report.style import table

    if as_json:
        terminal.print_json({"studies": [study._asdict() for study in studies()]})
    else:
        terminal.say(table(("Study", "Name", "About"), ((s.id, s.name, s.about) for s in studies())))
