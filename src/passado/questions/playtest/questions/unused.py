"""Where each option is the best on the whole menu. A "never" is said only if a search cannot refute it."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from passado.questions.playtest import words
from passado.questions.playtest.grid import WHOLE_MENU, Key
from passado.questions.playtest.problems import DeadOption, Found
from passado.questions.playtest.questions import Inquiry, Question
from passado.questions.playtest.results import Answer, Chart, Check, Mark
from passado.questions.playtest.table import CLOSE, Table

_MOST_BUILDS, _MOST_TOLD, _MOST_FOUGHT = 6, 6, 4


class _Record(NamedTuple):
    """One option, through a table."""

    table: Table
    shares: dict[Key, float]
    """For each of its cells, its score over the best one there."""
    bests: dict[Key, Key]

    @property
    def wins(self) -> list[Key]:
        return [key for key, share in self.shares.items() if share >= 1 - CLOSE]

    @property
    def seconds(self) -> list[Key]:
        """Where nothing outdoes it but another of its own sort."""
        cells = {key: self.table.cells[key] for key in self.shares}
        return [key for key, cell in cells.items() if cell.rest_of_menu and cell.score > cell.rest_of_menu]

    @property
    def nearest(self) -> Key:
        """Of those where it is the best, the one where it is furthest ahead."""
        cells = self.table.cells
        return max(self.shares, key=lambda k: (self.shares[k], cells[k].score - (cells[k].rest_of_menu or 0)))


@dataclass(frozen=True)
class Unused(Question):
    finds_problems: bool
    """Not where the options come from the menu, since many of those were never meant to do damage."""

    @property
    def wording(self) -> str:
        return "Is every option the best choice somewhere?"

    def answer(self, inquiry: Inquiry) -> Answer | None:
        records = _records(inquiry.table)
        if len(records) < 2:
            return None
        if inquiry.ranges and WHOLE_MENU in self.sweep.options and not all(r.wins for r in records.values()):
            wider = _records(_widened(inquiry, [record for record in records.values() if not record.wins]))
            records |= {
                name: r for name, r in wider.items() if r.wins or (name in records and not records[name].wins)
            }
        order = sorted(records, key=lambda name: -len(records[name].wins))
        told, checks = defaultdict[str, list[str]](list), list[Check]()
        for name in order:
            story = self._story(inquiry, name, records[name], checks, name in order[-_MOST_FOUGHT:])
            told[_tried(records[name].table)].append(story)
        headline = [line for tried, stories in told.items() for line in (tried, *stories[-_MOST_TOLD:])]
        if len(told) == 1:
            headline += _rest(inquiry, list(records.values()))
        shares = {name: len(records[name].wins) / len(records[name].shares) for name in order}
        marks = (
            Mark(name, share, note=words.percent(share), stressed=not share) for name, share in shares.items()
        )
        return Answer(
            " ".join(headline),
            tuple(story for stories in told.values() for story in stories[:-_MOST_TOLD]),
            Chart("bars", tuple(marks), "share of cases in which it did best", shares=True),
            tuple(dict.fromkeys(checks)),
            next(iter(told)),
        )

    def _story(
        self, inquiry: Inquiry, name: str, record: _Record, checks: list[Check], may_fight: bool
    ) -> str:
        table, nearest = record.table, record.nearest
        has_menu = WHOLE_MENU in table.sweep.options
        best = "did the most damage" if has_menu else "did best"
        checks += [*table.check(nearest), *table.check(record.bests[nearest])]
        if wins := record.wins:
            return words.sentence(f"{name} {best} in {words.counted(len(wins), 'case')}", _line(table, wins))
        if seconds := record.seconds:
            ahead = " or ".join(dict.fromkeys(inquiry.trick(table, record.bests[key]) for key in seconds))
            return words.sentence(
                f"{name} never {best}, but in {words.counted(len(seconds), 'case')} was behind only {ahead}"
            )
        share = words.percent(record.shares[nearest])
        never = words.sentence(f"{name} never {best}, and at its nearest reached {share} of the best")
        if not (self.finds_problems and may_fight and has_menu) or inquiry.problems is None:
            return never
        case, where = table.sweep.case(nearest), words.region(table.sweep, _labels(table, [nearest]))
        option = DeadOption(
            f"An option that does not pay: {name}", table.sweep.options[name], case.twin(), where
        )
        if (shown := option.shown(case.rules, inquiry.duels)) is None:
            return never
        checks += shown.checks
        if not shown.is_problem:
            return f"{never} But going first against a twin, opening with it won {shown.figure}."
        inquiry.problems.append(Found(option, shown, case.rules))
        return never


def _records(table: Table) -> dict[str, _Record]:
    """An option that never scores, such as a hold, cannot be judged by its cells."""
    bests = {key[:-2]: key for key in table.best_keys()}
    records = {name: _Record(table, {}, {}) for name in table.sweep.options}
    for key, cell in table.cells.items():
        best, record = table.cells[bests[key[:-2]]], records[str(key[-2])]
        is_level = best.score - cell.score <= best.margin + cell.margin + CLOSE
        record.shares[key] = (1.0 if is_level else cell.score / best.score) if cell.score else 0.0
        record.bests[key] = bests[key[:-2]]
    return {
        name: record for name, record in records.items() if name != WHOLE_MENU and any(record.shares.values())
    }


def _widened(inquiry: Inquiry, doubted: list[_Record]) -> Table:
    """Over the range that characters have, for the builds with which those options came nearest."""
    sweep = inquiry.table.sweep
    nearest = (dict.fromkeys(key[0] for key in sorted(r.shares, key=lambda k: -r.shares[k])) for r in doubted)
    in_turn = list(dict.fromkeys(build for place in zip(*nearest, strict=True) for build in place))
    builds = {name: build for name, build in sweep.builds.items() if name in in_turn[:_MOST_BUILDS]}
    return inquiry.tabulate(replace(sweep, builds=builds).pinned().along(*inquiry.ranges))


def _rest(inquiry: Inquiry, records: list[_Record]) -> Iterator[str]:
    """What did best wherever none of the options did."""
    table, won = records[0].table, {key[:-2] for record in records for key in record.wins}
    if won and (rest := [key for key in table.best_keys() if key[:-2] not in won and table.cells[key].score]):
        tricks = [inquiry.trick(table, key) for key in rest]
        yield words.sentence(
            f"{words.attacks(tricks)} did the most in {words.counted(len(rest), 'other case')}"
        )


def _tried(table: Table) -> str:
    what = "Every attack was" if WHOLE_MENU in table.sweep.options else "These options were"
    cases, extent = words.counted(len(table.best_keys()), "case"), words.listed(words.extent(table.sweep, 2))
    return f"{what} tried in {cases}{f', covering {extent}' * bool(extent)}."


def _labels(table: Table, keys: list[Key]) -> dict[str, set[int | str]]:
    """In each dimension in which the keys keep to some of its labels."""
    every = list(table.sweep.labels.items())[:-2]
    taken = {name: {key[place] for key in keys} for place, (name, _) in enumerate(every)}
    return {name: taken[name] for name, labels in every if len(taken[name]) < len(labels)}


def _line(table: Table, wins: list[Key]) -> str:
    """Where the line lies: around each label that has at least half as many of the wins as any other."""
    counts = [Counter(key[place] for key in wins) for place in range(len(wins[0]) - 2)]
    inside = [
        key for key in wins if all(2 * n[x] >= max(n.values()) for n, x in zip(counts, key, strict=False))
    ]
    if not (labels := 2 * len(inside) > len(wins) and _labels(table, inside)):
        return ""
    share = ("all " if inside == wins else "mostly ") * (len(wins) > 1)
    return share + words.region(table.sweep, labels)
