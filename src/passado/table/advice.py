"""What the fighter whose turn it is should do, by answering a duel from the fight as it stands."""

import time
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any

from passado.analysis.duel.results import Method, Prospect, Question
from passado.analysis.matchup import Matchup
from passado.analysis.progress import Progress, unwatched
from passado.analysis.solver.scope import Names, Scope
from passado.core.clock import Clock
from passado.core.driver import has_lost
from passado.core.errors import BadInput
from passado.core.input.phrases import PASS, read_phrase
from passado.core.state import Moment, Standing
from passado.table.state import FightState

if TYPE_CHECKING:
    from passado.table.fight import Fight

MARGIN = 0.01


@dataclass(frozen=True)
class Advice:
    """The chances are those of a duel between these two alone, with best play on both sides."""

    fighter: str
    against: str
    options: tuple[Prospect, ...]
    """Best first. Each `do` can be given to the fight as it is, with `against` as the target."""
    assumed: tuple[str, ...]
    left_out: tuple[str, ...]
    looked_up: bool
    """Whether an earlier search of this matchup could be used."""
    seconds: float
    method: Method = "exact"
    margin: float = 0.0
    """Of the best option's chance: 95%, or 0 if it is exact."""
    why: str = ""

    def to_json(self) -> dict[str, Any]:
        fields = asdict(self)
        return {key: list(value) if isinstance(value, tuple) else value for key, value in fields.items()}


def advise(
    fight: "Fight",
    against: str | None = None,
    *,
    only: Names | None = None,
    also: Names = (),
    progress: Progress | None = None,
    save: bool = False,
) -> Advice:
    """Rank the current fighter's options against one opponent.

    Left out, that is their partner in a hold, their last target, or the only opponent standing.
    """
    position = fight.position()
    if (me := position.turn) is None:
        raise BadInput("nobody in this fight can act any more")
    foe = _opponent(position, me, against)
    scope, clock = _duel(fight.position(), me, foe, only, also)

    from passado.analysis.duel.answering import resumed
    from passado.analysis.duel.searched import Searched

    began = time.perf_counter()
    with resumed(Question(scope, now=clock, saving=save, margin=MARGIN), progress or unwatched) as (
        answering,
        looked_up,
    ):
        # Someone outside the duel may forbid what the duel allows, by a hold.
        menu = position.menu(me, foe)
        options = tuple(
            option
            for option in answering.options()
            if option.do == str(PASS) or not menu.refusal(read_phrase(option.do, fight.game.verbs))
        )
        return Advice(
            fighter=me,
            against=foe,
            options=options,
            assumed=tuple(_assumed(position, me, foe, scope)),
            left_out=answering.left_out,
            looked_up=looked_up,
            why=answering.why(options),
            method="search" if isinstance(answering, Searched) else "exact",
            margin=options[0].margin if options else 0.0,
            seconds=time.perf_counter() - began,
        )


def _opponent(position: FightState, me: str, typed: str | None) -> str:
    if position.standing(me) >= Standing.OUT:
        raise BadInput(f"{me} is out of the fight; go on to the next turn")
    able = [name for name in position.opponents(me) if position.standing(name) < Standing.OUT]
    if typed is not None:
        foe = position.named(typed)
        if foe == me:
            raise BadInput(f"it is {me}'s own turn; name an opponent", "against")
        if position.standing(foe) >= Standing.OUT:
            raise BadInput(f"{foe} is already out of the fight", "against")
        return foe
    standing = [name for name in able if position.standing(name) is Standing.UP] or able
    for likely in (*position.partners(me), position.last_target or me):
        if likely in standing:
            return likely
    if len(standing) == 1:
        return standing[0]
    if not standing:
        raise BadInput(f"{me} has no opponent left in the fight")
    raise BadInput(f"say against whom: {', '.join(standing)}", "against")


def _duel(position: FightState, me: str, foe: str, only: Names | None, also: Names) -> tuple[Scope, Clock]:
    """The two alone, in the fight's own order so that either's advice comes from one solution."""
    pair = [name for name in position.members if name in (me, foe)]
    for name in position.members.keys() - pair:
        position.withdraw(name)
    matchup = Matchup(position.game, (position.fighter(pair[0]), position.fighter(pair[1])))
    down = any(has_lost(position.game, position.views[name].form) for name in pair)
    order, turns, _, at = position.clock
    order, turns, before = (tuple(n for n in names if n in pair) for names in (order, turns, turns[:at]))
    return Scope.of(matchup, only, also, until="dead" if down else "down"), Clock(
        order, turns, Moment.ACT, len(before)
    )


def _assumed(position: FightState, me: str, foe: str, scope: Scope) -> Iterator[str]:
    yield f"{me} and {foe} stay in reach, both play best, and fight until one is {scope.until}."
    others = [n for n in position.members if n not in (me, foe) and position.standing(n) < Standing.OUT]
    if others:
        yield f"Nobody else takes part: {', '.join(others)} neither help nor hinder."
    for name in me, foe:
        for partner in position.partners(name):
            if partner not in (me, foe):
                yield f"The hold between {name} and {partner} counts as over."
    for effect in position.effects:
        if effect.on in (me, foe):
            yield f"The GM's {effect.name} on {effect.on} is not counted."
    if foe in position.waiting:
        yield f"{foe}'s held action is not counted."
