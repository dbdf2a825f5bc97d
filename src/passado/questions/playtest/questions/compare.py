"""Builds, options or defences side by side: which leads where, and by how much."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from passado.questions.playtest import words
from passado.questions.playtest.grid import BUILD, DEFENCE, OPPONENT, OPTION, WHOLE_MENU, Key, Label
from passado.questions.playtest.questions import MOST_DETAILS, Inquiry, Question
from passado.questions.playtest.results import Answer, Chart, Mark
from passado.questions.playtest.table import CLOSE, Figure

TIE = "a tie"
_MOST_QUOTED, _MOST_RIVALS = 4, 6

Contest = Mapping[Label, Figure]
"""By rival."""


@dataclass(frozen=True)
class Compare(Question):
    rivals: str
    """The dimension whose labels compete."""
    along: str | None = None
    across: str | None = None
    quote: tuple[Label, ...] = ()
    """The values along the axis at which to give figures."""
    currency: str = ""
    """If there is one, each build is given with its price."""

    @property
    def wording(self) -> str:
        named = [str(label) for label in self.sweep.labels[self.rivals] if label != WHOLE_MENU]
        if len(named) > _MOST_RIVALS:
            return f"Which of the {len(named)} {self.rivals} does best?"
        return f"Which does better: {', '.join(named)}?"

    def answer(self, inquiry: Inquiry) -> Answer:
        table, spans = inquiry.table, [name for name in (self.across, self.along) if name]
        contests = defaultdict[Key, dict[Label, Figure]](dict)
        for (rival, *where), figure in table.figures(self.rivals, *spans).items():
            contests[tuple(where)][rival] = figure
        menu = {where: of.pop(WHOLE_MENU) for where, of in contests.items() if WHOLE_MENU in of}
        leaders = {where: self._leader(contest) for where, contest in contests.items()}
        quoted, terms = self._quoted(), words.terms(self.sweep, self.rivals, *spans)
        told, details = [self._standing(inquiry, contests[where], where) for where in quoted], []
        if self.across:
            told = list(self._rows(leaders))
            if len(told) > _MOST_QUOTED:
                counts = (f"{_led(who)} in {count}" for who, count in Counter(leaders.values()).most_common())
                told, details = [f"of {len(leaders)} cases, {words.listed(counts)}"], told
        elif len(set(leaders.values())) > 1 and len(quoted) < len(leaders):
            told.append(self._stretches({where[0]: leader for where, leader in leaders.items()}))
        if self.rivals == BUILD and self.sweep.measure == "win" and not self.across:
            told += self._underdogs(contests)
        told += _outdone(inquiry, contests, menu)
        told[0] = f"{terms}{': ' if quoted[1:] else ', '}" * bool(terms) + told[0]
        named = (contests[where][rival] for where in quoted for rival in self._named(contests[where]))
        return Answer(
            " ".join(map(words.sentence, told)),
            tuple(map(words.sentence, details[:MOST_DETAILS])),
            self._chart(contests, leaders),
            table.checks(*named),
            terms,
        )

    def _quoted(self) -> list[Key]:
        if not self.along or self.across:
            return [] if self.across else [()]
        axis = self.sweep.axes.get(self.along)
        labels = self.quote or ([axis.pin] if axis else self.sweep.labels[self.along][:_MOST_QUOTED])
        return [(label,) for label in labels]

    def _ranked(self, contest: Contest) -> list[Label]:
        """Best first. For the defending side, less is better."""
        sign = 1 if self.rivals in (DEFENCE, OPPONENT) else -1
        return sorted(contest, key=lambda rival: sign * contest[rival].value)

    def _named(self, contest: Contest) -> list[Label]:
        """Of many, the best few and the worst."""
        ranked = self._ranked(contest)
        return ranked if len(ranked) <= _MOST_RIVALS else [*ranked[: _MOST_RIVALS - 1], ranked[-1]]

    def _leader(self, contest: Contest) -> Label:
        first, *others = self._ranked(contest)
        one, other = contest[first], contest[next(iter(others), first)]
        return first if abs(one.value - other.value) > one.margin + other.margin + CLOSE else TIE

    def _standing(self, inquiry: Inquiry, contest: Contest, where: Key) -> str:
        measure, clauses = self.sweep.measure, list[str]()
        verb, unit = (
            ("let through", words.DEEDS[measure][1]) if self.rivals == DEFENCE else words.DEEDS[measure]
        )
        for rival in self._named(contest):
            value, _, keys = contest[rival]
            said = f"{verb} {words.figure(measure, value)}{unit * (not clauses)}"
            is_free = WHOLE_MENU in self.sweep.options and self.rivals != OPTION and len(keys) == 1
            if is_free and (trick := inquiry.trick(inquiry.table, keys[0])):
                said += f" ({trick})"
            if self.currency and (price := self.sweep.builds[str(rival)].cost(inquiry.game)) is not None:
                said += f" for {price:,} {self.currency}"
            clauses.append(f"they {said} against {rival}" if self.rivals == OPPONENT else f"{rival} {said}")
        if len(contest) > len(clauses):
            clauses[-1] = f"last of the {len(contest)}, {clauses[-1]}"
        return (
            f"{words.stretch(self.along, where, where)}, {words.listed(clauses)}"
            if self.along
            else words.listed(clauses)
        )

    def _underdogs(self, contests: Mapping[Key, Contest]) -> Iterator[str]:
        """The best of some builds may still lose."""
        hopes = [
            (rival, where)
            for where, contest in contests.items()
            for rival, figure in contest.items()
            if figure.value + figure.margin >= 0.5
        ]
        if not hopes:
            yield "none of them won even half the time"
        elif self.along and not hopes[1:]:
            ((rival, where),) = hopes
            place = words.stretch(self.along, where, where)
            yield f"only {rival} won half the time or more, and only {place}"

    def _stretches(self, leaders: Mapping[Label, Label]) -> str:
        """Who led where, as in: Hit did best at armour 0 to 8; Damage did best at armour 10 to 40."""
        places = {who: {x for x in leaders if leaders[x] == who} for who in leaders.values()}
        return "; ".join(
            f"{_led(who)} {words.stretch(str(self.along), at, list(leaders))}" for who, at in places.items()
        )

    def _rows(self, leaders: Mapping[Key, Label]) -> Iterator[str]:
        """A sentence for each set of rows that tell the same story."""
        across, alike = str(self.across), defaultdict[str, list[Label]](list)
        for row in (rows := self.sweep.labels[across]):
            alike[self._stretches({x: leader for (y, x), leader in leaders.items() if y == row})].append(row)
        return (f"{words.stretch(across, some, rows)}: {story}" for story, some in alike.items())

    def _chart(self, contests: Mapping[Key, Contest], leaders: Mapping[Key, Label]) -> Chart:
        measure = self.sweep.measure
        unit, shares = words.UNITS[measure], measure != "damage"
        if self.across:
            marks = []
            for (row, x), contest in contests.items():
                first, second, *_ = (contest[rival].value for rival in self._ranked(contest))
                name = f"{self.across} {row}" if self.across in self.sweep.axes else str(row)
                marks.append(Mark(name, abs(first - second), x, str(leaders[row, x])))
            return Chart("winners", tuple(marks), f"lead in {unit}", str(self.along), shares)
        if self.along:
            marks = [
                Mark(str(r), f.value, x) for (x,), contest in contests.items() for r, f in contest.items()
            ]
            x_title = self.along if self.along in self.sweep.axes else ""
            return Chart("curves", tuple(marks), unit, x_title, shares, 0.5 if measure == "win" else None)
        values = {str(rival): contests[()][rival].value for rival in self._ranked(contests[()])}
        marks = [Mark(rival, value, note=words.figure(measure, value)) for rival, value in values.items()]
        return Chart("bars", tuple(marks), unit, shares=shares)


def _led(leader: Label) -> str:
    return "it was a tie" if leader == TIE else f"{leader} did best"


def _outdone(inquiry: Inquiry, contests: Mapping[Key, Contest], menu: Mapping[Key, Figure]) -> Iterator[str]:
    """The best of some options must not pass for the best that there is."""
    bests = {where: max(figure.value for figure in contests[where].values()) for where in menu}
    if better := [figure for where, figure in menu.items() if figure.value > bests[where] + CLOSE]:
        tricks = [inquiry.trick(inquiry.table, key) for figure in better for key in figure.keys]
        some = f"in {len(better)} of the {len(menu)} cases, " * (len(menu) > 1)
        yield f"{some}{words.attacks(tricks)} did more damage than these"
