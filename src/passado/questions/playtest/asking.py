"""From a study's `[[questions]]` to questions that can be answered."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeVar

from passado.core.errors import BadInput, one_of
from passado.core.input.spelling import find
from passado.questions.playtest.builds import Build
from passado.questions.playtest.fields import OptionFields, QuestionFields
from passado.questions.playtest.grid import (
    BEST_DEFENCE,
    BUILD,
    DEFENCE,
    OPTION,
    READING,
    VALUE,
    Axis,
    Changes,
    Label,
    Sweep,
    label_of,
    values_of,
)
from passado.questions.playtest.questions import Question
from passado.questions.playtest.questions.compare import Compare
from passado.questions.playtest.questions.settings import AS_IT_STANDS, Readings, Tune
from passado.questions.playtest.questions.unused import Unused
from passado.questions.playtest.questions.worth import Worth
from passado.questions.playtest.words import thinned
from passado.questions.rulebook import Setting

T = TypeVar("T")

_MOST_FOUGHT = 8

# Each kind of question, and the fields that only it takes.
_KINDS = {
    "compare": {"along", "across", "quote"},
    "worth": set(),
    "find": set(),
    "tune": {"values", "across"},
    "readings": set(),
}


class Asked(NamedTuple):
    question: Question
    fields: QuestionFields
    standard: bool = False
    """The study did not put it."""

    @property
    def wording(self) -> str:
        return self.fields.ask or self.question.wording


@dataclass(frozen=True)
class Asker:
    everything: Sweep
    """With what is set aside, too."""
    choices: Collection[str]
    settings: Mapping[str, Setting]
    currency: str
    lists_options: bool

    def standard(self, asked: Iterable[Asked]) -> list[Asked]:
        """The questions that every study gets, unless it has put them itself."""
        usual = [QuestionFields(find="unused"), *(QuestionFields(worth=choice) for choice in self.choices)]
        put = {_topic(ask.question) for ask in asked}
        return [
            ask._replace(standard=True) for ask in map(self.ask, usual) if _topic(ask.question) not in put
        ]

    def whole_fights(self) -> Asked:
        """For house rules, which may show in no single attack. The builds meet the first that is armed."""
        sweep = self.sweep(QuestionFields())
        builds = {name: sweep.builds[name] for name in thinned(list(sweep.builds), _MOST_FOUGHT)}
        foes = [*sweep.opponents.values(), *sweep.builds.values()]
        foe = next((foe for foe in foes if foe.fields.get("weapons")), foes[0])
        options = {"a whole fight": OptionFields(duel="simulated")}
        sweep = replace(sweep, builds=builds, opponents={foe.name: foe}, options=options)
        return Asked(
            Compare(sweep, BUILD), QuestionFields(ask="How do the builds fare in whole fights?"), True
        )

    def ask(self, fields: QuestionFields) -> Asked:
        kinds = [kind for kind in _KINDS if getattr(fields, kind) is not None]
        if len(kinds) != 1:
            raise BadInput(f"give exactly one of {', '.join(_KINDS)}")
        if stray := fields.model_fields_set & set().union(*_KINDS.values()) - _KINDS[kinds[0]]:
            raise BadInput(f"a question with {kinds[0]} does not take this", min(stray))
        return Asked(self._question(fields), fields)

    def sweep(self, fields: QuestionFields, *free: str | None, whole: bool = False) -> Sweep:
        """The cells that a question names. An axis that is neither free nor named is whole, or else usual."""
        every = self.everything
        sweep = replace(
            every,
            builds=_having(_some(every.builds, fields.builds, "builds"), fields.having),
            opponents=_some(every.opponents, fields.opponents, "opponents"),
            options=_some(every.options, fields.options, "options"),
            defences=_some(every.defences, fields.defences, "defences"),
        )
        if sweep.duels and not all(option.duel for option in sweep.options.values()):
            raise BadInput("duels cannot be compared with single attacks", "options")
        if len({option.measure for option in sweep.options.values()}) > 1:
            raise BadInput("these are scored in different ways, and cannot be compared", "options")
        if all(option.duel or option.defend for option in sweep.options.values()):
            sweep = replace(sweep, defences={BEST_DEFENCE: (None,)})
        elif DEFENCE not in free:
            allowed = tuple(phrase for phrases in sweep.defences.values() for phrase in phrases)
            sweep = replace(sweep, defences={" or ".join(sweep.defences): allowed})
        if sweep.duels or not whole:
            sweep = sweep.pinned(*free)
        for typed, values in fields.at.items():
            axis = every.axes[one_of(typed, every.axes, "at")]
            labels = map(axis.label, values if values and isinstance(values, list) else [values])
            sweep = replace(sweep, axes={**sweep.axes, axis.name: axis.only(labels)})
        return sweep

    def _question(self, fields: QuestionFields) -> Question:
        if fields.compare:
            return self._compare(fields, fields.compare)
        if fields.tune is not None:
            return self._tune(fields, fields.tune)
        if fields.readings is not None:
            return self._readings(fields, fields.readings)
        if fields.find == "useless":
            return self._against_armour(fields)
        sweep = self.sweep(fields, whole=True)
        if fields.find == "unused":
            return Unused(sweep.with_menu(), fields.problem and self.lists_options)
        sweep = sweep if fields.options else sweep.with_menu()
        if fields.worth:
            return Worth(sweep, one_of(fields.worth, self.choices, "worth"), self.currency)
        return Compare(sweep, BUILD, currency=self.currency)

    def _against_armour(self, fields: QuestionFields) -> Compare:
        """The builds' best attacks, at the usual armour and at the last."""
        axes = self.everything.axes.values()
        name = next(
            (axis.name for axis in axes if any(path.startswith("b.armor") for path in axis.paths)), None
        )
        sweep = self.sweep(fields, name).with_menu()
        quote = (sweep.axes[name].pin, sweep.labels[name][-1]) if name else ()
        return Compare(sweep, BUILD, name, quote=tuple(dict.fromkeys(quote)))

    def _compare(self, fields: QuestionFields, typed: str) -> Compare:
        dimensions = self.everything.labels
        rivals = one_of(typed, [name for name in dimensions if name not in self.everything.axes], "compare")
        others = [name for name in dimensions if name != rivals]
        along = fields.along and one_of(fields.along, others, "along")
        across = fields.across and one_of(fields.across, [name for name in others if name != along], "across")
        sweep = self.sweep(fields, rivals, along, across)
        if across and not along:
            along, across = across, None
        if len(sweep.labels[rivals]) < 2:
            raise BadInput(f"there must be two or more {rivals} to compare", "compare")
        if fields.quote and (len(fields.quote) != 2 or along not in sweep.axes or across):
            raise BadInput("give two values of the axis in along, and no across", "quote")
        if rivals == OPTION or not (fields.options or OPTION in (along, across)):
            sweep = sweep.with_menu()
        return Compare(
            sweep, rivals, along, across, tuple(sweep.axes[str(along)].label(x) for x in fields.quote)
        )

    def _tune(self, fields: QuestionFields, tune: Mapping[str, str]) -> Tune:
        across = fields.across and one_of(fields.across, self.everything.axes, "across")
        tuned = [one_of(option, self.everything.options, "tune") for option in tune]
        named = tuple(dict.fromkeys((*_some(self.everything.options, fields.options, OPTION), *tuned)))
        sweep = self.sweep(fields.model_copy(update={"options": named}), across)
        if not tuned or len(named) == len(tuned):
            raise BadInput("name the options to tune, and leave one that is not, to measure them by", "tune")
        numbers = [name for name, setting in self.settings.items() if type(setting.value) is int]
        settings = [one_of(setting, numbers, "tune") for setting in tune.values()]
        axis = Axis.over(
            VALUE, (f"rules.{s}" for s in settings), values_of(fields.values) if fields.values else [""]
        )
        if len(axis.steps) < 2 or not all(isinstance(label, int) for label in axis.steps):
            raise BadInput("give two or more whole numbers to try", "values")
        return Tune(sweep.along(axis), dict(zip(tuned, settings, strict=True)), across)

    def _readings(self, fields: QuestionFields, typed: tuple[str, ...]) -> Readings:
        settings = {name: setting for name, setting in self.settings.items() if setting.choices}
        if typed and not find("all", typed):
            settings = _some(settings, typed, "readings")
        else:
            # A choice inside a table, such as a weapon's cost, is data and not a reading.
            settings = {name: setting for name, setting in settings.items() if "." not in name}
        if not settings:
            raise BadInput("this game has no setting with readings to choose from", "readings")
        meanings = {name: setting.text for name, setting in settings.items()}
        steps: dict[Label, Changes] = {AS_IT_STANDS: {}}
        for name, value, choices, _ in settings.values():
            steps |= {f"{name}={label_of(c)}": {f"rules.{name}": c} for c in choices if c != value}
        sweep = self.sweep(fields).along(Axis(READING, steps, AS_IT_STANDS))
        return Readings(sweep if fields.options else sweep.with_menu(), meanings)


def _topic(question: Question) -> object:
    return question.choice if isinstance(question, Worth) else type(question)


def _some(every: Mapping[str, T], typed: Iterable[str], field: str) -> dict[str, T]:
    """Those named, or with no names all that are not set aside."""
    names = [one_of(name, every, field) for name in typed]
    names = names or [name for name, entry in every.items() if not getattr(entry, "aside", False)]
    if not names:
        raise BadInput("all are set aside; leave at least one that is not", field)
    return {name: every[name] for name in names}


def _having(builds: dict[str, Build], typed: Iterable[str]) -> dict[str, Build]:
    """The builds that took one of the named picks, in each choice that has any named."""
    choices = {pick: choice for build in builds.values() for choice, pick in build.picks.items()}
    wanted = {one_of(pick, choices, "having") for pick in typed}
    narrowed = {choices[pick] for pick in wanted}
    kept = {
        name: b for name, b in builds.items() if all(b.picks.get(choice) in wanted for choice in narrowed)
    }
    if not kept:
        raise BadInput("no build has these together", "having")
    return kept
