"""One stat block's facts, as the fields of a fighter file."""

from typing import Any

from passado.core import BadInput
from passado.core.input.importing import Imported, Ledger
from passado.core.input.spelling import whole
from passado.games.cyberpunk_red.imports import bases
from passado.games.cyberpunk_red.imports.blocks.armor import Armor
from passado.games.cyberpunk_red.imports.blocks.facts import Fact, Said
from passado.games.cyberpunk_red.imports.kit import Kit, check_bare_hands
from passado.games.cyberpunk_red.printed.fields import Bracketed, bracketed
from passado.games.cyberpunk_red.rules.gear import GEAR, title
from passado.games.cyberpunk_red.spec import HIGHEST_LEVEL, Skills, stat_for
from passado.games.cyberpunk_red.state import ARTS, GRENADE, MELEE_CLASSES

_UNUSED = ("int", "cool", "emp", "unused")
_BY_COMBAT_NUMBER = ("melee_weapon", "brawling", "evasion", "handgun", "shoulder_arms")
_SLOWED_BY_ARMOR = ("dex", "ref", "move")
_WORN = {"sp": (), "sp_head": ("head",), "sp_body": ("body",)}


def read_block(lines: list[Said]) -> Imported:
    block = _Block()
    for said in lines:
        unread = [fact.text for fact in said.facts if not block.take(fact)]
        if unread:
            text = said.line.text if len(unread) == len(said.facts) else ", ".join(dict.fromkeys(unread))
            shown = f"{text[:80]}..." if len(text) > 80 else text
            block.ledger.doubt(f'line {said.line.number} was not understood: "{shown}"')
    return block.fields(), block.ledger.warnings()


