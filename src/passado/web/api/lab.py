"""What the Lab and Fighters pages ask at every keystroke."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Any, NotRequired

from fastapi import APIRouter
from pydantic import Field
from typing_extensions import TypedDict

import passado
from passado import BadInput, IllegalAction, report
from passado.web.api.questions import Action
from passado.web.api.reference import Sheet, card
from passado.web.api.solving import DuelAsked, SimulationAsked
from passado.web.attending import Attend
from passado.web.bodies import Table, Typed, fighter
from passado.web.house import House
from passado.web.schemas import gives
from passado.web.site import TheSite

router = APIRouter(tags=["lab"])


class ChangedSheet(Sheet):
    changes: Table = Field(default_factory=dict, alias="set")
    """Fields to change first, like `{"state.hp": 18}`."""


class Setup(Action, DuelAsked):
    study: Typed | None = None
    """A bundled study, for a `playtest` command."""
    budget: Typed | None = None
    """For the `improve` command."""
    simulation: SimulationAsked | None = None
    """For a `simulate` command."""


class Commands(TypedDict):
    """`encounter` is the file that `simulate` reads."""

    odds: str
    duel: str
    improve: str
    playtest: NotRequired[str]
    simulate: NotRequired[str]
    encounter: NotRequired[str]


@dataclass(frozen=True)
class WordedComparison(passado.Comparison):
    sentence: Annotated[str, Field(exclude_if=lambda text: not text)] = ""
    before: Annotated[passado.Odds | None, Field(exclude_if=lambda odds: not odds)] = None


class CheckedSheet(TypedDict):
    show: passado.Profile
    card: report.Card
    toml: str
    file: str


@router.get("/games/{game}/form", **gives(passado.Form))
def show_form(game: str) -> dict[str, Any]:
    """The `fields` of a game's fighters as a form, a `blank` fighter, and what else the lab may offer."""
    return passado.form(game)


@router.post("/sheet")
def check_fighter(asked: ChangedSheet, site: TheSite) -> CheckedSheet:
    """A fighter checked and written out: its `card`, what `show` gives, and a fighter file."""
    given = fighter(asked.fighter).changed(asked.changes)
    return {
        "show": passado.show(given, rules=site.house.rules(given.game, asked.rules)),
        "card": card(given, site.house),
        "toml": passado.to_toml(given),
        "file": report.file_name(given),
    }


@router.post("/compare", **gives(WordedComparison))
async def compare(asked: Action, site: TheSite, attend: Attend) -> dict[str, Any]:
    """The `odds` of one Action in a `sentence`, beside all of a's `options` and b's `defences`.

    With `rules`, `before` has the odds without them. A phrase that cannot be played gives a `refusal`
    in place of the odds, and the options still come.
    """
    return await attend(lambda: _compare(asked, site.house))


@router.post("/commands", **gives(Commands))
def spell_commands(asked: Setup, site: TheSite) -> dict[str, str]:
    """The command lines that ask the same in a terminal. `until` is for the fights, not the odds."""
    a, b = asked.fighters()
    terms = asked.model_dump(
        exclude={"a", "b", "changes", "rules", "budget", "simulation"}, exclude_defaults=True
    )
    rules = site.house.rules(a.game, asked.rules)
    lines = report.command_lines(a, b, rules, **terms)
    if asked.budget:
        lines["improve"] = report.command_lines(a, b, rules, **terms, budget=asked.budget)["improve"]
    if group := asked.simulation:
        encounter = group.encounter()
        given = group.model_dump(include={"first", "only", "hold", "until"}, exclude_defaults=True)
        lines["simulate"], lines["encounter"] = report.simulation_command(
            encounter, group.rules_of(encounter, site.house), **given
        )
    return lines


def _compare(asked: Action, house: House) -> dict[str, Any]:
    a, b = asked.fighters()
    terms = asked.model_dump(include={"defend", "hold", "until"})
    compared = passado.compare(a, b, asked.do, **terms, rules=house.rules(a.game, asked.rules))
    found = compared.to_json()
    if compared.odds:
        found["sentence"] = report.headline(compared.odds)
    if compared.odds and asked.rules:
        with suppress(BadInput, IllegalAction):  # It may be the house rules that allow it.
            found["before"] = passado.odds(
                a, b, compared.odds.do, **terms, rules=house.rules(a.game)
            ).to_json()
    return found
