"""A fighter's action at the table: who acts, against whom, and what comes of it."""

from functools import lru_cache
from itertools import count

from passado.analysis.odds.attack import Attack
from passado.analysis.verdict import clause, verdict
from passado.core.dice import Dice
from passado.core.driver import Play
from passado.core.enumerator import Enumerator
from passado.core.errors import BadInput, IllegalAction, suggest
from passado.core.game import AnyGame
from passado.core.input.phrases import Phrase, Verb, Word
from passado.core.rulebook import TURNS
from passado.core.state import Landing, Standing
from passado.table.effects import Wait
from passado.table.names import read_name
from passado.table.narration import harm_done, sentences
from passado.table.state import FightState
from passado.table.step import Step

BY = Word("by", "who acts, for a held action", "text")
HOLD_ACTION = Verb(
    "hold-action", "keep the rest of this turn for later; a note may follow", item=True, targeted=False
)

_TOLD = {Landing.MISSED: "misses", Landing.DEFENDED: "is fended off", Landing.HIT: "succeeds"}
_ATTACKS_REMEMBERED = 2000
_attacks = count()


def act(position: FightState, dice: Dice, phrase: Phrase, defend: str | None, ask_defence: bool) -> Step:
    game = position.game
    attack, play = settle(position, phrase, defend)
    if ask_defence and defend is None:
        best_first = {str(defence): defence for defence in (play.defence, *attack.menu.defences(play.action))}
        question = f"How do you defend against {play.actor}'s {play.action}?"
        play = play._replace(defence=best_first[dice.choose(play.target, question, list(best_first))])
    before = position.combatant(play.target)
    dice.heading("{}{}", play.action, f", against {play.defence}" if play.defence.verb != "none" else "")
    blow = position.play(dice, play)
    after = position.combatant(play.target)
    if play.actor in position.waiting:
        position.waiting[play.actor] = position.waiting[play.actor]._replace(used=True)
    target = play.target if targeted(game, play.action) else None
    if play.actor == position.turn and target in position.opponents(play.actor):
        position.last_target = target
    words = {"target": target, "by": play.actor if play.actor != position.turn else None}
    result = "hits" if play.target in blow.harmed and blow.landing is Landing.HIT else _TOLD[blow.landing]
    taken = [game.damage_taken(view.sheet, body) for view, body in (before, after)]
    unnumbered = play._replace(action=play.action._replace(words=()))
    told_already = play.target if play.target in blow.harmed else None
    return Step(
        kind="do",
        do=str(play.action.saying(**{key: name for key, name in words.items() if name})),
        verdict=sentences(verdict(game, play, [blow], before, after), *harm_done(position, told_already)),
        told=f"{clause(verb_of(game, play.action), unnumbered, result)}.",
        actor=play.actor,
        target=target,
        defend=str(play.defence),
        hit=blow.landing is Landing.HIT,
        damage=max(0, taken[1] - taken[0]),
        effects=blow.effects,
    )


def hold_action(position: FightState, phrase: Phrase) -> Step:
    name = actor(position, phrase.text("by"))
    if refusal := cannot_wait(position, name):
        raise IllegalAction(refusal, TURNS.id)
    wait = position.waiting[name] = Wait(phrase.item and read_name(phrase.item, "note"))
    return Step("do", str(phrase), f"{name} is {wait}.", f"{name} is {Wait()}.", name, hit=True)


def cannot_wait(position: FightState, name: str) -> str | None:
    if name != position.turn:
        return f"{name} is already holding an action"
    if position.acting != name or position.game.spent(position.views[name]):
        return f"{name} has nothing left of this turn to hold"
    return None


def actor(position: FightState, by: str | None) -> str:
    """Whoever has the turn, or someone named who is holding an action."""
    name = position.named(by) if by else position.turn
    if name is None:
        raise IllegalAction("nobody can act", TURNS.id)
    if name != position.turn and name not in position.waiting:
        raise IllegalAction(f"it is not {name}'s turn, and they are not holding an action", TURNS.id)
    return name


def settle(position: FightState, phrase: Phrase, defend: str | None) -> tuple[Attack, Play]:
    """Fill in all that a phrase leaves open: the actor, the target, each side's choices."""
    name = actor(position, phrase.text("by"))
    action = phrase.without("by", "target")
    typed = phrase.text("target")
    attack = attack_on(position, name, position.named(typed) if typed else _target(position, name, action))
    if attack.menu.foe.name != name:
        play = attack.settle(action, defend)
    elif (verb := verb_of(position.game, action)).targeted and not verb.friendly:
        raise IllegalAction(f"{name} cannot be the target of their own {action.verb}", TURNS.id)
    else:
        action = attack.menu.actions_meant(action)[0]
        play = Play(name, name, action, attack.menu.defences_meant(action, defend)[0], attack.scene)
    attack.blows(play)
    return attack, play


def attack_on(position: FightState, name: str, target: str) -> Attack:
    """Only the two and their partners in a hold are involved, however large the fight."""
    partners = dict.fromkeys(position.partners(name) + position.partners(target))
    involved = (name, target, *(other for other in partners if other not in (name, target)))
    enumerator = _enumerator(position.game, next(_attacks) // _ATTACKS_REMEMBERED)
    combatants = tuple(map(position.combatant, involved))
    return Attack(position.game, combatants, position.scene(name, target), enumerator=enumerator)


def verb_of(game: AnyGame, action: Phrase) -> Verb:
    return next(verb for verb in game.verbs if verb.name == action.verb)


def targeted(game: AnyGame, action: Phrase) -> bool:
    return verb_of(game, action).targeted


def nearest_first(position: FightState, name: str) -> list[str]:
    """Everyone, from the fighter outwards. An action with no target may need another's dropped weapon."""
    return list(dict.fromkeys([name, *position.partners(name), *position.opponents(name), *position.members]))


def _target(position: FightState, name: str, action: Phrase) -> str:
    """The only one against whom the action is legal, or else the one last attacked this turn."""
    verb, refusal = verb_of(position.game, action), None
    for group in _likely_targets(position, name, verb):
        legal = []
        for other in group:
            try:
                position.menu(name, other, position.scene(name, other)).actions_meant(action)
            except IllegalAction as error:
                refusal = refusal or error
                continue
            if other == position.last_target or not verb.targeted:
                return other
            legal.append(other)
        if len(legal) > 1:
            raise BadInput(f"say who, with target=NAME; {suggest('', legal)}", source=f'"{action}"')
        if legal:
            return legal[0]
    raise refusal or BadInput(f"{name} has no opponent; say who, with target=NAME")


def _likely_targets(position: FightState, name: str, verb: Verb) -> list[list[str]]:
    """Groups, of which the first with a legal target decides."""
    if not verb.targeted:
        return [nearest_first(position, name)]
    if verb.friendly:
        friends = position.sides[position.members[name].side]
        return [
            [friend for friend in friends if Standing.UP < position.standing(friend) < Standing.DEAD],
            friends,
        ]
    foes = sorted(position.opponents(name), key=lambda foe: foe != position.last_target)
    able = [foe for foe in foes if position.standing(foe) < Standing.OUT]
    return [able, position.partners(name), [] if able else foes]


@lru_cache(maxsize=2)
def _enumerator(game: AnyGame, era: int) -> Enumerator:
    """Shared between steps, which ask like questions, and renewed now and then to bound its memory."""
    return Enumerator()
