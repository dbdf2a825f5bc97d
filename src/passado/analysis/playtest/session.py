"""One playtest: every question, asked under each set of rules that bears on it."""

import re
import time
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from typing import NamedTuple

from passado.analysis.playtest import running, words
from passado.analysis.playtest.asking import Asked
from passado.analysis.playtest.findings import Answer, Chart, Finding, Mark, Trial
from passado.analysis.playtest.grid import BUILD, OPPONENT, OPTION, Sweep, label_of
from passado.analysis.playtest.questions import values_in
from passado.analysis.playtest.questions.changes import what_changed
from passado.analysis.playtest.results import Playtest, Worked, count_cells
from passado.analysis.playtest.study import Study, StudySource, checked_rules, load_study
from passado.analysis.playtest.table import Table
from passado.analysis.progress import Progress, unwatched
from passado.analysis.workers import MOST_WORKERS, cores
from passado.core.errors import BadInput
from passado.core.game import AnyGame
from passado.core.input.paths import leaves
from passado.core.registry import game_class, make_game
from passado.core.settings import HouseRules, Replacement
from passado.files.house_rules import RulesSource, as_house_rules

AS_WRITTEN, HOUSE_RULES = "as written", "house rules"


class _Variant(NamedTuple):
    """A set of rules that questions are asked under."""

    name: str
    rules: HouseRules


def playtest(
    study: StudySource,
    *,
    rules: RulesSource = None,
    executor: Executor | None = None,
    workers: int | None = None,
    progress: Progress | None = None,
    allow_files: bool = True,
) -> Playtest:
    """Run a study: a file, a bundled one such as "ep:overhaul", or a file's fields.

    With `rules`, every question is asked before and after them, in place of the study's own trials. The work
    goes to `executor`, or else to `workers` processes, one for each core. `progress(stage, done)` is called
    often, and can stop the work by raising. Without `allow_files`, nothing of the user's is read from disk.
    """
    began, progress, house = time.perf_counter(), progress or unwatched, as_house_rules(rules)
    if workers is not None and not (isinstance(workers, int) and 1 <= workers <= MOST_WORKERS):
        raise BadInput(f"give a whole number from 1 to {MOST_WORKERS}", "workers")
    plan = load_study(study, allow_files, house)
    shared = [_Variant(AS_WRITTEN, plan.grid.rules)]
    if house.settings or house.steps:
        shared.append(_Variant(HOUSE_RULES, plan.grid.rules | house))
    variants = [shared if shared[1:] else [*shared, *_trials(plan, ask)] for ask in plan.asked]
    wanted = [plan.grid.under(variant.rules) for variant in shared] + [
        ask.question.sweep.under(variant.rules)
        for ask, its in zip(plan.asked, variants, strict=True)
        for variant in its
    ]
    tables, worked = running.run(plan.game, wanted, executor, workers or cores(), progress)
    grids, rest = tables[: len(shared)], iter(tables[len(shared) :])
    findings, notes = [], list(plan.notes)
    for place, (ask, its) in enumerate(zip(plan.asked, variants, strict=True)):
        progress("Drawing conclusions", place / len(variants))
        answers = [ask.question.answer(next(rest), make_game(plan.game, variant.rules)) for variant in its]
        if finding := _finding(ask, answers, bool(shared[1:])):
            findings.append((finding, ask.standard))
        elif not ask.standard:
            notes.append(f'"{ask.wording}" has no answer: its cells and prices give nothing to compare.')
    names = {id(variant.rules): variant.name for its in (shared, *variants) for variant in its}
    return Playtest(
        name=plan.name,
        about=" ".join(plan.about.split()),
        game=plan.game,
        title=game_class(plan.game).title,
        settings=_spelt(plan.grid.rules),
        house_rules=_spelt(house),
        findings=_main_first(plan.game, findings, grids),
        maps=tuple(_maps(grids[-1])),
        notes=(*notes, *_refusals(grids[-1])),
        counts=count_cells(worked),
        seconds=time.perf_counter() - began,
        _worked=tuple(Worked(names[id(t.sweep.rules)], t, _prices(plan, t.sweep)) for t in worked),
    )


