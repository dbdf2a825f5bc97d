"""The examples in a release's manual still run. Each page's run in order, in a folder of their own."""

import re
import shutil
from pathlib import Path

import pytest

import passado
from passado.questions.playtest.study import load_study
from support.cli import run
from support.web import LiveServer

HERE = Path(__file__).parent
MANUAL = (HERE / "f8e7f43" / "manual.md").read_text(encoding="utf-8")
PAGES = {
    name: re.findall(r"^```(\w+)\n(.*?)^```", text, re.M | re.S)
    for name, text in re.findall(r"^## (\S+)\n(.*?)(?=^## |\Z)", MANUAL, re.M | re.S)
}

ONLY_PARSED = (
    "serve|improve|playtest (ep|red|veil|.*--no-hunt)|duel .*--(distance|first)|(simulate|balance) encounter"
)
"""Commands that never end, are slow, or repeat another. They must still take the options shown."""
QUICKER = {"duel": "--effort 0.1", "simulate": "--fights 100", "balance": "--margin 0.1"}
"""What is added to a command, so that it does less work."""
LIGHT_HUNT = "playtest(study,", 'playtest(study | {"hunt": {"effort": 0.1}},'


def toml(page, number=0):
    return [text for language, text in PAGES[page] if language == "toml"][number]


@pytest.fixture(autouse=True)
def the_reader_s_things(tmp_path, monkeypatch):
    """The files that the examples name, made from the manual's own; a fighter in the library; and a fight."""
    monkeypatch.chdir(tmp_path)
    shutil.copytree(HERE / "abc892c", "examples/house-rules")
    files = {
        "juno.toml": toml("fighter-files"),
        "rook.toml": toml("fighter-files").replace("Juno", "Rook"),
        "axes.toml": toml("playtests"),
        "gritty.toml": 'game = "red"\ninjuries = "off"\n',
        "mooks.csv": "Game,Name,DEX,Body\nred,Razor,6,6\n",
    }
    files |= {f"{name}.toml": toml("simulation") for name in ("alley", "ambush", "encounter", "warehouse")}
    for name, text in files.items():
        Path(name).write_text(text, encoding="utf-8")
    passado.Library().add(passado.load("rook.toml"))
    passado.Fight.new("red:solo", "red:ganger", name="Docks", first="a", seed=1).do("strike")


def run_commands(text):
    for line in re.findall(r"^(?:\$ )?passado ([^#\n]*)", text, re.M):
        more = "--help" if re.match(ONLY_PARSED, line) else QUICKER.get(line.split()[0], "")
        ran = run(f"{line} {more}", stdin="\n" * 20)
        assert (ran.status, bool(ran.out)) == (0, True), f"{line}: {ran.err}"


def type_at_the_prompt(text):
    fight = passado.Fight.new("alley.toml", first="Solo", seed=1)
    ran = run("fight play", stdin=re.sub(r".*> ", "", text))
    assert (ran.status, [step.kind for step in fight.log()]) == (0, ["new", "do", "gm", "next"]), ran


def open_file(text):
    Path("example.toml").write_text(text, encoding="utf-8")
    if "[[questions]]" in text:
        assert load_study("example.toml").asked
    else:
        contents = passado.read_file("example.toml")
        assert (bool(contents.things), contents.problems) == (True, ())


def apply_house_rule(text):
    Path("rule.py").write_text(text, encoding="utf-8")
    rules = passado.load_rules("rule.py", run_code=True)
    fighter = passado.load(f"{rules.game}:{'duelist' if rules.game == 'ep' else 'solo'}")
    assert rules.steps
    assert passado.odds(fighter.changed({"numbers.size": 1}), fighter, rules=rules).mean_damage > 0


@pytest.mark.parametrize("page", [page for page in PAGES if page != "http-api"])
def test_a_page_s_examples_run(page):
    if page == "importing":
        Path("mooks.csv").unlink()  # Its first command writes this.
    for language, text in PAGES[page]:
        if language == "toml":
            open_file(text)
        elif language == "text":
            type_at_the_prompt(text)
        elif language != "python":
            run_commands(text)
        elif "@house_rule" in text:
            apply_house_rule(text)
        else:
            exec(text.replace(*LIGHT_HUNT), {})


def test_the_examples_for_bots_run_against_a_server(monkeypatch, capsys):
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    program, server = (
        "".join(text for language, text in PAGES["http-api"] if language == "python"),
        LiveServer(),
    )
    server.start()
    try:
        exec(program.replace("http://127.0.0.1:8642", server.url) + "api.close()", {})
    finally:
        server.stop()
    assert capsys.readouterr().out.endswith(" 28\n")  # 35 HP, less 5 + 4 + 2 through half of SP 7.
