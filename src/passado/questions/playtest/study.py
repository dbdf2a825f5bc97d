"""Reading a study: a file, a bundled one by name, or a file's fields. A study is data, and is never run."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from importlib.resources.abc import Traversable
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from passado.core.errors import BadInput, suggest
from passado.core.game import AnyGame
from passado.core.input.phrases import MOD, read_phrase
from passado.core.input.spelling import find
from passado.core.registry import game_class, game_ids, make_game
from passado.core.settings import HouseRules
from passado.files.documents import check_nesting, parse_document, read_document
from passado.files.house_rules import rules_from
from passado.questions.improve.shopping import Budget
from passado.questions.playtest import words
from passado.questions.playtest.asking import Asked, Asker
from passado.questions.playtest.attacks import Attacks
from passado.questions.playtest.builds import Build, Cast, by_name, located
from passado.questions.playtest.fields import AxisFields, HuntFields, OptionFields, StudyFields
from passado.questions.playtest.grid import BEST_DEFENCE, DIMENSIONS, READING, VALUE, Axis, Defences, Sweep
from passado.questions.playtest.hunt.terms import Terms, read_terms
from passado.questions.rulebook import Setting, rulebook

StudySource = Mapping[str, Any] | str | PathLike[str]

_SCORES = {None: ("damage", "hit"), "solved": ("win",), "searched": ("win",), "simulated": ("win", "alive")}
RANGE_FILE = "_range.toml"
"""Among a game's studies, it holds the `range` for those that give none."""
UNASKED_EFFORT = 0.5
"""Of the hunt of a study that says nothing about one."""


class Bundled(NamedTuple):
    id: str
    game: str
    name: str
    about: str


@dataclass(frozen=True)
class Study:
    game: str
    name: str
    about: str
    rules: HouseRules
    asked: tuple[Asked, ...]
    ranges: tuple[Axis, ...]
    """The skill, defence and armour that characters have."""
    notes: tuple[str, ...]
    hunt: Terms | None
    mends: bool
    """Whether it wants problems and their fixes looked for."""


def studies() -> list[Bundled]:
    """The bundled studies of every game."""
    fields = {name: parse_document(name, file.read_bytes()) for name, file in _bundled(game_ids()).items()}
    return [Bundled(name, f["game"], f.get("name", name), f.get("about", "")) for name, f in fields.items()]


def load_study(
    source: StudySource, allow_files: bool = True, house: HouseRules | None = None, budget: Budget = None
) -> Study:
    """`house` holds the rules that it will also be run under. `budget` stands in for its hunt's."""
    name, folder, fields = _open(source, allow_files)
    try:
        return _study(StudyFields.read(fields), name, folder, allow_files, house or HouseRules(), budget)
    except BadInput as error:
        raise error.within(name) from None


def _bundled(games: Iterable[str]) -> dict[str, Traversable]:
    folders = {game: game_class(game).home() / "studies" for game in games}
    return {
        f"{game}:{file.name.removesuffix('.toml')}": file
        for game, folder in folders.items()
        for file in sorted(folder.iterdir() if folder.is_dir() else (), key=str)
        if file.name.endswith(".toml") and file.name != RANGE_FILE
    }


def _open(source: StudySource, allow_files: bool) -> tuple[str, Path, Mapping[str, Any]]:
    if isinstance(source, Mapping):
        check_nesting("the study", source)
        return "the study", Path(), source
    typed = str(source).strip()
    game = find(typed.partition(":")[0], game_ids())
    if allow_files and not game and (Path(typed).suffix or Path(typed).exists()):
        return typed, Path(typed).parent, read_document(typed)
    known = _bundled([game] if game else game_ids())
    # A game with one study needs no more than its id.
    name = next(iter(known)) if len(known) == 1 and find(typed, game_ids()) else find(typed, known)
    if name is None:
        raise BadInput(f"there is no such study; {suggest(typed, known)}", source=typed[:100])
    return name, Path(), parse_document(name, known[name].read_bytes())


@contextmanager
def _reading(part: str) -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        raise located(error, part) from None


def _study(
    fields: StudyFields, source: str, folder: Path, allow_files: bool, house: HouseRules, budget: Budget
) -> Study:
    game_id = game_class(fields.game).id
    rules = _checked_rules(game_id, fields.rules, "rules")
    cast = Cast(game_id, fields.base, folder, allow_files)
    generated, notes = cast.generated(fields.choices) if fields.choices else ([], [])
    builds = by_name(generated + cast.listed(fields.builds or [{}] * (not generated), "builds"), "builds")
    opponents = _opponents(fields, cast, builds, notes)
    game = make_game(game_id, rules)
    options = _options(game, fields.options, builds.values(), next(iter(opponents.values())))
    everything = Sweep(
        builds, opponents, _axes(fields.grid, "grid"), options, _defences(game, fields.defences), rules
    )
    settings, asked = _settings(game_id, rules, house), []
    asker = Asker(everything, fields.choices, settings, fields.currency, bool(fields.options))
    for place, question in enumerate(fields.questions, 1):
        with _reading(f"questions.{place}"):
            asked.append(asker.ask(question))
            for number, trial in enumerate(question.trials, 1):
                _checked_rules(game_id, trial.rules, f"trials.{number}.rules")
    asked += [*asker.standard(asked), *[asker.whole_fights()] * bool(house.settings or house.steps)]
    name, mends = fields.name or Path(source).stem, fields.hunt is not False or budget is not None
    terms = _hunt(fields, cast, everything, make_game(game_id, rules | house), budget) if mends else None
    ranges = _axes(_games_range(game_id) if fields.range is None else fields.range, "range").values()
    return Study(game_id, name, fields.about, rules, tuple(asked), tuple(ranges), tuple(notes), terms, mends)


