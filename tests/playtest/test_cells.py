import pytest

import passado
from support.studies import BRAWL, SWORDS, listed_cells, study

RENDERER = {"from": "ep:duelist", "name": "Renderer", "weapons.1.mods": ["render", "shock", "shredder"]}


@pytest.mark.parametrize(
    ("game", "builds", "opponent", "path", "options"),
    [
        (
            "ep",
            [RENDERER, "ep:brawler", "ep:assassin"],
            "ep:guard",
            "armor.kinetic",
            ["strike", "strike feint=quick"],
        ),
        (
            "red",
            ["red:solo", "red:bouncer"],
            "red:ganger",
            "armor.body",
            ["strike", "strike aim=head", "grab"],
        ),
        ("veil", ["veil:lancer", "veil:stalker"], "veil:warden", "armor.torso", ["strike", "punch"]),
        ("tavern", ["tavern:sailor"], "tavern:cook", "hp", ["haymaker"]),
    ],
)
def test_a_cell_is_what_odds_gives(game, builds, opponent, path, options):
    fields = {"builds": builds, "opponents": [opponent], "grid": {f"b.{path}": [7]}}
    cells = listed_cells(study({"game": game, **fields}, range={}, options={do: do for do in options}))
    assert len(cells) == len(builds) * len(options)
    fighters = [
        passado.load(build)
        if isinstance(build, str)
        else passado.load(build["from"]).changed({k: v for k, v in build.items() if k != "from"})
        for build in builds
    ]
    for cell in cells:
        a = next(fighter for fighter in fighters if fighter.name == cell["build"])
        odds = passado.odds(
            a, passado.load(opponent).changed({path: cell["at"][f"b.{path}"]}), cell["option"]
        )
        assert (cell["method"], cell["do"], cell["defend"]) == ("exact attack", odds.do, odds.defend)
        expected = odds.mean_damage, odds.hit, odds.stopped["armor"]
        assert (cell["mean_damage"], cell["hit"], cell["stopped_by_armor"]) == pytest.approx(expected)


def test_the_best_on_the_menu_is_what_odds_ranks_first_of_all_that_takes_one_action():
    fighter = {"game": "ep", **SWORDS["base"], "weapons": [{"size": "heavy", "form": "bladed"}]}
    playtest = study(SWORDS, grid={"armour": {"set": "b.armor.kinetic", "values": [0, 36]}})
    bests = [c for c in playtest.cells() if (c["build"], c["option"]) == ("Heavy", "the best on the menu")]
    for cell in bests:
        foe = {**fighter, "weapons": [], "armor": {"kinetic": cell["at"]["armour"]}}
        ranked = passado.odds(fighter, foe, rules=SWORDS["rules"]).options
        best = next(option for option in ranked if "feint=complex" not in option.do)
        assert (cell["do"], cell["score"]) == (best.do, pytest.approx(best.mean_damage))
    assert ["called=armor" in cell["do"] for cell in bests] == [False, True]


def test_a_grid_may_run_over_a_rule():
    grid = {"rules.target": {"from": 2, "to": 6, "step": 2}}
    cells = listed_cells(study(BRAWL, grid=grid, options={"Jab": "strike"}))
    scores = {cell["at"]["rules.target"]: cell["score"] for cell in cells}
    assert scores == pytest.approx({2: 5 / 6, 4: 3 / 6, 6: 1 / 6})


def test_an_option_that_takes_two_actions_scores_half():
    (cell,) = listed_cells(study(BRAWL, grid={}, options={"Slow": {"do": "haymaker", "actions": 2}}))
    assert (cell["mean_damage"], cell["score"]) == pytest.approx((0.5, 0.25))


def test_an_option_falls_back_to_its_next_phrase_and_is_otherwise_refused():
    options = {"Either": ["shoot", "strike"], "Gun": "shoot"}
    playtest = study({"game": "ep", "builds": ["ep:duelist"], "opponents": ["ep:guard"]}, options=options)
    either, gun = listed_cells(playtest)
    assert either["do"].startswith("strike")
    assert gun["score"] == 0
    assert playtest.notes == (f"Gun was never legal: {gun['refused']}",)


def test_with_no_options_listed_a_build_tries_each_way_to_use_its_first_verb():
    options = {cell["option"] for cell in study(SWORDS, options={}, grid={}).cells()}
    assert {"strike bonus=hit", "strike bonus=damage feint=bare"} <= options
    assert not any(option.startswith("punch") for option in options)


def test_a_duel_that_is_too_big_to_solve_is_searched_and_says_so(monkeypatch):
    def refuse(*_):
        raise passado.TooBig("too many positions")

    monkeypatch.setattr("passado.engine.evaluator.ExactEvaluator.if_quick", refuse)
    builds = [{"name": "Sailor", "hp": 1, "skill": 1}, {"name": "Boy", "hp": 1}]
    fields = {"builds": builds, "opponents": [{"name": "Cook", "hp": 1}], "grid": {}}
    question = {"compare": "builds", "options": ["Solved"]}
    playtest = study(BRAWL, **fields, options={"Solved": {"duel": "solved"}}, questions=[question])
    check = playtest.findings[0].checks[0]
    assert (check.method, check.value) == ("searched duel", pytest.approx(0.6, abs=0.015))
    assert "solved duel" not in playtest.counts
    assert playtest.notes == ("Some duels were too big to solve quickly, so they were searched.",)


def test_duels_are_solved_or_simulated_and_each_cell_says_which():
    # At 1 HP the first hit wins. At 2/3 against 1/2, that is 4/5 going first and 2/5 going second.
    sides = {"builds": [{"name": "Sailor", "hp": 1, "skill": 1}], "opponents": [{"name": "Cook", "hp": 1}]}
    options = {
        "Solved": {"duel": "solved"},
        "Sampled": {"duel": "simulated", "tactics": "strike", "foe_tactics": "strike"},
    }
    question = {"compare": "options", "options": list(options)}
    playtest = study(BRAWL, **sides, grid={}, options=options, questions=[question])
    cells = {cell["method"]: cell for cell in playtest.cells()}
    assert cells["solved duel"]["win"] == pytest.approx(0.6)
    assert cells["simulated duel"]["win"] == pytest.approx(0.6, abs=2 * cells["simulated duel"]["margin"])
    assert playtest.findings[0].method.startswith("Solved duels and simulated duels")
