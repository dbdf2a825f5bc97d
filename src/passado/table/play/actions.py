"""A fighter's action at the table: who acts, against whom, and what comes of it."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from passado.core.dice import Dice
from passado.core.driver import Blow, Play
from passado.core.errors import BadInput, IllegalAction, suggest
from passado.core.game import AnyGame
from passado.core.input.phrases import Phrase, Verb, Word
from passado.core.line import is_move
from passado.core.menu import NO_DEFENCE
from passado.core.roller import Roller
from passado.core.rulebook import TURNS
from passado.core.state import Combatant, Landing, Standing
from passado.questions.verdict import clause, ending_of, verdict, with_effects
from passado.table.dice.rolling import TableRoller
from passado.table.play import toggles
from passado.table.play.attacks import TableAttack
from passado.table.play.narration import asides, changes, counted, sentences
from passado.table.play.step import Step
from passado.table.play.toggles import Toggles
from passado.table.position import order
from passado.table.position.effects import Wait
from passado.table.position.names import read_name
from passado.table.position.state import FightState, has_no_health

BY = Word("by", "who acts, for a held action", "text")
HOLD_ACTION = Verb(
    "hold-action", "keep the rest of this turn for later; a note may follow", item=True, targeted=False
)
STEPS_IN = "step in"


def act(
    position: FightState,
    dice: TableRoller,
    phrase: Phrase,
    defend: str | None,
    ask_defence: bool,
    lit: Toggles,
) -> Step:
    """Play one action, and tell it. `lit` is the toggles that the GM has switched on."""
    game = position.game
    if position.unordered:
        _give_turn(position, dice, phrase.text("by"), lambda: settle(position, phrase, defend, lit))
    attack, play = settle(position, phrase, defend, lit)
    if game.is_covert(position.views[play.actor], play.action) and not position.is_player(play.actor):
        dice.unaware = list(filter(position.is_player, position.members))
    verb = verb_of(game, play.action)
    unnumbered = play._replace(action=play.action._replace(words=()))
    dice.about = clause(verb, play._replace(action=_as_seen(attack, play.action)), "").strip()
    unasked = False
    if defend is None and play.target != play.actor:
        answered = len(dice.answers)
        play = _with_chosen_defence(dice, attack, play, ask_defence, lit)
        unasked = len(dice.answers) == answered and play.defence != NO_DEFENCE
    upkeep = asides(position)
    before, views = position.combatant(play.target), dict(position.views)
    dice.heading("{}{}", play.action, f", against {play.defence}" if play.defence.verb != "none" else "")
    if play.defence.verb == NO_DEFENCE.verb and (
        why := toggles.why_undefended(attack.menu, play.action, lit)
    ):
        dice.note(TURNS.id, "{}", why)
    near = position.hindering(play.actor) if game.parting_attack and is_move(play.action) else []
    blow = position.play(dice, play)
    parting = [
        f"{name} {game.parting_attack}." for name in near if name not in position.hindering(play.actor)
    ]
    dice.unaware = ()
    order.follow_wounds(position, dice, views)
    if play.actor in position.waiting:
        position.waiting[play.actor] = position.waiting[play.actor]._replace(used=True)
    target = play.target if verb.targeted else None
    if play.actor == position.turn and target in position.opponents(play.actor):
        position.last_target = target
    words = {"target": target, "by": play.actor if play.actor != position.turn else None}
    damage = sum(hurt.damage for hurt in position.hurts if hurt.name == play.target)
    step = Step(
        kind="do",
        do=str(play.action.saying(**{key: name for key, name in words.items() if name})),
        verdict=sentences(_verdict(position, play, blow, before, damage), *parting),
        told=sentences(f"{clause(verb, unnumbered, _result(play, blow))}.", *parting),
        actor=play.actor,
        target=target,
        defend=str(play.defence),
        hit=blow.landing is Landing.HIT,
        damage=damage,
        effects=blow.effects,
        unasked=unasked,
    )
    return step.with_asides(upkeep + asides(position, apart_from=play.target))


def _give_turn(position: FightState, dice: Dice, by: str | None, attempt: Callable[[], object]) -> None:
    """In a fight with no order, give `by` a new turn, unless `attempt` is legal in one that they have."""
    if not (by or position.turn):
        raise BadInput("this fight has no turn order, so say who acts, with by=NAME")
    name = position.named(by) if by else position.turn or ""
    if position.standing(name) >= Standing.OUT:
        raise IllegalAction(f"{name} is out of the fight", TURNS.id)
    if name == position.acting or name in position.waiting:
        with suppress(IllegalAction):
            attempt()
            return
    order.hand_turn_to(position, dice, name)


def with_turn_of(position: FightState, by: str | None) -> FightState:
    """For looking at someone's menu in a fight with no order: as it would stand once they had the turn."""
    if not (position.unordered and by) or (name := position.named(by)) in position.waiting:
        return position
    if name != position.acting or position.game.spent(position.views[name]):
        order.hand_turn_to(position, Roller((), 0), name)
    return position


def _with_chosen_defence(
    dice: TableRoller, attack: TableAttack, play: Play, always: bool, lit: Toggles
) -> Play:
    """Standing still is always allowed, so it is among the options, but does not make a choice."""
    menu, action = attack.menu, play.action
    defences = [play.defence, *toggles.defences(menu, action, lit)]
    if dice.waits_for("defences", play.target):
        defences = [way for one in defences for way in (one, *toggles.with_points(menu, action, one))]
        if len(set(defences)) > 1:
            defences += toggles.other_defences(menu, action, lit)
    elif not always:
        return play
    plays = {str(defence): play._replace(defence=defence) for defence in defences}
    seen = _as_seen(attack, action) if dice.waits_for("defences", play.target) else action
    question = f"How do you defend against {play.actor}'s {seen}?"
    return plays[dice.offer(play.target, question, list(plays), map(attack.lands, plays.values()))]


