"""Every verb, with its rule."""

from collections.abc import Callable
from typing import Any, NamedTuple

from passado.core import ALSO, Dice, Refusal, Verb, Word, line
from passado.games.cyberpunk_red.rules import (
    areas,
    attacks,
    awareness,
    boosts,
    cover,
    defences,
    guns,
    hands,
    holds,
    movement,
    plain_check,
    turns,
    wounds,
)
from passado.games.cyberpunk_red.rules import martial_arts as arts
from passado.games.cyberpunk_red.rules.gear import title
from passado.games.cyberpunk_red.rules.words import (
    AIM,
    AMMO,
    ARM,
    AT_COVER,
    CHECK,
    COVER_HP,
    DAMAGE,
    DROP,
    HEAD,
    ITEM,
    KEEP,
    LUCK,
    PACE,
    PAST,
    POINTS,
)
from passado.games.cyberpunk_red.state import ARTS, Act, Outcome


class Action(NamedTuple):
    verb: Verb
    refuse: Callable[[Act], Refusal | None]
    do: Callable[[Dice, Act], Outcome]
    free: bool | Callable[[Act], bool] = False
    """Whether it leaves the Action unspent, or pays its share of it in its own rule."""
    threat: defences.Threat = ""
    beyond_reach: bool = False
    """Whether its own rule says how far off the target may be."""


def _attack(name: str, help: str, threat: defences.Threat, *words: Word, **verb: Any) -> Action:
    phrase = Verb(
        name, help, (*words, LUCK, DROP._replace(readies=name == "strike")), item=name != "punch", **verb
    )
    return Action(
        phrase,
        attacks.refuse_attack,
        attacks.attack if threat == "melee" else areas.attack,
        free=True,
        threat=threat,
        beyond_reach=threat != "melee",
    )


def _alone(name: str, help: str, *words: Word, **verb: Any) -> Verb:
    return Verb(name, help, words, **{"targeted": False, "duel": "never", **verb})


def _special(
    name: str, help: str, do: Callable[[Dice, Act], Outcome], *words: Word, item: bool = False, **action: Any
) -> Action:
    verb = Verb(name, help, (*words, LUCK), item, duel="never")
    if name in _SPECIAL_AIMS:
        verb = verb._replace(tries=_SPECIAL_AIMS[name])
    else:
        verb = verb._replace(attacks=f"tries a {title(name.replace('-', ' '))} on {{target}}")
    return Action(verb, arts.refuse_move, do, **action)


_SPECIAL_AIMS = {
    "disarming-combination": "disarm {target}[ of {item}]",
    "iron-grip": "put {target} in an Iron Grip",
    "armor-breaking-combination": "break {target}'s armour",
    "grab-escape": "break free of {target} with a Grab Escape",
}


