"""A saved fight, turn by turn."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, Unpack

from passado.core.errors import BadInput, IllegalAction
from passado.core.fighter import Fighter
from passado.core.game import AnyGame
from passado.core.roller import Faces, new_seed
from passado.core.settings import HouseRules
from passado.files.documents import check_nesting, read_document
from passado.files.encounters import EncounterSource
from passado.files.fighters import FighterSource, load_all
from passado.files.house_rules import RulesSource, as_house_rules
from passado.files.limits import MOST_FIGHT_BYTES, MOST_FIGHTERS
from passado.questions.odds.attack import Option
from passado.store import items
from passado.store.database import Database, Home
from passado.store.errors import StaleFight
from passado.store.fights import SavedFight, saved_fights
from passado.store.log import Log, Record
from passado.table import sight
from passado.table.dice.pending import THE_GM, Reply, Request
from passado.table.dice.question import Paused, Question
from passado.table.dice.rolling import Guard, How, TableRoller, WaitFor
from passado.table.gm.board import Board, Seat
from passado.table.gm.choices import Choice, choices
from passado.table.gm.menu import Menu, Situation, Weighing, menu
from passado.table.log import phrases
from passado.table.log.recorder import Recorder, check_keywords, make_entry
from passado.table.play import actions, carrying, casting, opening
from passado.table.play.narration import outcome
from passado.table.play.step import Step
from passado.table.play.toggles import Lit, Toggles, Words
from passado.table.position.names import pick, read_name
from passado.table.position.state import FightState
from passado.table.position.terms import Terms

if TYPE_CHECKING:
    from passado.engine.progress import Progress
    from passado.engine.scenario import Tactic
    from passado.questions.advice.results import Advice
    from passado.questions.review.results import Review
    from passado.questions.terms import Names, Orders
    from passado.table.foresight import Foresight


class Fight:
    """Every step is on the disk before it returns, and one that raises changes nothing.

    The object holds no state of its own, so any number of threads and processes may share a fight.
    `home` is the folder of saved fights: by default PASSADO_HOME, or else the user's data folder.
    """

    def __init__(self, log: Log, rules: RulesSource = None) -> None:
        self._log, self._terms = log, Terms.from_json(log.terms)
        self._code = as_house_rules(rules).steps
        if self._code:
            self._terms.check_code(self._code)
        self.game: AnyGame = self._terms.game_with(self._code)
        self._recorder = Recorder(log, self._terms, self.game)
        self.orders: Mapping[str, Mapping[str, Any]] = self._terms.orders
        self.warnings = tuple(
            f"{f} has changed since the fight began" for f in self._terms.edited(self._code)
        )

    @classmethod
    def new(
        cls,
        a: EncounterSource | FighterSource,
        b: FighterSource | None = None,
        *,
        name: str | None = None,
        players: Sequence[str] | None = None,
        hold: str | None = None,
        first: str = "roll",
        rules: RulesSource = None,
        party: "Fight | None" = None,
        home: Home = None,
        distance: int | None = None,
        begin: bool = True,
        unordered: bool = False,
        ambush: str | None = None,
        alert: bool = False,
        spend: Mapping[str, int] | None = None,
        **how: Unpack[How],
    ) -> Self:
        """Start from an encounter or two fighters, and roll initiative. A `seed` fixes all later rolls too.

        `party` is an earlier fight, whose players bring their wounds along. `first`, `ambush`, `alert` and
        `spend` are as for the method `begin`, to which `begin=False` leaves initiative.
        `distance` is the metres between the sides, in place of the encounter's own, and `players` the sides
        that players run. They see a side's numbers only if it is named here or in the encounter.
        An `unordered` fight has no initiative: anyone acts at any time, named with `by`.
        """
        check_keywords(how, How.__optional_keys__)
        database = Database(home)
        encounter, named, entrants = casting.cast(
            a, b, distance, players, party.position() if party else None, database
        )
        if how.get("wait") is not None:
            raise BadInput("only a fight that is saved can wait; start it with begin=false", "wait")
        if not begin and (first != "roll" or ambush or spend):
            raise BadInput("leaves first, ambush and spend until the fight is begun", "begin")
        if unordered and (first != "roll" or ambush or spend):
            raise BadInput("has no initiative, so leave out first, ambush and spend", "unordered")
        house = encounter.rules | as_house_rules(rules)
        seed = new_seed() if (given := how.get("seed")) is None else given
        terms = Terms.of(encounter, house, seed)
        position = FightState(terms.game_with(house.steps), {}, terms.players)
        position.players_named, position.unordered = named, unordered

        def start(position: FightState, dice: TableRoller) -> Step:
            step = opening.assemble(position, entrants, hold)
            if begin and not unordered:
                step = opening.begin(position, dice, first, ambush, alert, spend)
            return replace(step, kind="new", do="new")

        entry = make_entry(position, TableRoller(how, seed, position.whose), 0, start)
        title = casting.title(encounter) if name is None else read_name(name, "name")
        record = Record(
            title, terms.to_json(), [member.sheet for member in position.members.values()], [entry]
        )
        return cls(Log.create(database, record, renumber=name is None), house)

    @classmethod
    def open(cls, name: str | None = None, *, rules: RulesSource = None, home: Home = None) -> Self:
        """By name or lasting id, or the latest. It has its own settings; `rules` only supplies any Python."""
        return cls(Log.open(Database(home), name), rules)

    @staticmethod
    def saved(home: Home = None, *, search: str = "", deleted: bool = False) -> list[SavedFight]:
        """The saved fights with every word of `search` in their names, the latest first; or the bin's."""
        return saved_fights(Database(home), search, deleted)

    @classmethod
    def undelete(cls, name: str, *, home: Home = None) -> Self:
        """Take a fight out of the bin, by its name or its lasting id."""
        return cls(Log.undelete(Database(home), name))

    @classmethod
    def restore(
        cls, source: Mapping[str, Any] | str | PathLike[str], *, name: str | None = None, home: Home = None
    ) -> Self:
        """Import what `export` gave, or a file of it, as a new fight. Its own name is numbered if taken."""
        from passado.table.log import archive

        if isinstance(source, Mapping):
            check_nesting("the fight", source)
            record = archive.read(source, "")
        else:
            record = archive.read(read_document(source, most=MOST_FIGHT_BYTES), str(source))
        if name is not None:
            record = record._replace(name=read_name(name, "name"))
        return cls(Log.create(Database(home), record, renumber=name is None))

    def export(self) -> dict[str, Any]:
        """The whole fight as plain data, for JSON."""
        from passado.table.log import archive

        return archive.write(self._log.record())

    def rename(self, name: str) -> None:
        self._log.rename(read_name(name, "name"))

    def delete(self) -> None:
        """Put it in the bin, where it stays until that is emptied."""
        self._log.delete()

    # Looking

    @property
    def name(self) -> str:
        return self._log.name

    @property
    def uid(self) -> str:
        """Its lasting id, which a new name does not change."""
        return self._log.uid

    @property
    def home(self) -> Path:
        return self._log.folder

    @property
    def revision(self) -> int:
        """It rises with every step, undo, redo and answer, whoever makes them."""
        return self._log.revision()

    @property
    def players(self) -> tuple[str, ...]:
        """The sides that players run."""
        return self.position().players

    @property
    def rules(self) -> HouseRules:
        """This fight's rules, to ask `odds`, `duel` or `simulate` under."""
        return HouseRules(self.game.rules.model_dump(mode="json", by_alias=True), self._code, self.game.id)

    def show(self) -> Board:
        head = self._recorder.head()
        position = self._recorder.position(head)
        return Board(
            name=self.name,
            game=self.game.id,
            revision=head.revision,
            steps=head.step.number,
            undone=head.undone + head.can_resume,
            round=position.round,
            turn=position.turn,
            winner=position.winner,
            outcome=outcome(position),
            order=tuple(Seat.of(position, name) for name in position.clock.order),
            fighters={name: member.state for name, member in position.members.items()},
            last=head.step,
            phase=position.phase_name,
            question=head.question,
            players_named=position.players_named,
            unordered=position.unordered,
        )

    def players_view(self) -> dict[str, Any]:
        """All that players may see, as JSON: numbers for their own fighters, and none of an enemy's."""
        return self._for_players()[2].to_json()

    def _for_players(self) -> tuple[FightState, Question | None, sight.PlayersView]:
        head = self._recorder.head()
        position = self._recorder.position(head)
        log = [step for step in self.log(sight.LINES) if step.number <= head.step.number]
        view = sight.view(self.name, head.revision, position, log, head.question)
        return position, head.question, view

    def _has_heard(self, key: str) -> bool:
        pending = self._recorder.head().pending
        return bool(pending and key in pending.keys) or self._log.step_for(key) is not None

    def log(self, last: int | None = None) -> list[Step]:
        """The steps not undone, oldest first, from step 0 or else the `last` few."""
        return list(map(Step.from_json, self._log.steps(last)))

    def choices(
        self, target: str | None = None, *, by: str | None = None, odds: bool = False
    ) -> list[Choice]:
        """The menu of whoever has the turn, or holds an action, against one fighter or each."""
        if odds:
            self._need_code()
        position = actions.with_turn_of(self.position(), by)
        if position.turn is None:
            return []
        return choices(position, actions.actor(position, by), target and position.named(target), odds)

    def menu(
        self,
        target: str | None = None,
        *,
        by: str | None = None,
        words: Words | None = None,
        defence_words: Mapping[str, Words] | None = None,
        against: Mapping[str, Lit] | None = None,
        move: float | None = None,
        entry: str | None = None,
        odds: Weighing = "first",
    ) -> Menu:
        """The `choices` as JSON for a screen: a line for each action, with its targets and their defences.

        `words` go to each action that takes them, and `defence_words` to each defence, by its verb; `against`
        has more of both for each target, and `move` is the metres of a move. Odds are against the likeliest
        target; or against each for the one line that is named by its `entry`.
        """
        head = self._recorder.head()
        lit = Toggles(words=words or {}, defence_words=defence_words or {}, against=against or {}, move=move)
        situation = Situation(by, target, lit, entry, odds)
        return menu(actions.with_turn_of(self._recorder.position(head), by), head.revision, situation)

    def odds(
        self, phrase: str, defend: str | None = None, *, target: str | None = None, by: str | None = None
    ) -> Option:
        """The exact odds of the blow that `do` would strike."""
        self._need_code()
        action = phrases.read_action(self.game, phrase, target=target, by=by)
        attack, play = actions.settle(
            actions.with_turn_of(self.position(), action.text("by")), action, defend, {}
        )
        return attack.odds(play)

    def advise(
        self,
        against: str | None = None,
        *,
        only: "Names | None" = None,
        also: "Names" = (),
        progress: "Progress | None" = None,
        save: bool = False,
        who: str | None = None,
        early: "Callable[[Advice], None] | None" = None,
    ) -> "Advice":
        """The options of the current fighter, or of `who` with a held action, by their side's chance.

        `early` is given first figures.
        """
        from passado.questions.advice import advise

        foresight, state = self._foresight(only=only, also=also, save=save), self.position()
        log = self.log(foresight.recalls(state))
        return advise(*foresight.to_advise(state, log, who, against), progress, early)

    def review(
        self,
        *,
        save: bool = False,
        progress: "Progress | None" = None,
        early: "Callable[[Review], None] | None" = None,
    ) -> "Review":
        """What the dice and each choice did to the chances. With `save`, nobody is expected to spend LUCK.

        `early` is given the review so far after each step.
        """
        from passado.questions.review import review

        record = self._log.record()
        entries = record.entries[: record.steps + 1]
        history = [(Step.from_json(entry.step), self._state(entry.position)) for entry in entries]
        return review(self.name, [*self._foresight(save=save).to_review(history)], progress, early)

    def _foresight(self, **terms: Any) -> "Foresight":
        from passado.table.foresight import Foresight

        self._need_code()
        return Foresight(self.opening(), self.rules, self.orders, **terms)

    def _state(self, saved: Mapping[str, Any]) -> FightState:
        return FightState.from_json(self.game, saved, self._log.sheet, self._terms.players)

    def fighter(self, name: str) -> Fighter:
        """Someone's sheet, with their state as it now is."""
        position = self.position()
        return position.fighter(position.named(name))

    def survivors(self, side: str | None = None) -> dict[str, tuple[Fighter, ...]]:
        """The living fighters of one side or of each, as they would start another fight."""
        sides = carrying.survivors(self.position())
        return {name: sides[name] for name in (sides if side is None else [pick(side, sides, "side")])}

    def position(self) -> FightState:
        """A copy of the fight as it stands, in the core's terms. Changing it saves nothing."""
        return self._recorder.position(self._recorder.head())

    def opening(self) -> FightState:
        """As `position`, but as the fight began."""
        return self._state(self._log.first().position)

    # Steps

    def do(
        self,
        phrase: str,
        defend: str | None = None,
        *,
        target: str | None = None,
        by: str | None = None,
        ask_defence: bool = False,
        then_next: bool = False,
        may_move: bool = False,
        toggles: Toggles | None = None,
        **how: Unpack[How],
    ) -> Step:
        """One blow or other action by whoever has the turn; or `hold-action`, `pass` or a phrase of the GM's.

        With `ask_defence`, a choice of defences is a decision like any other, the best first. With
        `then_next`, an action that leaves nothing of the turn also ends it, in the same step; but with
        `may_move`, not while its fighter could still move. `toggles` are as for `menu`.
        """
        given = {"phrase": phrase, "defend": defend, "target": target, "by": by, "toggles": toggles}
        flags = {"ask_defence": ask_defence, "then_next": then_next, "may_move": may_move}
        return self._take(Request("do", given | flags), how)

    def next(self, **how: Unpack[How]) -> Step:
        """End the turn, and run the clock to whoever acts next."""
        return self._take(Request("next", {}), how)

    def begin(
        self,
        *,
        first: str = "roll",
        ambush: str | None = None,
        alert: bool = False,
        spend: Mapping[str, int] | None = None,
        **how: Unpack[How],
    ) -> Step:
        """Roll initiative. `first` is a side or a fighter; `spend` is the points that each adds to it.

        The side or fighter in `ambush` tries to surprise the rest, who may be `alert`.
        """
        given = {"first": first, "ambush": ambush, "alert": alert, "spend": dict(spend or {})}
        return self._take(Request("begin", given), how)

    def answer(
        self,
        dice: Faces = (),
        *,
        total: int | None = None,
        choice: str | None = None,
        roll: bool = False,
        by: str | None = None,
        **guard: Unpack[Guard],
    ) -> Step:
        """Take a waiting step further: with faces, a pool's `total`, a `choice`, or a `roll` of the rest.

        It raises Paused at the next question. With `by`, faces and rolls go only to that fighter's dice.
        """
        self._need_code()
        head = self._recorder.head()
        step = self._recorder.answer(Reply(dice, total, choice, roll, by or THE_GM), guard)
        if head.pending and head.pending.request.then and step.do != actions.STEPS_IN:
            from passado.table.auto import go_on

            # The answer has counted, whatever follows.
            with suppress(Paused, StaleFight, IllegalAction, BadInput):
                go_on(self, head.pending, head.revision + 1)
        return step

    def auto(
        self,
        *,
        until_player: bool = False,
        tactics: "Orders[Tactic]" = None,
        targets: "Orders[str]" = None,
        morale: "Orders[float | str]" = None,
        seed: int | None = None,
        expect: int | None = None,
        progress: "Progress | None" = None,
        wait: WaitFor | None = None,
        toggles: Toggles | None = None,
    ) -> list[Step]:
        """Play out this turn by the simulator's tactics; with `until_player`, every turn up to a player's.

        With `wait`, it stops for what is the players' to roll or say, and goes on once that is answered.
        """
        from passado.table.auto import auto

        return auto(
            self,
            until_player=until_player,
            tactics=tactics,
            targets=targets,
            morale=morale,
            seed=seed,
            expect=expect,
            progress=progress,
            wait=wait,
            toggles=toggles,
        )

    def gm(self, phrase: str, *, target: str | Sequence[str] | None = None, **how: Unpack[How]) -> Step:
        """The GM's last word: `damage`, `heal`, `set`, `modifier`, `condition`, `clear` or `initiative`.

        Damage and healing may have several targets, who share one roll.
        """
        targets = [target] if isinstance(target, str) else list(target or ())
        return self._take(Request("gm", {"phrase": phrase, "targets": list(filter(None, targets))}), how)

    def add(
        self, fighter: FighterSource, side: str | None = None, *, count: int = 1, **how: Unpack[How]
    ) -> Step:
        """Bring in a fighter or a whole roster; by default on the first side that players do not run."""
        if not 1 <= count <= MOST_FIGHTERS:
            raise BadInput(f"give a number from 1 to {MOST_FIGHTERS}", "count")
        joining = [one for one in load_all(fighter) for _ in range(count)]
        with items.reading(Database(self.home)) as library:
            origins = [carrying.origin_of(one, library) for one in joining]
        given = {"fighters": [one.to_json() for one in joining], "side": side, "origins": origins}
        return self._take(Request("add", given), how)

    def name_players(self, sides: Sequence[str], **how: Unpack[How]) -> Step:
        """Say which sides the players run, and so see the numbers of."""
        return self._take(Request("players", {"sides": list(sides)}), how)

    def duplicate(self, name: str, **how: Unpack[How]) -> Step:
        """Bring in an unhurt copy of someone, on their side."""
        return self._take(Request("duplicate", {"typed": name}), how)

    def remove(self, name: str, **how: Unpack[How]) -> Step:
        """Take someone out, freeing their holds. If it was their turn, the next one starts."""
        return self._take(Request("remove", {"typed": name}), how)

    def undo(self, steps: int = 1, **guard: Unpack[Guard]) -> Step:
        """Take back the last steps, and give the earliest of them. One that is waiting is the first to go."""
        return self._recorder.shift(-1, steps, guard)

    def redo(self, steps: int = 1, **guard: Unpack[Guard]) -> Step:
        """Restore undone steps, dice and all, and give the latest of them."""
        return self._recorder.shift(+1, steps, guard)

    def _take(self, request: Request, how: How) -> Step:
        self._need_code()
        return self._recorder.take(request, how)

    def _need_code(self) -> None:
        self._terms.check_code(self._code)
