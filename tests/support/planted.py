"""Broken rules to plant in each game, with a hunt that is small enough for a test."""

from typing import NamedTuple

BASES = {
    "ep": {
        "som": 20,
        "durability": 5,
        "fray": 60,
        "melee": {"bladed": 40},
        "weapons": [{"size": "standard", "form": "bladed"}],
    },
    "red": {
        "dex": 7,
        "body": 2,
        "hp": 15,
        "skills": {"melee_weapon": 6, "evasion": 6},
        "weapons": [{"class": "medium"}],
    },
    "veil": {"melee": 40, "dodge": 40, "health": 8, "weapons": [{"name": "sword", "damage": 2}]},
}


class Plant(NamedTuple):
    game: str
    setting: str
    value: object
    shows_as: str
    """Words of the problem that it makes."""
    hunt: dict
    weapon: dict | None = None

    def study(self, **settings):
        """The rule is the study's own, so nothing marks it out from the game's."""
        rules = {self.setting: self.value, **settings}
        hunt = {"effort": 0.1, "field": [], **self.hunt}
        base = BASES[self.game] | ({"weapons": [self.weapon]} if self.weapon else {})
        return {"game": self.game, "rules": rules, "base": base, "hunt": hunt, "range": {}}


PLANTS = [
    Plant("ep", "feint.bare", 40, "fights: bare feint", {"budget": 0}),
    Plant(
        "red",
        "excellent_bonus",
        8,
        "must-have: Excellent quality",
        {"budget": "50 eb", "only": ["Excellent quality"]},
        {"class": "medium", "built_in": True},  # or the foe would wrest it, and be even
    ),
    Plant(
        "veil",
        "reach_step",
        40,
        "must-have: sword: Reach +1",
        {"budget": 1, "only": ["sword: Reach +1", "Health +1"]},
    ),
    Plant("veil", "unarmed_damage", 12, "fights: punch", {"budget": 0}),
]
