"""Finding games by id, through the `passado.games` entry-point group."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points

from passado.core.errors import BadInput, suggest
from passado.core.game import AnyGame
from passado.core.input.spelling import find, squash
from passado.core.settings import HouseRules


@cache
def _entry_points() -> dict[str, EntryPoint]:
    return {point.name: point for point in entry_points(group="passado.games")}


def game_ids() -> list[str]:
    return list(_entry_points())


@cache
def game_class(name: str) -> type[AnyGame]:
    """A game by its id or its title. Only a title makes every game load."""
    points = _entry_points()
    found = find(name, points) or next(
        (game for game, point in points.items() if squash(point.load().title) == squash(name)), None
    )
    if found is None:
        raise BadInput(f'"{name[:40]}" is not a known game; {suggest(name, points)}', "game")
    game: type[AnyGame] = points[found].load()
    if game.id != found:
        raise BadInput(
            f'is installed as "{found}", so its id must be that and not "{game.id}"', source=game.title
        )
    return game


def make_game(name: str, house: HouseRules | None = None) -> AnyGame:
    game = game_class(name)
    if house is None or not (house.settings or house.steps or house.game):
        return _as_written(game.id)
    source = house.name or "house rules"
    for meant_for in filter(None, (house.game, *(step.game for step in house.steps))):
        if game_class(meant_for) is not game:
            raise BadInput(
                f"these rules are for {game_class(meant_for).title}, not {game.title}", source=source
            )
    rules = _as_written(game.id).rules.changed(house.settings, source)
    for replacement in house.steps:
        try:
            rules.replace(replacement, game.steps)
        except BadInput as error:
            raise error.within(source) from None
    return game(rules)


@cache
def _as_written(name: str) -> AnyGame:
    game = game_class(name)
    return game(game.settings_model())
