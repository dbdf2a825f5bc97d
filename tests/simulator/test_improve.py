"""Ranking a fighter's next purchases."""

import json
from dataclasses import replace

import pytest

from passado import BadInput, HouseRules, duel, explain, improve, load, samples, show, simulate
from passado.core import Upgrade
from passado.core.registry import game_class, make_game
from passado.questions.improve.shopping import best_basket, places, read_budget
from support.simulating import brawler, red

PRICES = [Upgrade("sword", 100, "eb", {}), Upgrade("skill", 140, "IP", {})]


@pytest.fixture
def tavern_shop(monkeypatch):
    """The toy game sells nothing, so it is given a list: a game's upgrades are only data."""

    def upgrades(game, spec):
        yield Upgrade("lesson", 30, "coins", {"skill": spec.skill + 1})
        yield Upgrade("two lessons", 70, "coins", {"skill": spec.skill + 2})
        yield Upgrade("supper", 1, "favours", {"hp": spec.hp + 1})
        yield Upgrade("new name", 5, "coins", {"name": "Anna"})
        yield Upgrade("ale", 2, "coins", {"skill": spec.skill - 1})

    monkeypatch.setattr(game_class("tavern"), "upgrades", upgrades)
    return {"only": "strike", "first": "a", "workers": 1}


def first_mover(hit, foe_hits):
    """Where one hit wins."""
    return hit / (1 - (1 - hit) * (1 - foe_hits))


def by_name(improvement):
    return {purchase.name: purchase for purchase in improvement.purchases}


def test_exact_gains_are_as_worked_by_hand(tavern_shop):
    found = improve(brawler("Ann"), brawler("Bob"), **tavern_shop)
    bought = by_name(found)
    assert (found.method, found.margin, found.win) == ("exact", 0, pytest.approx(2 / 3))
    assert bought["lesson"].gain == pytest.approx(first_mover(4 / 6, 1 / 2) - 2 / 3)
    assert bought["two lessons"].gain_per_cost == pytest.approx((first_mover(5 / 6, 1 / 2) - 2 / 3) / 70)
    # With 2 HP, she has to lose the same race twice.
    assert bought["supper"].win == pytest.approx(1 - (1 / 3) ** 2)
    assert [(p.name, p.rank, p.value_rank) for p in found.purchases] == [
        ("two lessons", (1, 1), (2, 2)),
        ("supper", (2, 2), (1, 1)),
        ("lesson", (3, 3), (1, 1)),
        ("new name", None, None),
        ("ale", None, None),
    ]


def test_a_wrestler_is_told_to_learn_brawling():
    # Their blades barely get through, and the first to take hold is likely to win.
    wrestler, tank = (red(name, "medium", hp=20, armor={"body": 18, "head": 18}) for name in ("Ash", "Bo"))
    found = improve(wrestler, tank, budget="120ip", workers=1, rules={"injuries": "off"})
    assert found.purchases[0].name == "Brawling 6"


def test_places_overlap_wherever_two_figures_are_within_the_margin():
    figures = 10, 8.5, 7, 1
    found = [places([(other - mine) / 2 for other in figures]) for mine in figures]
    assert found == [(1, 2), (1, 3), (2, 3), (4, 4)]


def test_a_purchase_may_be_worse_than_nothing(tavern_shop):
    pair = brawler("Ann"), brawler("Bob")
    assert "Worse than nothing: ale (-16.7)." in explain(improve(*pair, **tavern_shop))


def test_it_starts_from_the_duels_figure_and_a_purchase_moves_the_duel_by_its_gain():
    ash, bo, terms = red("Ash", hp=12), red("Bo", hp=12), {"hold": "b", "only": "strike,choke,escape"}
    found, now = improve(ash, bo, budget="120ip", workers=1, **terms), duel(ash, bo, **terms)
    assert (found.method, found.win) == (now.method, pytest.approx(now.win["a"], abs=now.margin + 1e-9))
    best = found.purchases[0]
    assert best.gain > 2 * best.margin
    after = duel(load(ash).changed(best.changes), bo, **terms)
    assert after.win["a"] - now.win["a"] == pytest.approx(best.gain, abs=best.margin + 1e-9)


@pytest.mark.parametrize("game", ["red", "veil", "ep"])
def test_nobody_is_offered_a_weapon_that_they_own(game):
    def kinds(fighter):
        return [
            {k: v for k, v in w.items() if k not in ("name", "held")}
            for w in show(fighter).to_json()["weapons"]
        ]

    for fighter in map(load, samples(game)):
        owned = kinds(fighter)
        for upgrade in make_game(game, HouseRules()).upgrades(fighter.spec):
            if "weapons" in upgrade.changes and len(bought := kinds(fighter.changed(upgrade.changes))) > len(
                owned
            ):
                assert any(weapon not in owned for weapon in bought), (fighter.name, upgrade.name)


def test_against_several_opponents_the_gain_is_the_mean(tavern_shop):
    lesson = by_name(improve(brawler("Ann"), brawler("Bob"), brawler("Cy", 3), **tavern_shop))["lesson"]
    assert lesson.gains == pytest.approx({"Bob": 4 / 5 - 2 / 3, "Cy": 4 / 6 - 1 / 2})
    assert lesson.gain == pytest.approx((2 / 15 + 1 / 6) / 2)


