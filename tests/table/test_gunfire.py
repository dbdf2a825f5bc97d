"""Areas, cover and rounds at the table. A shooter's base is 10, and everyone has 40 HP."""

import pytest

from passado import IllegalAction
from passado.table.dice.question import Paused
from passado.table.fight import Fight
from support import ep, red
from support.table import exactly, seat, state

TWELVE = [2] * 6
QUICK = {"ref": 8, "skills": {"evasion": 4}}


def fight_of(crew, foes):
    """The first of the crew acts first."""
    return Fight.new({"sides": {"crew": crew, "foes": foes}, "players": ["crew"]}, first=crew[0].name, seed=1)


def bombing(**cy):
    crew = [red.shooter("grenade").placed(0), red.fighter("Di", **QUICK).placed(14)]
    return fight_of(crew, [red.target(**QUICK).placed(20), red.fighter("Cy", **cy).placed(22)])


def test_a_blast_that_its_target_dodges_is_told_for_each_who_is_caught():
    step = bombing().do("hurl", target="Bob", **exactly(7, 8, *TWELVE))
    assert step.verdict == "Ann hurls the gun at Bob, and misses: dodged. Cy is hit: HP 40 -> 28."
    assert step.told == "Ann hurls the gun at Bob, and misses. Cy is hit."


@pytest.mark.parametrize(
    ("cover", "told"),
    [(13, "Cy is saved by their cover: Cover 13 -> 1."), (12, "Cy is hit: HP 40 -> 28, Cover 12 -> 0.")],
)
def test_what_a_blast_does_to_cover_is_told(cover, told):
    step = bombing(state={"cover": cover}).do("hurl", target="Bob", **exactly(7, 8, *TWELVE))
    assert step.asides[0].verdict == told


def test_each_dodge_is_asked_of_whoever_dodges_and_the_damage_of_the_thrower():
    crew = [red.shooter("grenade", ref=8).placed(0), red.fighter("Di", **QUICK).placed(3)]
    fight, asked, faces = fight_of(crew, [red.target(**QUICK).placed(4)]), [], [7, 2, 2, *TWELVE, 2]
    for given in range(len(faces)):
        with pytest.raises(Paused) as paused:
            fight.do("hurl", target="Bob", dice=faces[:given], pause="dice")
        asked.append(paused.value.question.who)
    assert asked == ["Ann", "Bob", "Ann", *["Ann"] * 6, "Di"]


def test_the_menu_warns_of_a_friend_whom_a_miss_may_catch():
    (line,) = bombing().menu("Bob", entry="hurl gun")["actions"]
    at_bob, at_cy = (target for target in line["targets"] if target["foe"])
    # Half the throws miss. Di is 6 m short of Bob, and Cy 2 m beyond him.
    assert at_bob["defences"][0]["caught"] == {"Di": 1 / 4, "Cy": 7 / 8}
    assert at_bob["defences"][0]["reminders"] == ["hurl gun at Bob may catch Ann's own side: Di (25%)."]
    assert (at_bob["endangers"], at_cy["defences"][0]["caught"]["Di"]) == (["Di"], 1 / 8)


def test_those_who_are_suppressed_besides_the_target_are_named_together():
    foes = [red.fighter(name).placed(10) for name in ("Bob", "Cy", "Di")]
    step = fight_of([red.shooter().placed(0)], foes).do("suppress", target="Bob", **exactly(9, 2, 2, 2))
    assert step.verdict.endswith("and succeeds: suppressed. Cy, Di: suppressed.")


def test_the_flight_of_the_suppressed_is_told_to_everyone():
    fight = fight_of([red.shooter().placed(0)], [red.target().placed(10)])
    fight.do("suppress", **exactly(9, 2))
    step = fight.next()
    flight = "Bob flees under Suppressive Fire, which takes their whole turn"
    assert (step.asides[0].verdict, step.asides[0].told) == (f"{flight}, from 10 m to 34 m.", f"{flight}.")


def test_whoever_holds_a_shot_from_cover_is_exposed_until_their_next_turn():
    foes = [red.shooter(name=name).placed(20) for name in ("Bob", "Cy")]
    fight = fight_of([red.shooter(state={"cover": 20}).placed(0)], foes)
    assert fight.do("hold-action").verdict == "Ann is holding an action, and leaning out of cover."
    fight.next()
    fight.do("shoot", target="Bob", by="Ann", **exactly(2))
    fight.next()
    fight.do("shoot", target="Ann", **exactly(2))
    fight.next()
    assert (fight.show().turn, "behind cover" in seat(fight, "Ann").conditions) == ("Ann", True)
    fight.next()
    with pytest.raises(IllegalAction, match="behind cover"):
        fight.do("shoot", target="Ann")


def test_a_dv_puts_checks_on_the_menu():
    fight = fight_of([red.fighter(skills={"first_aid": 3}, tech=4)], [red.target()])

    def checks(**words):
        lines = fight.menu(words=words)["actions"]
        return [line["do"] for line in lines if line["verb"] == "check" and not line.get("refusal")]

    assert (checks(), checks(dv=15, base=9)) == ([], ["check base=9 dv=15"])
    assert "check first aid dv=13" in checks(dv=13)
    assert fight.do("check first aid", toggles={"words": {"dv": 13}}, **exactly(7)).hit


@pytest.mark.parametrize(("place", "target_number"), [(2, 30), (3, 60)])
def test_a_shooter_with_another_foe_in_reach_is_in_melee(place, target_number):
    foes = [ep.target().placed(20), ep.target(name="Cy").placed(place)]
    fight = fight_of([ep.fighter(ep.rifle()).placed(0)], foes)
    lucky = fight.odds("shoot", "none", target="Bo").hit
    step = fight.do("shoot", target="Bo", **exactly(98))
    assert (ep.sums(step.events)["Attack target number"], lucky * 100) == (target_number, target_number + 1)
    assert state(fight, "Ada")["loaded"] == {"rifle": 29}
