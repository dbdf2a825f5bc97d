"""The exact odds of one Action."""

from collections.abc import Iterator
from dataclasses import dataclass

from passado.core.driver import Play, Until, has_lost
from passado.files.fighters import FighterSource
from passado.files.house_rules import RulesSource
from passado.questions.matchup import Matchup, Side
from passado.questions.odds.attack import Attack, Option


@dataclass(frozen=True)
class Odds(Option):
    """Exact fractions throughout. `options` ranks all that the attacker could do, if no action was named."""

    attacker: str
    defender: str
    blows: int
    options: tuple[Option, ...]
    reminders: tuple[str, ...]
    """What the GM may want to rule on, which would change these odds."""
    targeted: bool = True
    """False for what is done to nobody, such as a check against a DV."""


def odds(
    a: FighterSource,
    b: FighterSource,
    do: str | None = None,
    defend: str | None = None,
    *,
    hold: Side | None = None,
    rules: RulesSource = None,
    until: Until = "down",
) -> Odds:
    """The exact odds of one Action of `a` against `b`."""
    matchup = Matchup.of(a, b, rules, hold)
    attack = Attack(matchup.game, matchup.combatants(), until=until)
    play = attack.settle(do, defend)
    return Odds(
        **vars(attack.odds(play)),
        attacker=play.actor,
        defender=play.target,
        blows=attack.blows(play),
        options=tuple(attack.ranked(defend)) if do is None else (),
        reminders=(*attack.reminders(play), *_unlike_a_fight(attack, play)),
        targeted=any(verb.targeted for verb in matchup.game.verbs if verb.name == play.action.verb),
    )


def _unlike_a_fight(attack: Attack, play: Play) -> Iterator[str]:
    if has_lost(attack.game, attack.menu.foe.form, attack.until):
        yield f"{play.target} is {attack.until} already, which counts as dropped here, and not in a fight."
    if attack.nothing_to_lose and not attack.odds(play).mean_damage:
        view, body = attack.combatants[1]
        health = attack.game.gauges(view.sheet, body)[0].label
        yield f"Damage here is {health} lost, and {play.target} has none. A fight shows the damage dealt."
