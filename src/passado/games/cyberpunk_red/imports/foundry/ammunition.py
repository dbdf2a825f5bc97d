"""An actor's ammunition: what each gun holds and is loaded with, and the grenades that are carried."""

from typing import Any

from passado.core.input.importing import Ledger
from passado.core.rounds import MOST_ROUNDS
from passado.games.cyberpunk_red.imports.foundry.actor import Actor, Document
from passado.games.cyberpunk_red.imports.loads import can_fire, name_spare
from passado.games.cyberpunk_red.printed.weapons import explodes
from passado.games.cyberpunk_red.rules.gear import BASIC, PIERCING, SHELL
from passado.games.cyberpunk_red.settings import WeaponClasses
from passado.games.cyberpunk_red.state import EXPLOSIVES, GRENADE

_TYPES = {"": BASIC, "armorPiercing": PIERCING} | {
    kind: kind for kind in (BASIC, "rubber", "incendiary", "expansive", "smart")
}
_MOST_AUTOFIRE = 10


class Ammunition:
    def __init__(self, actor: Actor, ledger: Ledger) -> None:
        self.actor, self.ledger = actor, ledger
        self._used: set[Document] = set()

    def of(self, gun: Document, kind: str, field: str) -> dict[str, Any]:
        """The fields in which a gun differs from its class. `field` is its path, for a warning."""
        usual, fields = getattr(WeaponClasses(), kind), dict[str, Any]()
        most, left, autofire = map(gun.number, ("magazine.max", "magazine.value", "fireModes.autoFire"))
        # Foundry gives a bow a magazine, but the book has it nocked as part of the attack.
        holds = usual.magazine
        if most is not None and holds:
            holds = max(0, min(self.actor.upgraded(gun, "magazine", most), MOST_ROUNDS))
        if holds != usual.magazine:
            fields["magazine"] = holds
        if 0 < (left or 0) < holds:  # Stock guns come empty, and nobody goes to a fight so.
            fields["loaded"] = left
        if autofire not in (None, usual.autofire):
            fields["autofire"] = max(0, min(autofire or 0, _MOST_AUTOFIRE))
        if gun.flag("fireModes.suppressiveFire") and not fields.get("autofire", usual.autofire):
            self.ledger.left_out(f"{gun.name}'s Suppressive Fire", "here that takes Autofire", field)
        return fields | self._load(gun, kind, field)

    def grenades(self) -> list[dict[str, Any]]:
        """Those that explode, as weapons."""
        found = []
        for ammo in self.actor.of_kind("ammo"):
            kind, count = _kind(ammo), ammo.number("amount")
            if ammo.text("variety") == GRENADE and kind and can_fire(GRENADE, kind) and count != 0:
                self._used.add(ammo)
                carried = max(1, min(count or 1, MOST_ROUNDS))
                found.append({"name": ammo.name or None, "class": GRENADE, "loaded": carried, "ammo": kind})
        return found

    def name_the_rest(self) -> None:
        for ammo in self.actor.of_kind("ammo"):
            self.actor.accounted_for.add(ammo)
            if ammo not in self._used and _kind(ammo) != BASIC and ammo.number("amount") != 0:
                name_spare(ammo.name, _kind(ammo), self.ledger)

    def _load(self, gun: Document, kind: str, field: str) -> dict[str, Any]:
        """Before 0.91 a gun names its load, and since then the load is installed in it."""
        named = (gun.text("magazine.ammoData.uuid") or gun.text("magazine.ammoId")).rpartition(".")[2]
        parts = (self.actor.by_id.get(key) for key in (*gun.contents, named))
        if (ammo := next((part for part in parts if part and part.kind == "ammo"), None)) is None:
            return {}
        self._used.add(ammo)
        usual, loaded = PIERCING if kind in EXPLOSIVES else BASIC, _kind(ammo)
        if loaded and can_fire(kind, loaded):
            return {"ammo": loaded} if loaded != usual else {}
        self.ledger.left_out(ammo.name, f"{gun.name} fires its usual ammunition here", f"{field}.ammo")
        return {}


def _kind(ammo: Document) -> str | None:
    """None for a kind that there is no word for here, or one whose numbers are its own."""
    kind, is_shell = _TYPES.get(ammo.text("type")), ammo.text("variety") == "shotgunShell"
    if ammo.text("variety") == GRENADE and not explodes(ammo.original):
        return None
    if is_shell:
        return SHELL if kind == BASIC else None
    is_changed = any(
        ammo.text(f"overrides.{what}.mode") not in ("", "none") for what in ("damage", "autofire")
    )
    ablates = kind == BASIC and ammo.number("ablationValue") not in (None, 1)
    return None if is_changed or ablates else kind
