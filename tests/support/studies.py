"""Small studies for tests, and ways to read their results."""

import passado

SWORDS = {
    "game": "ep",
    "rules": {"reach": "off"},
    "base": {"som": 20, "durability": 40, "fray": 60, "melee": {"bladed": 60}},
    "choices": {
        "size": {size: {"weapons": [{"size": size, "form": "bladed"}]} for size in ("Standard", "Heavy")},
        "modification": {"plain": {}, "Shredder": {"weapons.1.mods": ["shredder"]}},
    },
    "opponents": [{"name": "Target", "weapons": []}],
    "hunt": False,
    "range": {},
    "grid": {"armour": {"set": "b.armor.kinetic", "values": [0, 10, 36], "usual": 10}},
    "options": {"Hit": "strike bonus=hit", "Damage": "strike bonus=damage"},
}

# A strike deals 1 on a d6 + skill of 4 or more, and a haymaker deals 3 on 6 or more.
BRAWL = {
    "game": "tavern",
    "hunt": False,
    "builds": [{"name": "Sailor"}],
    "opponents": [{"name": "Cook", "hp": 10}],
    "grid": {"skill": {"set": "a.skill", "values": [-1, 0, 1, 2], "usual": 1}},
    "options": {"Jab": "strike", "Haymaker": "haymaker"},
}


def study(base, **changes):
    return passado.playtest({**base, "hunt": False, **changes}, workers=1)


def finding(playtest, words):
    """The one finding whose question holds these words."""
    (found,) = (finding for finding in playtest.findings if words in finding.question)
    return found


def listed_cells(playtest):
    """Those of the study's own options, without the best on the whole menu."""
    return [cell for cell in playtest.cells() if cell["option"] != "the best on the menu"]


def answer(base, question, **changes):
    (found,) = passado.playtest({**base, **changes, "questions": [question]}, workers=1, question=1).findings
    return found
