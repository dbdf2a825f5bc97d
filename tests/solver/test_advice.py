"""Advice in a fight, and the searches that are kept for it."""

import pytest

from passado import BadInput, duel, house_rule
from passado.analysis.duel import answering
from passado.core.settings import HouseRules
from passado.report import explain
from passado.table.advice import advise
from passado.table.fight import Fight
from support.cli import run
from support.duels import CORSAIR, PIKEMAN, bouncer, fencer
from support.table import bout, brawl

HOLDS = "strike,grab,escape,release,choke,throw"


@pytest.fixture(autouse=True)
def forget():
    """Calling it is like starting a new process."""
    answering._kept.clear()
    return answering._kept.clear


def wins(result):
    return {option.do: option.win for option in result.options}


def as_a_duel(fight, a, b, **terms):
    return pytest.approx(wins(duel(fight.fighter(a), fight.fighter(b), first="a", **terms)), abs=1e-6)


def agrees_with_a_duel(advice, fight, **terms):
    best = duel(fight.fighter(advice.fighter), fight.fighter(advice.against), first="a", **terms)
    return advice.options[0].win == pytest.approx(best.win["a"], abs=2 * (advice.margin + best.margin))


def test_at_the_start_advice_is_the_duel():
    fight = Fight.new(PIKEMAN, CORSAIR, first="a")
    advice = advise(fight)
    assert (advice.fighter, advice.against, advice.looked_up) == ("Pikeman", "Corsair", False)
    assert wins(advice) == as_a_duel(fight, "Pikeman", "Corsair")
    assert advice.options[0].defend == "melee cutlass"


def test_later_advice_for_either_side_takes_up_the_earlier_search():
    fight = Fight.new(fencer(12, 4), bouncer(12, 4), first="a")
    assert advise(fight, only=HOLDS).method == "search"
    fight.do("strike", dice=[9, 2, 1, 1, 3])
    mid_turn = advise(fight, only=HOLDS)
    assert mid_turn.looked_up
    assert set(wins(mid_turn)) == {"strike blade", "pass"}
    assert agrees_with_a_duel(mid_turn, fight, only=HOLDS)
    fight.next()
    fight.do("grab", dice=[9, 2])
    fight.next()
    held = advise(fight, only=HOLDS)
    assert held.looked_up
    assert "escape" in wins(held)
    assert agrees_with_a_duel(held, fight, only=HOLDS)


def test_a_lasting_injury_counts():
    fight = Fight.new(fencer(12, 4), bouncer(12, 4), first="a")
    sound = advise(fight, only="strike")
    fight.gm('set injuries="Torn Muscle"', target="Fencer")
    torn = advise(fight, only="strike")
    assert torn.options[0].win < sound.options[0].win - sound.margin - torn.margin
    assert agrees_with_a_duel(torn, fight, only="strike")


def test_also_adds_costly_moves_to_the_advice():
    Fight.new(fencer(4, 2), bouncer(4, 2), first="a")
    advice = run("fight advise --only strike --also aim --json").json
    assert "strike blade aim=head" in [option["do"] for option in advice["options"]]


def test_a_spent_turn_can_only_be_passed():
    fight = bout(hp=1)
    advise(fight)
    fight.do("strike", dice=[1])
    assert wins(advise(fight)) == pytest.approx({"pass": 1 / 3})


def test_in_a_crowd_it_asks_against_whom_and_says_what_it_assumed():
    fight = brawl()
    with pytest.raises(BadInput, match="against whom: Cy, Di"):
        advise(fight)
    fight.gm("modifier smoke attack=-1", target="Ann")
    text = explain(advise(fight, "di"))
    assert text.startswith("Ann against Di:")
    assert "Bo, Cy neither help nor hinder" in text
    assert "smoke on Ann is not counted" in text


def test_someone_held_by_a_third_is_offered_only_what_is_legal():
    sides = {"crew": [fencer(6, 0)], "gang": [bouncer(6, 0), bouncer(6, 0, name="Doorman")]}
    fight = Fight.new({"sides": sides}, first="Fencer")
    fight.do("grab", target="Bouncer", dice=[9, 2])
    while fight.next() and fight.show().turn != "Fencer":
        pass
    assert advise(fight, only=HOLDS).against == "Bouncer"
    advice = advise(fight, "Doorman", only=HOLDS)
    assert set(wins(advice)) == {"strike blade", "pass"}
    assert "The hold between Fencer and Bouncer counts as over." in advice.assumed


@pytest.mark.parametrize(("against", "words"), [("Ann", "own turn"), ("Cy", "already out")])
def test_there_is_no_advice_against_oneself_or_the_fallen(against, words):
    fight = bout(hp=1)
    fight.do("strike", dice=[6])
    with pytest.raises(BadInput, match=words):
        advise(fight, against)


def test_other_settings_or_house_rules_are_never_answered_from_an_earlier_search():
    advise(bout(hp=1))
    # A 6 to hit: the first mover wins 1/6 over 1 - 25/36.
    assert advise(bout(hp=1, rules={"target": 6})).options[0].win == pytest.approx(6 / 11)

    @house_rule("red", "stopping_power")
    def paper(usual, dice, rules, sp, hit):
        return 0

    pair = fencer(6, 20), bouncer(6, 0)
    armoured = advise(Fight.new(*pair, first="a"), only="strike")
    bare = advise(Fight.new(*pair, first="a", rules=HouseRules(steps=(paper,))), only="strike")
    assert not bare.looked_up
    assert bare.options[0].win < armoured.options[0].win
