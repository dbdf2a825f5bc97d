"""The pieces of a report's sentences. Those are in the past tense, where any name fits any verb."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import groupby
from typing import TypeVar

from passado.core.game import AnyGame
from passado.core.input.phrases import Phrase
from passado.questions.playtest.attacks import special_words
from passado.questions.playtest.fields import OptionFields
from passado.questions.playtest.grid import (
    BUILD,
    DEFENCE,
    DIMENSIONS,
    OPPONENT,
    OPTION,
    READING,
    VALUE,
    WHOLE_MENU,
    Key,
    Label,
    Sweep,
    label_of,
)
from passado.questions.rulebook import Setting

T = TypeVar("T")

UNITS = {
    "damage": "damage per action",
    "hit": "chance of success",
    "win": "win chance",
    "alive": "chance of winning without killing",
}
DEEDS = {
    "damage": ("dealt", " damage per action"),
    "hit": ("succeeded", " of the time"),
    "win": ("won", ""),
    "alive": ("won without killing in", " of fights"),
}
"""The words before a figure, and after it."""
UNSETTLED = (
    "In some duels the search stopped before it was sure of the best play, so those may be a few points off."
)
_PREPOSITIONS = {BUILD: "for", OPPONENT: "against", OPTION: "with", DEFENCE: "against"}


def figure(measure: str, score: float) -> str:
    return {"damage": amount, "hit": percent}.get(measure, chance)(score)


def gain(measure: str, difference: float) -> str:
    return amount(difference) if measure == "damage" else counted(round(100 * difference), "point")


def amount(number: float) -> str:
    return f"{number:,.{2 if 0 < abs(number) < 0.95 else 1}f}"


def percent(share: float) -> str:
    """Only all is 100%, and only none is 0%."""
    if 1e-9 < share < 0.005 or 0.995 <= share < 1 - 1e-9:
        return "under 1%" if share < 0.5 else "over 99%"
    return f"{share:.0%}"


def chance(share: float) -> str:
    """Of a fight. What never happened in some thousands is not called impossible."""
    return percent(min(max(share, 0.001), 0.999))


def listed(names: Iterable[object], most: int = 6) -> str:
    words = list(map(str, names))
    if len(words) > most + 1:
        words[most:] = [f"{len(words) - most} more"]
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'s' * (abs(number) != 1)}"


def sentence(*clauses: str) -> str:
    text = ", ".join(filter(None, clauses))
    opening = 1 + text.startswith("“")
    return f"{text[:opening].upper()}{text[opening:]}."


def money(funds: Mapping[str, int]) -> str:
    return listed(counted(n, name) if name == "step" else f"{n:,} {name}" for name, n in funds.items())


def basket(purchases: Iterable[str]) -> list[str]:
    """With any repeats counted."""
    things = [name + f" ({count} times)" * (count > 1) for name, count in Counter(purchases).items()]
    return things or ["nothing"]


def thinned(members: Sequence[T], most: int) -> list[T]:
    """No more than so many, evenly spread, with the first and the last."""
    last = len(members) - 1
    return list(members) if last < most else [members[round(n * last / (most - 1))] for n in range(most)]


def trick(game: AnyGame, action: Phrase) -> str:
    """What sets an action apart from a plain attack: "aimed at the head", or "grab"."""
    told = {word.name: word.told for verb in game.verbs if verb.name == action.verb for word in verb.words}
    values = {name: action.text(name).replace("_", " ") for name in special_words(game, action)}
    special = [
        (told[name] or f"{name} {{value}}").format(value=v, item=f"the {v}") for name, v in values.items()
    ]
    return ", ".join([action.verb.replace("-", " ")] * (action.verb != game.verbs[0].name) + special)


def attack(trick: str) -> str:
    """A trick's name need not be a noun, so it is quoted."""
    return f"“{trick}”" if trick else "a plain attack"


def attacks(tricks: Iterable[str]) -> str:
    (commonest, _), *others = Counter(tricks).most_common()
    return f"some other attack (most often {attack(commonest)})" if others else attack(commonest)


