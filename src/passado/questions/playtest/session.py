"""One playtest: each question under each set of rules that bears on it, the hunt, and then the fixes."""

import re
import time
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from functools import partial
from typing import Any

from passado.core.errors import BadInput
from passado.core.registry import game_class, make_game
from passado.core.settings import HouseRules
from passado.engine.progress import Progress, unwatched
from passado.engine.workers import MOST_WORKERS, cores
from passado.files.house_rules import RulesSource, as_house_rules, rules_from
from passado.questions.improve.shopping import Budget
from passado.questions.playtest import changes, words
from passado.questions.playtest.asking import Asked
from passado.questions.playtest.duels import Duels
from passado.questions.playtest.fixes import all_changes, fixes_for, values_in
from passado.questions.playtest.grid import WHOLE_MENU, Sweep
from passado.questions.playtest.hunt.hunting import Hunted, hunted_by
from passado.questions.playtest.problems import Found
from passado.questions.playtest.questions import Inquiry
from passado.questions.playtest.results import Answer, Finding, Fix, Playtest, Point, Trial
from passado.questions.playtest.study import Study, StudySource, load_study
from passado.questions.playtest.table import Cells, Table
from passado.questions.playtest.work import Watch, Work

AS_WRITTEN, HOUSE_RULES = "as written", "house rules"
MOST_PROBLEMS, MOST_POINTS = 6, 5


def playtest(
    study: StudySource,
    *,
    rules: RulesSource = None,
    executor: Executor | None = None,
    workers: int | None = None,
    progress: Progress | None = None,
    allow_files: bool = True,
    budget: Budget = None,
    hunt: bool = True,
    question: int | None = None,
) -> Playtest:
    """Run a study: a file, a bundled one such as "ep:overhaul", or a file's fields.

    With `rules`, every question is asked before and after them, in place of the study's own trials. Unless
    `hunt` is false, it also looks for the strongest builds within `budget`, for problems and for their fixes.
    `question`, from 1, asks that one and does nothing else.

    The work goes to `executor`, or else to `workers` processes, one for each core. `progress(stage, done)` is
    called often, and can stop the work by raising. Without `allow_files`, nothing of the user's is read.
    """
    began, house = time.perf_counter(), as_house_rules(rules)
    if workers is not None and not (isinstance(workers, int) and 1 <= workers <= MOST_WORKERS):
        raise BadInput(f"give a whole number from 1 to {MOST_WORKERS}", "workers")
    if budget is not None and not (hunt and question is None):
        raise BadInput("is for the hunt, which this run leaves out", "budget")
    plan = load_study(study, allow_files, house, budget)
    if question is not None:
        if not (isinstance(question, int) and 1 <= question <= len(plan.asked)):
            raise BadInput(f"give a whole number from 1 to {len(plan.asked)}", "question")
        plan = replace(plan, asked=(plan.asked[question - 1]._replace(standard=False),))
    if not hunt or question:
        plan = replace(plan, hunt=None, mends=False)
    session = _Session(plan, Work(Watch(progress or unwatched), workers or cores(), executor, house))
    found = session.run()
    notes = found.notes if found.settled else (*found.notes, words.UNSETTLED)
    return replace(found, notes=notes, seconds=time.perf_counter() - began)


