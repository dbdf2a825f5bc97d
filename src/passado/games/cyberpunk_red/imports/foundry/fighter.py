"""An actor's stats, armour and wounds."""

import re
from typing import Any

from passado.core import BadInput, find
from passado.core.input.importing import Ledger
from passado.core.input.nodes import Node
from passado.core.input.spelling import squash
from passado.games.cyberpunk_red.imports.foundry.actor import Actor, Document
from passado.games.cyberpunk_red.imports.foundry.armor import Armor
from passado.games.cyberpunk_red.imports.foundry.effects import Change, Effects, Marker
from passado.games.cyberpunk_red.imports.foundry.implants import Implants
from passado.games.cyberpunk_red.imports.foundry.leftovers import name_leftovers
from passado.games.cyberpunk_red.imports.foundry.skills import Skills
from passado.games.cyberpunk_red.imports.foundry.weapons import Armory
from passado.games.cyberpunk_red.printed.names import drug_named
from passado.games.cyberpunk_red.rules import awareness, injuries
from passado.games.cyberpunk_red.spec import MOST_ARMS
from passado.games.cyberpunk_red.state import Awareness

_STATS = ("dex", "ref", "body", "will", "move", "tech")
_CONDITIONS = {"prone": "prone", "unconscious": "unconscious", "unconcious": "unconscious", "dead": "dead"}
"""By status. Older versions misspell one."""
_ABILITIES = {"attack": "precision_attack", "damage": "spot_weakness", "fumbleRecovery": "fumble_recovery"}
"""By what each gives a bonus to, which holds in any language."""


