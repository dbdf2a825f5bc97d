"""One Action, rolled and explained."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from passado.core.driver import Blow, Play, Until, has_lost
from passado.core.game import AnyGame
from passado.core.notes import Event
from passado.core.result import Result
from passado.core.roller import AskChoice, AskFace, Faces, Roller
from passado.core.saved import AsObject
from passado.core.state import Combatant, Landing, Moment
from passado.files.fighters import FighterSource
from passado.files.house_rules import RulesSource
from passado.questions.matchup import Matchup, Side
from passado.questions.odds.attack import Attack, blow
from passado.questions.verdict import verdict


@dataclass(frozen=True)
class Roll(Result):
    attacker: str
    defender: str
    do: str
    defend: str
    verdict: str
    hit: bool
    """Whether the first blow landed, even for no damage."""
    damage: int
    down: bool
    effects: tuple[str, ...]
    after: Mapping[str, Mapping[str, Any]]
    """The `[state]` table of "a" and of "b", from which another roll can go on."""
    events: tuple[Annotated[Event, AsObject(sparse=True)], ...]
    dice: tuple[int, ...]
    """Every face, in order; given back as `dice`, they repeat this roll."""
    seed: int


def roll(
    a: FighterSource,
    b: FighterSource,
    do: str | None = None,
    defend: str | None = None,
    *,
    dice: Faces = (),
    seed: int | None = None,
    hold: Side | None = None,
    rules: RulesSource = None,
    until: Until = "down",
    ask: AskFace | None = None,
    decide: AskChoice | None = None,
) -> Roll:
    """Resolve one Action of `a` against `b`.

    Faces come from `dice`, then from `ask`, and are otherwise rolled. `decide` answers the choices that
    arise after dice have fallen, which otherwise take their default.
    """
    matchup = Matchup.of(a, b, rules, hold)
    game, before = matchup.game, matchup.combatants()
    attack = Attack(game, before, until=until)
    first = attack.settle(do, defend)
    roller = Roller(dice, seed, ask, decide)
    most = attack.blows(first)
    struck: list[Blow] = []
    after = before
    play: Play | None = first
    while play and len(struck) < most:
        number = f"Blow {len(struck) + 1}: " if most > 1 else ""
        answer = f", against {play.defence}" if play.defence.verb != "none" else ""
        roller.heading("{}{}{}", number, play.action, answer)
        result, after = blow(roller, game, after, play)
        struck.append(result)
        play = attack.again(first, [view for view, _ in after])
    line = verdict(game, first, struck, before[1], after[1])
    roller.refuse_leftovers(line)
    return Roll(
        attacker=first.actor,
        defender=first.target,
        do=str(first.action),
        defend=str(first.defence),
        verdict=line,
        hit=struck[0].landing is Landing.HIT,
        damage=max(0, attack.taken(after) - attack.taken(before)),
        down=has_lost(game, after[1].view.form, until),
        effects=tuple(dict.fromkeys(effect for result in struck for effect in result.effects)),
        after={side: _for_the_next_roll(game, fighter) for side, fighter in zip("ab", after, strict=True)},
        events=tuple(roller.events),
        dice=tuple(roller.faces),
        seed=roller.seed,
    )


def _for_the_next_roll(game: AnyGame, fighter: Combatant) -> dict[str, Any]:
    """Their state, less the marks that go when a round ends. So what comes once a round is ready again."""
    stance = game.upkeep(Roller((), 0), fighter.view, Moment.ROUND_END).stance
    lasting = game.state(fighter.view._replace(stance=stance), fighter.body)
    return {key: value for key, value in game.state(*fighter).items() if key in lasting}