class _Block:
    def __init__(self) -> None:
        self.ledger = Ledger()
        self.kit, self.armor = Kit(self.ledger, counted=True), Armor(self.ledger)
        self.numbers: dict[str, Bracketed] = {}
        """Stats and skills alike."""
        self.skills: dict[str, Fact] = {}
        self.items: list[str] = []
        self.hp_left: int | None = None

    def take(self, fact: Fact) -> bool:
        """Whether the fact was understood."""
        match fact.kind:
            case "number" | "skill":
                return self._number(fact)
            case "armor":
                return self.armor.add(fact.text)
            case "weapon":
                self.kit.add_weapon(fact.text)
            case "item":
                self.items.append(fact.text)
        return fact.kind != "unread"

    def _number(self, fact: Fact) -> bool:
        if fact.key in _UNUSED or not any(letter.isdigit() for letter in fact.value):
            return True
        left, _, most = fact.value.rpartition("/")
        plain = whole(most)
        number = bracketed(most) if plain is None else Bracketed(abs(plain), abs(plain))
        if number is None or (left and whole(left) != plain and fact.key != "hp"):
            return False
        if fact.key in _WORN:
            self.armor.wear(_WORN[fact.key], number.printed)
            return True
        if fact.kind == "skill" and fact.key not in Skills.model_fields:
            self.skills[fact.key], self.numbers[fact.key] = fact, number  # a language may come twice
        elif self.numbers.setdefault(fact.key, number) != number:
            return False
        elif fact.kind == "skill":
            self.skills[fact.key] = fact
        self.hp_left = whole(left) if left and fact.key == "hp" else self.hp_left
        return True

    def _given(self, key: str) -> int | None:
        return self.numbers[key].rolled if key in self.numbers else None

    def fields(self) -> dict[str, Any]:
        for item in self.items:  # after the weapons, among which a cyberweapon may be listed too
            self.kit.add_listed(item)
        fields = self._stats() | self.kit.fields()
        if "penalty" in self.numbers:
            self.armor.penalty = self.numbers["penalty"].printed
        shown = (
            number.penalty for key, number in self.numbers.items() if key in (*_SLOWED_BY_ARMOR, *self.skills)
        )
        fields["armor"] = self.armor.fields(max(shown, default=0))
        if "dex" not in self.numbers:
            fields["armor"].pop("penalty", None)  # a Combat Number has it taken off already
        fields |= self._skills(fields) | self._wounds(fields["body"]) | self._awareness()
        if initiative := self._initiative(fields):
            fields["bonuses"] = fields.get("bonuses", {}) | {"initiative": initiative}
        self._check_attack_bases(fields)
        check_bare_hands(fields, self.ledger)
        return {key: value for key, value in fields.items() if value != {}}

    def _stats(self) -> dict[str, Any]:
        stats: dict[str, Any] = {
            key: max(number) if key in _SLOWED_BY_ARMOR else number.rolled
            for key, number in self.numbers.items()
            if key in ("dex", "ref", "body", "will", "move", "tech", "luck", "hp")
        }
        if "combat" in self.numbers and "dex" not in stats and "hp" in stats:
            return {"dex": 0, "body": stats.get("body") or self._likely_body(stats["hp"])} | stats
        if missing := [stat.upper() for stat in ("dex", "body") if stat not in stats]:
            raise BadInput(f"this stat block gives no {' or '.join(missing)}")
        return stats

    def _likely_body(self, hp: int) -> int:
        """A short block has a Combat Number in place of its stats."""
        if body := self._given("death_save"):
            return body
        body = max(2, min(14, (hp - 10) // 5))
        self.ledger.doubt(f"the block gives no BODY, so it is taken as {body}, which fits {hp} HP", "body")
        return body

    def _skills(self, fields: dict[str, Any]) -> dict[str, Any]:
        given = {key: self.numbers[key].rolled for key in self.skills if key in Skills.model_fields}
        levels = {key: given.pop(key) for key in list(given) if self.skills[key].section == "levels"}
        if not self._are_bases(fields, given):
            levels, given = levels | given, {}
        if (combat := self._given("combat")) is not None:
            given = {key: combat for key in _BY_COMBAT_NUMBER if key not in levels} | given
        for key, base in list(given.items()):
            least = bases.least(fields, stat_for(key)) + (key in ARTS)
            if 0 < base < least:
                why = f"with its stat, the base is at least {least}"
                self.ledger.left_out(f"{title(key)} {given.pop(key)}", why, f"skills.{key}")
        if given and "penalty" in fields["armor"] and not any(n.penalty for n in self.numbers.values()):
            advice = "if the armour penalty is still to come off, write each like 14 (12)"
            self.ledger.doubt(f"the skill bases are taken as they are rolled; {advice}", "skills")
        return {"skills": levels, "bases": given}

    def _are_bases(self, fields: dict[str, Any], given: dict[str, int]) -> bool:
        """Books print bases. Under a bare "Skills", the numbers themselves may say otherwise."""
        facts = self.skills.values()
        if not given or any(fact.section == "bases" or bracketed(fact.value) for fact in facts):
            return True
        if not fields["dex"] or any(self.numbers[key].rolled > HIGHEST_LEVEL for key in self.skills):
            return True
        if bases.too_low(fields, given):
            return False
        self.ledger.doubt(
            'the skills were read as bases, with their stats; head them "Skill Bases" or "Skill Levels"',
            "skills",
        )
        return True

    def _check_attack_bases(self, fields: dict[str, Any]) -> None:
        for weapon in fields.get("weapons", ()):
            base = bracketed(typed := weapon.get("attack_base", "0"))
            stat = "dex" if weapon.get("class", "light") in (*MELEE_CLASSES, GRENADE) else "ref"
            bonus = weapon.get("bonus", 0) + (weapon.get("quality") == "excellent")
            if 0 < (base.rolled if base else whole(typed) or 0) < bases.least(fields, stat) + bonus:
                self.ledger.left_out(
                    f"{weapon['name']}'s base of {weapon.pop('attack_base')}", "it is below the stat"
                )

    def _wounds(self, body: int) -> dict[str, Any]:
        """The Death Save follows from BODY, and the wound threshold from HP."""
        hp, save, wounded = (self._given(key) for key in ("hp", "death_save", "wounded"))
        if save not in (None, body):
            self.ledger.left_out(f"Death Save {save}", f"here it is BODY, {body}", "body")
        if hp and wounded not in (None, hp // 2, (hp + 1) // 2):
            self.ledger.left_out(f"Seriously Wounded {wounded}", f"here it is half of {hp} HP", "hp")
        return {"state": {"hp": self.hp_left} if self.hp_left not in (None, hp) else {}}

    def _awareness(self) -> dict[str, Any]:
        if rank := self._given("awareness"):
            self.ledger.doubt(f"the block does not say how Combat Awareness {rank} is spent", "awareness")
        return {"awareness": {"rank": rank} if rank else {}}

    def _initiative(self, fields: dict[str, Any]) -> int:
        """What the printed initiative has beyond REF and speedware."""
        if (given := self._given("initiative")) is None:
            return 0
        return (
            given
            - bases.least(fields, "ref")
            - sum(GEAR[name].initiative for name in {*fields.get("gear", ())})
        )
