"""Cyberpunk RED. Each rule is a plain function in the module of its topic; this class only finds it."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, ClassVar, Self

from passado.core import (
    BadInput,
    Dice,
    Game,
    Gauge,
    Modifier,
    Moment,
    Phrase,
    Pool,
    Refusal,
    Scene,
    Standing,
    Upgrade,
    Upkeep,
    find,
    line,
    suggest,
)
from passado.core.input.importing import Imported, StatBlock
from passado.games.cyberpunk_red import display, enlisting, reductions, upgrades
from passado.games.cyberpunk_red.rules import (
    actions,
    areas,
    attacks,
    awareness,
    checks,
    cover,
    damage,
    defences,
    guns,
    holds,
    martial_arts,
    menu,
    movement,
    plain_check,
    turns,
    wounds,
)
from passado.games.cyberpunk_red.rules.gear import COVER
from passado.games.cyberpunk_red.rules.sheet import make_sheet
from passado.games.cyberpunk_red.rules.verbs import DEFENCE_VERBS, TAKE_LUCK, VERBS
from passado.games.cyberpunk_red.settings import Rules
from passado.games.cyberpunk_red.spec import RedFighter
from passado.games.cyberpunk_red.state import (
    Act,
    Body,
    Direct,
    Form,
    Harm,
    Hit,
    Outcome,
    Sheet,
    Stance,
    Suffering,
    Terms,
    Upshot,
    View,
)

_LOCATIONS = ("body", "head")


class CyberpunkRed(Game[Rules, RedFighter, Sheet, Body, Form, Stance, Harm, Upshot]):
    id = "red"
    title = "Cyberpunk RED"
    settings_model = Rules
    fighter_model = RedFighter
    imports = (
        "Cyberpunk RED stat blocks as text",
        "Foundry VTT actors and compendium packs",
        "the RED NPC generator's --foundry-json",
    )
    verbs = VERBS
    defence_verbs = DEFENCE_VERBS
    steps = (
        checks.check_die,
        attacks.attack_modifier,
        attacks.weapon_hit,
        damage.roll_damage,
        damage.stopping_power,
        damage.knocks_out,
        holds.hold_damage,
        wounds.survives,
    )
    styles: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "strike": ("strike", "shoot", "fix", "reload", "punch"),
        "shooter": ("take-cover", "shoot", "reload", "strike", "fix", "punch"),
        "grappler": ("choke", "grab", "escape", "strike", "shoot", "reload", "punch"),
    }
    reserve_name = "LUCK"
    plainer_rules: ClassVar = {"rolled_injuries_last": False}
    rounds_field = "rounds"
    targets_dice = ("Evasion", "resist", "the Death Save")
    rulings = ("damage", "also", "hp", "dv", "base", "free")
    covers = tuple(COVER)
    moves = ("move", "run")

    @classmethod
    def foreign(cls, document: Mapping[str, Any]) -> tuple[dict[str, Any], Sequence[str]] | None:
        from passado.games.cyberpunk_red.imports import read

        return read(document)

    @classmethod
    def stat_blocks(cls, text: str) -> Sequence[StatBlock]:
        from passado.games.cyberpunk_red.imports.blocks import read_blocks

        return read_blocks(text)

    @classmethod
    def roster(cls, rows: Sequence[Mapping[str, Any]]) -> Sequence[Imported]:
        from passado.games.cyberpunk_red.imports.roster import read_rows

        return read_rows(rows)

    def enlist(self, spec: RedFighter) -> tuple[Sheet, Body, Stance]:
        sheet = make_sheet(self.rules, spec)
        return (
            sheet,
            enlisting.read_body(sheet, spec.state),
            enlisting.read_stance(self.rules, sheet, spec.state),
        )

    def state(self, me: View, body: Body) -> dict[str, Any]:
        return enlisting.write_state(self.rules, me.sheet, body, me.stance)

    def form(self, sheet: Sheet, body: Body) -> Form:
        return wounds.form(sheet, body)

    def standing(self, form: Form) -> Standing:
        return form.standing

    def gauges(self, sheet: Sheet, body: Body) -> Sequence[Gauge]:
        return display.gauges(sheet, body)

    def damage_taken(self, sheet: Sheet, body: Body) -> int:
        return sheet.hp - body.hp

    def conditions(self, me: View, body: Body) -> Sequence[str]:
        return display.conditions(self.rules, me, body)

    def describe(self, spec: RedFighter) -> dict[str, Any]:
        return display.describe(self.rules, spec, make_sheet(self.rules, spec))

    def actions(self, me: View, foe: View, scene: Scene) -> Iterable[Phrase]:
        return menu.in_full(self.rules, me, foe, scene)

    def refuse(self, me: View, foe: View, scene: Scene, action: Phrase) -> Refusal | None:
        return actions.refuse(Act(self.rules, me, foe, scene, action))

    def defences(self, me: View, foe: View, scene: Scene, action: Phrase) -> Iterable[Phrase]:
        return defences.offered(foe.stance, actions.threat(Act(self.rules, me, foe, scene, action)))

    def refuse_defence(
        self, me: View, foe: View, scene: Scene, action: Phrase, defence: Phrase
    ) -> Refusal | None:
        return actions.refuse_defence(Act(self.rules, me, foe, scene, action, defence))

    def exchange(
        self, dice: Dice, me: View, foe: View, scene: Scene, action: Phrase, defence: Phrase
    ) -> Outcome:
        return actions.exchange(dice, Act(self.rules, me, foe, scene, action, defence))

    def blows(self, me: View, action: Phrase) -> int:
        return actions.blows(Act(self.rules, me, me, Scene(), action))

    def suffer(self, dice: Dice, sheet: Sheet, body: Body, harm: Harm) -> Suffering:
        return damage.suffer(dice, self.rules, sheet, body, harm)

    def with_roll(self, harm: Harm, rolled: tuple[int, bool]) -> Harm:
        return harm._replace(rolled=rolled) if isinstance(harm, Hit) else harm

    def react(self, me: View, upshot: Upshot | None) -> Stance:
        return holds.react(me, upshot)

    def partners(self, stance: Stance) -> Collection[str]:
        return [name for name in (stance.holding, stance.held_by) if name] if stance.in_hold else ()

    def follow(self, me: View, partner: View) -> Stance:
        return movement.dragged(self.rules, holds.follow(me, partner), partner)

    def take_hold(self, me: View, foe: View) -> Stance:
        return holds.take_hold(me, foe)

    def withdraw(self, me: View) -> Stance:
        return turns.withdraw(me)

    def between_fights(self, sheet: Sheet, body: Body) -> Body:
        return body._replace(unconscious=False)

    def footing(self, stance: Stance) -> line.Footing | None:
        return stance.footing

    def with_footing(self, stance: Stance, footing: line.Footing | None) -> Stance:
        if footing is None and stance.footing and cover.has_cover(stance):
            stance = stance.without_cover()
        return stance._replace(footing=footing)

    def reach(self, me: View) -> int:
        return self.rules.reach

    def changes_place(self, action: Phrase) -> bool:
        return line.is_move(action) or action.verb in ("flying-kick", "take-cover")

    def band(self, me: View, metres: int) -> int:
        if guns.has_explosives(me) and metres <= areas.near_metres(self.rules):
            return metres
        return line.band(guns.edges(self.rules), metres)

    def may_break_off(self, me: View, foe: View) -> bool:
        return movement.may_break_off(self.rules, me, foe)

    def is_idle(self, me: View) -> bool:
        return movement.is_idle(me)

    def initiative_bonus(self, me: View) -> Terms:
        return turns.initiative_bonus(me)

    def initiative_roll(self, dice: Dice, purpose: str) -> int:
        return sum(checks.check_die(dice, self.rules, purpose, False))

    def spent(self, me: View) -> bool:
        if not me.stance.turn.acted or movement.may_yet_move(me):
            return False
        return not martial_arts.has_combination(me)

    def upkeep(self, dice: Dice, me: View, moment: Moment) -> Upkeep[Stance, Harm]:
        stance, harms = turns.upkeep(dice, self.rules, me, moment)
        if stance.shelter or stance.suppressed:
            stance = cover.upkeep(dice, self.rules, me._replace(stance=stance), moment)
        return Upkeep(stance, harms)

    def hazard(self, damage: Pool, armor: bool, where: str) -> Harm:
        if where and not find(where, _LOCATIONS):
            raise BadInput(f'"{where[:40]}" is not a location; {suggest(where, _LOCATIONS)}')
        if not armor:
            return Direct(damage, "the GM", "table.gm")
        return Hit(damage, aim="head" if find(where, _LOCATIONS) == "head" else "")

    def heal(self, sheet: Sheet, body: Body, amount: int) -> Body:
        return wounds.heal(sheet, body, amount)

    def counters(self, me: View, body: Body) -> Sequence[Gauge]:
        return display.counters(me, body)

    def signs(self, me: View, body: Body) -> Sequence[str]:
        return display.signs(self.rules, me, body)

    def is_covert(self, me: View | None, action: Phrase) -> bool:
        return action.verb == "refocus"

    def tell(self, harm: Harm, effects: Sequence[str]) -> str:
        return display.tell(harm, effects)

    def tell_upkeep(self, before: Stance, after: Stance) -> str:
        return display.tell_upkeep(before, after)

    def holding_back(self, dice: Dice, me: View) -> Stance:
        return cover.holding_a_shot(dice, self.rules, me)

    def called_for(self, me: View, words: Collection[str]) -> Sequence[Phrase]:
        return plain_check.menu(me, words)

    def damage_dealt(self, dice: Dice, sheet: Sheet, body: Body, harm: Harm) -> int:
        return damage.dealt(dice, self.rules, sheet, body, harm)

    def can_move(self, me: View) -> bool:
        return not turns.refuse_feet(me) and turns.metres_left(me) > 0

    def exposed(self, me: View, hazard: Harm) -> Harm:
        assert isinstance(hazard, Hit)
        return hazard._replace(deflection=awareness.deflection(me.stance))

    def revived(self, body: Body) -> Body:
        return body._replace(dead=False)

    def spent_on_initiative(self, points: int) -> Modifier:
        return Modifier(points, "LUCK", "red.luck")

    def candidates(self, me: View, foe: View, scene: Scene) -> Iterable[Phrase]:
        return menu.for_tactics(self.rules, me, foe, scene)

    def reserve(self, stance: Stance) -> int:
        return stance.luck

    def with_reserve(self, stance: Stance, points: int) -> Stance:
        return stance._replace(luck=points)

    def spending(self, phrase: Phrase, points: int) -> Iterable[Phrase]:
        return [phrase.saying(luck=points)] if phrase.verb in TAKE_LUCK else []

    def cover(self, stance: Stance) -> int:
        return stance.cover_hp if cover.has_cover(stance) else 0

    def assumptions(self, a: RedFighter, b: RedFighter) -> Sequence[str]:
        return list(reductions.assumptions(self.rules, [self.enlist(a), self.enlist(b)]))

    def names_in(self, stance: Stance) -> Collection[str]:
        return reductions.names_in(stance)

    def renamed(self, stance: Stance, new: Mapping[str, str]) -> Stance:
        return reductions.renamed(stance, new)

    def for_search(self) -> Self:
        return type(self)(self.rules.changed(self.plainer_rules))

    def essence(self, me: View) -> Stance:
        return reductions.essence(me)

    def upgrades(self, spec: RedFighter) -> Iterable[Upgrade]:
        return upgrades.upgrades(spec, make_sheet(self.rules, spec))

    def wares(self, spec: RedFighter) -> Iterable[Upgrade]:
        return upgrades.wares(spec, make_sheet(self.rules, spec))