def test_a_budget_leaves_out_what_it_cannot_pay_for_and_fills_a_basket(tavern_shop):
    found = improve(brawler("Ann"), brawler("Bob"), budget="50 coins, 1 favour", **tavern_shop)
    assert "two lessons" not in by_name(found)
    assert (found.basket.names, found.basket.cost) == (("supper", "lesson"), {"coins": 30, "favours": 1})
    assert found.basket.win == pytest.approx(1 - (1 / 5) ** 2)


def test_a_basket_holds_no_two_purchases_that_change_the_same_thing():
    mail, plate, helm = (
        Upgrade(name, 1, "eb", {path: 1})
        for name, path in (("mail", "a.body"), ("plate", "a.body"), ("helm", "a.head"))
    )
    assert best_basket([(plate, 0.3), (mail, 0.2), (helm, 0.1)], {"eb": 9}) == [plate, helm]


@pytest.mark.parametrize(
    ("typed", "funds"),
    [
        (["1000eb", "140ip"], {"eb": 1000, "IP": 140}),
        ("1,000 EB, 140 IP", {"eb": 1000, "IP": 140}),
        ({"ip": 60}, {"IP": 60}),
        (500, {"eb": 500, "IP": 500}),
    ],
)
def test_a_budget_is_read_as_people_write_it(typed, funds):
    assert read_budget(typed, PRICES) == funds


@pytest.mark.parametrize(("typed", "message"), [("100 gold", "choose from eb, IP"), ("-5eb", "like 500eb")])
def test_a_budget_that_cannot_be_read_says_how_to_write_it(typed, message):
    with pytest.raises(BadInput, match=message):
        read_budget(typed, PRICES)


def test_a_red_purchase_has_its_price_and_the_gain_that_duel_finds():
    ash, terms = red("Ash", hp=10), {"only": "strike", "rules": {"injuries": "off"}}
    found = improve(ash, red("Bo", hp=10), budget="140ip", **terms)
    skill = by_name(found)["Melee Weapon 7"]
    assert (skill.cost, skill.currency) == (140, "IP")
    assert skill.win == pytest.approx(
        duel(load(ash).changed(skill.changes), red("Bo", hp=10), method="exact", **terms).win["a"]
    )
    assert json.loads(json.dumps(found.to_json()))["purchases"][0]["rank"] == [1, 1]


@pytest.mark.parametrize(
    "pair", [("veil:duelist", "veil:brawler"), ("ep:guard", "ep:brawler")], ids=["veil", "ep"]
)
def test_the_other_games_list_purchases_that_can_all_be_fought_with(pair):
    fighter = load(pair[0])
    upgrades = list(make_game(fighter.game, HouseRules()).upgrades(fighter.spec))
    for upgrade in upgrades:
        assert simulate(fighter.changed(upgrade.changes), pair[1], tactics="strike", fights=1).fights == 1
    assert len({upgrade.name for upgrade in upgrades}) == len(upgrades) > 5


@pytest.mark.parametrize(
    ("opponents", "terms", "message"),
    [
        ([], {}, "at least one opponent"),
        (["veil:lancer"], {}, "same game"),
    ],
)
def test_bad_input_names_its_cause(opponents, terms, message):
    with pytest.raises(BadInput, match=message):
        improve("red:solo", *opponents, **terms)


def test_a_game_with_nothing_to_buy_says_so():
    with pytest.raises(BadInput, match="Tavern Brawl lists nothing"):
        improve("tavern:cook", "tavern:sailor")


def test_each_purchase_is_told_as_soon_as_it_is_known(tavern_shop):
    told = []
    whole = improve(brawler("Ann", hp=1), brawler("Bo", hp=1), early=told.append, **tavern_shop)
    assert [(len(part.purchases), part.untried) for part in told] == [(n, 5 - n) for n in range(6)]
    assert all(part.provisional and part.win == pytest.approx(2 / 3) for part in told)  # 1/2 + 1/8 + ...
    assert (told[-1].purchases, whole.provisional) == (whole.purchases, False)
    assert "Stopped early, with 4 of the purchases not tried" in explain(told[1])


def test_it_says_that_a_gunner_starts_in_reach_without_claiming_that_this_decides_anything():
    gunner = red("Bo", "heavy_pistol", hp=1, skills={"handgun": 6})
    found = improve(red("Ann", hp=1), gunner, budget="1eb", only="strike,shoot")
    assert "They start in reach, where Bo would rather shoot from afar. From 20 m" in explain(found)
    for settled in True, False:
        told = explain(replace(found, afar=replace(found.afar, settled=settled)))
        assert ("by a search that had not settled" in " ".join(told.split())) != settled


def test_progress_moves_within_a_duel_and_never_back(tavern_shop):
    told = []
    improve(brawler("Ann"), brawler("Bob"), progress=lambda *news: told.append(news), **tavern_shop)
    shares = [done for stage, done in told if stage == "Trying purchases"]
    assert shares == sorted(shares)
    assert any(0 < done < 1 / 6 for done in shares)  # six duels: as she is, and with each of five purchases
    assert 5 / 6 < shares[-1] <= 1


@pytest.mark.parametrize(
    ("body", "helmets"),
    [
        ("kevlar", ["Light Armorjack"]),
        ("medium_armorjack", ["Light Armorjack", "Medium Armorjack", "Heavy Armorjack"]),
    ],
)
def test_no_helmet_is_listed_that_would_add_to_the_armour_penalty(body, helmets):
    fighter = load(red("Ash", armor={"body": body, "head": "kevlar"}))
    names = [upgrade.name for upgrade in make_game("red", HouseRules()).upgrades(fighter.spec)]
    assert [name.removesuffix(" (head)") for name in names if name.endswith("(head)")] == helmets
