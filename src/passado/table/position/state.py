"""A fight at one moment: the core's melee, with sides, timed effects and held actions."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from passado.core.clock import Clock, order_by_initiative
from passado.core.dice import Dice
from passado.core.driver import IN_FIGHT, Blow, Harms, Melee, Play, has_lost
from passado.core.errors import BadInput, IllegalAction, suggest
from passado.core.fighter import Fighter
from passado.core.game import AnyGame
from passado.core.input.spelling import find
from passado.core.notes import Modifier
from passado.core.roller import Roller
from passado.core.rulebook import GM, TURNS
from passado.core.state import Area, Caught, Combatant, Moment, Scene, Standing, Suffering
from passado.store.sheets import Sheet
from passado.table.dice.rolling import TableRoller
from passado.table.position.effects import Effect, Wait
from passado.table.position.members import Member
from passado.table.position.names import pick


class Hurt(NamedTuple):
    """One harm as it was suffered, for the log to tell."""

    name: str
    harm: Any
    before: Combatant
    after: Combatant
    effects: tuple[str, ...]
    faces: tuple[int, ...]
    damage: int


class Compulsion(NamedTuple):
    """Something that time made a fighter do, for the log to tell."""

    name: str
    told: str
    before: Combatant
    after: Combatant


def has_no_health(game: AnyGame, who: Combatant) -> bool:
    return game.gauges(who.view.sheet, who.body)[0].left <= 0


class FightState(Melee):
    """Each step reads its own from the log and changes it in place, so a step that fails leaves no trace."""

    def __init__(self, game: AnyGame, members: Mapping[str, Member], players: Sequence[str] = ()) -> None:
        super().__init__(game, [member.combatant for member in members.values()])
        self.members = dict(members)
        """As last saved; `views` and `bodies` are as they are now."""
        self.effects: list[Effect] = []
        self.waiting: dict[str, Wait] = {}
        self.last_target: str | None = None
        self.players = tuple(players)
        """The sides that players run."""
        self.players_named = False
        """Whether someone said which those are. If not, it is a guess, and nobody is shown their numbers."""
        self.unordered = False
        """Whether anyone may act at any time, with no initiative."""
        self.hurts: list[Hurt] = []
        self.compulsions: list[Compulsion] = []
        """Both are those of this step that have not been told yet."""
        self._source: str | None = None
        self._subject: str | None = None
        """Who is doing something and to whom, and so whose the next die is."""

    # The saved form

    @classmethod
    def from_json(
        cls,
        game: AnyGame,
        saved: Mapping[str, Any],
        sheet: Callable[[str], Sheet],
        players: Sequence[str] = (),
    ) -> "FightState":
        members = {
            name: Member.of(game, name, m["side"], sheet(m["sheet"]), m["state"], m.get("origin", ""))
            for name, m in saved["fighters"].items()
        }
        position = cls(game, members, saved.get("players", players))
        position.players_named, position.unordered = "players" in saved, saved.get("unordered", False)
        order, turns, at = tuple(saved["order"]), tuple(saved["turns"]), saved["at"]
        position.clock = Clock(order) if at is None else Clock(order, turns, Moment.ACT, at)
        position.round = saved["round"]
        position.initiative = dict(saved["initiative"])
        position.effects = [Effect(**effect) for effect in saved["effects"]]
        position.waiting = {name: Wait(**wait) for name, wait in saved["waiting"].items()}
        position.last_target = saved["last_target"]
        return position

    def to_json(self) -> dict[str, Any]:
        return {
            "round": self.round,
            "order": list(self.clock.order),
            "initiative": self.initiative,
            "turns": list(self.clock.turns),
            "at": self.clock.at if self.turn else None,
            "last_target": self.last_target,
            "waiting": {name: wait._asdict() for name, wait in self.waiting.items()},
            "effects": [vars(effect).copy() for effect in self.effects],
            "fighters": {name: self.member(name).to_json() for name in self.members},
            **({"players": list(self.players)} if self.players_named else {}),
            **({"unordered": True} if self.unordered else {}),
        }

    def copy(self) -> "FightState":
        sheets = {member.sheet.id: member.sheet for member in self.members.values()}
        return self.from_json(self.game, self.to_json(), sheets.__getitem__, self.players)

    def member(self, name: str) -> Member:
        """A fighter as they now are. A changed one is read back, so nothing is saved that would not open."""
        member = self.members[name]
        if member.combatant != self.combatant(name):
            return Member.of(self.game, name, member.side, member.sheet, self.state(name), member.origin)
        return member

    def seat(self, name: str, side: str, fighter: Fighter, origin: str) -> None:
        """Put a fighter in, or replace one. Partners in a hold are left for the caller to tell."""
        view, body = fighter.enlist(self.game, name)
        sheet, state = Sheet.of(fighter.to_json()), self.game.state(view, body)
        member = self.members[name] = Member.of(self.game, name, side, sheet, state, origin)
        self.views[name], self.bodies[name] = member.combatant

    # Who is who

    def combatant(self, name: str) -> Combatant:
        return Combatant(self.views[name], self.bodies[name])

    def fighter(self, name: str) -> Fighter:
        """A fighter file for someone as they now are, under their name in this fight."""
        return self.members[name].sheet.fighter(self.state(name), name).changed({"name": name})

    def named(self, typed: str) -> str:
        """The fighter meant by a name, by its start, or by a side of one."""
        sides = self.sides
        side = None if find(typed, self.members) else find(typed, sides)
        return sides[side][0] if side and len(sides[side]) == 1 else pick(typed, self.members, "fighter")

    @property
    def sides(self) -> dict[str, list[str]]:
        sides: dict[str, list[str]] = {}
        for name, member in self.members.items():
            sides.setdefault(member.side, []).append(name)
        return sides

    def is_player(self, name: str) -> bool:
        return name in self.members and self.members[name].side in self.players

    def is_open(self, name: str | None) -> bool:
        """Whether players are shown this fighter's numbers."""
        return self.players_named and self.is_player(name or "")

    def opponents(self, name: str) -> list[str]:
        """Everyone on another side, standing or not."""
        return [other for other, member in self.members.items() if member.side != self.members[name].side]

    def partners(self, name: str) -> list[str]:
        return list(self.game.partners(self.views[name].stance))

    def settle_holds(self, names: Sequence[str], former_partners: Sequence[str] = ()) -> None:
        """Make everyone agree with the holds in states that were just given, or else refuse them."""
        for name in names:
            for partner in former_partners:
                self.take_stance(partner, self.game.follow(self.views[partner], self.views[name]))
            self.agree(name)
        for name in self.members:
            if self.partners(name):
                self.react(name, self.views[name].form)  # nobody is held by someone who is out
        for name in self.members:
            self.check_holds(name)

    def check_holds(self, name: str) -> None:
        """A hold that came from a file or from the GM must be with someone here, whose state agrees."""
        for partner in self.partners(name):
            if partner == name or partner not in self.members:
                others = (other for other in self.members if other != name)
                raise BadInput(
                    f'cannot be in a hold with "{partner}"; {suggest(partner, others)}', "state", name
                )
            if name not in self.partners(partner):
                raise BadInput(f"cannot be in a hold with {partner} as things stand", "state", name)

    def standing(self, name: str) -> Standing:
        return self.game.standing(self.views[name].form)

    @property
    def sides_standing(self) -> list[str]:
        up = (name for name, view in self.views.items() if not has_lost(self.game, view.form))
        return list(dict.fromkeys(self.members[name].side for name in up))

    @property
    def winner(self) -> str | None:
        """The only side left standing."""
        standing = self.sides_standing
        return standing[0] if len(standing) == 1 else None

    def scene(self, actor: str, target: str) -> Scene:
        """The GM's effects on the one's attack and on the other's defence."""
        return IN_FIGHT._replace(
            at_table=True,
            engaged=self.is_engaged(actor, target),
            attack=tuple(
                Modifier(e.attack, e.name, GM.id) for e in self.effects if e.on == actor and e.attack
            ),
            defence=tuple(
                Modifier(e.defence, e.name, GM.id) for e in self.effects if e.on == target and e.defence
            ),
        )

    # Whose dice, and what they did

    def whose(self, purpose: str) -> str | None:
        """The fighter who rolls a die that a rule now asks for. None is the GM."""
        named = max((n for n in self.members if purpose.startswith(f"{n}'s ")), key=len, default=None)
        if named or self._subject is None:
            return named
        return self._subject if purpose.startswith(self.game.targets_dice) else self._source

    def play(self, dice: Dice, play: Play) -> Blow:
        self._source, self._subject = play.actor, play.target
        blow = super().play(dice, play)
        self._source = self._subject = None
        return blow

    def catch(self, dice: Dice, name: str, area: Area) -> Caught[Any, Any]:
        subject, self._subject = self._subject, name
        caught = super().catch(dice, name, area)
        self._subject = subject
        return caught

    def _suffer(self, dice: Dice, name: str, harm: Any) -> Suffering[Any, Any]:
        game, before, subject = self.game, self.combatant(name), self._subject
        used = dice.used if isinstance(dice, TableRoller) else []
        self._subject, start = name, len(used)
        suffering = super()._suffer(dice, name, harm)
        self._subject, sheet, faces = subject, before.view.sheet, tuple(used[start:])
        damage = game.damage_taken(sheet, suffering.body) - game.damage_taken(sheet, before.body)
        if not damage and has_no_health(game, before):
            damage = game.damage_dealt(Roller(faces), sheet, before.body, harm)
        after = self.combatant(name)
        self.hurts.append(Hurt(name, harm, before, after, suffering.effects, faces, max(0, damage)))
        return suffering

    # Initiative

    def roll_initiative(
        self, dice: Dice, names: Sequence[str], extra: Mapping[str, tuple[Modifier, ...]] | None = None
    ) -> list[str]:
        """Give these fighters their scores, and put them in order. Those with no `extra` may spend points."""
        bonuses = {}
        for name in names:
            more = extra[name] if extra and name in extra else self._ask_to_spend(dice, name)
            bonuses[name] = (*self.game.initiative_bonus(self.views[name]), *more)
        order, scores = order_by_initiative(dice, self.game, bonuses, ())
        self.initiative |= scores
        return sorted(order, key=lambda name: (scores[name], self.claim_to_ties(name)), reverse=True)

    def claim_to_ties(self, name: str) -> tuple[bool, bool]:
        """Where ties are not rolled again, the higher goes first: by the sheet, and then by the side."""
        if self.game.initiative_ties_rerolled:
            return False, False
        return self.game.wins_ties(self.views[name]), bool(self.game.as_player) and self.is_player(name)

    def spend(self, name: str, points: int) -> tuple[Modifier, ...]:
        """Take points from a fighter's reserve, and give what they add to initiative."""
        game, stance = self.game, self.views[name].stance
        if (bonus := game.spent_on_initiative(points)) is None:
            raise BadInput(f"{game.title} has no points to add to initiative", "spend")
        if not 0 <= points <= game.reserve(stance):
            raise IllegalAction(f"{name} has {game.reserve(stance)} {game.reserve_name} to spend", bonus.rule)
        self.take_stance(name, game.with_reserve(stance, game.reserve(stance) - points))
        return (bonus,)

    def _ask_to_spend(self, dice: Dice, name: str) -> tuple[Modifier, ...]:
        game, left = self.game, self.game.reserve(self.views[name].stance)
        if not (left and game.spent_on_initiative(1) and isinstance(dice, TableRoller)):
            return ()
        if not dice.waits_for("defences", name):
            return ()
        question = f"How much {game.reserve_name} do you spend on initiative? You have {left}."
        return self.spend(name, int(dice.offer(name, question, [str(n) for n in range(left + 1)])))

    # Turns

    @property
    def turn(self) -> str | None:
        """Whose turn it is, even if they have just been put out. None once nobody can act."""
        return self.clock.name if self.clock.moment is Moment.ACT else None

    @property
    def phase(self) -> int:
        """Which of their turns in this round it is, from 1."""
        return self.clock.turns[: self.clock.at + 1].count(self.turn) if self.turn else 0

    @property
    def phase_name(self) -> str:
        return f"{self.game.phase_name} {self.phase}" if self.game.phase_name and self.turn else ""

    def advance(self, dice: Dice) -> None:
        """End this turn, and any held action taken during it, and run on to whoever acts next."""
        for name, wait in list(self.waiting.items()):
            if wait.used:
                self._stop_waiting(dice, name)
        self.last_target = None
        self.next_turn(dice)

    def tick(self, dice: Dice) -> Harms:
        moment = self.clock.moment
        if moment is Moment.NEW_ROUND:
            self._expire(dice, lambda effect: True)
            dice.heading("Round {}", self.round + 1)
            rolls = not self.unordered and (not self.round or self.game.initiative_each_round)
            self.start_round(self.roll_initiative(dice, list(self.views)) if rolls else self.clock.order)
            return ()
        if moment is Moment.TURN_START:
            self._start_turn(dice, self.clock.name)
        elif moment is Moment.TURN_END and self.clock.name in self.waiting:
            # A held turn has not ended, so what is left of it stays in the fighter's stance.
            self.clock = self.clock.advanced()
            return ()
        elif moment is not Moment.ACT:
            dice.heading("{}, {}", self.clock.name, moment.value)
        self._source = self._subject = name = self.clock.name
        before, harms = self.combatant(name), super().tick(dice)
        self._source = self._subject = None
        if told := self.game.tell_upkeep(before.view.stance, self.views[name].stance):
            self.compulsions.append(Compulsion(name, told, before, self.combatant(name)))
        return harms

    def _start_turn(self, dice: Dice, name: str) -> None:
        if name in self.waiting:
            self._stop_waiting(dice, name)
        dice.heading("{}, {}", name, Moment.TURN_START.value)
        reached = self.clock.order[: self.clock.order.index(name) + 1]
        self._expire(dice, lambda effect: effect.ends_at in reached)

    def _stop_waiting(self, dice: Dice, name: str) -> None:
        wait = self.waiting.pop(name)
        if name == self.turn or self.standing(name) is Standing.DEAD:
            return
        dice.heading("{}, {}", name, Moment.TURN_END.value)
        if not wait.used:
            dice.note(TURNS.id, "{}'s held action lapses.", name)
        upkeep = dice.step(self.game.upkeep, self.views[name], Moment.TURN_END)
        self.take_stance(name, upkeep.stance)
        for harm in upkeep.harms:
            self.harm(dice, name, harm)

    def _expire(self, dice: Dice, reached: Callable[[Effect], bool]) -> None:
        for effect in list(self.effects):
            if effect.ends_in is not None and effect.ends_in <= self.round and reached(effect):
                self.effects.remove(effect)
                dice.note(GM.id, "{} ends for {}.", effect.name, effect.on)
