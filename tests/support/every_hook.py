"""A game that uses every hook of the order of play, and in which each of them sways the result.

Only `gamble` rolls a die. Without it a fight has one course, which two engines must both find.
"""

from typing import NamedTuple

from passado import core
from passado.core import Landing, Modifier, Moment, Outcome, Phrase, Refusal, Standing, Verb


class Sheet(NamedTuple):
    hp: int
    power: int
    speed: int
    reflex: int
    favoured: bool


class Form(NamedTuple):
    standing: Standing
    hurt: bool


class Stance(NamedTuple):
    points: int = 0
    doses: int = 0
    acted: int = 0
    holding: str = ""
    held_by: str = ""
    dazed: bool = False
    poison: int = 0
    rage: int = 0


class Harm(NamedTuple):
    damage: int
    poisoned: bool = False
    wild: bool = False


class Gauntlet(core.Game):
    id, title, fighter_model = "gauntlet", "Gauntlet", core.FighterSpec
    verbs = tuple(Verb(name, name) for name in ("strike", "seize", "crush", "gamble"))
    defence_verbs = (Verb("none", "none"), Verb("block", "block"))
    initiative_each_round, initiative_ties_rerolled = True, False

    def enlist(self, spec):
        raise NotImplementedError

    def state(self, me, body):
        return {"hp": body, **me.stance._asdict()}

    def form(self, sheet, body):
        standing = Standing.UP if body > 0 else Standing(min(1 - body // 3, Standing.DEAD))
        return Form(standing, 2 * body < sheet.hp)

    def standing(self, form):
        return form.standing

    def gauges(self, sheet, body):
        return [core.Gauge("HP", body, sheet.hp)]

    def actions(self, me, foe, scene):
        return [Phrase(verb.name) for verb in self.verbs]

    def refuse(self, me, foe, scene, action):
        free = not (me.stance.holding or me.stance.held_by or foe.stance.held_by or foe.stance.holding)
        allowed = {"seize": free and not me.form.hurt, "crush": me.stance.holding == foe.name}
        return None if me.stance.acted < 2 and allowed.get(action.verb, True) else Refusal("no", "")

    def defences(self, me, foe, scene, action):
        return [Phrase("none"), Phrase("block")]

    def refuse_defence(self, me, foe, scene, action, defence):
        return Refusal("no", "") if defence.verb == "block" and not foe.stance.points else None

    def exchange(self, dice, me, foe, scene, action, defence):
        mine, blocked = me.stance._replace(acted=me.stance.acted + 1), defence.verb == "block"
        theirs = foe.stance._replace(points=foe.stance.points - blocked)
        if action.verb == "seize":
            return Outcome(Landing.HIT, mine._replace(holding=foe.name), theirs._replace(held_by=me.name))
        if action.verb == "gamble" and dice.roll(core.Die(3), "gamble") == 1:
            return Outcome(Landing.MISSED, mine, theirs)
        damage = me.sheet.power + mine.rage - blocked - bool(mine.held_by)
        harms = [(foe.name, Harm(max(damage, 1), mine.doses > 0, action.verb == "gamble"))]
        if theirs.holding not in ("", me.name):
            harms.append((theirs.holding, Harm(1, mine.doses > 0)))
        if action.verb == "crush":
            harms.append((me.name, Harm(1, True)))
        return Outcome(Landing.HIT, mine, theirs, tuple(harms))

    def suffer(self, dice, sheet, body, harm):
        damage = harm.damage + (dice.roll(core.Die(2), "more") if harm.wild else 0)
        upshot = "poisoned" if harm.poisoned else "dazed" if damage > 3 else None
        return core.Suffering(max(body - damage, -9), upshot)

    def react(self, me, upshot):
        stance = me.stance._replace(holding="") if me.form.hurt else me.stance
        return stance._replace(
            poison=2 if upshot == "poisoned" else stance.poison, dazed=stance.dazed or upshot == "dazed"
        )

    def dealt(self, me, upshot):
        return me.stance._replace(doses=max(0, me.stance.doses - (upshot == "poisoned")))

    def partners(self, stance):
        return [name for name in (stance.holding, stance.held_by) if name]

    def follow(self, me, partner):
        stance = me.stance
        if stance.held_by == partner.name and partner.stance.holding != me.name:
            return stance._replace(held_by="", rage=1)
        if stance.holding == partner.name and partner.stance.held_by != me.name:
            return stance._replace(holding="")
        return stance

    def withdraw(self, me):
        return me.stance._replace(holding="", held_by="")

    def spent(self, me):
        return me.stance.acted >= 2

    def upkeep(self, dice, me, moment):
        stance = me.stance
        if moment is Moment.TURN_START and stance.poison:
            return core.Upkeep(stance._replace(poison=stance.poison - 1), (Harm(1), Harm(stance.poison - 1)))
        if moment is Moment.TURN_END:
            return core.Upkeep(stance._replace(acted=0, dazed=False))
        return core.Upkeep(stance._replace(rage=0) if moment is Moment.ROUND_END else stance)

    def initiative_bonus(self, me):
        return (Modifier(me.sheet.reflex - 2 * me.form.hurt + me.stance.poison, "reflex", ""),)

    def initiative_roll(self, dice, purpose):
        return 0

    def wins_ties(self, me):
        return me.sheet.favoured

    def turns(self, me):
        return max(1, me.sheet.speed - me.form.hurt)

    def sits_out(self, me):
        return me.stance.dazed

    def reserve(self, stance):
        return stance.points

    def with_reserve(self, stance, points):
        return stance._replace(points=points)

    def names_in(self, stance):
        return self.partners(stance)

    def renamed(self, stance, new):
        holding, held_by = (new.get(name, name) for name in (stance.holding, stance.held_by))
        return stance._replace(holding=holding, held_by=held_by)