class Reading:
    def __init__(self, actor: Actor) -> None:
        self.actor = actor
        self.ledger = Ledger()
        self.injuries = {item: name for item in actor.of_kind("criticalInjury") if (name := _injury(item))}
        self.solos = {role: split for role in actor.of_kind("role") if (split := _awareness(role))}
        actor.accounted_for.update(self.solos, actor.of_kind("criticalInjury"))
        self.effects = Effects(actor)
        self.effects.take(self._follows_from_the_rules)
        self.implants = Implants(actor, self.effects, self.ledger)

    def _follows_from_the_rules(self, change: Change) -> bool:
        of_an_injury = change.item in self.injuries and change.key.startswith(("bonuses.", "stats.move."))
        return of_an_injury or change.item in self.solos

    def fields(self) -> dict[str, Any]:
        stats = self._stats()
        skills = Skills(self.actor, self.effects, self.ledger)
        armor = Armor(self.actor, self.ledger, self.implants.sp)
        if -armor.fields.get("penalty", 0) > min(stats["dex"], stats.get("ref", stats["dex"])):
            armor.fields["below_zero"] = True  # Foundry takes the penalty off the roll, not off the stat
        hp, hp_left = self._hp()
        luck, luck_left = self._luck()
        extras = {
            "cyberarm": self.implants.has_cyberarm,
            "arms": self._arms(),
            "luck": luck,
            "hp": hp,
            "death_save_penalty": self._death_save_penalty(),
            "skills": skills.levels(),
            "bonuses": {key: bonus for key, bonus in (self._bonuses() | skills.bonuses()).items() if bonus},
            "armor": armor.fields,
            "gear": sorted(self.implants.gear),
            "drugs": self._drugs(),
            "awareness": next(iter(self.solos.values()), None),
            "weapons": Armory(self.actor, self.effects, skills, self.ledger).weapons(),
            "shields": armor.shields,
            "state": hp_left | armor.state | luck_left | self._conditions(),
        }
        skills.name_the_rest()
        self._report_effects()
        name_leftovers(self.actor, self.ledger)
        named = {"name": self.actor.name} if self.actor.name else {}
        return named | stats | {key: value for key, value in extras.items() if value}

    def _drugs(self) -> list[str]:
        """The doses that are carried. One that is at work already has counted, by its effects."""
        drugs = set()
        for item in self.actor.of_kind("drug"):
            if drug := drug_named(item.original):
                is_carried = item.text("equipped") != "owned" and item.number("amount") != 0
                drugs.update([drug] * (is_carried and item not in self.actor.accounted_for))
                self.actor.accounted_for.add(item)
        return sorted(drugs)

    def _bonuses(self) -> dict[str, int]:
        bonus = self.effects.bonus
        return {
            "actions": bonus("allActions", "allActionsHands", "allActionsSpeech"),
            "melee": bonus("universalAttack", "melee"),
            "ranged": bonus("universalAttack", "ranged"),
            "aimed": bonus("aimedShot"),
            "initiative": bonus("initiative", "universalInitiative") + self.implants.initiative,
        }

    def _within(self, least: int, number: int, what: str, field: str, most: int | None = None) -> int:
        kept = max(least, number if most is None else min(most, number))
        if kept != number:
            self.ledger.doubt(f"{what} would be {number} with its effects, and is taken as {kept}", field)
        return kept

    def _arms(self) -> int | None:
        arms = self._within(2, 2 + self.effects.bonus("hands"), "the number of arms", "arms", MOST_ARMS)
        return arms if arms > 2 else None

    def _death_save_penalty(self) -> int:
        """Beyond what the book's injuries give by themselves."""
        deadly = {item for item, name in self.injuries.items() if injuries.BY_NAME[name].deadly}
        flagged = {item for item in self.actor.of_kind("criticalInjury") if item.flag("deathSaveIncrease")}
        penalty = len(flagged - deadly) + self.effects.bonus("deathSavePenalty")
        return self._within(0, penalty, "the Death Save penalty", "death_save_penalty")

    def _stats(self) -> dict[str, int]:
        stored = {stat: self.actor.number(f"stats.{stat}.value") for stat in _STATS}
        if missing := [stat.upper() for stat in ("dex", "body") if stored[stat] is None]:
            raise BadInput(
                f"{self.actor.name or 'this actor'} has no {' or '.join(missing)}, so it cannot fight; "
                "it may be a vehicle, or from a game other than Cyberpunk RED"
            )
        for stat in ("ref", "will", "move"):
            if stored[stat] is None:
                self.ledger.doubt(
                    f"the actor has no {stat.upper()}, so a fighter file's default applies", stat
                )
        return {
            stat: self._within(0, self.effects.apply(f"stats.{stat}.value", value), stat.upper(), stat)
            for stat, value in stored.items()
            if value is not None
        }

    def _hp(self) -> tuple[int | None, dict[str, Any]]:
        """The stored maximum is never recomputed: mooks have theirs set by hand."""
        most, left = (self.actor.number(f"derivedStats.hp.{key}") for key in ("max", "value"))
        if not most:
            self.ledger.doubt("the actor has no HP, so they follow from BODY and WILL", "hp")
            return None, {}
        return most, {"hp": max(0, left)} if left is not None and left < most else {}

    def _luck(self) -> tuple[int, dict[str, Any]]:
        left = max(0, self.actor.number("stats.luck.value") or 0)
        most = max(left, self.actor.number("stats.luck.max") or 0)
        return most, {"luck": left} if left < most else {}

    def _conditions(self) -> dict[str, Any]:
        for item in self.actor.of_kind("criticalInjury"):
            if item not in self.injuries:
                self.ledger.doubt(f'"{item.name}" is not an injury in the book, so only its numbers count')
        names = list(self.injuries.values())
        state = {
            "injuries": list(dict.fromkeys(names)) + ["Broken Leg"] * (names.count("Broken Leg") > 1),
            "injured_left": [name for item, name in self.injuries.items() if "left" in item.original.lower()],
            "death_penalty": max(0, self.actor.number("derivedStats.deathSave.penalty") or 0),
            **{condition: True for marker in self.effects.markers for condition in _meanings(marker)},
        }
        return {key: value for key, value in state.items() if value}

    def _report_effects(self) -> None:
        for warning in self.effects.warnings():
            self.ledger.doubt(warning)
        for marker in self.effects.markers:
            # Wound markers can be stale, and HP says the same.
            is_wound = any("wounded" in word.lower() for word in (marker.name, *marker.statuses))
            if not (marker.has_changes or is_wound or _meanings(marker)):
                self.ledger.doubt(f"left out {marker.name}: the effect gives no numbers")
        for role in self.actor.of_kind("role"):
            if role not in self.solos and find(role.original, ["solo"]):
                spent = (a.text("name") for a in role.nodes("abilities") if a.number("rank"))
                for name in spent:
                    self.ledger.doubt(f"of {name}, only a plain bonus to rolls can count", "awareness")


def _meanings(marker: Marker) -> list[str]:
    words = map(squash, (*marker.statuses, marker.name))
    return [_CONDITIONS[word] for word in words if word in _CONDITIONS]


def _ability(ability: Node) -> str | None:
    flagged = (_ABILITIES.get(str(kind)) for kind in ability.members("universalBonuses"))
    return find(ability.text("name"), Awareness._fields) or next(filter(None, flagged), None)


def _injury(item: Document) -> str | None:
    name = re.sub(r"\(.*", "", item.original)
    on_head = find(f"{name} (head)", injuries.BY_NAME) if item.text("location") == "head" else None
    return on_head or find(name, injuries.BY_NAME)


def _awareness(role: Document) -> dict[str, int] | None:
    """A Solo's points, if they are spent as the book allows. Otherwise the role's own bonuses apply."""
    abilities = role.nodes("abilities")
    named = any(find(ability.text("name"), Awareness._fields) for ability in abilities)
    if not (named or find(role.original, ["solo"])):
        return None
    spent = {_ability(ability): points for ability in abilities if (points := ability.number("rank"))}
    split = Awareness(*(spent.get(ability, 0) for ability in Awareness._fields))
    rank = role.number("rank") or 0
    if None in spent or not rank or min(split) < 0 or awareness.fault(split, rank):
        return None
    return {"rank": rank} | {ability: points for ability, points in split._asdict().items() if points}