class _Session:
    def __init__(self, study: Study, work: Work) -> None:
        self._study, self._work, self._duels = study, work, Duels(work.watch, work.watch.pulse)
        self._is_house_ruled = bool(work.house.settings or work.house.steps)
        self._rules = study.rules | work.house if self._is_house_ruled else study.rules
        self._tables: list[tuple[str, Table]] = []
        self._problems: list[Found] = []
        self._notes = list(study.notes)

    def run(self) -> Playtest:
        study, house = self._study, self._work.house
        tables, hunted = self._work_out()
        findings = list(self._findings(iter(tables)))
        changed = changes.changed_settings(study.game, study.rules, self._rules)
        if self._is_house_ruled and len(study.asked) > 1:
            findings = changes.led_by_changes(findings)
        findings = [replace(finding, id=_slug(n, finding.question)) for n, finding in enumerate(findings, 1)]
        fixes, verdict = self._fixes([*(hunted.problems if hunted else ()), *self._problems], changed)
        if study.mends and not hunted:
            self._notes.append("There was no hunt, as this game has nothing to buy.")
        cells = partial(_cells, study.game, self._tables)
        return Playtest(
            name=study.name,
            about=" ".join(study.about.split()),
            game=study.game,
            title=game_class(study.game).title,
            settings=changes.spelt(study.rules),
            house_rules=changes.spelt(house),
            changes=(*changed.values(), *map(changes.described, house.steps)),
            summary=_summary(findings, hunted, fixes),
            strongest=hunted.strongest if hunted else (),
            hunt=hunted.hunt if hunted else None,
            fixes=fixes,
            verdict=verdict,
            mended_rules=self._mended_rules(fixes),
            findings=tuple(findings),
            notes=tuple(dict.fromkeys(self._notes)),
            counts=Counter(cell["method"] for cell in cells()),
            seconds=0,
            cells=cells,
        )

    def _variants(self, ask: Asked) -> list[tuple[str, HouseRules]]:
        """The rules that a question is asked under, each with its name."""
        written = self._study.rules
        if self._is_house_ruled:
            return [(AS_WRITTEN, written), (HOUSE_RULES, self._rules)]
        trials = ((trial.name, written | rules_from(trial.rules, "")) for trial in ask.fields.trials)
        return [(AS_WRITTEN, written), *trials]

    def _work_out(self) -> tuple[list[Table], Hunted | None]:
        """The hunt is one long task. It is placed for this process to take, which can tell its progress."""
        study, work = self._study, self._work
        sweeps = [
            replace(ask.question.sweep, rules=rules)
            for ask in study.asked
            for _, rules in self._variants(ask)
        ]
        cells, stage = Cells(study.game, sweeps), "Answering the questions"
        if not study.hunt:
            return cells.worked_out(work, stage), None
        tasks, place = list(cells.tasks), min(work.workers - 1, len(cells.tasks))
        tasks.insert(place, partial(hunted_by, study.hunt, self._rules))
        results = work.done(stage, tasks, cells.is_long)
        hunted = results.pop(place)
        return cells.tables(results), hunted

    def _findings(self, tables: Iterator[Table]) -> Iterator[Finding]:
        for place, ask in enumerate(self._study.asked):
            self._work.watch("Drawing conclusions", place / len(self._study.asked))
            own = [(name, next(tables)) for name, _ in self._variants(ask)]
            first, *others = (self._answer(ask, *named) for named in own)
            cells = [cell for _, table in own for cell in table.cells.values()]
            if (answer := others[0] if self._is_house_ruled else first) is None:
                unanswered = f'"{ask.wording}" has no answer: its cells and prices give nothing to compare.'
                self._notes += [unanswered] * (not ask.standard)
                continue
            is_changed = first and (first.headline, first.chart) != (answer.headline, answer.chart)
            trials = () if self._is_house_ruled else zip(ask.fields.trials, others, strict=True)
            yield Finding(
                **vars(answer),
                id="",
                question=ask.wording,
                method=words.method(ask.question.sweep, (t.option(key) for _, t in own for key in t.cells)),
                margin=max(cell.margin for cell in cells),
                settled=all(cell.settled for cell in cells),
                note=ask.fields.note,
                before=first if is_changed else None,
                trials=tuple(
                    Trial(**vars(after), name=trial.name, settings=changes.spelt(HouseRules(trial.rules)))
                    for trial, after in trials
                    if after
                ),
                names_settings=ask.question.names_settings,
            )

    def _answer(self, ask: Asked, variant: str, table: Table) -> Answer | None:
        def tabulate(sweep: Sweep) -> Table:
            (wider,) = Cells(study.game, [sweep]).worked_out(self._work, "Looking for counter-examples")
            self._tables.append((variant, wider))
            return wider

        study, rules = self._study, table.sweep.rules
        self._tables.append((variant, table))
        problems = self._problems if study.mends and rules is self._rules else None
        self._notes += _refusals(table) if rules is self._rules else ()
        if any(table.option(key) is not table.sweep.options[str(key[-2])] for key in table.cells):
            self._notes.append("Some duels were too big to solve quickly, so they were searched.")
        game = make_game(study.game, rules)
        return ask.question.answer(Inquiry(table, game, study.ranges, tabulate, self._duels, problems))

    def _fixes(self, problems: Sequence[Found], recent: Collection[str]) -> tuple[tuple[Fix, ...], str]:
        study, distinct = self._study, {found.problem.title: found for found in problems}
        if not study.mends:
            return (), ""
        problems = sorted(distinct.values(), key=lambda found: -found.weight)[:MOST_PROBLEMS]
        trials = {trial.name: trial.rules for ask in study.asked for trial in ask.fields.trials}
        return fixes_for(problems, study.game, trials, recent, self._duels)

    def _mended_rules(self, fixes: Sequence[Fix]) -> dict[str, Any]:
        if not (changed := all_changes(fixes)):
            return {}
        usual, now = (values_in(make_game(self._study.game, rules)) for rules in (None, self._rules))
        return {name: value for name, value in now.items() if value != usual[name]} | changed


def _summary(findings: Sequence[Finding], hunted: Hunted | None, fixes: Sequence[Fix]) -> tuple[Point, ...]:
    """What any house rules did, the problems, what wins, and then the first of the other findings."""
    lead = [Point(f.headline, f.checks) for f in findings if f.question == changes.QUESTION]
    problems = [Point(fix.sentence, fix.checks) for fix in fixes]
    strongest = [Point(hunted.hunt.headline, hunted.strongest[0].checks)] if hunted else []
    others = [
        Point(f"{f.question} {f.headline}", f.checks) for f in findings[len(lead) :] if not f.names_settings
    ]
    points = [*lead, *problems, *strongest, *others]
    return tuple(points[:MOST_POINTS])


def _cells(game: str, tables: Sequence[tuple[str, Table]]) -> Iterator[dict[str, Any]]:
    """Each once, though several questions may share it."""
    seen = set[tuple[object, ...]]()
    for variant, table in tables:
        for row in table.rows(game):
            names = (row[name] for name in ("build", "opponent", "option", "defence"))
            where = variant, frozenset(row["at"].items()), *names
            if where not in seen:
                seen.add(where)
                yield {"rules": variant, **row}


def _refusals(table: Table) -> Iterator[str]:
    """A build or an option that is never legal scores nothing, which must not pass for a finding."""
    for place, problem in (0, "could use none of the options"), (-2, "was never legal"):
        legal = {WHOLE_MENU, *(key[place] for key, cell in table.cells.items() if not cell.refused)}
        reasons = {key[place]: cell.refused for key, cell in table.cells.items() if key[place] not in legal}
        yield from (f"{name} {problem}: {reason}" for name, reason in reasons.items())


def _slug(number: int, question: str) -> str:
    """It names an anchor and a picture's file, so it holds nothing but plain letters and digits."""
    return "-".join([str(number), *re.findall("[a-z0-9]{1,20}", question.lower())[:5]])
