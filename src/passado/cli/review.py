"""`passado fight review`."""

from passado.cli import fight_options as f
from passado.cli import options as o
from passado.cli.duel import Save
from passado.cli.terminal import emit, unless_stopped


def review(save: Save = False, name: f.Name = None, rules: f.Code = None, as_json: o.Json = False) -> None:
    """Show what the dice and each choice did to the fight."""
    opened = f.opened(name, rules)
    emit(
        unless_stopped(lambda progress, early: opened.review(save=save, progress=progress, early=early)),
        as_json,
    )
