import subprocess
import sys

import pytest
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document

from passado import load
from passado.cli.completion import FightCompleter
from passado.table.fight import Fight
from support.cli import run
from support.table import bout, brawl, brawler, state

NEW = "fight new tavern:sailor tavern:cook --first a"


def test_a_fight_from_start_to_finish():
    assert run(f"{NEW} --set b.state.hp=3 --rule target=3 --json").json["steps"] == 0
    assert run("fight do strike --dice 2 --json").json["damage"] == 1
    assert "Round 1: Cook's turn." in run("fight next").out
    assert "misses" in run("fight do strike mod=-1 --dice 3 --next").out
    assert "Only Sailor is left standing." in run("fight do haymaker --ask", stdin="4\n").out
    shown = run("fight show --json").json
    assert (shown["round"], shown["turn"], shown["steps"]) == (2, "Sailor", 4)
    assert shown["fighters"]["Cook"] == {"hp": 0, "swung": False}
    assert "Undone: step 4" in run("fight undo").out
    assert run("fight show --json").json["steps"] == 3
    assert run("fight redo --json").json["dice"] == [4]
    assert [step["number"] for step in run("fight log 2 --json").json["log"]] == [3, 4]
    assert "Attack 3 = 2 d6 + 1 skill" in run("fight log --working").out


@pytest.mark.parametrize("line", ["fight next --fight docks", "fight --fight docks next"])
def test_a_fight_may_be_named_before_or_after_the_command(line):
    run(f"{NEW} --fight Docks")
    run(f"{NEW} --fight Bar")
    run(line)
    assert [(f["name"], f["steps"]) for f in run("fight list --json").json["fights"]] == [
        ("Docks", 1),
        ("Bar", 0),
    ]


def test_an_encounter_s_fighters_are_changed_by_name_or_by_side(tmp_path):
    (file := tmp_path / "bar.toml").write_text(
        '[sides]\ncrew = ["tavern:sailor"]\ngang = [{ fighter = "tavern:cook", count = 2 }]\n'
    )
    shown = run('fight new --set gang.state.hp=2 --set "cook 2.state.hp=1" --json', file).json
    assert (shown["name"], [fighter["hp"] for fighter in shown["fighters"].values()]) == ("bar", [4, 2, 1])
    assert "a side or a fighter" in run("fight new --set hp=1", file).err


def test_fighters_join_and_leave():
    run(NEW)
    assert run("fight add tavern:cook --count 2 --set state.hp=1 --dice 3,4").status == 0
    assert run("fight remove cook 2").status == 0
    assert {n: f["hp"] for n, f in Fight.open().show().fighters.items()} == {
        "Sailor": 4,
        "Cook": 6,
        "Cook 3": 1,
    }


def test_wounds_are_carried_by_option_or_by_file(tmp_path):
    run(f"{NEW} --fight first")
    run("fight gm set hp=2 target=sailor")
    assert run("fight survivors --side a --out", tmp_path).status == 0
    assert load(tmp_path / "sailor.toml").to_dict()["state"]["hp"] == 2
    assert "already exists" in run("fight survivors --out", tmp_path).err
    assert run(f"{NEW} --from first --json").json["fighters"]["Sailor"]["hp"] == 2


def test_export_replaces_no_file_unless_forced(tmp_path):
    run(NEW)
    (file := tmp_path / "fight.json").write_text("precious")
    assert (run("fight export", file).status, file.read_text()) == (2, "precious")
    assert run("fight export --force", file).status == 0
    assert run("fight import --fight copy --json", file).json["name"] == "copy"


def test_only_an_exact_name_deletes_a_fight():
    run(f"{NEW} --fight 'Night 1'")
    assert "spell its name exactly" in run("fight delete night1").err
    assert run("fight rename Last night").status == run("fight delete 'last night'").status == 0
    assert "no saved fights" in run("fight list").out


def test_options_gives_odds_and_on_request_refusals():
    run(NEW)
    assert "66.7%" in run("fight options").out
    run("fight do strike")
    assert "Nothing more can be done" in run("fight options").out
    assert "Sailor has already swung" in run("fight options cook --all").out


def test_auto_plays_the_gm_s_turns_as_steps_that_can_be_undone():
    fight = brawl(first="gang")
    played = run("fight auto --until-player --tactics gang=strike --json").json["log"]
    assert [(step["actor"], step["do"].split()[0]) for step in played] == [
        (name, verb) for name in ("Cy", "Di") for verb in ("strike", "next")
    ]
    fight.undo(4)
    assert fight.show().turn == "Cy"


