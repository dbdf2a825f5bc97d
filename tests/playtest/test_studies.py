import tomllib
from pathlib import Path

import pytest

import passado
from passado.questions.playtest.study import load_study
from support.cli import run
from support.studies import BRAWL, SWORDS, study

RELEASED = sorted(Path(__file__).parents[1].glob("released/*/studies/*.toml"))


def builds_of(source):
    return load_study(source).asked[0].question.sweep.builds


def test_each_game_has_a_study_that_is_listed_and_reads():
    listed = [entry["id"] for entry in run("playtest --json").json["studies"]]
    assert {"ep:overhaul", "red:brawling", "veil:reach"} <= set(listed)
    assert {load_study(name, allow_files=False).game for name in listed} >= {"ep", "red", "veil"}


def test_builds_are_every_combination_of_the_choices_and_their_lists_join():
    choices = {**SWORDS["choices"], "extra": {"none": {}, "Shock": {"weapons.1.mods": ["shock"]}}}
    builds = builds_of({**SWORDS, "choices": choices})
    assert len(builds) == 8
    assert builds["Heavy + Shredder + Shock"].fields["weapons"][0]["mods"] == ["shredder", "shock"]


def test_a_combination_that_the_game_forbids_is_left_out_with_a_note():
    weapons = {"Knife": {"weapons": [{"size": "light"}]}, "Claws": {"weapons": [{"implant": "claws"}]}}
    choices = {"weapon": weapons, "mod": {"plain": {}, "Flex": {"weapons.1.mods": ["flex"]}}}
    plan = load_study({**SWORDS, "choices": choices})
    assert list(builds_of({**SWORDS, "choices": choices})) == ["Knife", "Knife + Flex", "Claws"]
    assert plan.notes[0].startswith("Claws + Flex is left out: an implant")


def test_fighter_files_are_found_beside_the_study(tmp_path):
    (tmp_path / "mooks.csv").write_text("game,name,skill\ntavern,Ada,1\ntavern,Bo,2\n")
    (tmp_path / "study.toml").write_text(
        'game = "tavern"\nbuilds = ["mooks.csv"]\nopponents = ["mooks.csv:Bo"]'
    )
    assert list(builds_of(tmp_path / "study.toml")) == ["Ada", "Bo"]
    with pytest.raises(passado.BadInput, match="files cannot be opened here"):
        passado.playtest({"game": "tavern", "builds": [str(tmp_path / "mooks.csv")]}, allow_files=False)


def test_a_study_never_runs_code(tmp_path):
    ran, code = tmp_path / "ran", tmp_path / "rules.py"
    code.write_text(f"open({str(ran)!r}, 'w').close()")
    trial = {"find": "unused", "trials": [{"name": "Code", "rules": str(code)}]}
    for fields in ({**BRAWL, "rules": str(code)}, {**BRAWL, "questions": [trial]}, code):
        with pytest.raises(passado.BadInput):
            passado.playtest(fields)
    assert not ran.exists()


def test_a_study_past_the_limit_is_refused_with_its_count_before_any_work():
    grid = {"a.skill": {"from": 1, "to": 1000}, "b.hp": {"from": 1, "to": 1000}}
    with pytest.raises(passado.TooBig, match="has 2,000,000 cells, which is past the limit of 1,000,000"):
        passado.playtest({**BRAWL, "grid": grid}, progress=lambda *_: pytest.fail("work began"))


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"choices": {f"c{n}": {"a": {}, "b": {}} for n in range(30)}}, "1,073,741,824 builds"),
        ({"grid": {"a.skill": {"from": 0, "to": 10**9}}}, "1,000,000,001 values"),
        (
            {"grid": {"b.hp": {"from": 1, "to": 501}}, "options": {"Duel": {"duel": "solved"}}}
            | {"questions": [{"find": "unused", "options": ["Duel"], "at": {"b.hp": list(range(1, 502))}}]},
            "501 duels",
        ),
    ],
)
def test_each_other_limit_gives_its_count(changes, message):
    with pytest.raises(passado.TooBig, match=message):
        study(BRAWL, **changes)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"optoins": {}}, 'optoins: unknown field; did you mean "options"?'),
        ({"rules": {"targt": 3}}, 'rules.targt: unknown field; did you mean "target"?'),
        ({"builds": [{"skil": 1}]}, 'builds.1.skil: unknown field; did you mean "skill"?'),
        ({"builds": ["red:solo"]}, 'builds.1: Solo is a "red" fighter in a "tavern" study'),
        ({"choices": {"kit": {"none": {}, "Hat": {"hat": 1}}}}, "choices.kit.Hat.hat: unknown field"),
        ({"grid": {"skill": [1]}}, 'grid.skill.set: "skill" should start with a.'),
        ({"grid": {"a.skill": [1, 99]}}, "skill: 99 is past the limit of 10"),
        ({"grid": {"rules.targt": [1, 2]}}, 'targt: unknown field; did you mean "target"?'),
        ({"grid": {"a.skill": {"from": 1}}}, "give either a list of values, or from and to"),
        ({"grid": {"a.skill": {"values": [1, 2], "usual": 3}}}, '"3" is not a value of a.skill'),
        ({"options": {"Jab": "strik"}}, 'options.Jab: "strik": "strik" is not known; did you mean "strike"?'),
        ({"options": {"Jab": {"do": "strike", "fights": 500}}}, "options.Jab.fights: only a duel takes this"),
        ({"questions": [{"ask": "Well?"}]}, "questions.1: give exactly one of compare, worth"),
        ({"questions": [{"compare": "builds"}]}, "there must be two or more builds"),
        (
            {"questions": [{"compare": "options", "along": "skil"}]},
            'along: "skil" is not known; did you mean',
        ),
        (
            {"questions": [{"find": "unused", "along": "skill"}]},
            "along: a question with find does not take this",
        ),
        ({"questions": [{"tune": {"Jab": "target"}}]}, "values: give two or more whole numbers"),
    ],
)
def test_a_mistake_is_named_with_its_place(changes, message):
    with pytest.raises(passado.BadInput) as refusal:
        study(BRAWL, **changes)
    assert message in str(refusal.value)


def test_an_unknown_study_suggests_a_bundled_one():
    ran = run("playtest ep:overhall")
    assert (ran.status, ran.err) == (
        2,
        'passado: ep:overhall: there is no such study; did you mean "ep:overhaul"?\n',
    )


@pytest.mark.parametrize("file", RELEASED, ids=lambda file: f"{file.parent.name} {file.stem}")
def test_a_study_from_a_release_opens_with_all_its_questions(file):
    put = tomllib.loads(file.read_text(encoding="utf-8"))["questions"]
    asked = [ask.fields.ask for ask in load_study(file).asked if not ask.standard]
    assert asked == [question.get("ask") for question in put]


def test_the_study_in_the_manual_runs():
    manual = (Path(__file__).parents[2] / "docs" / "house-rules.md").read_text(encoding="utf-8")
    first = study(tomllib.loads(manual.split("```toml")[-1].split("```")[0])).findings[0]
    assert first.question == "Is Shredder better than a bigger sword?"
    assert first.trials[0].headline != first.headline
