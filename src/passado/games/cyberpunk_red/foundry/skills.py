"""An actor's skill levels, with their bonuses."""

from passado.core import find
from passado.core.input.spelling import squash
from passado.games.cyberpunk_red import spec
from passado.games.cyberpunk_red.foundry.actor import Actor
from passado.games.cyberpunk_red.foundry.effects import Effects
from passado.games.cyberpunk_red.rules.gear import title
from passado.games.cyberpunk_red.state import ARTS

_ART = "martialarts"


class Skills:
    def __init__(self, actor: Actor, effects: Effects, warnings: list[str]) -> None:
        self.actor, self.effects, self.warnings = actor, effects, warnings

    def table(self) -> dict[str, int]:
        levels = {key: self.level(title(key)) for key in spec.Skills.model_fields if key not in ARTS}
        for spelling, skill in self.actor.skills.items():
            # Nobody uses a form untrained, whatever their bonuses.
            if spelling.startswith(_ART) and skill.number("level"):
                art = find(spelling.removeprefix(_ART), ARTS) or "martial_arts"
                levels[art] = max(levels.get(art, 0), self.level(skill.name))
        return {key: level for key, level in levels.items() if level}

    def level(self, name: str) -> int:
        skill = self.actor.skills.get(squash(name))
        stored = (skill.number("level") or 0) + (skill.number("skillmod") or 0) if skill else 0
        level = stored + self.effects.apply(f"bonuses.{name}") + self.effects.apply("bonuses.allActions")
        if level < 0 and skill:
            self.warnings.append(f"{name} would be {level} with its penalties, and is taken as 0")
        return max(0, level)