_LISTED = (
    _attack(
        "strike",
        "a blow with a melee weapon or a Martial Arts form",
        "melee",
        AIM,
        ITEM,
        attacks="strikes at {target}[ with {item}]",
        arts=tuple(art.replace("_", " ") for art in ARTS),
    ),
    _attack(
        "punch",
        "a blow with Brawling, against full armour",
        "melee",
        AIM,
        ITEM,
        attacks="throws a punch at {target}",
    ),
    _attack("shoot", "a single shot", "ranged", AIM, ITEM, PAST, ALSO, attacks="fires[ {item}] at {target}"),
    _attack(
        "autofire",
        "a burst of 10 rounds, whose margin multiplies the damage",
        "ranged",
        AT_COVER,
        attacks="fires a burst[ from {item}] at {target}",
    ),
    _attack(
        "suppress",
        "10 rounds that send them, and their friends, running for cover",
        "fire",
        ALSO,
        duel="never",
        looks_around=True,
        tries="pin {target} down[ with {item}]",
    ),
    _attack(
        "hurl",
        "throw a weapon, a grenade or an object",
        "ranged",
        AIM,
        ITEM,
        DAMAGE,
        PAST,
        ALSO,
        duel="also",
        attacks="hurls {item} at {target}",
    ),
    Action(
        Verb("grab", "take hold of them", (LUCK, DROP), tries="grab {target}"),
        holds.refuse_grab,
        holds.grab,
        threat="grab",
    ),
    Action(
        Verb(
            "wrest",
            "take an item from their hand",
            (LUCK, DROP),
            item=True,
            tries="wrest {item} from {target}",
        ),
        holds.refuse_wrest,
        holds.wrest,
        threat="grab",
    ),
    Action(
        Verb("escape", "break their hold, on you or on anyone", (LUCK, DROP), tries="break {target}'s hold"),
        holds.refuse_escape,
        holds.escape,
        threat="grab",
    ),
    Action(
        Verb("choke", "BODY damage to the one you hold", told="chokes {target}"),
        holds.refuse_unless_holding,
        holds.choke,
    ),
    Action(
        Verb("throw", "throw the one you hold to the ground", told="throws {target}"),
        holds.refuse_unless_holding,
        holds.throw,
    ),
    Action(
        _alone("release", "let go, for free", duel="always", serves="strike shoot", told="lets go"),
        holds.refuse_holding_nobody,
        holds.release,
        free=True,
    ),
    Action(
        _alone("human-shield", "shelter behind the one you hold", told="shelters behind their captive"),
        holds.refuse_human_shield,
        holds.human_shield,
    ),
    Action(
        _alone(
            "pick-up",
            "take what lies by you, or by the target",
            DROP,
            item=True,
            duel="always",
            told="picks up",
        ),
        hands.refuse_pick_up,
        hands.pick_up,
    ),
    Action(
        _alone(
            "draw",
            "take a stowed weapon in hand, for free; a shield takes the Action",
            DROP,
            item=True,
            told="draws",
        ),
        hands.refuse_draw,
        hands.draw,
        free=hands.is_free_to_draw,
    ),
    Action(
        _alone("drop", "let a weapon fall, for free; a shield takes the Action", item=True, told="drops"),
        hands.refuse_unheld,
        hands.drop,
        free=hands.is_free_to_drop,
    ),
    Action(
        _alone("stow", "put an item away", item=True, duel="also", told="stows"),
        hands.refuse_unheld,
        hands.stow,
    ),
    Action(
        _alone(
            "reload",
            "put in a full magazine",
            AMMO,
            item=True,
            duel="always",
            serves="shoot autofire",
            told="reloads",
        ),
        guns.refuse_reload,
        guns.reload,
    ),
    Action(
        _alone("take-cover", "move behind cover", COVER_HP, PACE, looks_around=True, told="takes cover"),
        cover.refuse_take_cover,
        cover.take_cover,
        free=cover.is_free,
    ),
    Action(
        _alone(
            "step-out",
            "lean out of cover for this turn, as an attack from it does",
            told="leans out of cover",
        ),
        cover.refuse_step_out,
        cover.step_out,
        free=True,
    ),
    Action(
        _alone(
            "fix",
            "get a failed weapon working",
            item=True,
            duel="always",
            serves="strike shoot",
            told="fixes",
        ),
        hands.refuse_fix,
        hands.fix,
    ),
    Action(_alone("get-up", "stand up", LUCK, told="gets up"), arts.refuse_get_up, arts.get_up, free=True),
    Action(
        _alone("move", "move distance=N metres, or all that is left", told="moves"),
        turns.refuse_move,
        turns.move,
        free=True,
    ),
    Action(_alone("run", "spend the Action to move again", told="runs"), turns.refuse_run, turns.run),
    *(
        Action(verb, movement.refuse, movement.move, free=movement.is_free, beyond_reach=True)
        for verb in line.verbs(movement.RUN)
    ),
    Action(
        Verb("stabilize", "give first aid", (LUCK,), duel="never", friendly=True, tries="stabilize {target}"),
        wounds.refuse_stabilize,
        wounds.stabilize,
    ),
    Action(
        _alone("refocus", "split Combat Awareness anew", *POINTS, told="splits their Combat Awareness anew"),
        awareness.refuse_refocus,
        awareness.refocus,
    ),
    Action(
        _alone("activate", "start a Sandevistan", item=True, told="starts {item}"),
        boosts.refuse_activate,
        boosts.activate,
    ),
    Action(
        _alone("dose", "take a drug", item=True, told="takes a dose[ of {item}]"),
        boosts.refuse_dose,
        boosts.dose,
    ),
    Action(
        _alone(
            "check", "any skill or stat against a DV", *CHECK, LUCK, item=True, tries="pass[ {item}] check"
        ),
        plain_check.refuse,
        plain_check.check,
        free=plain_check.is_free,
    ),
    _special(
        "disarming-combination",
        "Aikido: disarm after a punch and a strike",
        arts.against_dv(arts.disarm),
        KEEP,
        item=True,
        free=True,
    ),
    _special("iron-grip", "Aikido: tighten your hold", arts.against_dv(arts.iron_grip)),
    _special(
        "armor-breaking-combination",
        "Karate: break armour after a weapon hit and a strike",
        arts.against_dv(arts.break_armor),
        free=True,
    ),
    _special(
        "bone-breaking-strike",
        "Karate: one blow that breaks bone",
        arts.injuring_strike,
        HEAD,
        threat="melee",
    ),
    _special("counter-throw", "Judo: throw an attacker whom you dodged", arts.against_dv(holds.throw)),
    _special(
        "grab-escape",
        "Judo: break free after two hits on your holder",
        arts.against_dv(arts.grab_escape),
        ARM,
        free=True,
    ),
    _special(
        "pressure-point-strike", "Taekwondo: one blow to a nerve", arts.injuring_strike, HEAD, threat="melee"
    ),
    _special(
        "flying-kick", "Taekwondo: a kick at a run", arts.flying_kick, threat="melee", beyond_reach=True
    ),
)
ACTIONS = {action.verb.name: action for action in _LISTED}
VERBS = tuple(action.verb for action in _LISTED)
DEFENCE_VERBS = (
    Verb("evade", "dodge with Evasion; against a Grab, the same as resist", (LUCK,)),
    Verb("resist", "oppose a Grab with Brawling, or Suppressive Fire with Concentration", (LUCK,)),
    Verb("block", "take it on a shield, or a shot on a Human Shield", item=True),
    Verb("none", "do not defend: a blow or Grab succeeds, and a shot must beat its DV"),
)
TAKE_LUCK = frozenset(verb.name for verb in (*VERBS, *DEFENCE_VERBS) if LUCK in verb.words)
