"""Saved fights over HTTP."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

import pytest

import passado
from passado import Fight, explain, roll
from passado.core.registry import game_class
from support.cli import run
from support.games import every_game

ADA, BO = ({"game": "tavern", "name": name, "hp": 50} for name in ("Ada", "Bo"))
FIGHT = "/api/v1/fights/Test"


def start(client, **body):
    made = client.post("/api/v1/fights", json={"a": ADA, "b": BO, "name": "Test", "first": "a"} | body)
    assert made.status_code == 201, made.text
    return made.json()


def hp(client, name):
    return client.get(FIGHT).json()["fighters"][name]["hp"]


def test_the_command_line_and_the_api_see_one_fight(client):
    start(client)
    done = client.post(f"{FIGHT}/do", json={"do": "haymaker", "dice": [6]}).json()
    assert (done["hit"], done["damage"], done["fight"]["fighters"]["Bo"]["hp"]) == (True, 3, 47)
    assert client.get(FIGHT).json() == run("fight show --json").json | {
        "id": "Test",
        "uid": passado.Fight.open().uid,
    }
    assert run("fight undo").status == 0
    assert hp(client, "Bo") == 50


@pytest.mark.parametrize("sent", [{"key": "k", "revision": 0}, {"key": "k"}, {}])
def test_a_retried_step_applies_once_and_gives_the_first_result(client, sent):
    start(client)
    body, headers = {"do": "set hp=40", "target": "Bo"} | sent, {} if sent else {"Idempotency-Key": "k"}
    with ThreadPoolExecutor(6) as clicks:
        answers = list(clicks.map(lambda _: client.post(f"{FIGHT}/do", json=body, headers=headers), range(6)))
    assert [answer.json()["number"] for answer in answers] == [1] * 6
    assert client.get(FIGHT).json()["steps"] == 1


@pytest.mark.parametrize(
    ("path", "body"),
    [("do", {"do": "strike"}), ("next", {}), ("undo", {}), ("auto", {}), ("remove", {"name": "Bo"})],
)
def test_a_step_against_a_stale_fight_is_refused_with_409(client, path, body):
    seen = start(client)["revision"]
    client.post(f"{FIGHT}/next")
    assert client.post(f"{FIGHT}/{path}", json=body | {"revision": seen}).status_code == 409
    assert client.get(FIGHT).json()["steps"] == 1


def test_a_step_can_pause_for_each_die_and_logs_nothing_until_it_is_done(client):
    start(client)
    paused = client.post(f"{FIGHT}/do", json={"do": "strike", "pause": "dice"})
    assert (paused.status_code, paused.json()["question"]["die"]["name"]) == (202, "d6")
    assert client.get(FIGHT).json()["steps"] == 0
    assert client.post(f"{FIGHT}/do", json={"do": "strike", "pause": "dice", "dice": [4]}).json()["hit"]


@pytest.mark.parametrize("name", ["a/b", "..", "50% ~2F off?", "c:\\x", "import", "Ünï #1"])
def test_any_name_has_an_id_that_fits_in_a_url(client, name):
    made = start(client, name=name)
    assert client.get(f"/api/v1/fights/{quote(made['id'], safe='')}").json()["name"] == name


def test_an_unknown_fight_is_404_in_the_api_and_a_page_in_a_browser(client):
    start(client)
    assert client.get("/api/v1/fights/Tost").json() == {
        "error": 'there is no fight "Tost"; did you mean "Test"?'
    }
    lost = client.get("/fights/%3Cb%3E", headers={"Accept": "text/html"})
    assert (lost.status_code, "&lt;b&gt;" in lost.text) == (404, True)


def test_a_deleted_fight_comes_back_from_what_the_delete_gave(client):
    start(client)
    client.post(f"{FIGHT}/do", json={"do": "strike", "dice": "6"})
    exported = client.delete(FIGHT).json()
    assert client.get("/api/v1/fights").json() == {"fights": []}
    assert client.post("/api/v1/fights/import", json=exported).status_code == 201
    assert hp(client, "Bo") == 49


@every_game
def test_every_verb_is_on_the_menu_and_each_legal_entry_can_be_done_at_its_odds(client, game):
    a, b = passado.samples(game)[:2]
    start(client, a=a, b=b)
    entries = client.post(f"{FIGHT}/menu", json={}).json()["actions"]
    off_a_line = {verb.name for verb in game_class(game).verbs} - {"close", "retreat"}
    assert {entry["verb"] for entry in entries} == off_a_line
    assert all(entry["targets"] or not entry["refusal"].endswith("is alone") for entry in entries)
    for entry in (entry for entry in entries if entry["targets"]):
        target = entry["targets"][0]
        step = {"do": entry["do"], "target": target["name"]}
        if target["name"] and target["defences"]:
            best = target["defences"][0]
            odds = passado.Fight.open().odds(entry["do"], target=target["name"])
            assert (best["defend"], best["hit"]) == (odds.defend, float(odds.hit))
            step["defend"] = best["defend"]
        assert client.post(f"{FIGHT}/do", json=step).status_code == 200
        client.post(f"{FIGHT}/undo")


@every_game
def test_a_lone_fighter_still_has_a_menu_with_no_attack_on_it(client, game):
    a, b = passado.samples(game)[:2]
    foe = start(client, a=a, b=b)["order"][1]["name"]
    client.post(f"{FIGHT}/remove", json={"name": foe})
    entries = client.post(f"{FIGHT}/menu", json={}).json()["actions"]
    usual = [entry for entry in entries if entry["verb"] == game_class(game).verbs[0].name]
    assert {entry["refusal"].endswith("is alone") for entry in usual} == {True}


def test_an_action_meant_for_a_friend_offers_the_friend_first(client):
    dying = {"fighter": "red:ganger", "set": {"state.hp": 0}}
    sides = {"a": ["red:solo", dying], "b": [dying | {"name": "Foe"}, "red:bouncer"]}
    start(client, a=None, b=None, sides=sides, first="Solo")
    entries = client.post(f"{FIGHT}/menu", json={}).json()["actions"]
    assert [entry["targets"][0]["name"] for entry in entries if entry["verb"] == "stabilize"] == ["Ganger"]


def test_players_are_sent_none_of_an_enemys_numbers(client):
    """Every figure of the enemy's is from 60 to 99, and nothing else in the fight is."""
    skills = {"melee_weapon": 0, "evasion": 0}
    boss = {"game": "red", "name": "Boss", "dex": 1, "body": 6, "hp": 97, "skills": skills}
    start(client, a="red:solo", b=boss | {"armor": {"head": 88}})
    steps = [
        ("do", {"do": "strike", "dice": "9 2 3 3 2"}),
        ("gm", {"do": "damage 3", "target": "Boss"}),
        ("gm", {"do": "heal 2", "target": "Boss"}),
        ("gm", {"do": "set hp=77", "target": "Boss"}),
        ("gm", {"do": "modifier secret attack=66", "target": "Boss"}),
        ("next", {}),
        ("do", {"do": "punch mod=61", "dice": "5 5 1 1"}),
        ("gm", {"do": "initiative 71", "target": "Boss"}),
        ("duplicate", {"name": "Boss", "dice": "5"}),
    ]
    for path, body in steps:
        assert client.post(f"{FIGHT}/{path}", json=body).status_code == 200
    assert re.search(r"\b[6-9]\d\b", client.get(f"{FIGHT}/log").text)

    client.patch(f"{FIGHT}/seating", json={"shown": True})
    client.post(f"{FIGHT}/players", json={"sides": ["a"]})
    view = client.get("/api/v1/players/Test").json()
    sent = json.dumps(view) + client.get("/players/Test").text
    assert not re.search(r"\b[6-9]\d\b|secret", sent)
    assert {seat["name"] for seat in view["order"] if seat["gauges"]} == {"Solo"}
    assert "Solo strikes at Boss with the sword, and hits." in [line["told"] for line in view["log"]]


def test_an_answer_has_the_command_line_s_text_on_request(client):
    pair = {"a": "red:solo", "b": "red:ganger"}
    assert "text" not in client.post("/api/v1/roll", json=pair).json()
    rolled = client.post("/api/v1/roll?explain=true", json=pair | {"seed": 3}).json()
    assert rolled["text"] == explain(roll("red:solo", "red:ganger", seed=3))
    assert "%" in client.post("/api/v1/odds?explain=true", json=pair).json()["text"]
    board = client.post("/api/v1/fights?explain=true", json=pair | {"name": "Test", "unordered": True}).json()
    assert board["text"] == explain(Fight.open().show())
    step = client.post(f"{FIGHT}/do?explain=true", json={"do": "strike", "by": "Ganger"}).json()
    assert step["text"] == explain(Fight.open().log()[-1])
