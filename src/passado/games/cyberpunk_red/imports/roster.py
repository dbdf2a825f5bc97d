"""What only a whole roster shows, and what its rows leave out."""

from collections.abc import Mapping, Sequence
from typing import Any

from passado.core.input.importing import Imported, Ledger
from passado.games.cyberpunk_red import printed
from passado.games.cyberpunk_red.imports import bases
from passado.games.cyberpunk_red.imports.kit import check_bare_hands, fittings
from passado.games.cyberpunk_red.printed.fields import bracketed
from passado.games.cyberpunk_red.rules.gear import title
from passado.games.cyberpunk_red.spec import HIGHEST_LEVEL


def read_rows(rows: Sequence[Mapping[str, Any]]) -> list[Imported]:
    proof = _proof_of_bases(rows)
    return [_row(dict(row), proof) for row in rows]


def _proof_of_bases(rows: Sequence[Mapping[str, Any]]) -> str:
    """Why the skill columns can only hold bases; or nothing, if they may be levels or the roster says."""
    proof = ""
    for row in rows:
        sheet: Any = printed.read_sheet(row)
        skills = _plain_skills(row)
        if "skills_are_bases" in row or bases.too_low(sheet, skills):
            return ""
        if not proof and (high := bases.too_high(sheet, skills)):
            named = " and ".join(f"{title(skill)} {number}" for skill, number in high.items())
            proof = f"no skill level passes {HIGHEST_LEVEL}, so {row['name']}'s {named} "
            proof += "look like skill bases" if len(high) > 1 else "looks like a skill base"
        if not proof and len(skills) < len(row.get("skills", {})):
            proof = f"{row['name']}'s numbers in brackets look like skill bases"
    return proof


def _plain_skills(row: Mapping[str, Any]) -> dict[str, Any]:
    """Those that do not say, by their brackets, that they are bases."""
    return {skill: typed for skill, typed in row.get("skills", {}).items() if not bracketed(typed)}


def _row(fields: dict[str, Any], proof: str) -> Imported:
    ledger = Ledger()
    if proof and _plain_skills(fields):
        fields["skills_are_bases"] = True
        advice = (
            'head the columns like "Evasion Base" to confirm it, or add a column "Skills Are Bases" with no'
        )
        ledger.doubt(
            f"{proof}, and the roster's skills were all read as bases; {advice}", "skills", "skills_are_bases"
        )
    if weapons := fields.get("weapons"):
        fields["weapons"] = [fittings(weapon, ledger) | weapon for weapon in weapons]
    check_bare_hands(fields, ledger)
    return fields, ledger.warnings()
