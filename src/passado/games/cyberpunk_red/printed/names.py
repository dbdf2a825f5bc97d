"""The printed names of stats, skills, armour and implants."""

import re

from passado.core import find
from passado.core.input.spelling import plain, squash
from passado.games.cyberpunk_red.rules.gear import ARMOR, GEAR

_MOST_LETTERS = 200


def spellings(listed: str) -> frozenset[str]:
    return frozenset(map(squash, listed.split(",")))


def words_of(name: str) -> str:
    """A name in lower case, with single spaces for its punctuation and without its trade marks."""
    return " ".join(re.findall(r"[^\W_]+", plain(re.sub("[™®']", "", name[:_MOST_LETTERS])).casefold()))


OTHER_STATS = spellings(
    "INT, COOL, EMP, Humanity, Role, REP, Reputation, Seriously Wounded, Seriously Wounded Threshold,"
    "Death Save"
)
"""No rule here reads the first few, and the last ones follow from HP and BODY."""
OTHER_SKILLS = spellings(
    "Accounting, Acting, Air Vehicle Tech, Animal Handling, Basic Tech, Bribery,"
    "Bureaucracy, Business, Composition, Conceal/Reveal Object, Contortionist, Conversation,"
    "Criminology, Cryptography, Cybertech, Dance, Deduction, Demolitions, Drive Land Vehicle, Education,"
    "Electronics/Security Tech, Endurance, Forgery, Gamble, Human Perception, Interrogation,"
    "Land Vehicle Tech, Language, Library Search, Lip Reading, Local Expert, Paint/Draw/Sculpt, Perception,"
    "Personal Grooming, Persuasion, Photography/Film, Pick Lock, Pick Pocket, Pilot Air Vehicle,"
    "Pilot Sea Vehicle, Play Instrument, Riding, Science, Sea Vehicle Tech, Stealth, Streetwise, Tactics,"
    "Tracking, Trading, Wardrobe & Style, Weaponstech, Wilderness Survival"
)

SIZES = {
    "very_heavy": "very heavy|v heavy|v hvy|v ?h",
    "heavy": "heavy|hvy|h",
    "medium": "medium|med|m",
    "light": "light|lt|l",
}
"""The ways to write each size of a weapon or of Armorjack."""

_ARMOR = {
    **{rf"(?:{SIZES[size]}) armou?r ?jack": f"{size}_armorjack" for size in ("light", "medium", "heavy")},
    **{rf"armou?r ?jack {size}": f"{size}_armorjack" for size in ("light", "medium", "heavy")},
    "leathers?": "leathers",
    "kevlar": "kevlar",
    "body ?weight suit": "bodyweight_suit",
    "flak": "flak",
    "metal ?gear": "metalgear",
}
_GEAR = {
    "(?:skin|flesh) ?weave": "skin_weave",
    "subdermal(?: armou?r|$)": "subdermal_armor",
    "grafted muscles?|muscle (?:and )?bone lace": "grafted_muscle",
    "(?:linear )?frame (?:sigma|σ)|sigma (?:linear )?frame": "sigma_frame",
    "(?:linear )?frame (?:beta|β|ss)|beta (?:linear )?frame": "beta_frame",
    "pain editor": "pain_editor",
    "kerenzikov": "kerenzikov",
    "sandevistan": "sandevistan",
    "reflex co ?processor": "reflex_co_processor",
}
_DRUGS = {"synth ?coke": "synthcoke", "black ?lace": "black_lace"}


def first_named(name: str, meanings: dict[str, str]) -> str | None:
    """The meaning of the first pattern that is found among the words of a name."""
    words = words_of(name)
    return next(
        (meant for pattern, meant in meanings.items() if re.search(rf"\b(?:{pattern})\b", words)), None
    )


def armor_named(name: str) -> str | None:
    """The armour that a name such as "M Armorjack" or "Kevlar® (Body)" stands for."""
    return find(name[:_MOST_LETTERS], ARMOR) or first_named(name, _ARMOR)


def drug_named(name: str) -> str | None:
    return first_named(name, _DRUGS)


def gear_named(name: str) -> str | None:
    """The implant that a name such as "Implanted Linear Frame Σ (Sigma)" stands for."""
    gear = first_named(name, _GEAR)
    is_worn = re.search(r"\b(?:worn|external)\b", words_of(name))
    return f"worn_{gear}" if is_worn and f"worn_{gear}" in GEAR else gear
