"""The hunt, and the commands that give its figures again."""

import shlex
from fractions import Fraction
from functools import reduce
from math import exp

import pytest

import passado
from passado.core.registry import make_game
from passado.engine.progress import no_pulse, unwatched
from passado.questions.playtest.duels import Duels
from passado.questions.playtest.hunt.appraisal import Appraisal
from passado.questions.playtest.hunt.search import Search
from passado.questions.playtest.hunt.shop import Market, Shop
from passado.questions.playtest.study import load_study
from passado.report.playtest import renderer
from support.cli import run
from support.studies import BRAWL, SWORDS

# With a target of 6, one face hits; each point of skill adds another, which no point of HP can match.
TAVERN = {
    **BRAWL,
    "rules": {"target": 6},
    "base": {"hp": 4},
    "builds": [{"name": "Sailor"}, {"name": "Bosun", "skill": 1}],
    "opponents": [{"name": "Cook"}],
    "options": {**BRAWL["options"], "Brawl": {"duel": "simulated"}},
    "hunt": {"budget": 2, "effort": 0.2},
    "questions": [
        {"compare": "options", "builds": ["Sailor"], "along": "skill"},
        {"compare": "builds", "options": ["Brawl"]},
    ],
}


@pytest.fixture(scope="module")
def tavern():
    return passado.playtest(TAVERN, workers=1)


def test_a_game_that_sells_nothing_is_hunted_by_the_numbers_on_its_sheet(tavern):
    best, *others = tavern.to_json()["strongest"]
    assert (best["fighter"]["skill"], best["fighter"]["hp"], best["price"]) == (2, 4, 2)
    assert f"the favourite against all {len(others) + 1} rivals" in tavern.hunt.headline
    assert all(other["win"] < 0.5 < best["win"] for other in others)
    exact = passado.duel(best["fighter"], {"game": "tavern", "hp": 4}, rules={"target": 6}, method="exact")
    assert best["wins"]["Cook"] == pytest.approx(exact.win["a"], abs=0.015)


def figure(document, key):
    found = reduce(lambda at, part: at[int(part) if part.isdigit() else part], key.split("."), document)
    return float(Fraction(found)) if key == "hit" else found


def test_each_kind_of_command_gives_its_figure_again(tavern, tmp_path, monkeypatch):
    monkeypatch.setattr(renderer, "is_installed", lambda: False)
    page = passado.write_report(tavern, tmp_path, warn=lambda _: None)
    monkeypatch.chdir(page.parent)
    assert all(check.command in page.read_text(encoding="utf-8") for check in tavern.checks)
    sample = {(check.method, check.key): check for check in tavern.checks if check.key != "options"}
    assert {method for method, _ in sample} == {"exact attack", "searched duel", "simulated duel"}
    for check in sample.values():
        ran = run(shlex.join([*shlex.split(check.command)[1:], "--json"]))
        assert figure(ran.json, check.key) == pytest.approx(check.value, abs=check.margin + 1e-9), (
            check.command
        )


def test_purchases_that_stand_in_for_one_another_are_a_must_have_only_as_a_group():
    wares = {name: {"price": 1, "skill": 2} for name in ("Lessons", "Practice")}
    hunt = {"budget": "1 credits", "field": [], "wares": wares, "effort": 0.1}
    fields = {**TAVERN, "questions": [], "options": {}}
    for groups, problems in ({}, []), ({"training": list(wares)}, ["A must-have: training"]):
        found = passado.playtest({**fields, "hunt": {**hunt, "groups": groups}}, workers=1)
        assert [fix.problem for fix in found.fixes if "must-have" in fix.problem] == problems


def shop(game, start, budget):
    return Shop(Market(passado.load({"game": game, **start}), budget), make_game(game))


