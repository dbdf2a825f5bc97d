"""A player at their seat: what they may see of the pinned fight, and the little that they may do to it."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any, Unpack

from passado.core.errors import BadInput, IllegalAction
from passado.core.input.phrases import read_phrase
from passado.core.roller import Faces
from passado.core.rulebook import TURNS
from passado.core.state import Standing
from passado.store.errors import NotYours, StaleFight
from passado.store.room import Room, Seating
from passado.table import sight
from passado.table.dice.question import Paused
from passado.table.dice.rolling import Guard, How, WaitFor
from passado.table.fight import Fight
from passado.table.gm.board import Seat
from passado.table.play.actions import HOLD_ACTION
from passado.table.play.toggles import Toggles, Words
from passado.table.seats.words import DISTANCE, OwnWords
from passado.table.sight import SeatMenu, SeatView


class Seats:
    """The pinned fight at one moment, read once for all who sit at it."""

    def __init__(self, fight: Fight, seating: Seating) -> None:
        self._fight, self._seating = fight, seating
        self._position, self._question, self._view = fight._for_players()

    def free(self) -> list[str]:
        taken = self._seating.seated(self._fight.uid)
        return [name for name in self._position.members if self._position.is_open(name) and name not in taken]

    def claim(self, tokens: Iterable[str], name: str) -> str:
        """With the invitation, take one of the players' fighters. It gives the seat's token."""
        if not self._position.is_open(name):
            raise NotYours("that is not one of the players' fighters")
        return Room(self._fight.home).claim(self._fight.uid, name, tokens)

    def leave(self, tokens: Iterable[str]) -> str:
        Room(self._fight.home).vacate(self._fight.uid, name := self.fighter(tokens))
        return name

    def view(self, tokens: Iterable[str]) -> SeatView:
        name, question = self._fighter(tokens), self._question
        theirs = question if name and question and question.who == name else None
        return SeatView(
            version=self._seating.version,
            fighter=name,
            free=tuple(self.free()),
            fight=self._view,
            acts=bool(name and not question and self._may_act(name)),
            question=sight.question(theirs, self._seating.odds) if theirs else None,
            warnings=Seat.of(self._position, name).warnings if name else (),
        )

    def menu(self, tokens: Iterable[str], words: Words, move: float | None = None) -> SeatMenu:
        """The GM's menu for this fighter, less all that players may not see."""
        name, odds = self._acting(tokens), self._seating.odds
        own = self._words(name)
        menu = self._fight.menu(by=name, odds="all" if odds else "none", **own.toggles(words, move))
        legal = sight.actions(self._position, name, menu["actions"], odds)
        on_buttons = {word for line in legal for word in line["words"]}
        usable = (word for word in own.allowed.values() if word.name in {*menu["words"]} - on_buttons)
        return SeatMenu(
            revision=menu["revision"],
            actions=legal,
            words=tuple(word for word in usable if not word.rare),
            rulings=dict(own.ruled.get("words", {})),
            moves=any(line["verb"] in self._fight.game.moves for line in legal),
            range=own.says_range,
            can_wait=menu["can_wait"],
        )

    def do(
        self,
        tokens: Iterable[str],
        phrase: str,
        target: str | None = None,
        words: Words | None = None,
        move: float | None = None,
        **guard: Unpack[Guard],
    ) -> None:
        """One of the game's actions, or `hold-action`."""
        if self._is_repeat(tokens, guard):
            return
        name, verbs = self._acting(tokens), (*self._fight.game.verbs, HOLD_ACTION)
        try:
            action = read_phrase(phrase, verbs, (DISTANCE,))
        except BadInput as error:
            raise NotYours(f"a seat takes only its fighter's own actions: {error.problem}") from None
        own = self._words(name)
        own.check(dict(action.words))
        lit, how = (
            own.toggles(words or {}, move),
            How(wait=self._wait(), key=guard.get("key"), expect=self._view.revision),
        )
        try:
            self._fight.do(
                str(action), target=target, by=name, toggles=lit, then_next=True, may_move=True, **how
            )
        except Paused:
            pass
        except (BadInput, IllegalAction) as error:
            # The reason may rest on what only the GM knows of the target.
            rule = error.rule if isinstance(error, IllegalAction) else TURNS.id
            raise IllegalAction(
                f"{name} cannot do that now; choose an action and a target from the menu", rule
            ) from None

    def next(self, tokens: Iterable[str], **guard: Unpack[Guard]) -> None:
        if self._is_repeat(tokens, guard):
            return
        if self._acting(tokens) != self._position.turn:
            raise NotYours("it is not your turn")
        with suppress(Paused):
            self._fight.next(wait=self._wait(), **self._now(guard))

    def answer(
        self,
        tokens: Iterable[str],
        dice: Faces = (),
        total: int | None = None,
        choice: str | None = None,
        roll: bool = False,
        **guard: Unpack[Guard],
    ) -> None:
        if self._is_repeat(tokens, guard):
            return
        name = self.fighter(tokens)
        if not self._question or self._question.who != name:
            raise NotYours("nothing is being asked of you")
        with suppress(Paused):
            self._fight.answer(dice, total=total, choice=choice, roll=roll, by=name, **self._now(guard))

    def fighter(self, tokens: Iterable[str]) -> str:
        if (name := self._fighter(tokens)) is None:
            raise NotYours("you have no seat in this fight")
        return name

    def _fighter(self, tokens: Iterable[str]) -> str | None:
        name = self._seating.fighter_of(tokens) if self._seating.pinned == self._fight.uid else None
        return name if name and self._position.is_open(name) else None

    def _may_act(self, name: str) -> bool:
        if self._position.unordered:
            return self._position.standing(name) < Standing.OUT
        return bool(self._position.turn) and (name == self._position.turn or name in self._position.waiting)

    def _acting(self, tokens: Iterable[str]) -> str:
        name = self.fighter(tokens)
        if self._question:
            raise NotYours("the table is waiting for an answer")
        if not self._may_act(name):
            raise NotYours("it is not your turn")
        return name

    def _is_repeat(self, tokens: Iterable[str], guard: Guard) -> bool:
        """A request that has been carried out is not judged again by the fight that it changed."""
        name = self.fighter(tokens)
        if key := guard.get("key"):
            guard["key"] = key = f"seat {name} {key}"
            if self._fight._has_heard(key):
                return True
        if guard.get("expect") not in (None, self._view.revision):
            raise StaleFight("the fight has moved on, so nothing was done")
        return False

    def _now(self, guard: Guard) -> Guard:
        """What was allowed was allowed of the fight as it was read."""
        return {"key": guard.get("key"), "expect": self._view.revision}

    def _wait(self) -> WaitFor:
        return {"dice": "everyone" if self._seating.real_dice else "seats"}

    # Words

    def rulings(self, toggles: Toggles, by: str | None = None) -> dict[str, Any]:
        """The GM's toggles as the room keeps them, for whoever has the turn or that holder of an action."""
        return {"turn": self._turn(by or self._position.turn or ""), "toggles": toggles}

    def _turn(self, name: str) -> list[Any]:
        return [self._fight.uid, self._position.round, self._position.turn, self._position.phase, name]

    def _words(self, name: str) -> OwnWords:
        rulings = self._seating.rulings
        return OwnWords(
            self._position, name, rulings["toggles"] if rulings.get("turn") == self._turn(name) else {}
        )