def change(setting: Setting, now: object) -> str:
    """By the setting's description, since its name is the program's and not the game's."""
    *tables, name = setting.name.replace("_", " ").split(".")
    about = ": ".join(part[:1].lower() + part[1:] for part in setting.text.rstrip(".").split(". ")) or name
    if tables and tables[-1].rstrip("s") not in about.lower():
        about = f"{tables[-1]}: {about}"
    was, now = (str(label_of(value)).replace("_", " ") for value in (setting.value, now))
    return f"Change “{about}” from {was} to {now}"


def stretch(dimension: str, some: Collection[Label], of: Sequence[Label]) -> str:
    """Where along a dimension: "at armour 0 to 8 and 30", or "for Light and Heavy"."""
    if dimension in DIMENSIONS:
        return f"{_PREPOSITIONS[dimension]} {listed((label for label in of if label in some), 4)}"
    runs = [list(run) for inside, run in groupby(of, some.__contains__) if inside]
    spans = ([f"{run[0]} to {run[-1]}"] if len(run) > 2 and isinstance(run[0], int) else run for run in runs)
    return f"at {dimension} {listed(span for some_spans in spans for span in some_spans)}"


def region(sweep: Sweep, labels: Mapping[str, Collection[Label]]) -> str:
    """Where along several: "for Heavy at skill 90, armour 0 to 10"."""
    parts = {name: stretch(name, some, sweep.labels[name]) for name, some in labels.items()}
    axes = ", ".join(part.removeprefix("at ") for name, part in parts.items() if name not in DIMENSIONS)
    return " ".join(
        [*(part for name, part in parts.items() if name in DIMENSIONS), *[f"at {axes}"] * bool(axes)]
    )


def place(sweep: Sweep, key: Key) -> str:
    """Where a cell is, but for its build and its defence."""
    return region(sweep, {name: [label] for name, label in list(zip(sweep.labels, key, strict=False))[1:-1]})


def terms(sweep: Sweep, *told: str | None) -> str:
    """All that bears on a figure and is not usual, but for the dimensions that are told beside it."""
    labels = {name: every for name, every in sweep.labels.items() if name not in (*told, DEFENCE)}
    options = labels.pop(OPTION, [WHOLE_MENU])
    means = {name: every for name, every in labels.items() if len(every) > 1}
    usual = {name: [axis.usual] for name, axis in sweep.axes.items()}
    fixed = {name: every for name, every in labels.items() if name not in means and every != usual.get(name)}
    if OPTION not in told and any(option.distance for option in sweep.options.values()):
        fixed[OPTION] = options
    how = f"keeping to {' or '.join(map(str, options))}" * (
        WHOLE_MENU not in options and sweep.measure == "damage"
    )
    if sweep.duels:
        how = " or ".join(dict.fromkeys(map(_play, sweep.options.values())))
    averaged = f"on average over {listed(_span(sweep, name) for name in means)}" * bool(means)
    return ", ".join(filter(None, (f"{how} {region(sweep, fixed)}".strip(), averaged)))


def _play(option: OptionFields) -> str:
    if option.duel == "simulated":
        return "with fixed tactics"
    return "in whole fights" if option.only or option.tactics or option.foe_tactics else "with best play"


def _span(sweep: Sweep, dimension: str) -> str:
    labels = sweep.labels[dimension]
    if dimension in DIMENSIONS:
        return f"{len(labels)} {dimension}" if labels[1:] else str(labels[0])
    return stretch(dimension, labels, labels).removeprefix("at ")


def extent(sweep: Sweep, least: int = 1) -> list[str]:
    """What a sweep spans, in each dimension that has at least so many labels."""
    spanned = (name for name in sweep.labels if name not in (OPTION, DEFENCE, READING, VALUE))
    return [_span(sweep, name) for name in spanned if len(sweep.labels[name]) >= least]


def method(sweep: Sweep, options: Iterable[OptionFields]) -> str:
    kinds = dict.fromkeys(f"{o.duel} duels" if o.duel else "exact single attacks" for o in options)
    return sentence(f"{listed(kinds)}: {'; '.join([*extent(sweep), listed(sweep.options)])}")
