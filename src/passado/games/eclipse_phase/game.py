"""Eclipse Phase, first edition, with the fan melee overhaul."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, ClassVar, get_args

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
    line,
    rounds,
)  # fmt: skip
from passado.games.eclipse_phase import display, enlisting, reductions, upgrades, wares
from passado.games.eclipse_phase.guns import Cover
from passado.games.eclipse_phase.rules import (
    damage,
    declaration,
    holds,
    menu,
    movement,
    moves,
    shooting,
    surprise,
    targets,
    turns,
    wounds,
)
from passado.games.eclipse_phase.rules.verbs import DEFENCE_VERBS, VERBS, with_moxie
from passado.games.eclipse_phase.rules.weapons import Weapon
from passado.games.eclipse_phase.settings import Rules
from passado.games.eclipse_phase.spec import Character
from passado.games.eclipse_phase.state import (
    Act,
    Body,
    Form,
    Harm,
    Injury,
    Result,
    Sheet,
    Stance,
    Toll,
    Upshot,
    View,
    including,
)


class EclipsePhase(Game[Rules, Character, Sheet, Body, Form, Stance, Harm | Toll, Upshot]):
    """The engine's turn is an Action Phase, and its round is an Action Turn."""

    id = "ep"
    title = "Eclipse Phase"
    settings_model = Rules
    fighter_model = Character
    imports = ("Eclipse Phase character creator saves",)
    verbs = VERBS
    defence_verbs = DEFENCE_VERBS
    steps = (
        targets.attack_target,
        targets.defence_target,
        damage.damage_value,
        damage.effective_armor,
        damage.damage_dealt,
        wounds.wounds_dealt,
    )
    styles: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "strike": ("escape", "get-up", "strike", "shoot", "reload", "reveal", "pick-up", "draw", "punch"),
        "shooter": ("escape", "get-up", "shoot", "reload", "strike", "pick-up", "draw", "punch"),
        "grappler": ("escape", "subdue", "strike", "punch"),
    }
    initiative_each_round = True
    reserve_name = "Moxie"
    plainer_rules: ClassVar = {"knockdown": False}
    rounds_field = "rounds"
    targets_dice = ("defence", "Perception", "grip", "knockdown", "unconsciousness", "Shock")
    rulings = ("superior", "saw", "search", "distracted", "cover", "behind", "engaged")
    covers = get_args(Cover)
    phase_name = "Phase"

    @classmethod
    def foreign(cls, document: Mapping[str, Any]) -> tuple[dict[str, Any], Sequence[str]] | None:
        from passado.games.eclipse_phase.imports import read

        return read(document)

    def enlist(self, spec: Character) -> tuple[Sheet, Body, Stance]:
        sheet = enlisting.make_sheet(self.rules, spec)
        return sheet, enlisting.make_body(sheet), enlisting.make_stance(self.rules, sheet)

    def state(self, me: View, body: Body) -> dict[str, Any]:
        return enlisting.state(self.rules, me, body)

    def form(self, sheet: Sheet, body: Body) -> Form:
        return enlisting.form(sheet, body)

    def standing(self, form: Form) -> Standing:
        return form.standing

    def gauges(self, sheet: Sheet, body: Body) -> Sequence[Gauge]:
        durability = sheet.spec.durability
        return (
            Gauge("Durability", max(0, durability - body.damage), durability),
            Gauge("Kinetic armour", body.kinetic, sheet.kinetic_armor),
        )

    def damage_taken(self, sheet: Sheet, body: Body) -> int:
        return body.damage

    def conditions(self, me: View, body: Body) -> Sequence[str]:
        return list(display.conditions(me, body))

    def describe(self, spec: Character) -> dict[str, Any]:
        return display.describe(self.rules, enlisting.make_sheet(self.rules, spec))

    def actions(self, me: View, foe: View, scene: Scene) -> Iterable[Phrase]:
        return menu.actions(self.rules, me, foe, scene)

    def refuse(self, me: View, foe: View, scene: Scene, action: Phrase) -> Refusal | None:
        return moves.refuse(Act(self.rules, me, foe, scene, action))

    def defences(self, me: View, foe: View, scene: Scene, action: Phrase) -> Iterable[Phrase]:
        return moves.defences(Act(self.rules, me, foe, scene, action))

    def refuse_defence(
        self, me: View, foe: View, scene: Scene, action: Phrase, defence: Phrase
    ) -> Refusal | None:
        return moves.refuse_defence(Act(self.rules, me, foe, scene, action), defence)

    def exchange(
        self, dice: Dice, me: View, foe: View, scene: Scene, action: Phrase, defence: Phrase
    ) -> Result:
        return moves.resolve(dice, Act(self.rules, me, foe, scene, action), defence)

    def reminders(self, me: View, foe: View, scene: Scene, action: Phrase, defence: Phrase) -> Sequence[str]:
        return list(moves.reminders(Act(self.rules, me, foe, scene, action)))

    def blows(self, me: View, action: Phrase) -> int:
        gun = declaration.lead_weapon(me, action) if action.verb == "shoot" else None
        return shooting.attacks(self.rules, gun, shooting.mode(gun, action)) if isinstance(gun, Weapon) else 1

    def suffer(self, dice: Dice, sheet: Sheet, body: Body, harm: Harm | Toll) -> Injury:
        return wounds.suffer(dice, self.rules, sheet, body, harm)

    def react(self, me: View, upshot: Upshot | None) -> Stance:
        return wounds.react(self.rules, me, upshot)

    def dealt(self, me: View, upshot: Upshot) -> Stance:
        if not upshot.canister:
            return me.stance
        return me.stance._replace(emptied=including(me.sheet, me.stance.emptied, upshot.canister))

    def partners(self, stance: Stance) -> Collection[str]:
        return holds.partners(stance)

    def follow(self, me: View, partner: View) -> Stance:
        stance = holds.follow(me, partner)
        if not (stance.footing and stance.held_by == partner.name):
            return stance
        return stance._replace(footing=line.drawn_to(stance.footing, partner.stance.footing, self.reach(me)))

    def take_hold(self, me: View, foe: View) -> Stance:
        return holds.take_hold(me, foe)

    def withdraw(self, me: View) -> Stance:
        return Stance(
            enlisting.first_in_hand(me.sheet.weapons),
            emptied=me.stance.emptied,
            moxie=me.stance.moxie,
            rounds=shooting.magazines(self.rules, me.sheet.weapons.values(), full=True),
        )

    def between_fights(self, sheet: Sheet, body: Body) -> Body:
        return body._replace(unconscious=body.damage >= sheet.spec.durability)

    def footing(self, stance: Stance) -> line.Footing | None:
        return stance.footing

    def with_footing(self, stance: Stance, footing: line.Footing | None) -> Stance:
        if footing is None and stance.footing:
            stance = stance._replace(cover="")
        return stance._replace(footing=footing)

    def hinders(self, me: View) -> int | None:
        return self.rules.metres.melee if shooting.is_menacing(me) else None

    def reach(self, me: View) -> int:
        return self.rules.metres.melee

    def changes_place(self, action: Phrase) -> bool:
        return line.is_move(action) or action.get("charge") is True

    def band(self, me: View, metres: int) -> int:
        edges = (edge for weapon in me.sheet.weapons.values() for edge in weapon.ranges)
        has_gun = any(weapon.gun for weapon in me.sheet.weapons.values())
        return line.band((self.reach(me), *edges, *[self.rules.shooting.prone_metres - 1] * has_gun), metres)

    def may_break_off(self, me: View, foe: View) -> bool:
        return movement.may_break_off(self.rules, me, foe)

    def is_idle(self, me: View) -> bool:
        return movement.is_idle(me)

    def initiative_bonus(self, me: View) -> tuple[Modifier, ...]:
        return turns.initiative(me)

    def turns(self, me: View) -> int:
        return me.sheet.spec.speed

    def spent(self, me: View) -> bool:
        return turns.spent(me)

    def sits_out(self, me: View) -> bool:
        return me.stance.incapacitated or me.stance.surprised

    def upkeep(self, dice: Dice, me: View, moment: Moment) -> Upkeep[Stance, Harm | Toll]:
        return turns.upkeep(dice, self.rules, me, moment)

    def hazard(self, damage: Pool, armor: bool, where: str) -> Harm:
        if where not in ("", "kinetic", "energy"):
            raise BadInput(f'"{where[:40]}" is not a kind of armour; choose from kinetic, energy')
        return Harm(damage, bypass="" if armor else "direct", energy=where == "energy")

    def heal(self, sheet: Sheet, body: Body, amount: int) -> Body:
        return wounds.heal(sheet, body, amount)

    def candidates(self, me: View, foe: View, scene: Scene) -> Iterable[Phrase]:
        return menu.for_tactics(self.rules, me, foe, scene)

    def counters(self, me: View, body: Body) -> Sequence[Gauge]:
        moxie = [Gauge("Moxie", me.stance.moxie, me.sheet.spec.moxie)] if me.sheet.spec.moxie else []
        return [*moxie, *rounds.counters(me.stance.rounds)]

    def signs(self, me: View, body: Body) -> Sequence[str]:
        return list(display.signs(me, body))

    def is_covert(self, me: View | None, action: Phrase) -> bool:
        return display.is_covert(me, action)

    def tell(self, harm: Harm | Toll, effects: Sequence[str]) -> str:
        return "bleeds" if harm is Toll.BLEEDING else "is hit"

    def can_move(self, me: View) -> bool:
        return moves.refuse(Act(self.rules, me, me, Scene(in_fight=True), Phrase("get-up"))) is None

    def initiative_shift(self, form: Form) -> int:
        return -form.wounds

    def ambush(
        self, dice: Dice, hidden: Sequence[View], watching: Sequence[View], alert: bool
    ) -> tuple[Mapping[str, Stance], Modifier]:
        return surprise.ambush(dice, self.rules, hidden, watching, alert)

    def reserve(self, stance: Stance) -> int:
        return stance.moxie

    def with_reserve(self, stance: Stance, points: int) -> Stance:
        return stance._replace(moxie=points)

    def spending(self, phrase: Phrase, points: int) -> Iterable[Phrase]:
        return with_moxie(phrase) if points == 1 else []

    def cover(self, stance: Stance) -> int:
        return bool(stance.cover)

    def assumptions(self, a: Character, b: Character) -> Sequence[str]:
        sheets = (enlisting.make_sheet(self.rules, spec) for spec in (a, b))
        each = dict.fromkeys(said for sheet in sheets for said in reductions.assumptions(sheet))
        return [*each, *reductions.on_a_line(self.rules, a, b)]

    def names_in(self, stance: Stance) -> Collection[str]:
        return reductions.names_in(stance)

    def renamed(self, stance: Stance, new: Mapping[str, str]) -> Stance:
        return reductions.renamed(stance, new)

    def essence(self, me: View) -> Stance:
        return reductions.essence(self.rules, me)

    def upgrades(self, spec: Character) -> Iterable[Upgrade]:
        return upgrades.upgrades(self.rules, enlisting.make_sheet(self.rules, spec))

    def wares(self, spec: Character) -> Iterable[Upgrade]:
        return wares.wares(self.rules, enlisting.make_sheet(self.rules, spec))
