"""The report as a post for a forum: short, in the game's own words, with no setting's name and no command."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from passado.questions.playtest import Playtest, words
from passado.questions.playtest.changes import QUESTION
from passado.questions.playtest.results import Finding
from passado.report.playtest import outline

MOST_WORDS, MOST_CHARTS = 899, 3
_MOST_CHANGES, _SOON_TOLD = 8, 50
_TERMS = (
    "Damage is the exact average of a fighter's best attack, misses included; any but a plain attack is "
    "named in brackets. Fights are one against one. Best play is the best that a computer search found for "
    "both sides."
)
_WORTH_A_CHART = 4
"""Fewer figures than this are all in the sentence."""
_MARKUP = re.compile(r"[\\`*\[\]|~#$]|(?<![^\W_])_|_(?![^\W_])|^[-+=]")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


def markdown(playtest: Playtest, pictures: Mapping[str, str]) -> str:
    """`pictures` has the path of each chart that was drawn, by its finding's id."""
    return _post(playtest, _posted(playtest), pictures)


def pictured(playtest: Playtest) -> list[Finding]:
    """Those that get a chart, without the trials that only the full report tells of."""
    return [replace(finding, trials=()) for finding in _charted(_posted(playtest))]


def _charted(findings: Sequence[Finding]) -> list[Finding]:
    return [
        finding
        for finding in findings
        if len(finding.chart.marks) >= _WORTH_A_CHART and finding.question != QUESTION
    ][:MOST_CHARTS]


def _posted(playtest: Playtest) -> list[Finding]:
    """In order, each for which there is room beside the problems. After house rules, those that moved."""
    posted: list[Finding] = []
    for finding in playtest.findings:
        is_news = not playtest.house_rules or outline.was(finding) or finding.question == QUESTION
        more = [*posted, finding]
        length = len(_post(playtest, more, {one.id: "" for one in _charted(more)}).split())
        if is_news and not finding.names_settings and length <= MOST_WORDS:
            posted = more
    return posted


def _post(playtest: Playtest, findings: Sequence[Finding], pictures: Mapping[str, str]) -> str:
    return "\n\n".join(filter(None, _paragraphs(playtest, findings, pictures))) + "\n"


def _paragraphs(
    playtest: Playtest, findings: Sequence[Finding], pictures: Mapping[str, str]
) -> Iterator[str]:
    yield f"# {_plain(playtest.name)}: a playtest"
    yield _plain(playtest.about or f"For {playtest.title}.")
    margin = max([0, *(check.margin for check in playtest.checks), *(one.margin for one in findings)])
    doubt = words.UNSETTLED * (not playtest.settled)
    yield _plain(f"{_TERMS} {outline.precision(margin)} {doubt}")
    if playtest.house_rules:
        yield "## The house rules"
        yield "\n".join(f"- {_plain(change)}." for change in playtest.changes[:_MOST_CHANGES])
        yield f"There are {len(playtest.changes)} in all." * bool(playtest.changes[_MOST_CHANGES:])
    yield "## What works, and where" * bool(findings and not playtest.house_rules)
    for finding in findings:
        yield f"**{_plain(finding.question)}** {_plain(_story(playtest, finding))}"
        if finding.id in pictures:
            yield f"![Chart]({pictures[finding.id]})"
    if playtest.hunt:
        yield f"**What should a fighter buy?** {_plain(playtest.hunt.headline)}"
    if not playtest.verdict:
        return
    yield "## Problems, the worst first" if playtest.fixes[1:] else "## Problems"
    numbered = list(enumerate(playtest.fixes, 1))
    yield "\n".join(f"{n}. **{_plain(fix.problem)}.** {_plain(fix.evidence)}" for n, fix in numbered)
    yield "## What to change" * bool(playtest.fixes)
    for change in dict.fromkeys(fix.change for fix in playtest.fixes if fix.change):
        outcomes = (
            f"For problem {n}, {_plain(fix.outcome[:1].lower() + fix.outcome[1:])}"
            for n, fix in numbered
            if fix.change == change
        )
        yield f"- **{_plain(change)}.** {' '.join(outcomes)}"
    if playtest.mended_rules and (unfixed := [n for n, fix in numbered if not fix.change]):
        yield f"No fix was found for problem{'s' * bool(unfixed[1:])} {words.listed(unfixed)}."
    yield _plain(playtest.verdict)


def _story(playtest: Playtest, finding: Finding) -> str:
    """A trial is told of only if it is one of the fixes, and is soon told."""
    if finding.before and outline.was(finding):
        after = outline.again(finding, finding.before)
        return f"{finding.note} Before: {finding.before.headline} After: {after}"
    mends = {fix.change: number for number, fix in reversed(list(enumerate(playtest.fixes, 1)))}
    retold = (
        f"With the change advised for problem {mends[trial.name]}: {outline.again(trial, finding)}"
        for trial in finding.trials
        if trial.name in mends
    )
    return " ".join(
        [finding.note, finding.headline, *(told for told in retold if len(told.split()) <= _SOON_TOLD)]
    )


def _plain(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split())).translate(_ENTITIES)
