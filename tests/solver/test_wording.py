"""A plan, learnt from decisions written out by hand, and put into words."""

from passado import PlanStep, duel, load
from passado.engine.policy.learning import Case, learn
from passado.engine.policy.plans import Fact
from passado.questions.duel.wording import sentences
from support.duels import bouncer, fencer

PHRASES = "pass", "strike", "punch", "grab", "choke", "escape"
PASS, STRIKE, PUNCH, GRAB, CHOKE, ESCAPE = range(6)


def plan(*decisions):
    """Each decision is the best choice, what else was legal, the facts, and how often. Any other costs 1."""
    cases = [
        Case(
            frozenset(Fact(words, is_occasion=True) for words in facts),
            {best: 0.0} | dict.fromkeys(others, 1.0),
            2.0,
            often / 100,
        )
        for best, others, facts, often in decisions
    ]
    rules = learn(cases, 0.05, 5)
    return " ".join(
        sentences(
            [PlanStep(" and ".join(fact.words for fact in r.when), PHRASES[r.phrase], None, 1) for r in rules]
        )
    )


def test_a_step_that_needs_an_occasion_names_it():
    told = plan((GRAB, [STRIKE], (), 40), (CHOKE, [STRIKE, GRAB], ["you are holding Bo"], 60))
    assert told == "When you are holding Bo, `choke`. Otherwise `grab`."


def test_a_choice_that_hangs_on_a_fact_names_it():
    told = plan((PUNCH, [STRIKE], ["you are held by Bo"], 40), (STRIKE, [PUNCH], (), 60))
    assert told == "When you are held by Bo, `punch`. Otherwise `strike`."


def test_a_fallback_is_for_when_the_usual_thing_is_not_legal():
    told = plan((STRIKE, [PUNCH], (), 80), (PUNCH, [], (), 20))
    assert told == "Keep to `strike`; if you cannot, `punch`."


def test_a_rule_that_would_save_little_is_left_out():
    told = plan((STRIKE, [ESCAPE], (), 96), (ESCAPE, [STRIKE], ["you are held by Bo"], 4))
    assert told == "Keep to `strike`."


def test_defences_are_listed_by_attack():
    ways = {"strike": "evade", "shoot": "evade", "grab": "resist"}
    assert sentences([PlanStep("", way, verb, 1) for verb, way in ways.items()])[1:] == [
        "Against `strike` or `shoot`: `evade`.",
        "Against `grab`: `resist`.",
    ]


def test_a_step_says_what_must_be_dropped_for_it():
    gunner = fencer(
        20, 0, weapons=[{"name": "rifle", "class": "assault_rifle"}, {"name": "sword", "class": "heavy"}]
    )
    result = duel(gunner, bouncer(20, 0), only="strike", method="search", effort=0.2)
    assert result.plan["a"].startswith("Keep to `strike sword` (with `drop=rifle` if need be)")
    assert all(step.used > 0 for steps in result.steps.values() for step in steps)


def test_juggling_weapons_is_advised_only_for_a_gain():
    # Swapping to the knife after each blow gives the Lancer a better parry.
    result, kept = (duel("veil:duelist", "veil:lancer", tactics=fixed) for fixed in ({}, {"b": "strike"}))
    assert "draw" not in result.plan["a"]
    assert "`draw knife" in result.plan["b"]
    assert result.plan_win["b"] > kept.win["b"] + result.plan_margin


def test_a_plan_says_to_close_even_if_the_foe_nearly_always_comes_first():
    slow = load("veil:lancer").changed({"initiative": 0})
    quick = load("veil:duelist").changed({"initiative": 7})
    result = duel(slow, quick, distance=10)
    assert result.options[0].do.startswith("close")
    assert any(step.do.startswith("close") and step.when == "out of reach" for step in result.steps["a"])


def test_each_side_has_a_plan_and_its_figure_even_where_there_is_nothing_to_choose():
    fixed = duel("veil:duelist", "veil:lancer", tactics={"a": "strike", "b": "strike"})
    assert fixed.plan == dict.fromkeys("ab", "Keep to the tactic `strike`.")
    assert fixed.plan_win == {side: fixed.win[side] for side in "ab"}
    over = duel(load("veil:duelist").changed({"state.health": 0}), "veil:lancer")
    assert (over.steps, over.plan_win) == ({"a": (), "b": ()}, {"a": 0, "b": 1})
    harmless = [{"game": "tavern", "name": name, "hp": 3, "skill": -10} for name in ("Ann", "Bob")]
    assert duel(*harmless).plan_win == {"a": 0, "b": 0}
