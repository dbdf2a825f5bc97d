"""What every form of a report says in the same words."""

from math import ceil
from typing import NamedTuple

from passado.questions.playtest import Playtest, words
from passado.questions.playtest.results import Answer, Check, Contender, Finding
from passado.report.style import points

STRONGEST, PROBLEMS = "The strongest builds", "Problems, and what to change"
FIXES = "fixes.toml"
WHERE_TO_RUN = "Run the commands in the report's folder."


class Panel(NamedTuple):
    """One of the answers that are shown side by side."""

    title: str
    answer: Answer
    settings: str = ""


def panels(finding: Finding) -> list[Panel]:
    if finding.before:
        return [Panel("Before", finding.before), Panel("After", finding)]
    trials = [Panel(f"House rule: {trial.name}", trial, trial.settings) for trial in finding.trials]
    return [Panel("As it stands" if trials else "", finding), *trials]


def was(finding: Finding) -> str:
    """The headline before the house rules, if they changed it."""
    before = (finding.before or finding).headline
    return before * (before != finding.headline)


def again(answer: Answer, first: Answer) -> str:
    """A second headline, less the terms that it shares with the first."""
    rest = answer.headline[len(answer.terms) * (answer.terms == first.terms) :].lstrip(",: ")
    return rest[:1].upper() + rest[1:]


def basis(check: Check) -> str:
    margin = f", ±{points(check.margin)} points" * bool(check.margin)
    return f"{check.method}{margin}{', not settled' * (not check.settled)}"


def precision(margin: float) -> str:
    within = words.counted(ceil(round(100 * margin, 6)), "point")
    return f"Each win chance has a margin of error of {within} at most." * bool(margin)


def purchases(contender: Contender) -> str:
    return f"{words.listed(words.basket(contender.purchases), 30)}, for {words.money(contender.spent)}"


def subtitle(playtest: Playtest) -> str:
    game = f"{playtest.title}, with {playtest.settings}" if playtest.settings else playtest.title
    return f"{game}. Before and after {playtest.house_rules}." if playtest.house_rules else f"{game}."


def extent(playtest: Playtest) -> str:
    counts = words.listed(words.counted(count, method) for method, count in playtest.counts.items())
    return f"The questions took {counts}."
