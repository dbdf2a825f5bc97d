"""The manual's examples run, and its links lead somewhere."""

import doctest
import re

import pytest

from support.cli import run
from support.manual import PAGES, ROOT, blocks, commands, save_files

SAMPLED = r"[\d.]+%( ±[\d.]+)? of the time, in about \d+|[\d.]+% ±[\d.]+"
"""Such a figure changes with the dice, or because a search takes another path on another processor."""
GAME_PAGES = "cyberpunk-red", "static-veil", "eclipse-phase"
QUICK = "roll|odds|show|rules|template|import|library add juno"


@pytest.mark.parametrize("name", ["README.md", "docs/for-gms.md", "docs/for-designers.md"])
def test_a_page_shows_what_its_commands_print(name, tmp_path, monkeypatch):
    save_files(ROOT / name, tmp_path)
    monkeypatch.chdir(tmp_path)
    examples = commands(ROOT / name)
    assert examples
    for line, shown in examples:
        ran, flags = run(line), doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
        assert shown.strip()
        assert doctest.OutputChecker().check_output(re.sub(SAMPLED, "...", shown), ran.out, flags), ran


@pytest.mark.parametrize("name", ["duels", "fighters", "importing", "house-rules", *GAME_PAGES])
def test_a_page_s_quick_commands_run(name, tmp_path, monkeypatch):
    page = ROOT / f"docs/{name}.md"
    save_files(page, tmp_path)
    monkeypatch.chdir(tmp_path)
    lines = re.findall(rf"^passado ((?:{QUICK}).*)", "".join(blocks(page, "sh")), re.M)
    assert lines
    for line in lines:
        ran = run(line, stdin="\n" * 20)
        assert ran.status == 0, ran.err


@pytest.mark.parametrize("name", GAME_PAGES)
def test_a_game_s_example_fighter_and_settings_are_accepted(name, tmp_path):
    page, fighter = ROOT / f"docs/{name}.md", tmp_path / "fighter.toml"
    fighter.write_text(blocks(page, "toml")[0], encoding="utf-8")
    settings = re.findall(r"`(--rule [^`]+)`", page.read_text(encoding="utf-8"))
    assert settings
    for setting in settings:
        ran = run(f"show {setting}", str(fighter))
        assert (ran.status, ran.err) == (0, "")


def test_every_command_that_is_shown_exists_and_has_those_options():
    text = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    lines = re.findall(r"(?:^(?:\$ )?|`)passado ([a-z][^`#\n]*)", text, re.M)
    assert len(lines) > 50
    assert [line for line in sorted({*lines}) if run(line.removesuffix("..."), "--help").status] == []


@pytest.mark.parametrize("name", ["for-bots", "python-api"])
def test_the_python_examples_run(name, capsys):
    exec("".join(blocks(ROOT / f"docs/{name}.md", "python")), {})
    assert capsys.readouterr().out


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M)
            assert anchor in {re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings}


def test_every_page_is_in_the_index_and_every_picture_is_on_a_page():
    index, text = (
        (ROOT / "README.md").read_text("utf-8"),
        "".join(page.read_text("utf-8") for page in PAGES),
    )
    assert [page.name for page in ROOT.glob("docs/*.md") if f"(docs/{page.name})" not in index] == []
    assert [image.name for image in ROOT.glob("docs/images/*.png") if f"/{image.name})" not in text] == []