def test_a_build_stacks_what_the_budget_covers_at_the_games_prices():
    market = shop("ep", SWORDS["base"], {"credits": 11_500})
    wanted = {
        "Heavy weapon": 1,
        "Shock": 1,
        "Shredder": 1,
        "Speed 2": 2,
        "Mono-filament": 0.5,
        "Foot claws": 1,
    }
    kit = market.best(lambda name, owned: wanted.get(name, -1))
    assert set(kit.purchases) == wanted.keys() - {"Mono-filament"}
    assert kit.spent == {"credits": 50 + 1000 + 5000 + 5000 + 250}
    assert passado.show(kit.fighter).fields["price"] == kit.spent["credits"] - 5000
    assert market.less(kit, "Heavy weapon") is None


def test_armour_that_later_armour_replaces_is_not_paid_for():
    market = shop("ep", SWORDS["base"], {"credits": 2000})
    kit = market.best(lambda name, owned: {"Light armour": 1, "Heavy armour": 1.2}.get(name, -1))
    assert kit.purchases == ("Heavy armour",)


def test_a_ware_that_the_leading_tactic_never_uses_is_still_found():
    # A grappler never draws this knife, which would end the fight in a blow.
    rules = passado.HouseRules({"weapons.light.damage": "8d6"})
    start = passado.load(
        {"game": "red", "dex": 7, "body": 7, "hp": 20, "armor": {"body": 11, "head": 11}}
    ).changed({"skills": {"melee_weapon": 6, "brawling": 6, "evasion": 6}})
    market = Market(start, {"eb": 1000}, only=frozenset(["Light weapon", "Sigma Frame"]))
    wares = Shop(market, make_game("red", rules))
    search = Search(wares, rules, Duels(unwatched, no_pulse))
    grappler = wares.bought(["Sigma Frame"])._replace(tactic="grappler")
    assert search.score(grappler, wares.start) > 0.7
    assert search.answer_to(grappler, (), is_thorough=True).purchases == ("Light weapon",)


def test_the_appraisal_learns_worths():
    market, appraisal = shop("tavern", {}, {"step": 9}), Appraisal()
    kits = [market.bought(["skill +1"] * skill + ["hp +1"] * hp) for skill in range(3) for hp in range(3)]
    truth = {"skill +1": 0.6, "hp +1": 0.2}
    for a, b in [(a, b) for a in kits for b in kits] * 3:
        lead = sum(map(truth.get, a.purchases)) - sum(map(truth.get, b.purchases))
        appraisal.note(a, b, 1 / (1 + exp(-lead)))
    worths = appraisal.worths()
    assert {name: worths(name, 0) for name in truth} == pytest.approx(truth, abs=0.02)


def test_a_study_may_sell_wares_of_its_own():
    wares = {"Giant": {"price": 70, "numbers": {"size": 3}}}
    terms = load_study({**SWORDS, "hunt": {"wares": wares, "budget": 100}}).hunt
    kit = Shop(terms.market, make_game("ep")).best(lambda name, owned: 1 if name == "Giant" else -1)
    assert (kit.fighter.spec.numbers, kit.spent) == ({"size": 3}, {"credits": 70})


@pytest.mark.parametrize(
    ("hunt", "message"),
    [
        ({"budget": "5 eb"}, 'hunt.budget: nothing here is paid for in "eb"'),
        ({"without": ["Shreder"]}, 'hunt.without: "Shreder" is not known; did you mean "Shredder"'),
        ({"groups": {"Barbs": ["Shreder"]}}, 'hunt.groups.Barbs: "Shreder" is not known'),
        ({"field": ["Nobody"]}, "hunt.field"),
        ({"wares": {"Hat": {"hat": 1, "price": 1}}}, "hunt.wares.Hat.hat: unknown field"),
        ({"wares": {"Hat": {"som": 1}}}, "hunt.wares.Hat.price"),
        ({"efort": 1}, 'hunt.efort: unknown field; did you mean "effort"'),
    ],
)
def test_a_mistake_in_a_hunt_is_named_before_any_work(hunt, message):
    with pytest.raises(passado.BadInput, match=message):
        passado.playtest({**SWORDS, "hunt": hunt}, progress=lambda *_: pytest.fail("work began"))
