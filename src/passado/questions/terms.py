"""From what a user asked to a `Scenario`: orders, sides and verbs, each checked once."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import TypeAlias, TypeVar

from passado.core.driver import Until, check_until
from passado.core.errors import BadInput, one_of, suggest
from passado.core.fighter import Fighter
from passado.core.game import AnyGame
from passado.core.input.spelling import find, flag, plain, squash
from passado.core.registry import make_game
from passado.core.settings import HouseRules
from passado.engine.policy.styles import styles
from passado.engine.scenario import (
    BEST,
    CHOSEN,
    GREEDY,
    SMART,
    SPREAD,
    TARGETS,
    Morale,
    Role,
    Scenario,
    Tactic,
    extra_words,
)
from passado.files.addressing import addressed
from passado.files.encounters import Encounter

T = TypeVar("T")

Orders: TypeAlias = T | Mapping[str, T] | None
"""One order for everyone, or orders by the name of a side or a fighter."""
Names = str | Iterable[str]
"""A list, or text with commas."""


def make_scenario(
    encounter: Encounter,
    rules: HouseRules,
    *,
    tactics: Orders[Tactic] = None,
    targets: Orders[str] = None,
    morale: Orders[float | str] = None,
    first: str = "roll",
    only: Names | None = None,
    also: Names = (),
    hold: str | None = None,
    until: Until = "down",
    save: bool = False,
) -> Scenario:
    """Orders and house rules given here come after the encounter's own."""
    check_until(until)
    rules = encounter.rules | rules
    game, is_duel = make_game(encounter.game, rules), len(encounter.fighters) == 2
    tactic_of: dict[str, Tactic] = _orders(
        encounter, "tactics", tactics, SMART, lambda typed: _read_tactic(game, typed)
    )
    targets_of = _orders(encounter, "targets", targets, CHOSEN, lambda typed: one_of(typed, TARGETS))
    morale_of = _orders(encounter, "morale", morale, None, _read_morale)
    if not is_duel and hold is not None:
        raise BadInput("is for one against one; in a group, give the hold in a fighter's state", "hold")
    players = tuple(place for place, side in enumerate(encounter.sides) if side in encounter.players)

    def role_of(fighter: Fighter, side: int, name: str) -> Role:
        """The players' foes spread out unless they are told to gang up, as most GMs run them."""
        given = tactic_of[fighter.name], targets_of[fighter.name], morale_of[fighter.name]
        role = Role(_favoured(game, encounter, name, fighter), side, *given, saves=save)
        chooses = role.is_smart and not is_duel and (side in players or not players)
        return role if role.targets != CHOSEN or chooses else role._replace(targets=SPREAD)

    scenario = Scenario(
        sides=tuple(encounter.sides),
        roles=tuple(
            role_of(fighter, side, name)
            for side, (name, fighters) in enumerate(encounter.sides.items())
            for fighter in fighters
        ),
        players=players,
        rules=rules,
        until=until,
        first=None if squash(str(first)) == "roll" else _side(encounter, first, "first"),
        hold=None if hold is None else _side(encounter, hold, "hold"),
    )
    return narrowed(scenario, only, also)


def narrowed(scenario: Scenario, only: Names | None, also: Names = ()) -> Scenario:
    """`also` adds verbs to `only`, or costly words such as `aim`. Without `only`, all are there already."""
    game = scenario.game
    verbs, words = [verb.name for verb in game.verbs], extra_words(game)
    added = _known(also, [*words, *verbs], game, "also")
    if only is None:
        return scenario
    if not (listed := _known(only, verbs, game, "only")):
        raise BadInput(f"name at least one verb; {suggest('', verbs)}", "only")
    return scenario.narrowed(listed | (added - set(words)), added)


def _known(names: Names, known: Collection[str], game: AnyGame, field: str) -> frozenset[str]:
    found = set()
    listed = [names] if isinstance(names, str) else names
    for name in filter(None, (part.strip() for entry in listed for part in str(entry).split(","))):
        if match := find(name, known):
            found.add(match)
        elif find(name, extra_words(game)):
            raise BadInput(f'"{name}" is not a verb; add it with --also {name}', field)
        else:
            raise BadInput(f'there is no "{name[:40]}" in {game.title}; {suggest(name, known)}', field)
    return frozenset(found)


def _favoured(game: AnyGame, encounter: Encounter, side: str, fighter: Fighter) -> Fighter:
    """In some games, players win ties in initiative. The first side wins them anyway, and needs no change."""
    needs_it = game.as_player and side in encounter.players and side != next(iter(encounter.sides))
    return fighter.changed(game.as_player) if needs_it else fighter


def _read_tactic(game: AnyGame, typed: object) -> Tactic:
    return typed if callable(typed) else one_of(typed, [SMART, GREEDY, *styles(game), BEST])


def _orders(
    encounter: Encounter, key: str, given: object, usual: T, read: Callable[[object], T]
) -> dict[str, T]:
    everyone = {fighter.name: usual for fighter in encounter.fighters}
    try:
        own = addressed(encounter, getattr(encounter, key), read)
        return everyone | own | addressed(encounter, given, read)
    except BadInput as error:
        raise BadInput(error.problem, key) from None


def _read_morale(typed: object) -> Morale:
    text = plain(str(typed))
    if squash(text) in ("wounded", "seriouslywounded", "serious", "true"):
        return "wounded"
    if squash(text) in ("never", "none") or flag(text) is False:
        return None
    if number := re.fullmatch(r"(\d{0,3}[.,]?\d{1,20}) ?(%?)", text, re.ASCII):
        share = float(number[1].replace(",", ".")) / (100 if number[2] else 1)
        if share <= 1:
            return share or None
    raise BadInput(f'"{text[:40]}" will not do; give wounded, never, or a share of HP like 25% or 0.25')


def _side(encounter: Encounter, typed: str, key: str) -> int:
    places = {"a": 0, "b": 1} | {side: place for place, side in enumerate(encounter.sides)}
    if (found := find(str(typed), places)) is None:
        choices = [*encounter.sides, *["roll"] * (key == "first")]
        raise BadInput(f'"{str(typed)[:40]}" is not a side; {suggest(typed, choices)}', key)
    return places[found]
