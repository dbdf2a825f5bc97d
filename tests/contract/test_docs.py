"""The manual's examples run, and its links lead somewhere."""

import doctest
import re
from pathlib import Path

import pytest

from support.cli import run

ROOT = Path(__file__).parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])

SEARCHED = r"[\d.]+% ±[\d.]+ of the time, in about \d+"
"""Another processor rounds otherwise, and the search then takes another path."""


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


def commands(page):
    """Each `$ passado ...` line with the output shown under it."""
    text = "".join(blocks(page, "console"))
    return re.findall(r"^\$ passado (.*)\n((?:[^$].*\n|\n)*)", text, re.M)


@pytest.mark.parametrize(("line", "shown"), commands(ROOT / "README.md"), ids=lambda text: text[:30])
def test_the_readme_shows_what_its_commands_print(line, shown):
    printed = run(line).out
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    assert shown.strip()
    shown = re.sub(SEARCHED, "...", shown)
    assert doctest.OutputChecker().check_output(shown, printed, flags), printed


@pytest.mark.parametrize("line", [line for line, _ in commands(ROOT / "docs" / "rolls-and-odds.md")])
def test_the_commands_for_rolls_and_odds_run(line):
    ran = run(line, stdin="\n" * 20)
    assert ran.status == 0, ran.err


@pytest.mark.parametrize("page", ["README.md", "docs/python-api.md", "docs/fights.md", "docs/library.md"])
def test_the_python_examples_run(page, capsys):
    for code in blocks(ROOT / page, "python"):
        exec(code, {})
    assert capsys.readouterr().out


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M)
            assert anchor in {re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings}
