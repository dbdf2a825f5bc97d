"""Builds, options or defences side by side: which leads where, and by how much."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from passado.core.game import AnyGame
from passado.questions.playtest import words
from passado.questions.playtest.findings import Answer, Chart, Mark
from passado.questions.playtest.grid import DEFENCE, OPPONENT, Key, Label
from passado.questions.playtest.questions import MOST_DETAILS, Question, Witness
from passado.questions.playtest.table import CLOSE, Table

ONE_SIDED = 1.2
"""A rival that is never behind, and somewhere this many times as good as the next, leaves no real choice."""
TIE = "a tie"
_BEYOND_COMPARE = 1000
_MOST_CHECKED = 5
_DUEL_TIE = 0.005
_HOLDS_UP = 1.5
"""How many times more of its score one rival must keep than another, for the contrast to be drawn."""

Scores = Mapping[Label, float]
"""By rival."""


@dataclass(frozen=True)
class Compare(Question):
    rivals: str
    """The dimension whose labels compete."""
    along: str | None
    across: str | None
    quote: tuple[Label, ...]
    """Two values along the axis, between which to tell the trend."""

    relief = "no longer ahead everywhere"

    @property
    def wording(self) -> str:
        return f"Which is best: {', '.join(map(str, self.sweep.labels[self.rivals][:5]))}?"

    @property
    def _measure(self) -> words.Measure:
        measure = words.Measure.of(self.sweep)
        return measure._replace(unit="damage taken per attack") if self.rivals == DEFENCE else measure

    def answer(self, table: Table, game: AnyGame) -> Answer | None:
        spans = [name for name in (self.across, self.along) if name]
        contests: dict[tuple[Label, ...], dict[Label, float]] = {}
        for (rival, *where), score in table.scores(self.rivals, *spans).items():
            contests.setdefault(tuple(where), {})[rival] = score
        leaders = {where: self._leader(scores) for where, scores in contests.items()}
        usual = tuple(self._usual(name) for name in spans)
        standing = self._standing(contests[usual], words.place(dict(zip(spans, usual, strict=True))))
        if not self.along:
            told, chart = [standing], self._bars(contests[()])
        elif self.across:
            told, chart = self._told_across(leaders, standing), self._winners(contests, leaders)
        else:
            along = {where[0]: scores for where, scores in contests.items()}
            told, chart = self._told_along(along, standing), self._curves(along)
        winners = set(leaders.values()) - {TIE}
        one_sided = len(winners) == 1 and max(map(self._lead, contests.values())) > ONE_SIDED
        verdict = "One-sided" if one_sided else "A trade-off" if len(winners) > 1 else "Close"
        places: list[Key] = [(x,) for x in self.quote] or [usual] * (not self.across)
        quoted = (
            {self.rivals: rival, **dict(zip(spans, where, strict=True))}
            for where in places
            for rival in self._ranked(contests[where])[:_MOST_CHECKED]
        )
        checks = tuple(check for where in quoted for check in table.checks(where))
        faults = tuple(map(str, winners)) * one_sided
        return Answer(verdict, told[0], tuple(told[1:MOST_DETAILS]), chart, faults, checks)

    def witnesses(self, answer: Answer, table: Table, game: AnyGame) -> Iterator[Witness]:
        (leader,), sweep = answer.faults, table.sweep.thinned().quickened()
        means = {rival: score for (rival,), score in table.scores(self.rivals).items() if rival != leader}
        runner_up, last = (self._ranked(means)[end] for end in (0, -1))
        sides = sweep.only(self.rivals, [leader]), sweep.only(self.rivals, [last])
        sweep = sweep.only(self.rivals, [leader, runner_up, last])
        complaint = f"{leader} is never behind {words.listed(means)} in {self._measure.unit}"
        yield Witness(
            leader, replace(self, sweep=sweep, quote=()), sides, complaint, "makes it a real choice"
        )

    def _usual(self, dimension: str) -> Label:
        axis = self.sweep.axes.get(dimension)
        return axis.usual if axis else self.sweep.labels[dimension][0]

    def _ranked(self, scores: Scores) -> list[Label]:
        """Best first. For the defending side, less is better."""
        return sorted(scores, key=scores.__getitem__, reverse=self.rivals not in (DEFENCE, OPPONENT))

    def _leader(self, scores: Scores) -> Label:
        first, second, *_ = self._ranked(scores)
        margins = (
            max(_DUEL_TIE, option.margin) if option.duel else CLOSE for option in self.sweep.options.values()
        )
        return first if abs(scores[first] - scores[second]) > max(margins) else TIE

    def _lead(self, scores: Scores) -> float:
        """How many times as good as the runner-up the leader is."""
        low, high = sorted(scores[rival] for rival in self._ranked(scores)[:2])
        return (high + CLOSE) / (low + CLOSE)

    def _standing(self, scores: Scores, where: str) -> str:
        ranked, measure = self._ranked(scores), self._measure
        ahead, verb = (2, "tied on") if self._leader(scores) == TIE else (1, "led with")
        others = words.listed(f"{measure.figure(scores[rival])} for {rival}" for rival in ranked[ahead:])
        start = words.opening(where)
        end = f", against {others}" if others else ""
        return f"{start}{words.listed(ranked[:ahead])} {verb} {measure.said(scores[ranked[0]])}{end}."

    def _stretches(self, leaders: Mapping[Label, Label], but: Label | None = None) -> str:
        """Who led where, as in: Hit led at armour 0 to 8; Damage led at armour 10 to 40."""
        assert self.along
        spans = {
            leader: words.stretch(self.along, {x for x in leaders if leaders[x] == leader}, list(leaders))
            for leader in dict.fromkeys(leaders.values())
        }
        clauses = [f"{leader} led {span}" for leader, span in spans.items() if leader not in (TIE, but)]
        if TIE in spans and but != TIE:
            clauses.append(f"{'it' if clauses else 'It'} was a tie {spans[TIE]}")
        return "; ".join(clauses)

    def _told_along(self, contests: Mapping[Label, Scores], standing: str) -> list[str]:
        assert self.along
        leaders = {x: self._leader(scores) for x, scores in contests.items()}
        labels, elsewhere = list(contests), self._stretches(leaders, but=leaders[self._usual(self.along)])
        told = [f"{standing} {elsewhere}." if elsewhere else standing, f"{self._stretches(leaders)}."]
        widest = max(labels, key=lambda x: self._lead(contests[x]))
        if ONE_SIDED < (lead := self._lead(contests[widest])) < _BEYOND_COMPARE:
            where = words.place({self.along: widest})
            told.append(f"The widest gap was {where}, where {leaders[widest]} did {lead:.1f} times as well.")
        if self.quote:
            return [self._trend(contests, *self.quote), standing, *told[1:]]
        numbered = len(labels) > 1 and all(isinstance(x, int) for x in labels)
        return [*told, self._trend(contests, labels[0], labels[-1])] if numbered else told

    def _trend(self, contests: Mapping[Label, Scores], start: Label, end: Label) -> str:
        before, after, measure = contests[start], contests[end], self._measure
        kept = {rival: after[rival] / before[rival] if before[rival] else 1.0 for rival in before}
        first, *rest = sorted(kept, key=kept.__getitem__)
        moves = {rival: measure.move(before[rival], after[rival]) for rival in kept}
        moves |= {
            r: f"stayed at {measure.figure(after[r])}" for r in kept if abs(after[r] - before[r]) < CLOSE
        }
        verb = "fell " if kept[first] < 1 - CLOSE else "rose " * moves[first].startswith("from")
        opening = f"From {self.along} {start} to {end}, {first} {verb}{moves[first]} {measure.unit}"
        if len(rest) == 1 and 1 - CLOSE > kept[rest[0]] > kept[first] * _HOLDS_UP:
            return f"{opening}, but {rest[0]} only {moves[rest[0]]}."
        return f"{opening}, {'and ' * (len(rest) == 1)}{words.listed(f'{r} {moves[r]}' for r in rest)}."

    def _told_across(self, leaders: Mapping[tuple[Label, ...], Label], standing: str) -> list[str]:
        (first, most), *rest = Counter(leaders.values()).most_common()
        others = [f"{rival} in {words.percent(count / len(leaders))}" for rival, count in rest]
        share = f"{words.percent(most / len(leaders))} of cases" if rest else f"all {len(leaders)} cases"
        headline = words.listed([f"The best choice was {first} in {share}", *others])
        return [f"{headline}{self._pattern(leaders)}.", *self._rows(leaders), standing]

    def _pattern(self, leaders: Mapping[tuple[Label, ...], Label]) -> str:
        """Where the runner-up has most of its wins."""
        counts = Counter(leader for leader in leaders.values() if leader != TIE).most_common()
        if len(counts) < 2:
            return ""
        assert self.across and self.along  # noqa: PT018
        rival, patterns = counts[1][0], []
        for side, dimension in enumerate((self.across, self.along)):
            labels = self.sweep.labels[dimension]
            won = Counter(where[side] for where, leader in leaders.items() if leader == rival)
            if mostly := {label for label in won if 2 * won[label] * len(labels) > len(leaders)}:
                patterns.append(
                    (sum(won[label] for label in mostly), words.stretch(dimension, mostly, labels))
                )
        return f". {rival} mostly led {max(patterns)[1]}" if patterns else ""

    def _rows(self, leaders: Mapping[tuple[Label, ...], Label]) -> Iterator[str]:
        """A sentence for each set of rows that tell the same story."""
        assert self.across
        rows, alike = self.sweep.labels[self.across], dict[str, list[Label]]()
        for row in rows:
            story = self._stretches({x: leader for (y, x), leader in leaders.items() if y == row})
            alike.setdefault(story, []).append(row)
        return (words.sentence(f"{words.stretch(self.across, some, rows)}: {s}") for s, some in alike.items())

    def _bars(self, scores: Scores) -> Chart:
        measure = self._measure
        marks = (Mark(str(r), scores[r], note=measure.figure(scores[r])) for r in self._ranked(scores))
        return Chart("bars", tuple(marks), measure.unit, shares=measure.shares)

    def _curves(self, contests: Mapping[Label, Scores]) -> Chart:
        marks = (Mark(str(r), score, x) for x, scores in contests.items() for r, score in scores.items())
        unit, shares = self._measure
        return Chart("curves", tuple(marks), unit, self.along or "", shares, 0.5 if shares else None)

    def _winners(
        self, contests: Mapping[tuple[Label, ...], Scores], leaders: Mapping[tuple[Label, ...], Label]
    ) -> Chart:
        marks = []
        for (row, x), scores in contests.items():
            first, second, *_ = self._ranked(scores)
            name = f"{self.across} {row}" if self.across in self.sweep.axes else str(row)
            marks.append(Mark(name, abs(scores[first] - scores[second]), x, str(leaders[row, x])))
        unit, shares = self._measure
        return Chart("winners", tuple(marks), f"lead in {unit}", self.along or "", shares)
