"""An actor's implants and frames. What our rules know by name is left to them, and not counted twice."""

from passado.core.input.spelling import squash, whole
from passado.games.cyberpunk_red import printed
from passado.games.cyberpunk_red.imports.foundry.actor import Actor, Document
from passado.games.cyberpunk_red.imports.foundry.effects import Change, Effects
from passado.games.cyberpunk_red.rules.gear import GEAR

_WORN_FRAMES = {gear.frame: name for name, gear in GEAR.items() if gear.worn}


class Kit:
    def __init__(self, actor: Actor, effects: Effects, warnings: list[str]) -> None:
        self.actor, self.effects, self.warnings = actor, effects, warnings
        self.gear: set[str] = set()
        self.initiative = 0
        """What speedware gives beyond the book's figure."""
        for part in actor.cyberware:
            self._implant(part)
        self._frames()
        if effects.is_on("bonuses.hasPainSuppression"):
            self.gear.add("pain_editor")
        for part in actor.of_kind("cyberware"):
            # The core items are empty slots, which every actor has.
            if not (actor.has_installed(part) or part.flag("core")):
                warnings.append(f"left out {part.name}: it is not installed")

    @property
    def has_cyberarm(self) -> bool:
        """A Meat Arm has a cyberarm's marks, but is only a place to put options."""
        arms = (p for p in self.actor.cyberware if p.text("type") == "cyberArm" and p.flag("isFoundational"))
        return any(not {"meat", "meatarm", "flesh"} & {*map(squash, arm.original.split())} for arm in arms)

    def _implant(self, part: Document) -> None:
        name = printed.gear_named(part.original)
        if name in ("kerenzikov", "sandevistan"):
            self._speedware(part, name)
        elif name and GEAR[name].sp:
            worn = (piece for piece in self.actor.of_kind("armor") if piece.text("equipped") == "equipped")
            if all(printed.gear_named(piece.original) != name for piece in worn):
                self.gear.add(name)
        elif name == "pain_editor" and not part.effects:
            self.gear.add(name)
        elif name and not part.effects:
            self.warnings.append(f"{part.name} has no effect in Foundry, so stats are taken as they stand")
        elif "shield" in squash(part.original).removesuffix("shielding") and not self._has_shield():
            self.warnings.append(f"left out {part.name}: no shield among the armour gives its HP")

    def _has_shield(self) -> bool:
        return any(piece.flag("isShield") for piece in self.actor.of_kind("armor"))

    def _speedware(self, part: Document, name: str) -> None:
        given = self.effects.take(lambda change: change.item is part and change.key == "bonuses.initiative")
        if given and GEAR[name].initiative:
            self.initiative += sum(whole(change.value) or 0 for change in given) - GEAR[name].initiative
        self.gear.add(name)

    def _frames(self) -> None:
        """A frame that is worn gives its BODY to blows, but not to Death Saves."""
        for change in self.effects.take(lambda c: _is_worn_frame(c) and whole(c.value) in _WORN_FRAMES):
            self.gear.add(_WORN_FRAMES[whole(change.value) or 0])
        for change in filter(_is_worn_frame, self.effects.changes):
            self.warnings.append(f"{change.source} is no frame in the book; its BODY counts for Death Saves")


def _is_worn_frame(change: Change) -> bool:
    is_worn = change.item is not None and change.item.kind in ("gear", "armor", "clothing")
    return (
        is_worn
        and change.counts
        and change.key == "stats.body.value"
        and change.mode in ("override", "upgrade")
    )
