"""What a user's house rules did, from each question's answers before and after them."""

from collections.abc import Sequence

from passado.core.input.paths import leaves
from passado.core.registry import make_game
from passado.core.settings import HouseRules, Replacement
from passado.questions.playtest import words
from passado.questions.playtest.fixes import values_in
from passado.questions.playtest.grid import label_of
from passado.questions.playtest.results import Chart, Finding, Mark
from passado.questions.rulebook import rulebook

QUESTION = "What did the house rules change?"
_MOST_TOLD = 3


def led_by_changes(findings: Sequence[Finding]) -> list[Finding]:
    """Those that moved, the furthest first, under a finding that sums them up; and then the rest."""
    ordered = sorted(findings, key=_shift, reverse=True)
    told = [_told(finding) for finding in ordered if _shift(finding)] or [
        "They moved none of this study's figures."
    ]
    marks = tuple(Mark(f.question, _shift(f), note=words.percent(_shift(f))) for f in ordered)
    chart = Chart("bars", marks, "the largest move, as a share of the largest figure", shares=True)
    method = "Each question was asked before and after."
    return [Finding(told[0], tuple(told[1:]), chart, id="", question=QUESTION, method=method), *ordered]


def _moves(finding: Finding) -> dict[Mark, float]:
    """What each figure was. A map of winners shows only leads, and other settings are not the user's."""
    if not finding.before or finding.names_settings or finding.chart.kind == "winners":
        return {}
    before = {(mark.name, mark.x): mark.value for mark in finding.before.chart.marks}
    return {mark: before.get((mark.name, mark.x), mark.value) for mark in finding.chart.marks}


def _shift(finding: Finding) -> float:
    pairs = [(mark.value, was) for mark, was in _moves(finding).items()]
    furthest = max((abs(now - was) for now, was in pairs), default=0)
    return furthest and furthest / max(abs(value) for pair in pairs for value in pair)


def _told(finding: Finding) -> str:
    chart, moves, clauses = finding.chart, _moves(finding), []
    figure = words.percent if chart.shares else words.amount
    furthest = sorted(moves, key=lambda mark: -abs(mark.value - moves[mark]))[:_MOST_TOLD]
    for mark, was in moves.items():
        if mark in furthest and mark.value != was:
            where = f" at {chart.x} {mark.x}" if chart.x else f" with {mark.x}" * (mark.x != "")
            times = f" ({mark.value / was:.1f} times as much)" if 1.5 * was < mark.value < 20 * was else ""
            clauses.append(f"from {figure(was)} to {figure(mark.value)} for {mark.name}{where}{times}")
    return f"Under “{finding.question}”, the {chart.unit} went {words.listed(clauses)}."


def changed_settings(game: str, before: HouseRules, after: HouseRules) -> dict[str, str]:
    """Each, with what was done to it in the game's words."""
    now = values_in(make_game(game, after))
    changed = (
        setting for setting in rulebook(game, rules=before).settings if now[setting.name] != setting.value
    )
    return {setting.name: words.change(setting, now[setting.name]) for setting in changed}


def spelt(rules: HouseRules) -> str:
    settings = (f"{path}={label_of(value)}" for path, value in leaves(rules.settings))
    return ", ".join(dict.fromkeys((*settings, *map(described, rules.steps))))


def described(step: Replacement) -> str:
    """A forum's readers cannot see the code, so a rule goes by the first line of its docstring."""
    if summary := (step.rule.__doc__ or "").strip().partition("\n")[0].rstrip(". "):
        return f'"{summary}"'
    return f"the rule {getattr(step.rule, '__name__', step.step)}"
