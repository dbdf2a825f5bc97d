"""What the Lab and Fighters pages ask at every keystroke."""

from contextlib import suppress
from typing import Any

from fastapi import APIRouter
from pydantic import Field

import passado
from passado.analysis.matchup import Matchup
from passado.analysis.odds import option_json
from passado.analysis.odds.attack import Attack
from passado.analysis.policy.styles import styles
from passado.analysis.solver.scope import extra_words
from passado.core.errors import BadInput, IllegalAction
from passado.core.game import Game
from passado.core.registry import make_game
from passado.files.documents import check_nesting
from passado.files.writing import file_names
from passado.report.odds import headline
from passado.web.api.questions import Action
from passado.web.api.reference import Sheet, card
from passado.web.api.solving import Duel
from passado.web.bodies import Typed, fighter
from passado.web.commands import command, fighter_arguments, options, rule_arguments
from passado.web.forms import fighter_form
from passado.web.site import TheSite
from passado.web.toggles import vocabulary

router = APIRouter(tags=["lab"])


class ChangedSheet(Sheet):
    changes: dict[str, Any] = Field(default_factory=dict, alias="set")
    """Fields to change first, like `{"state.hp": 18}`."""


class Setup(Action, Duel):
    study: Typed | None = None
    """A bundled study, for a `playtest` command."""


@router.get("/games/{game}/form")
def show_form(game: str) -> dict[str, Any]:
    """The `fields` of a game's fighters as a form, a `blank` fighter, and what else the lab may offer."""
    made = make_game(game)
    return fighter_form(made.id) | {
        **vocabulary(made),
        "extras": [*extra_words(made), *(verb.name for verb in made.verbs if verb.duel == "also")],
        "styles": list(styles(made)),
        "holds": type(made).take_hold is not Game.take_hold,
    }


@router.post("/sheet")
def check_fighter(asked: ChangedSheet, site: TheSite) -> dict[str, Any]:
    """A fighter checked and written out: its `card`, what `show` gives, and a fighter file."""
    check_nesting("set", asked.changes)
    given = fighter(asked.fighter).changed(asked.changes)
    return {
        "show": passado.show(given, rules=site.house.rules(given.game, asked.rules)).to_json(),
        "card": card(given, site.house),
        "toml": passado.to_toml(given),
        "file": file_names([given])[0],
    }


@router.post("/compare")
def compare(asked: Action, site: TheSite) -> dict[str, Any]:
    """The `odds` of one Action in a `sentence`, beside all of a's `options` and b's `defences`.

    With `rules`, `before` has the odds without them. A phrase that cannot be played gives a `refusal`
    in place of the odds, and the options still come.
    """
    a, b = asked.fighters()
    rules = site.house.rules(a.game, asked.rules)
    matchup = Matchup.of(a, b, rules, asked.hold)
    attack = Attack(matchup.game, matchup.combatants(), until=asked.until)
    if refusal := _refusal(attack, asked):
        return {"refusal": refusal, "options": list(map(option_json, attack.ranked()))}
    odds = passado.odds(a, b, _action(attack, asked), asked.defend, **_terms(asked), rules=rules)
    action = attack.settle(odds.do).action
    defences = [attack.odds(attack.settle(action, defence)) for defence in attack.menu.defences(action)]
    found = {
        "sentence": headline(odds),
        "odds": odds.to_json(),
        "options": list(map(option_json, attack.ranked(asked.defend))),
        "defences": [option_json(one) for one in sorted(defences, key=lambda o: (o.mean_damage, o.hit))],
    }
    if asked.rules:
        with suppress(BadInput, IllegalAction):  # It may be the house rules that allow it.
            usual = site.house.rules(a.game)
            before = passado.odds(a, b, odds.do, asked.defend, **_terms(asked), rules=usual)
            found["before"] = option_json(before)
    return found


@router.post("/commands")
def spell_commands(asked: Setup, site: TheSite) -> dict[str, str]:
    """The command lines that ask the same in a terminal. `until` is for the fights, not the odds."""
    a, b = asked.fighters()
    rules = site.house.rules(a.game, asked.rules)
    Matchup.of(a, b, rules, asked.hold).combatants()
    house = rule_arguments(rules)
    pair = [*fighter_arguments(a, b), *house]
    hold = options(hold=asked.hold)
    fight = options(**asked.model_dump(include={"first", "only", "until"}, exclude_defaults=True))
    tactics = [f"{side}={style}" for side, style in (asked.tactics or {}).items()]
    commands = {
        "odds": command("odds", *pair, *hold, *options(do=asked.do, defend=asked.defend)),
        "duel": command("duel", *pair, *hold, *fight, *options(also=asked.also, tactics=tactics)),
        "improve": command("improve", *pair, *fight),
    }
    return commands | ({"playtest": command("playtest", asked.study, *house)} if asked.study else {})


def _terms(asked: Action) -> dict[str, Any]:
    return asked.model_dump(include={"hold", "until"})


def _action(attack: Attack, asked: Action) -> str:
    return str(attack.settle(asked.do, asked.defend).action)


def _refusal(attack: Attack, asked: Action) -> dict[str, str] | None:
    """Which of the two phrases cannot be played, and why."""
    for field, defend in ("do", None), ("defend", asked.defend):
        try:
            attack.odds(attack.settle(asked.do, defend))
        except (BadInput, IllegalAction) as error:
            return {"field": field, "error": str(error)}
    return None
