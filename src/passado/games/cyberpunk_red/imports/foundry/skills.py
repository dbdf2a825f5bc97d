"""An actor's skill levels, and the bonuses to them."""

from collections.abc import Iterator

from passado.core import find
from passado.core.input.spelling import squash
from passado.games.cyberpunk_red import printed, spec
from passado.games.cyberpunk_red.imports.foundry.actor import Actor, Document
from passado.games.cyberpunk_red.imports.foundry.effects import Effects
from passado.games.cyberpunk_red.rules.gear import title
from passado.games.cyberpunk_red.state import ARTS

_ART = "martialarts"
_PLAIN = [key for key in spec.Skills.model_fields if key not in ARTS]


class Skills:
    def __init__(self, actor: Actor, effects: Effects, warnings: list[str]) -> None:
        self.actor, self.effects, self.warnings = actor, effects, warnings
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
                    self.warnings.append(f"{skill.name} shares {art} with another form, and the best counts")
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

    def unread(self) -> Iterator[str]:
        """Trained skills that are not the book's, and might be for fighting."""
        for spelling, skill in self.actor.skills.items():
            in_book = spelling != squash(skill.original) or spelling.startswith(tuple(printed.OTHER_SKILLS))
            physical = skill.text("stat") in ("", "dex", "ref")
            if physical and skill.number("level") and not in_book and skill not in self._read:
                yield skill.name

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
            self.warnings.append(f"{name} would be {level} with its penalties, and is taken as 0")
        return max(0, level)
