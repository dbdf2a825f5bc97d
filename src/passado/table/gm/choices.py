"""The menu at the table: each action against each target, with why it is refused or what its chances are."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from passado.core.game import AnyGame
from passado.core.input.phrases import Phrase
from passado.core.line import is_move
from passado.core.result import Result
from passado.core.rulebook import TURNS
from passado.questions.odds.attack import Attack, Option
from passado.table.play.actions import HOLD_ACTION, cannot_wait, nearest_first, turns_on_an_ally, verb_of
from passado.table.play.attacks import TableAttack
from passado.table.position.state import FightState


@dataclass(frozen=True)
class Choice(Result):
    do: str
    """The phrase, without its target."""
    verb: str
    target: str | None
    """None for an action that needs none."""
    refusal: str | None = None
    rule: str | None = None
    """The rule behind the refusal."""
    defences: tuple[str, ...] = ()
    """The target's legal ones. More than one is a real choice."""
    odds: Option | None = None
    """Of this one blow against the best defence, if they were asked for."""
    reminders: tuple[str, ...] = ()
    """With the odds: what the GM may want to rule on first."""
    on_ally: bool = False
    """Whether it is an attack on the fighter's own side."""


def choices(position: FightState, name: str, target: str | None, odds: bool) -> list[Choice]:
    """Odds are for the target named, or else for each opponent: a blow at a friend is rarely weighed."""
    weighed = ([target] if target else position.opponents(name)) if odds else []
    aimed: list[Choice] = []
    unaimed: dict[str, Choice] = {}
    for other in dict.fromkeys([name, target]) if target else nearest_first(position, name):
        for choice in _against(TableAttack(position, name, other), other in weighed and other != name):
            if choice.target:
                aimed.append(
                    replace(choice, on_ally=turns_on_an_ally(position, name, Phrase(choice.verb), other))
                )
            elif choice.do not in unaimed or (unaimed[choice.do].refusal and not choice.refusal):
                unaimed[choice.do] = choice
    refusal = cannot_wait(position, name)
    wait = Choice(HOLD_ACTION.name, HOLD_ACTION.name, None, refusal, refusal and TURNS.id)
    return [*(c for c in aimed if target in (None, c.target)), *unaimed.values(), wait]


def offered(attack: Attack, alone: bool = False) -> list[Phrase]:
    """What is on the menu against one fighter. Someone `alone` is shown the rest too, to be told why not."""
    menu = attack.menu
    at_another = alone or menu.foe.name != menu.me.name
    return [action for action in menu.offered() if at_another or suits_oneself(menu.game, action)]


def suits_oneself(game: AnyGame, action: Phrase) -> bool:
    verb = verb_of(game, action)
    return verb.friendly or not verb.targeted


def judge(attack: Attack, action: Phrase) -> Choice:
    menu = attack.menu
    target = menu.foe.name if verb_of(menu.game, action).targeted else None
    return Choice(str(action), action.verb, target, *menu.refusal(action) or (None, None))


def _against(attack: Attack, odds: bool) -> Iterator[Choice]:
    for action in offered(attack):
        choice = judge(attack, action)
        if not choice.refusal:
            choice = replace(choice, defences=tuple(map(str, attack.menu.defences(action))))
        if odds and choice.target and not (choice.refusal or is_move(action)):
            play = attack.settle(action)
            choice = replace(choice, odds=attack.odds(play), reminders=attack.reminders(play))
        yield choice