def _games_range(game: str) -> Mapping[str, AxisFields]:
    file = game_class(game).home() / "studies" / RANGE_FILE
    fields = parse_document(RANGE_FILE, file.read_bytes()) if file.is_file() else {}
    return StudyFields.read({**fields, "game": game}, RANGE_FILE).range or {}


def _opponents(
    fields: StudyFields, cast: Cast, builds: Mapping[str, Build], notes: list[str]
) -> dict[str, Build]:
    """Weapons that only the builds name would leave the opponent empty-handed. That never goes unsaid."""
    armed = next((build for build in builds.values() if build.fields.get("weapons")), None)
    opponents = by_name(cast.listed(fields.opponents or [{"name": "Opponent"}], "opponents"), "opponents")
    bare = [name for name, build in opponents.items() if "weapons" not in build.fields]
    if armed and bare and not fields.opponents:
        notes.append(f"The study lists no opponent, so it is the base with the weapons of {armed.name}.")
        arms = {"weapons": armed.fields["weapons"]}
        return {name: replace(build, fields={**build.fields, **arms}) for name, build in opponents.items()}
    if armed and bare:
        notes.append(
            f"Unarmed, though the builds are not: {words.listed(bare)}. "
            "Give an opponent weapons, or write weapons = [] if that is meant."
        )
    return opponents


def _hunt(fields: StudyFields, cast: Cast, sweep: Sweep, game: AnyGame, budget: Budget) -> Terms | None:
    hunt = fields.hunt if isinstance(fields.hunt, HuntFields) else HuntFields(effort=UNASKED_EFFORT)
    start = next(iter(sweep.builds.values()))
    if hunt.start is not None:
        start = cast.listed([hunt.start], "hunt.start")[0]
    elif fields.base:
        with suppress(BadInput):  # a base need not be a whole fighter
            start = cast.listed([{}], "base")[0]
    with _reading("hunt"):
        return read_terms(hunt, game, start, sweep.opponents, sweep.builds, fields.currency, budget)


def _checked_rules(game: str, settings: Mapping[str, Any], part: str) -> HouseRules:
    try:
        rules = rules_from(settings, "")
        make_game(game, rules)
    except BadInput as error:
        raise located(BadInput(error.problem, error.field), part) from None
    return rules


def _settings(game: str, rules: HouseRules, house: HouseRules) -> dict[str, Setting]:
    """One that the house rules change has no one value, so that each of its choices is tried."""
    make_game(game, house)
    after = rulebook(game, rules=rules | house).settings
    return {
        setting.name: setting._replace(value=None) if setting.choices and setting not in after else setting
        for setting in rulebook(game, rules=rules).settings
    }


def _axes(given: Mapping[str, AxisFields], part: str) -> dict[str, Axis]:
    axes = {}
    for name, axis in given.items():
        with _reading(f"{part}.{name}"):
            if find(name, (*DIMENSIONS, READING, VALUE)):
                raise BadInput("this name is taken; call the axis something else")
            axes[name] = Axis.read(name, axis)
    return axes


def _options(
    game: AnyGame, options: Mapping[str, OptionFields], builds: Iterable[Build], opponent: Build
) -> dict[str, OptionFields]:
    """Any not scored by damage is set aside. If nothing else is listed, the builds' menus supply some."""
    for name, option in options.items():
        with _reading(f"options.{name}"):
            if bool(option.do) == bool(option.duel):
                raise BadInput("give either do, for a single attack, or duel")
            of_duels = option.model_fields_set & {
                "only",
                "also",
                "tactics",
                "foe_tactics",
                "distance",
                "fights",
            }
            if option.do and of_duels:
                raise BadInput("only a duel takes this", min(of_duels))
            if option.also and option.duel == "simulated":
                raise BadInput("only a solved duel takes this; a simulated one has the full rules", "also")
            if option.measure not in _SCORES[option.duel]:
                raise BadInput(f"this option can be scored by {' or '.join(_SCORES[option.duel])}", "score")
            if option.measure == "alive" and (option.only or option.distance is not None):
                raise BadInput("a duel that is scored by alive takes neither only nor distance", "score")
            if option.defend and option.duel:
                raise BadInput("only a single attack takes this", "defend")
            if option.defend:
                read_phrase(option.defend, game.defence_verbs, (MOD,))
            for phrase in option.do:
                read_phrase(phrase, game.verbs)
    listed = {
        name: o if o.measure == "damage" else o.model_copy(update={"aside": True})
        for name, o in options.items()
    }
    if all(option.aside for option in listed.values()):
        phrases = (phrase for build in builds if not build.aside for phrase in _usual(game, build, opponent))
        listed = {phrase: OptionFields(do=(phrase,)) for phrase in dict.fromkeys(phrases)} | listed
    return listed


def _usual(game: AnyGame, build: Build, opponent: Build) -> list[str]:
    """Each way to use the first verb on a build's menu, whatever the weapon is called."""
    actions = Attacks(game).of(build.fighter, opponent.fighter).whole_menu()
    return [str(action._replace(item="")) for action in actions if action.verb == actions[0].verb]


def _defences(game: AnyGame, defences: Mapping[str, str]) -> Mapping[str, Defences]:
    for name, phrase in defences.items():
        with _reading(f"defences.{name}"):
            read_phrase(phrase, game.defence_verbs, (MOD,))
    return {name: (phrase,) for name, phrase in defences.items()} or {BEST_DEFENCE: (None,)}
