import csv
import json
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
import tomli_w

import passado
from passado.report.playtest import charts, post, renderer
from support.cli import run
from support.studies import BRAWL, SWORDS, study
from support.web import launch

DOCS = Path(__file__).parents[2] / "docs"
MARKUP = '</script><img src=x onerror="document.title=1"> *[a](b)*'
FORMULAS = ["=1+1", "+SUM(A1)", "-2+3", "@A1"]


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    """Every kind of chart, with awkward names throughout."""
    plain = {"weapons": [{"size": "light", "form": "bladed"}]}
    fields = {
        **SWORDS,
        "name": MARKUP,
        "builds": [{"name": name, **plain} for name in (MARKUP, *FORMULAS)],
        "grid": {**SWORDS["grid"], "=<b>": {"set": "a.som", "values": [20]}},
        "options": {MARKUP: "strike bonus=hit", "=Damage": "strike bonus=damage"},
        "questions": [
            {
                "ask": MARKUP,
                "compare": "options",
                "along": "armour",
                "trials": [{"name": MARKUP, "rules": {"mos": "difference"}}],
            },
            {"compare": "options", "along": "armour", "across": "builds"},
            {"find": "useless"},
        ],
    }
    return passado.write_report(study(fields), tmp_path_factory.mktemp("report")).parent


def test_the_page_draws_every_chart_offline_and_names_stay_text(report):
    api = pytest.importorskip("playwright.sync_api", reason="no Playwright: install passado[test]")
    with api.sync_playwright() as playwright:
        page = launch(playwright).new_page()
        complaints, requests = [], []
        page.on("console", lambda message: complaints.append(message.text))
        page.on("pageerror", complaints.append)
        page.on("request", lambda request: requests.append(request.url))
        page.goto((report / "report.html").as_uri(), timeout=90_000)
        page.wait_for_selector("body.drawn", timeout=90_000)
        page.locator("section .mark-symbol.role-mark path").nth(2).hover(force=True)
        assert MARKUP in page.locator("#vg-tooltip-element").inner_text()
        assert page.locator(".chart > svg").count() == page.locator(".chart").count() == 7
        assert page.locator("h1").inner_text() == MARKUP
        assert page.locator("img").count() == 0
        page.set_viewport_size({"width": 390, "height": 800})
        page.reload()
        page.wait_for_selector("body.drawn", timeout=90_000)
        assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert complaints == []
    assert set(requests) == {(report / "report.html").as_uri()}


def test_names_that_look_like_formulas_stay_text_in_the_csv(report):
    with (report / "cells.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert {f"'{name}" for name in FORMULAS} <= {row["build"] for row in rows}
    assert not [text for row in rows for text in (*row, *row.values()) if text.startswith(tuple("=+-@"))]
    assert len(rows) == sum(json.loads((report / "report.json").read_text())["counts"].values())


def test_the_post_has_three_charts_and_holds_no_markup_of_the_users(report):
    text = (report / "summary.md").read_text(encoding="utf-8")
    pictures = re.findall(r"(?<!\\)\]\((.+?)\)", text)
    assert len(pictures) == 3
    assert all((report / picture).read_bytes().startswith(b"\x89PNG") for picture in pictures)
    assert "<" not in text


def test_a_post_stays_under_900_words_by_leaving_out_the_later_questions():
    questions = [{"ask": f"Question {n}?", "compare": "options", "note": "word " * 50} for n in range(40)]
    text = post.markdown(study(BRAWL, questions=questions), {})
    assert 800 < len(text.split()) < 900
    assert "Question 0?" in text
    assert "Question 39?" not in text


@pytest.mark.parametrize("page", sorted(DOCS.glob("study-*.md")), ids=lambda page: page.name)
def test_a_study_page_is_a_post_with_no_setting_and_no_command(page):
    text, game = page.read_text(encoding="utf-8"), page.name.split("-")[1]
    names = [s.name for s in passado.rulebook(game).settings if re.search("[._]", s.name)]
    assert len(text.split()) < 900
    assert 0 < text.count("![") <= 3
    assert not [name for name in (*names, "passado ", "=", "`") if name in text]


@pytest.fixture
def brawl(tmp_path, monkeypatch):
    monkeypatch.setattr(renderer, "is_installed", lambda: False)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "brawl.toml").write_text(tomli_w.dumps(BRAWL))
    return tmp_path / "brawl-report"


def test_the_command_prints_the_findings_and_says_where_the_report_is(brawl):
    ran = run("playtest brawl.toml --workers 1")
    assert "Is every option the best choice somewhere?" in ran.out
    assert f"Open {brawl.relative_to(brawl.parent) / 'report.html'}" in ran.out


def test_json_alone_writes_no_files(brawl):
    assert run("playtest brawl.toml --json --rule target=5").json["house_rules"] == "target=5"
    assert [path.name for path in brawl.parent.iterdir()] == ["brawl.toml"]


def test_a_report_replaces_an_earlier_one_and_nothing_else(brawl):
    assert run("playtest brawl.toml --rule target=5 --out brawl-report").status == 0
    (brawl / "notes.txt").write_text("mine")
    assert run("playtest brawl.toml").status == 0
    assert "target=5" not in (brawl / "report.html").read_text(encoding="utf-8")
    assert {f"fighters/{file.name}" for file in brawl.glob("fighters/*")} == set(study(BRAWL).fighters)
    (brawl / "summary.md").write_text("my edits")
    ran = run("playtest brawl.toml")
    assert ran.status == 2
    assert "summary.md: is not from an earlier report, or has been edited" in ran.err
    assert [(brawl / name).read_text() for name in ("notes.txt", "summary.md")] == ["mine", "my edits"]


def test_a_file_in_the_way_of_the_folder_is_refused(brawl):
    assert "a file is in the way" in run("playtest brawl.toml --out brawl.toml").err


def test_a_renderer_that_aborts_costs_only_the_pictures(tmp_path, monkeypatch):
    (tmp_path / "vl_convert.py").write_text("import os; os._exit(134)")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    found, said = study(SWORDS, name=MARKUP, questions=[{"compare": "builds"}]), []
    page = passado.write_report(found, tmp_path / "out", warn=said.append)
    summary = (page.parent / "summary.md").read_text(encoding="utf-8")
    assert f"charts/{found.findings[0].id}.png" in said[0]
    assert "renderer failed" in said[0]
    assert ".png" not in summary
    assert json.loads((page.parent / "report.json").read_text())["findings"]
    html = page.read_text(encoding="utf-8")
    assert html.count("<svg") == html.count('class="chart"') > 0
    assert "<script" not in html


def test_without_vl_convert_charts_are_sketched_and_the_pictures_say_why(tmp_path, monkeypatch):
    monkeypatch.setattr(renderer, "is_installed", lambda: False)
    options = {MARKUP: "strike bonus=hit", "Damage": "strike bonus=damage"}
    found = study(SWORDS, options=options, questions=[{"compare": "builds"}])
    with pytest.warns(UserWarning, match="could not be drawn: vl-convert is not installed"):
        passado.write_report(found, tmp_path)
    sketches = [ElementTree.fromstring(charts.svg(finding)) for finding in found.findings]
    assert MARKUP[:30] in {text for svg in sketches for text in svg.itertext()}
