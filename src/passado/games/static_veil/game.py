"""Static Veil as the engine sees it. The rules themselves are in the modules beside this one."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, ClassVar

from passado.core import (
    Dice,
    Die,
    Game,
    Gauge,
    Landing,
    Modifier,
    Moment,
    Phrase,
    Pool,
    Refusal,
    Scene,
    Standing,
    Suffering,
    Upgrade,
    Upkeep,
    line,
)
from passado.games.static_veil import display, enlisting, reductions
from passado.games.static_veil.rules import attack, contest, damage, hands, hits, movement, shooting, turns
from passado.games.static_veil.rules import defence as defending
from passado.games.static_veil.rules.damage import hazard
from passado.games.static_veil.rules.verbs import ACTIONS, COVERS, DEFENCES
from passado.games.static_veil.settings import Rules
from passado.games.static_veil.spec import SHIELD, VeilFighter
from passado.games.static_veil.state import Body, Form, Harm, Outcome, Sheet, Stance, View
from passado.games.static_veil.upgrades import upgrades, wares


class StaticVeil(Game[Rules, VeilFighter, Sheet, Body, Form, Stance, Harm, None]):
    id = "veil"
    title = "Static Veil"
    settings_model = Rules
    fighter_model = VeilFighter
    verbs = ACTIONS
    defence_verbs = DEFENCES
    steps = (
        attack.attack_modifier,
        hits.read_roll,
        hits.bonus_hits,
        contest.hit_location,
        contest.net_hits,
        attack.blow_damage,
        damage.past_armor,
    )
    styles: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "strike": ("strike", "shoot", "punch"),
        "shooter": ("shoot", "strike", "punch"),
        "draw": ("draw", "strike", "shoot", "punch"),
        "punch": ("punch",),
    }
    worst = Standing.OUT
    initiative_ties_rerolled = False
    targets_dice = ("defence", "Toughness", "Cover", "Parry Die", "Shield Dice")
    rulings = ("guard", "defenseless", "hits", "passive", "location", "cover", "behind")
    covers = COVERS
    phase_name = "Pass"
    parting_attack = "may spend 1 Action Point on an Attack of Opportunity"
    as_player: ClassVar[Mapping[str, Any]] = {"player": True}

    # Fighters

    def enlist(self, spec: VeilFighter) -> tuple[Sheet, Body, Stance]:
        return enlisting.enlist(self.rules, spec)

    def state(self, me: View, body: Body) -> dict[str, Any]:
        return enlisting.state(me, body)

    def form(self, sheet: Sheet, body: Body) -> Form:
        return damage.form(self.rules, body)

    def standing(self, form: Form) -> Standing:
        return Standing.OUT if form.out else Standing.UP

    def gauges(self, sheet: Sheet, body: Body) -> Sequence[Gauge]:
        return display.gauges(sheet, body)

    def damage_taken(self, sheet: Sheet, body: Body) -> int:
        return sheet.health - body.health

    def conditions(self, me: View, body: Body) -> Sequence[str]:
        return list(display.conditions(me, body))

    def signs(self, me: View, body: Body) -> Sequence[str]:
        return list(display.signs(me, body))

    def describe(self, spec: VeilFighter) -> dict[str, Any]:
        return display.describe(self.rules, spec)

    # One exchange

    def actions(self, me: View, foe: View, scene: Scene) -> Iterable[Phrase]:
        yield from attack.menu(self.rules, me)
        if scene.in_fight:
            yield from hands.menu(me)
            yield from shooting.menu(me, foe, scene)
            yield from movement.in_full() if me.stance.footing else ()

    def refuse(self, me: View, foe: View, scene: Scene, action: Phrase) -> Refusal | None:
        if action.verb in attack.VERBS:
            refusal = attack.refuse(self.rules, me, foe, scene, action)
        elif line.is_move(action):
            refusal = movement.refuse(self.rules, me, foe, scene, action)
        elif action.verb == shooting.TAKE_COVER:
            refusal = shooting.refuse_take_cover(me, scene, action)
        else:
            refusal = hands.refuse(me, action)
        return refusal or turns.refuse(self.rules, me, action)

    def defences(self, me: View, foe: View, scene: Scene, action: Phrase) -> Iterable[Phrase]:
        return defending.menu(foe, action) if action.verb in attack.VERBS else ()

    def refuse_defence(
        self, me: View, foe: View, scene: Scene, action: Phrase, defence: Phrase
    ) -> Refusal | None:
        if action.verb in attack.VERBS:
            return defending.refuse(
                self.rules, foe, attack.weapon_of(self.rules, me, action), action, defence
            )
        if defence.verb != "none":
            return Refusal(
                f"{action.verb} is not an attack, so there is no defence against it", "veil.defense"
            )
        return None

    def reminders(self, me: View, foe: View, scene: Scene, action: Phrase, defence: Phrase) -> Sequence[str]:
        return defending.reminders(self.rules, foe, attack.weapon_of(self.rules, me, action), action, defence)

    def exchange(
        self, dice: Dice, me: View, foe: View, scene: Scene, action: Phrase, defence: Phrase
    ) -> Outcome:
        attacks = action.verb in attack.VERBS
        if action.get("draw"):
            me = me._replace(stance=hands.draw_or_drop(dice, me, hands.drawing(action)))
        # Outside a fight there is no round to keep count of, and the state may start another roll.
        paid = dice.step(turns.pay, self.rules, me, action, attacks) if scene.in_fight else me.stance
        if attacks:
            return attack.attack(dice, self.rules, me, foe, scene, action, defence)._replace(me=paid)
        if line.is_move(action):
            return movement.move(dice, self.rules, me._replace(stance=paid), foe, action)
        deed = shooting.take_cover if action.verb == shooting.TAKE_COVER else hands.draw_or_drop
        return Outcome(Landing.HIT, deed(dice, me._replace(stance=paid), action), foe.stance)

    def suffer(self, dice: Dice, sheet: Sheet, body: Body, harm: Harm) -> Suffering[Body, None]:
        return damage.suffer(dice, self.rules, sheet, body, harm)

    def withdraw(self, me: View) -> Stance:
        return Stance(me.stance.held)

    def between_fights(self, sheet: Sheet, body: Body) -> Body:
        return Body(body.health) if body.health else body

    # Movement

    def footing(self, stance: Stance) -> line.Footing | None:
        return stance.footing

    def with_footing(self, stance: Stance, footing: line.Footing | None) -> Stance:
        if footing is None and stance.footing and stance.cover != SHIELD:
            stance = stance._replace(cover="")
        return stance._replace(footing=footing)

    def hinders(self, me: View) -> int | None:
        return movement.threatens(me)

    def reach(self, me: View) -> int:
        return movement.reach(me)

    def is_idle(self, me: View) -> bool:
        return movement.is_idle(me)

    # Turns

    def initiative_bonus(self, me: View) -> tuple[Modifier, ...]:
        return (Modifier(me.sheet.initiative, "Initiative Bonus", "veil.initiative"),)

    def initiative_roll(self, dice: Dice, purpose: str) -> int:
        return dice.roll(Die(self.rules.initiative_die), purpose)

    def wins_ties(self, me: View) -> bool:
        return me.sheet.player

    def turns(self, me: View) -> int:
        return turns.passes(self.rules, me.sheet)

    def spent(self, me: View) -> bool:
        return turns.spent(self.rules, me)

    def sits_out(self, me: View) -> bool:
        return turns.sits_out(self.rules, me)

    def upkeep(self, dice: Dice, me: View, moment: Moment) -> Upkeep[Stance, Harm]:
        return Upkeep(turns.upkeep(me.stance, moment))

    # The GM's hand

    def damage_dealt(self, dice: Dice, sheet: Sheet, body: Body, harm: Harm) -> int:
        return damage.dealt(dice, self.rules, sheet, harm)

    def hazard(self, damage: Pool, armor: bool, where: str) -> Harm:
        return hazard(damage, armor, where)

    def heal(self, sheet: Sheet, body: Body, amount: int) -> Body:
        return damage.heal(sheet, body, amount)

    # Analysis

    def candidates(self, me: View, foe: View, scene: Scene) -> Iterable[Phrase]:
        """An item is dropped only to draw another."""
        yield from attack.menu(self.rules, me)
        if scene.in_fight:
            yield from (action for action in hands.menu(me) if action.verb != "drop")
            yield from shooting.menu(me, foe, scene)
            yield from movement.for_tactics(self.rules, me, foe, turns.left_this_turn(self.rules, me))

    def assumptions(self, a: VeilFighter, b: VeilFighter) -> Sequence[str]:
        return list(reductions.assumptions(self.rules, a, b))

    def cover(self, stance: Stance) -> int:
        return bool(stance.cover)

    def names_in(self, stance: Stance) -> Collection[str]:
        return ()

    def upgrades(self, spec: VeilFighter) -> Iterable[Upgrade]:
        return upgrades(self.rules, spec)

    def wares(self, spec: VeilFighter) -> Iterable[Upgrade]:
        return wares(self.rules, spec)
