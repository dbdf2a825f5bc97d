"""An actor's stats, armour and wounds."""

import re
from typing import Any

from passado.core import BadInput, find
from passado.games.cyberpunk_red.foundry.actor import Actor, Document
from passado.games.cyberpunk_red.foundry.effects import Effects
from passado.games.cyberpunk_red.foundry.skills import Skills
from passado.games.cyberpunk_red.foundry.weapons import Armory
from passado.games.cyberpunk_red.rules import awareness, injuries
from passado.games.cyberpunk_red.state import Awareness

_STATS = ("dex", "ref", "body", "will", "move", "tech")
_MARKERS = ("prone", "unconscious")
_SPEEDWARE = ("kerenzikov", "sandevistan")


class Reading:
    def __init__(self, actor: Actor) -> None:
        self.actor = actor
        self.warnings: list[str] = []
        self.injuries = {item: name for item in actor.of_kind("criticalInjury") if (name := _injury(item))}
        self.speedware = {item: name for item in actor.cyberware if (name := find(item.name, _SPEEDWARE))}
        self.solos = {role: split for role in actor.of_kind("role") if (split := _awareness(role))}
        self.effects = Effects(actor, except_from={*self.injuries, *self.speedware, *self.solos})

    def fields(self) -> dict[str, Any]:
        stats = self._stats()
        skills = Skills(self.actor, self.effects, self.warnings)
        armor, armor_left = self._armor()
        hp, hp_left = self._hp()
        luck, luck_left = self._luck()
        extras = {
            "cyberarm": any(
                part.text("type") == "cyberArm" and part.flag("isFoundational")
                for part in self.actor.cyberware
            ),
            "luck": luck,
            "hp": hp,
            "skills": skills.table(),
            "armor": armor,
            "gear": self._gear(),
            "awareness": next(iter(self.solos.values()), None),
            "weapons": Armory(self.actor, self.effects, skills, self.warnings).weapons(),
            "shields": self._shields(),
            "state": hp_left | armor_left | luck_left | self._conditions(),
        }
        self._report_effects()
        named = {"name": self.actor.name} if self.actor.name else {}
        return named | stats | {key: value for key, value in extras.items() if value}

    def _stats(self) -> dict[str, int]:
        stored = {stat: self.actor.number(f"stats.{stat}.value") for stat in _STATS}
        if missing := [stat.upper() for stat in ("dex", "body") if stored[stat] is None]:
            raise BadInput(
                f"{self.actor.name or 'this actor'} has no {' or '.join(missing)}, so it cannot fight; "
                "it may be a vehicle, or from a game other than Cyberpunk RED"
            )
        for stat in ("ref", "will", "move"):
            if stored[stat] is None:
                self.warnings.append(f"the actor has no {stat.upper()}, so a fighter file's default applies")
        return {
            stat: max(0, self.effects.apply(f"stats.{stat}.value", value))
            for stat, value in stored.items()
            if value is not None
        }

    def _hp(self) -> tuple[int | None, dict[str, Any]]:
        """The stored maximum is never recomputed: mooks have theirs set by hand."""
        most, left = (self.actor.number(f"derivedStats.hp.{key}") for key in ("max", "value"))
        if not most:
            self.warnings.append("the actor has no HP, so they follow from BODY and WILL")
            return None, {}
        return most, {"hp": max(0, left)} if left is not None and left < most else {}

    def _luck(self) -> tuple[int, dict[str, Any]]:
        left = max(0, self.actor.number("stats.luck.value") or 0)
        most = max(left, self.actor.number("stats.luck.max") or 0)
        return most, {"luck": left} if left < most else {}

    def _worn(self) -> list[Document]:
        return [piece for piece in self.actor.of_kind("armor") if piece.text("equipped") == "equipped"]

    def _armor(self) -> tuple[dict[str, int], dict[str, Any]]:
        """At each location the best piece counts; of the penalties, the worst."""
        worn = self._worn()
        armor = {"penalty": -max((abs(piece.number("penalty") or 0) for piece in worn), default=0)}
        ablated = {}
        for place in ("body", "head"):
            most = left = 0
            for piece in worn:
                if piece.flag(f"is{place.title()}Location"):
                    sp = self.actor.upgraded(piece, f"{place}Sp", piece.number(f"{place}Location.sp") or 0)
                    ablation = max(0, piece.number(f"{place}Location.ablation") or 0)
                    most, left = max(most, sp), max(left, sp - ablation)
            armor[place] = most
            if left < most:
                ablated[f"sp_{place}"] = left
        for piece in self.actor.of_kind("armor"):
            if piece not in worn:
                self.warnings.append(f"left out {piece.name}: it is not equipped")
        return {key: armor[key] for key in ("body", "head", "penalty") if armor[key]}, ablated

    def _shields(self) -> list[dict[str, Any]]:
        return [
            {"name": piece.name or "shield", "hp": max(0, piece.number("shieldHitPoints.value") or 0)}
            for piece in self._worn()
            if piece.flag("isShield")
        ]

    def _gear(self) -> list[str]:
        """Frames, grafts and subdermal armour are already in BODY and SP."""
        painless = self.effects.is_on("bonuses.hasPainSuppression")
        return sorted({*self.speedware.values(), *["pain_editor"] * painless})

    def _conditions(self) -> dict[str, Any]:
        for item in self.actor.of_kind("criticalInjury"):
            if item not in self.injuries:
                self.warnings.append(f'"{item.name}" is not an injury in the book, so only its effects count')
        names = list(self.injuries.values())
        state = {
            "injuries": list(dict.fromkeys(names)) + ["Broken Leg"] * (names.count("Broken Leg") > 1),
            "injured_left": [name for item, name in self.injuries.items() if "left" in item.name.lower()],
            "death_penalty": max(0, self.actor.number("derivedStats.deathSave.penalty") or 0),
            **{marker: bool(find(marker, self.effects.markers)) for marker in _MARKERS},
        }
        return {key: value for key, value in state.items() if value}

    def _report_effects(self) -> None:
        for change in self.effects.unused():
            self.warnings.append(
                f"left out {change.source}: its change to {change.key[:60]} has no rule here"
            )
        for marker in self.effects.markers:
            # Wound markers can be stale, and HP says the same.
            if not find(marker, _MARKERS) and "wounded" not in marker.lower():
                self.warnings.append(f"left out {marker}: the effect gives no numbers")


def _injury(item: Document) -> str | None:
    name = re.sub(r"\(.*", "", item.name)
    on_head = find(f"{name} (head)", injuries.BY_NAME) if item.text("location") == "head" else None
    return on_head or find(name, injuries.BY_NAME)


def _awareness(role: Document) -> dict[str, int] | None:
    """A Solo's points, if they are spent as the book allows. Otherwise the role's own bonuses apply."""
    spent = {find(a.text("name"), Awareness._fields): a.number("rank") or 0 for a in role.nodes("abilities")}
    split = Awareness(*(spent.get(ability, 0) for ability in Awareness._fields))
    rank = role.number("rank") or 0
    if not (spent.keys() - {None} and rank) or min(split) < 0 or awareness.fault(split, rank):
        return None
    return {"rank": rank} | {ability: points for ability, points in split._asdict().items() if points}
