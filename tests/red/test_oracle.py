"""An independent model of one Action in icepool, which shares no code with the game."""

import random
from fractions import Fraction
from math import ceil

import pytest
from icepool import Die, d

from passado import odds
from support.red import fighter

CHECK = d(10).map({10: 10 + d(10), 1: 1 - d(10)})
BODY_INJURY = 2 @ d(6)
LOST_LEG = 12
CLASSES = {"light": (1, 2), "medium": (2, 2), "heavy": (3, 2), "very_heavy": (4, 1)}


def random_fighter(rng, name):
    most = rng.randint(15, 50)
    return {
        "name": name,
        "dex": rng.randint(1, 9),
        "ref": rng.randint(1, 7),
        "body": rng.randint(2, 12),
        "hp": most,
        "cyberarm": rng.random() < 0.5,
        "skills": {skill: rng.randint(1, 8) for skill in ("melee_weapon", "brawling", "evasion", "karate")},
        "armor": {
            "body": rng.randint(0, 15),
            "head": rng.randint(0, 11),
            "penalty": rng.choice([0, 0, 2, -4]),
        },
        "weapons": [
            {
                "name": "w",
                "class": rng.choice(list(CLASSES)),
                "hands": 1,
                "quality": rng.choice(["standard", "excellent"]),
            }
        ],
        "state": {"hp": rng.randint(1, most)},
    }


def base(who, skill, hp):
    wounds = -2 if hp < ceil(who["hp"] / 2) else 0
    return max(0, who["dex"] - abs(who["armor"]["penalty"])) + who["skills"][skill] + wounds


def model(a, b, source, head, injuries):
    """The HP that b loses. Of all new injuries, only a lost leg can sway the second blow."""
    fists = 1 + sum(a["body"] >= step for step in (5, 7, 11))
    skill, (dice, rof) = {
        "strike w": ("melee_weapon", CLASSES[a["weapons"][0]["class"]]),
        "punch": ("brawling", (max(fists, 2 * a["cyberarm"]), 2)),
        "strike karate": ("karate", (fists, 2)),
    }[source]
    excellent = source == "strike w" and a["weapons"][0]["quality"] == "excellent"
    attack = base(a, skill, a["state"]["hp"]) + excellent - 8 * head
    rolled = d(6).pool(dice).expand().map(lambda faces: (sum(faces), faces.count(6) >= 2), star=False)

    def blow(hp, sp, legless):
        def wound(total, critical):
            through = max(0, total - (sp if source == "punch" else ceil(sp / 2)))
            lost = through * (1 + head) + 5 * (critical and injuries != "off")
            after = max(0, hp - lost), max(0, sp - (through > 0))
            if critical and injuries == "lasting":
                return BODY_INJURY.map(lambda injury: (*after, injury == LOST_LEG))
            return *after, False

        unhurt = Die([(hp, sp, legless)])
        if not hp:
            return unhurt
        hits = Die([True]) if legless else attack + CHECK > base(b, "evasion", hp) + CHECK
        return hits.map({True: rolled.map(wound, star=True), False: unhurt})

    state = Die([(b["state"]["hp"], b["armor"]["head" if head else "body"], False)])
    for _ in range(1 if head else rof):
        state = state.map(blow, star=True)
    return b["state"]["hp"] - state.marginals[0]


@pytest.mark.parametrize("seed", range(45))
def test_icepool_agrees_to_the_fraction(seed):
    rng = random.Random(seed)
    a, b = random_fighter(rng, "A"), random_fighter(rng, "B")
    source, head = rng.choice(["strike w", "strike w", "punch", "strike karate"]), rng.random() < 0.25
    injuries = ("lasting", "bonus_only", "off")[seed % 3]
    lost = model(a, b, source, head, injuries)
    ours = odds(fighter(**a), fighter(**b), source + " aim=head" * head, rules={"injuries": injuries})
    expected = {amount: Fraction(weight, lost.denominator()) for amount, weight in lost.items() if weight}
    assert {amount: chance for amount, chance in ours.damage.items() if chance} == expected
    assert ours.down == expected.get(b["state"]["hp"], 0)
