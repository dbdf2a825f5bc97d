"""An actor's skill levels, and the bonuses to them."""

from passado.core import find
from passado.core.input.importing import Ledger
from passado.core.input.spelling import squash
from passado.games.cyberpunk_red import spec
from passado.games.cyberpunk_red.imports.foundry.actor import Actor, Document
from passado.games.cyberpunk_red.imports.foundry.effects import Effects
from passado.games.cyberpunk_red.printed.names import OTHER_SKILLS
from passado.games.cyberpunk_red.rules.gear import title
from passado.games.cyberpunk_red.state import ARTS

_ART = "martialarts"
_PLAIN = [key for key in spec.Skills.model_fields if key not in ARTS]


class Skills:
    def __init__(self, actor: Actor, effects: Effects, ledger: Ledger) -> None:
        self.actor, self.effects, self.ledger = actor, effects, ledger
        self._read: set[Document] = set()
        self._struck_with = {
            actor.skills.get(squash(weapon.text("weaponSkill")))
            for weapon in actor.of_kind("weapon")
            if weapon.text("weaponType") == "martialArts"
        }

    def levels(self) -> dict[str, int]:
        levels = {key: self._at_least_zero(title(key), self._stored(key)) for key in _PLAIN}
        for skill in dict.fromkeys(reversed(self.actor.skills.values())):
            # Nobody uses a form untrained, whatever their bonuses.
            if (art := self._form(skill)) and skill.number("level"):
                if art in levels:
                    self.ledger.doubt(
                        f"{skill.name} shares {art} with another form, and the best counts", f"skills.{art}"
                    )
                levels[art] = max(levels.get(art, 0), self.total(skill.name))
        return {key: level for key, level in levels.items() if level}

    def bonuses(self) -> dict[str, int]:
        return {key: self._bonus(key) for key in _PLAIN}

    def total(self, name: str) -> int:
        """For a form or a weapon's own skill, which keep their bonuses in their level."""
        return self._at_least_zero(name, self._stored(name) + self._bonus(name))

    def known(self, name: str) -> str | None:
        skill = self.actor.skills.get(squash(name))
        return find(skill.original if skill else name, _PLAIN)

    def is_form(self, name: str) -> bool:
        skill = self.actor.skills.get(squash(name))
        return bool(self._form(skill)) if skill else squash(name).startswith(_ART)

    def name_the_rest(self) -> None:
        """Call this after the weapons, which may use a homebrew skill."""
        for skill in self.actor.of_kind("skill"):
            self.actor.accounted_for.add(skill)
            is_harmless = squash(skill.original).startswith(tuple(OTHER_SKILLS))
            is_physical = skill.text("stat") in ("", "dex", "ref")
            if is_physical and skill.number("level") and not is_harmless and skill not in self._read:
                self.ledger.left_out(skill.name, "no rule here uses that skill")

    def _form(self, skill: Document) -> str | None:
        spelling = squash(skill.original)
        named = next((art for art in ARTS if art in spelling), None)
        marked = skill.text("skillType") == "martialArt" or skill in self._struck_with
        if find(spelling, _PLAIN) or not (named or marked or spelling.startswith(_ART[:-1])):
            return None
        return named or "martial_arts"

    def _stored(self, name: str) -> int:
        if not (skill := self.actor.skills.get(squash(name))):
            return 0
        self._read.add(skill)
        return (skill.number("level") or 0) + (skill.number("skillmod") or 0)

    def _bonus(self, name: str) -> int:
        skill = self.actor.skills.get(squash(name))
        names = (skill.name, skill.original) if skill else (name,)
        # Foundry spells the slash of Resist Torture/Drugs as a word.
        spelt = (each.replace("/", word) for each in names for word in ("", "or", "and"))
        return self.effects.bonus(*spelt)

    def _at_least_zero(self, name: str, level: int) -> int:
        if level < 0:
            self.ledger.doubt(f"{name} would be {level} with its penalties, and is taken as 0", "skills")
        return max(0, level)
