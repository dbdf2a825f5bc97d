"""An actor's armour and shields."""

from typing import Any

from passado.core.input.importing import Ledger
from passado.games.cyberpunk_red.imports.foundry.actor import Actor, Document
from passado.games.cyberpunk_red.imports.foundry.descriptions import check_description

_PLACES = ("body", "head")


class Armor:
    """At each location the best piece counts; of the penalties, the worst."""

    def __init__(self, actor: Actor, ledger: Ledger, implanted: int) -> None:
        """`implanted` is the SP of implants that have no piece of armour to stand for them."""
        self.actor = actor
        pieces = actor.of_kind("armor")
        actor.accounted_for.update(pieces)
        worn = [piece for piece in pieces if piece.text("equipped") == "equipped"]
        self.shields = [
            {"name": piece.name or "shield", "hp": max(0, piece.number("shieldHitPoints.value") or 0)}
            for piece in worn
            if piece.flag("isShield")
        ]
        penalty = max((abs(piece.number("penalty") or 0) for piece in worn), default=0)
        self.fields: dict[str, Any] = {}
        self.state: dict[str, int] = {}
        counted = {piece for piece in worn if piece.flag("isShield")}
        for place in _PLACES:
            layers = {piece: sp for piece in worn if (sp := self._sp(piece, place))}
            most, left = (max((sp[part] for sp in layers.values()), default=0) for part in (0, 1))
            counted.update([piece for piece, sp in layers.items() if sp[0] == most > implanted][:1])
            self.fields |= {place: most} if most else {}
            self.state |= {f"sp_{place}": max(0, left, implanted)} if max(left, implanted) < most else {}
        self.fields |= {"penalty": -penalty} if penalty else {}
        actor.applied.update(counted)
        for piece in pieces:
            if piece in counted:
                check_description(piece, ledger, "armor", set())
            else:
                why = (
                    "only the best SP counts"
                    if piece.text("equipped") == "equipped"
                    else "it is not equipped"
                )
                ledger.left_out(piece.name, why, "armor")

    def _sp(self, piece: Document, place: str) -> tuple[int, int] | None:
        """When whole, and after ablation. A location that it does not cover holds dummy numbers."""
        stored, ablation = (piece.number(f"{place}Location.{key}") or 0 for key in ("sp", "ablation"))
        if not piece.flag(f"is{place.title()}Location"):
            return None
        sp = self.actor.upgraded(piece, f"{place}Sp", stored)
        return sp, sp - max(0, ablation)