def test_advice_ranks_the_surer_blow_first_against_a_foe_with_one_hp_left():
    run(f"{NEW} --set b.state.hp=1")
    advice = run("fight advise cook --json").json
    assert (advice["against"], advice["options"][0]["do"]) == ("Cook", "strike")


def test_a_step_never_waits_for_the_solver_s_libraries():
    bout()
    code = "import sys, passado.cli\ntry: passado.cli.main(['fight', 'do', 'strike'])\n"
    code += "finally: print({'numpy', 'numba', 'prompt_toolkit'} & sys.modules.keys())"
    ran = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert ran.stdout.endswith("set()\n")


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("fight do strik", 'did you mean "strike"'),
        ("fight do strike --dice 1,2", "left over"),
        ("fight do strike blows=2", "allows 1 at a time"),
        ("fight do next --defend none", "meets no defence"),
        ("fight show --fight nope", 'no fight "nope"'),
        ("fight add tavern:cook --count 0", "from 1 to"),
        ("fight add tavern:cook --count 199", "limited to 200"),
        ("fight new tavern:cook", "name an opponent too"),
        (f"{NEW} --hold a", "has no holds"),
        (f"{NEW} --first c3", 'no fighter "c3"'),
    ],
)
def test_bad_input_is_one_plain_message_and_changes_nothing(line, problem):
    fight = bout()
    ran = run(line)
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert problem in ran.err
    assert (len(Fight.saved()), fight.revision) == (1, 0)


class TestPrompt:
    def test_a_script_is_played_from_a_pipe_and_a_mistake_does_not_end_it(self):
        fight = brawl()
        script = (
            "# Ann's turn\nhaymaker target=cy --dice 6\n\nstrike\nundo --bad\nNEXT\n"
            "condition Di's curse target=Ann\nsay \"hi\nhelp\nquit\nnext\n"
        )
        ran = run("fight play", stdin=script)
        assert ran.status == 0
        assert [step.do for step in fight.log()[1:]] == [
            "haymaker target=Cy",
            "next",
            "condition Di's curse target=Ann",
        ]
        assert all(problem in ran.err for problem in ("already swung", "--bad", "not closed"))
        assert "a wild, heavy blow" in ran.out

    def test_it_stays_with_its_own_fight_and_can_ask_for_each_die(self):
        fight = bout(name="mine")
        bout(name="later")
        run("fight play --fight mine --ask", stdin="haymaker\n6\n")
        assert state(fight, "Cy")["hp"] == 3

    def test_a_defence_of_several_words_needs_no_quotes(self):
        fight = Fight.new("veil:warden", "veil:duelist", first="a")
        run("fight play", stdin="punch --defend melee dagger guard=-10 target=duelist --dice 99\n")
        assert fight.log()[-1].defend == "melee dagger guard=-10"

    @staticmethod
    def offered(fight, typed):
        completer = FightCompleter(fight, fight.show(), {"next": "", "show": ""})
        return [offer.text for offer in completer.get_completions(Document(typed), CompleteEvent())]

    def test_completion_offers_the_legal_actions_against_each_foe(self):
        fight = brawl()
        assert self.offered(fight, "st") == ["strike target=Cy", "strike target=Di"]
        fight.do("strike target=Cy")
        assert self.offered(fight, "s") == ["show", "set"]

    def test_completion_offers_a_verb_s_words_and_then_names(self):
        fight = brawl()
        assert self.offered(fight, "damage 5 a") == ["armor="]
        assert self.offered(fight, "damage 5 target=d") == ["Di"]
        assert self.offered(fight, "remove b") == ["Bo"]


def test_options_lists_attacks_on_allies_only_when_asked():
    brawl()

    def targets(more=""):
        return {option["target"] for option in run(f"fight options --json {more}").json["options"]} - {None}

    assert (targets(), targets("--all"), targets("Bo")) == ({"Cy", "Di"}, {"Bo", "Cy", "Di"}, {"Bo"})
    assert "Bo" not in run("fight options").out


def test_options_that_differ_only_in_their_target_share_a_row():
    gang = [brawler("Bo", 1), brawler("Cy", 1)]
    Fight.new({"sides": {"crew": [brawler("Ann", 1)], "gang": gang}}, first="crew")
    (row,) = [line for line in run("fight options").out.splitlines() if line.startswith("strike")]
    assert "Bo, Cy" in row
