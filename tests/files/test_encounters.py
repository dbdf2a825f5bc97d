import json

import pytest

from passado import BadInput, TooBig, load
from passado.files.encounters import Encounter, load_encounter

BO = {"game": "tavern", "name": "Bo", "hp": 3}


def names(encounter):
    return {side: [fighter.name for fighter in fighters] for side, fighters in encounter.sides.items()}


def versus(*gang, **more):
    return {"sides": {"crew": ["tavern:cook"], "gang": list(gang)}, **more}


def test_a_file_gathers_fighters_of_every_kind_from_its_own_folder(tmp_path):
    (tmp_path / "pcs").mkdir()
    (tmp_path / "pcs" / "bo.json").write_text(json.dumps(BO))
    (tmp_path / "mooks.csv").write_text("Game,Name,HP\ntavern,Razor,2\ntavern,Tiny,9\n")
    (tmp_path / "house.toml").write_text("target = 3")
    (tmp_path / "bar.toml").write_text(
        r"""
        rules = "house.toml"
        [Sides]
        crew = ['pcs\bo.json', "tavern:cook"]
        gang = [{ Fighter = "mooks.csv:razor", Count = 2 }, "mooks.csv"]
        """
    )
    encounter = load_encounter(tmp_path / "bar.toml")
    assert names(encounter) == {"crew": ["Bo", "Cook"], "gang": ["Razor 1", "Razor 2", "Razor 3", "Tiny"]}
    assert (encounter.game, encounter.players, encounter.name) == ("tavern", ("crew",), "bar")
    assert encounter.rules.settings == {"target": 3}


def test_a_member_may_be_written_in_place_and_counted_renamed_or_changed():
    boss = {"fighter": "tavern:cook", "name": "Boss", "set": {"state.hp": 2}}
    encounter = load_encounter(versus({"name": "Bo", "count": 2}, boss, game="tavern"))
    assert names(encounter)["gang"] == ["Bo 1", "Bo 2", "Boss"]
    assert encounter.fighters[-1].to_dict()["state"] == {"hp": 2}


def test_two_fighters_are_sides_a_and_b():
    assert names(Encounter.between("tavern:cook", "tavern:cook")) == {"a": ["Cook 1"], "b": ["Cook 2"]}


def test_an_order_for_a_name_covers_its_namesakes_and_yields_to_one_for_a_single_fighter():
    tactics = {"bo 2": "mine", "BO": "ours", "Crew": "theirs"}
    encounter = load_encounter(versus(BO | {"count": 2}, tactics=tactics, players="Gang"))
    assert encounter.tactics == {"Bo 1": "ours", "Bo 2": "mine", "crew": "theirs"}
    assert encounter.players == ("gang",)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"sides": {"crew": [BO]}}, "two sides"),
        ({"sides": {"crew": [BO], "Crew": [BO]}}, "a name of its own"),
        ({"sides": {"crew": [BO], "draw": [BO]}}, 'other than "draw"'),
        (versus(), "sides.gang: this side has no fighters"),
        (versus(BO, tactic={}), 'did you mean "tactics"'),
        (versus(BO, morale={"gnag": 1}), 'morale: "gnag" is not in this encounter; did you mean "gang"'),
        (versus(BO, {"fighter": BO, "cuont": 2}), 'sides.gang.2: cuont: unknown field; did you mean "count"'),
        (versus({"figther": "tavern:cook"}), 'did you mean "fighter"'),
        (versus({"fighter": BO, "count": 10**9}), "past the limit"),
        (versus(7), "sides.gang.1: a fighter is"),
        (versus("red:solo"), "same game"),
        (versus(BO, game="red"), "the fighters are from Tavern Brawl"),
        (versus(BO, rules={"targte": 3}), 'did you mean "target"'),
        (BO, "if this is a fighter, name an opponent too"),
    ],
)
def test_a_bad_encounter_is_refused_with_the_place_and_the_cause(fields, message):
    with pytest.raises(BadInput, match=message):
        load_encounter(fields)


def test_a_fight_holds_200_fighters():
    assert len(load_encounter(versus(BO | {"count": 199})).fighters) == 200
    with pytest.raises(TooBig, match="200 fighters"):
        load_encounter(versus(BO | {"count": 200}))


def test_without_files_nothing_on_disk_is_read(tmp_path):
    fighter, rules = tmp_path / "bo.json", tmp_path / "house.toml"
    fighter.write_text(json.dumps(BO))
    rules.write_text("target = 3")
    encounter = tmp_path / "bar.json"
    encounter.write_text(json.dumps(versus(BO)))
    for source in (
        encounter,
        versus(str(fighter)),
        versus({"fighter": f"{fighter}:Bo"}),
        versus(BO, rules=str(rules)),
    ):
        load_encounter(source)
        with pytest.raises(BadInput):
            load_encounter(source, allow_files=False)
    with pytest.raises(BadInput, match="files cannot be opened here"):
        load(fighter, allow_files=False)
    assert names(load_encounter(versus(BO), allow_files=False)) == {"crew": ["Cook"], "gang": ["Bo"]}


def test_an_encounter_never_runs_code(tmp_path):
    (tmp_path / "house.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w').close()")
    with pytest.raises(BadInput, match="run only when named"):
        load_encounter(versus(BO, rules=str(tmp_path / "house.py")))
    assert not (tmp_path / "ran").exists()


def test_a_member_s_own_orders_go_over_the_tables():
    cooks = {"fighter": "tavern:cook", "count": 2, "tactics": "strike", "morale": 0}
    sides = {"crew": ["tavern:sailor"], "gang": ["tavern:cook", cooks]}
    encounter = load_encounter({"sides": sides, "tactics": {"Cook": "greedy"}})
    assert encounter.tactics == {"Cook 1": "greedy", "Cook 2": "strike", "Cook 3": "strike"}
    assert encounter.morale == {"Cook 2": 0, "Cook 3": 0}


def test_a_side_can_start_behind_cover_and_a_fighters_own_counts_for_more():
    own = {"fighter": "red:ganger", "name": "Boss", "set": {"state.cover": 50}}
    sides = {"crew": ["red:solo"], "gang": [{"fighter": "red:ganger", "count": 3}, own]}
    encounter = load_encounter({"sides": sides, "cover": {"Gang": "thick wood", "Ganger 2": 5}})
    covers = [fighter.to_dict().get("state", {}).get("cover") for fighter in encounter.fighters]
    assert covers == [None, "thick_wood", 5, "thick_wood", 50]


@pytest.mark.parametrize(
    ("fighter", "cover", "message"),
    [
        ("red:ganger", {"c": 20}, '"c" is not in this encounter'),
        ("red:ganger", {"b": "fog"}, "cover: for Ganger 2"),
        ("ep:guard", {"b": 20}, "moderate"),
    ],
)
def test_cover_that_makes_no_sense_is_refused(fighter, cover, message):
    with pytest.raises(BadInput, match=message):
        load_encounter({"sides": {"a": [fighter], "b": [fighter]}, "cover": cover})
