"""Rules that an item has only in its description, since Foundry has no field for them.

Prose is never applied. Most of it is colour, so only words that suggest a rule get a warning.
"""

import re

from passado.core.input.importing import Ledger
from passado.games.cyberpunk_red.imports.foundry.actor import Document

_MOST_LETTERS = 5000
_TAG = re.compile(r"<[^<>]*>")
_HINTS = {
    "stun": r"stun(?:s|ned)?|unconscious|(?:non|less).?(?:than.)?lethal",
    "poison": r"poison\w*|\w*toxins?|venom\w*",
    "ignores_below": r"ignor(?:es?|ing)(?! half)",  # every melee weapon ignores half of SP
    "bonus": r"\+\d+ to (?:hit|attack\w*)",
    "": r"DV ?\d+|on fire|ignit\w+|incendiary|bleed\w*|armou?r.piercing|immun\w+"
    r"|(?:extra|additional|bonus|double|half) damage|damage reduction",
}
"""By the field that would hold the rule. No field holds the last."""


def check_description(item: Document, ledger: Ledger, field: str, applied: set[str]) -> None:
    """`applied` are the rules that the item has been given already, from its name or its numbers."""
    prose = item.get("description.value") or item.get("description")
    text = _TAG.sub(" ", prose[:_MOST_LETTERS]) if isinstance(prose, str) else ""
    hints = "|".join(hint for rule, hint in _HINTS.items() if rule not in applied)
    if found := re.search(rf"(?<!\w)(?:{hints})\b", text, re.IGNORECASE):
        ledger.doubt(f'the description of {item.name} mentions "{found[0][:40]}", and is not applied', field)
