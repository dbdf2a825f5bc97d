"""Tavern Brawl: a whole game for Passado, in a package of its own."""

from typing import Any, NamedTuple

from pydantic import Field

from passado import core
from passado.core import Dice, Landing, Modifier, Moment, Phrase, Refusal, Scene, Standing, Verb


class Rules(core.Settings):
    target: int = Field(4, description="What a d6 plus skill must reach.")


class State(core.Spec):
    hp: int | None = Field(None, ge=0, le=100)
    swung: bool = False


class Brawler(core.FighterSpec):
    skill: int = Field(0, ge=-10, le=10)
    hp: int = Field(5, ge=1, le=100)
    state: State = State()


class Sheet(NamedTuple):
    skill: int
    hp: int


# The body is HP left, the form a standing, the stance whether I have swung, and a harm the HP it costs.
View = core.View[Sheet, Standing, bool]


class Tavern(core.Game[Rules, Brawler, Sheet, int, Standing, bool, int, None]):
    id = "tavern"
    title = "Tavern Brawl"
    settings_model = Rules
    fighter_model = Brawler
    verbs = (
        Verb("strike", "a quick blow", attacks="swings at {target}"),
        Verb("haymaker", "a wild, heavy blow", attacks="throws a haymaker at {target}"),
    )
    worst = Standing.OUT

    def enlist(self, spec: Brawler) -> tuple[Sheet, int, bool]:
        hp = spec.hp if spec.state.hp is None else min(spec.hp, spec.state.hp)
        return Sheet(spec.skill, spec.hp), hp, spec.state.swung

    def state(self, me: View, body: int) -> dict[str, Any]:
        return {"hp": body, "swung": me.stance}

    def form(self, sheet: Sheet, body: int) -> Standing:
        return Standing.UP if body else Standing.OUT

    def standing(self, form: Standing) -> Standing:
        return form

    def gauges(self, sheet: Sheet, body: int) -> list[core.Gauge]:
        return [core.Gauge("HP", body, sheet.hp)]

    def actions(self, me: View, foe: View, scene: Scene) -> list[Phrase]:
        return [Phrase("strike"), Phrase("haymaker")]

    def refuse(self, me: View, foe: View, scene: Scene, action: Phrase) -> Refusal | None:
        return Refusal(f"{me.name} has already swung", "tavern.turn") if me.stance else None

    def exchange(
        self, dice: Dice, me: View, foe: View, scene: Scene, action: Phrase, defence: Phrase
    ) -> core.Outcome[bool, int]:
        wild = action.verb == "haymaker"
        total = dice.add(
            "Attack",
            Modifier(dice.roll(core.Die(6), "attack"), "d6", "tavern.hit"),
            Modifier(me.sheet.skill, "skill", "tavern.hit"),
            Modifier(-2 if wild else 0, "haymaker", "tavern.haymaker"),
            *scene.attack,
        )
        swung = scene.in_fight  # A roll on its own uses up no turn.
        if total < self.rules.target:
            return core.Outcome(Landing.MISSED, swung, foe.stance)
        return core.Outcome(Landing.HIT, swung, foe.stance, ((foe.name, 3 if wild else 1),))

    def suffer(self, dice: Dice, sheet: Sheet, body: int, harm: int) -> core.Suffering[int, None]:
        left = max(0, body - harm)
        dice.note("tavern.damage", "HP {} -> {}.", body, left)
        return core.Suffering(left)

    def spent(self, me: View) -> bool:
        return me.stance

    def upkeep(self, dice: Dice, me: View, moment: Moment) -> core.Upkeep[bool, int]:
        return core.Upkeep(me.stance and moment is not Moment.TURN_END)