def _trials(study: Study, ask: Asked) -> list[_Variant]:
    return [
        _Variant(trial.name, study.grid.rules | checked_rules(study.game, trial.rules, "trials"))
        for trial in ask.fields.trials
    ]


def _finding(ask: Asked, answers: Sequence[Answer | None], house_ruled: bool) -> Finding | None:
    """The answers are before and after the user's rules, or else as written and then under each trial."""
    first, *others = answers
    if (answer := others[0] if house_ruled else first) is None:
        return None
    finding = Finding("", ask.wording, answer, words.method(ask.question.sweep), ask.fields.note)
    if house_ruled:
        return finding if not first or first.says_the_same(answer) else replace(finding, before=first)
    tried = zip(ask.fields.trials, others, strict=True)
    return replace(
        finding, trials=tuple(Trial(t.name, _spelt(HouseRules(t.rules)), a) for t, a in tried if a)
    )


def _main_first(
    game: str, findings: list[tuple[Finding, bool]], grids: Sequence[Table]
) -> tuple[Finding, ...]:
    """What house rules changed, then the study's own questions, then the standard ones, problems first."""

    def rank(entry: tuple[Finding, bool]) -> tuple[bool, ...]:
        finding, standard = entry
        answer, before = finding.answer, finding.before or finding.answer
        unchanged = before.problem == answer.problem, before.headline == answer.headline
        return *unchanged, standard, standard and not answer.problem

    ordered = [finding for finding, _ in sorted(findings, key=rank)]
    if grids[1:]:
        answer = what_changed(grids[0], grids[1], sum(finding.before is not None for finding in ordered))
        note = _settings_moved(*(make_game(game, grid.sweep.rules) for grid in grids))
        method = words.method(grids[1].sweep)
        ordered.insert(0, Finding("", "What did the house rules change?", answer, method, note))
    return tuple(replace(finding, id=_slug(n, finding.question)) for n, finding in enumerate(ordered, 1))


def _slug(number: int, question: str) -> str:
    """It names an anchor and a picture's file, so it holds nothing but plain letters and digits."""
    return "-".join([str(number), *re.findall("[a-z0-9]{1,20}", question.lower())[:5]])


def _maps(grid: Table) -> Iterator[Chart]:
    measure = words.Measure.of(grid.sweep)
    for name, labels in grid.sweep.labels.items():
        if name in (OPPONENT, *grid.sweep.axes) and len(labels) > 1:
            scores = grid.part(grid.sweep.pinned(name)).scores(BUILD, name)
            yield Chart("heat", tuple(Mark(str(b), s, x) for (b, x), s in scores.items()), measure.unit, name)


def _refusals(grid: Table) -> Iterator[str]:
    """A build or an option that is never legal scores nothing, which must not pass for a finding."""
    for dimension, place in (BUILD, 0), (OPTION, -2):
        legal = {key[place] for key, cell in grid.cells.items() if not cell.refused}
        reasons = {key[place]: cell.refused for key, cell in grid.cells.items() if key[place] not in legal}
        problem = "could use none of the options" if dimension == BUILD else "was never legal"
        yield from (f"{name} {problem}: {reason}" for name, reason in reasons.items())


def _prices(study: Study, sweep: Sweep) -> Mapping[str, int | None]:
    game = make_game(study.game, sweep.rules)
    return {name: build.cost(game) for name, build in sweep.builds.items()}


def _spelt(rules: HouseRules) -> str:
    settings = (f"{path}={label_of(value)}" for path, value in leaves(rules.settings))
    return ", ".join(dict.fromkeys((*settings, *map(_described, rules.steps))))


def _described(step: Replacement) -> str:
    """A forum's readers cannot see the code, so a rule goes by the first line of its docstring."""
    if summary := (step.rule.__doc__ or "").strip().partition("\n")[0].rstrip(". "):
        return f'"{summary}"'
    return f"the rule {getattr(step.rule, '__name__', step.step)}"


def _settings_moved(before: AnyGame, after: AnyGame) -> str:
    was, now = values_in(before), values_in(after)
    moves = [
        f"{name} from {label_of(value)} to {label_of(now[name])}"
        for name, value in was.items()
        if now.get(name, value) != value
    ]
    return f"They change {words.listed(moves, len(moves))}." if moves else ""
