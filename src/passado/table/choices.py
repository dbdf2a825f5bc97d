"""The menu at the table: each action against each target, with why it is refused or what its chances are."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from passado.analysis.attack import Attack, Option
from passado.analysis.odds import option_json
from passado.core.phrases import Phrase
from passado.core.rulebook import TURNS
from passado.table.actions import HOLD_ACTION, attack_on, cannot_wait, others, targeted
from passado.table.position import Position


@dataclass(frozen=True)
class Choice:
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

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"defences": list(self.defences), "odds": self.odds and option_json(self.odds)}


def choices(position: Position, name: str, target: str | None, odds: bool) -> list[Choice]:
    """Odds are for the target named, or else for each opponent: a blow at a friend is rarely weighed."""
    weighed = ([target] if target else position.opponents(name)) if odds else []
    aimed: list[Choice] = []
    unaimed: dict[str, Choice] = {}
    for other in [target] if target else others(position, name):
        for choice in _against(attack_on(position, name, other), other in weighed):
            if choice.target and other != name:
                aimed.append(choice)
            elif not choice.target and (choice.do not in unaimed or unaimed[choice.do].refusal):
                unaimed[choice.do] = choice
    refusal = cannot_wait(position, name)
    wait = Choice(HOLD_ACTION.name, HOLD_ACTION.name, None, refusal, refusal and TURNS.id)
    return [*aimed, *unaimed.values(), wait]


def _against(attack: Attack, odds: bool) -> Iterator[Choice]:
    menu = attack.menu
    for action in menu.offered():
        target = menu.foe.name if targeted(menu.game, action) else None
        if refusal := menu.refusal(action):
            yield Choice(str(action), action.verb, target, *refusal)
        else:
            defences = tuple(map(str, menu.defences(action)))
            option = _odds(attack, action) if odds and target else None
            yield Choice(str(action), action.verb, target, defences=defences, odds=option)


def _odds(attack: Attack, action: Phrase) -> Option:
    return attack.odds(attack.settle(action))