def _as_seen(attack: TableAttack, action: Phrase) -> Phrase:
    """For a question that a player may read. Words can hold numbers, and an item may be a secret."""
    return Phrase(action.verb, "" if attack.game.is_covert(attack.menu.me, action) else action.item)


def _result(play: Play, blow: Blow) -> str:
    if play.target in blow.harmed and blow.landing is Landing.HIT:
        return "hits"
    # Those who are caught in an area are told of apart, whatever became of the target.
    in_the_way = [name for name in blow.harmed if name not in (play.actor, play.target)]
    is_shielded = in_the_way and blow.landing is Landing.DEFENDED
    return f"hits {in_the_way[0]} instead" if is_shielded else ending_of(play, blow.landing)


def _verdict(position: FightState, play: Play, blow: Blow, before: Combatant, damage: int) -> str:
    """As for a lone roll, but for a hit on someone in the way, or on someone with no health left."""
    game, verb = position.game, verb_of(position.game, play.action)
    after = position.combatant(play.target)
    if (result := _result(play, blow)).endswith("instead"):
        return f"{clause(verb, play, result)}."
    told_apart = tuple(f"{name}: " for name in blow.harmed if name != play.target)
    blow = blow._replace(
        effects=tuple(effect for effect in blow.effects if not effect.startswith(told_apart))
    )
    if not damage or not has_no_health(game, before):
        return verdict(game, play, [blow], before, after)
    hurts = (hurt for hurt in position.hurts if hurt.name == play.target)
    effects = [*blow.effects, *(said for hurt in hurts for said in counted(game, hurt.before, hurt.after))]
    return with_effects(clause(verb, play, f"hits for {damage} damage"), effects)


def interruption(position: FightState, dice: TableRoller, holders: Sequence[str]) -> Step | None:
    """Ask those who hold an action whether to use it now. If one will, that is the step."""
    for name in holders:
        dice.about = f"{position.turn}'s turn"
        if dice.offer(name, "Do you use your held action now?", ("not yet", STEPS_IN)) == STEPS_IN:
            line = f"{name} steps in with a held action."
            return Step("do", STEPS_IN, line, line, name)
    return None


def hold_action(position: FightState, dice: Dice, phrase: Phrase) -> Step:
    name = actor(position, phrase.text("by"))
    if refusal := cannot_wait(position, name):
        raise IllegalAction(refusal, TURNS.id)
    wait = position.waiting[name] = Wait(phrase.item and read_name(phrase.item, "note"))
    before = position.combatant(name)
    position.take_stance(name, position.game.holding_back(dice, before.view))
    also = "".join(f", and {change}" for change in changes(position.game, before, position.combatant(name)))
    return Step("do", str(phrase), f"{name} is {wait}{also}.", f"{name} is {Wait()}.", name, hit=True)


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


def settle(
    position: FightState, phrase: Phrase, defend: str | None, lit: Toggles
) -> tuple[TableAttack, Play]:
    """Fill in all that a phrase leaves open: the actor, the target, each side's choices."""
    game, name = position.game, actor(position, phrase.text("by"))
    typed, verb = phrase.without("by", "target"), verb_of(game, phrase)

    def worded(target: str | None) -> Phrase:
        aimed = target if verb.targeted else None
        return toggles.under(typed, toggles.on_action(game, position.views[name], typed, lit, aimed))

    named = phrase.text("target")
    target = position.named(named) if named else _target(position, name, worded(None))
    attack, action = TableAttack(position, name, target), worded(target)
    if target != name:
        play = _with_lit_defence(attack, attack.settle(action, defend), defend, lit)
    elif verb.targeted and not verb.friendly:
        raise IllegalAction(f"{name} cannot be the target of their own {action.verb}", TURNS.id)
    else:
        action = attack.menu.actions_meant(action)[0]
        play = Play(name, name, action, attack.menu.defences_meant(action, defend)[0], attack.scene)
    attack.blows(play)
    return attack, play


def _with_lit_defence(attack: TableAttack, play: Play, defend: str | None, lit: Toggles) -> Play:
    menu = attack.menu
    if not lit:
        return play
    if defend is not None:
        defence = toggles.under(play.defence, toggles.on_defence(menu, play.defence, lit))
        return play._replace(defence=menu.defences_meant(play.action, defence)[0])
    plays = [play._replace(defence=defence) for defence in toggles.defences(menu, play.action, lit)]
    if len(plays) == 1:
        return plays[0]
    return min(plays, key=lambda one: ((odds := attack.odds(one)).mean_damage, odds.hit))


def verb_of(game: AnyGame, action: Phrase) -> Verb:
    return next(verb for verb in game.verbs if verb.name == action.verb)


def targeted(game: AnyGame, action: Phrase) -> bool:
    return verb_of(game, action).targeted


def turns_on_an_ally(position: FightState, name: str, action: Phrase, target: str | None) -> bool:
    """Whether it is an attack on their own side, and so seldom meant. Ending a hold with a friend is not."""
    is_friend = target in position.sides[position.members[name].side] and target not in position.partners(
        name
    )
    return is_friend and not verb_of(position.game, action).friendly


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
