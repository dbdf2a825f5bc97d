"""The HTTP API answers as the command line does, and refuses with one plain message."""

import json
import re
import time
from pathlib import Path

import httpx
import pytest

from passado.core.errors import BadInput
from passado.core.settings import HouseRules
from passado.web.house import House
from support import foundry
from support.cli import run

RED = {"a": "red:solo", "b": "red:ganger"}
TAVERN = {"a": "tavern:sailor", "b": "tavern:cook"}
CROWD = {"sides": {"a": ["red:solo"] * 4, "b": ["red:ganger"] * 6}}
SUDDEN_DEATH = {"a": {"game": "tavern", "hp": 1}, "b": {"game": "tavern", "hp": 1}}


def post(client, path, body):
    answer = client.post(f"/api/v1/{path}", json=body)
    assert answer.is_success, answer.text
    return answer.json()


@pytest.mark.parametrize(
    ("path", "body", "command"),
    [
        ("roll", RED | {"seed": 5, "dice": [7, None]}, "roll red:solo red:ganger --seed 5 --dice 7,?"),
        (
            "roll",
            RED | {"seed": 5, "do": "choke", "hold": "a"},
            "roll red:solo red:ganger --seed 5 --do choke --hold a",
        ),
        ("odds", TAVERN, "odds tavern:sailor tavern:cook"),
        (
            "odds",
            RED | {"do": "punch", "set": {"b.state.hp": 4}, "rules": {"injuries": "off"}},
            "odds red:solo red:ganger --do punch --set b.state.hp=4 --rule injuries=off",
        ),
        ("show", {"fighter": "ep:duelist"}, "show ep:duelist"),
    ],
)
def test_the_json_is_the_command_lines(client, path, body, command):
    assert post(client, path, body) == run(f"{command} --json").json


def test_a_duel_or_a_simulation_is_one_call_or_else_a_job_to_follow(client):
    # Each hits half the time, and a hit wins: the first to swing wins 1/2 + 1/8 + ... of fights.
    solved = post(client, "duel", SUDDEN_DEATH | {"first": "a"})
    assert solved["win"]["a"] == pytest.approx(2 / 3)

    job = post(client, "simulate?wait=false", TAVERN | {"fights": 200, "seed": 1, "targets": "focus"})
    while job["status"] in ("waiting", "running"):
        time.sleep(0.05)
        job = client.get(f"/api/v1/jobs/{job['id']}").json()
    typed = run("simulate tavern:sailor tavern:cook --fights 200 --seed 1 --targets focus --json").json
    assert job["result"] | {"seconds": 0} == typed | {"seconds": 0}

    job = post(client, "simulate?wait=false", CROWD | {"fights": 1_000_000})
    while job["status"] in ("waiting", "running"):
        job = client.delete(f"/api/v1/jobs/{job['id']}").json()
    assert job["status"] == "cancelled"

    refused = client.post("/api/v1/duel", json=TAVERN | {"only": "kick"})
    assert (refused.status_code, '"kick"' in refused.json()["error"]) == (422, True)


@pytest.mark.parametrize(
    ("path", "body", "said"),
    [
        ("roll", {"a": "red:solo"}, "b: this field is required"),
        ("roll", RED | {"dise": "7"}, "dise: unknown field"),
        ("roll", RED | {"until": "ever"}, "until: should be 'down' or 'dead'"),
        ("roll", RED | {"a": 7}, "a: should be a valid string or a valid dictionary"),
        ("roll", RED | {"a": {"game": "red", "body": 5}}, "a.dex: this field is required"),
        ("roll", RED | {"set": {"c.dex": 1}}, "should start with a. or b."),
        ("roll", RED | {"dice": "11"}, "1 to 10, not 11"),
        ("roll", RED | {"b": "veil:lancer"}, "the same game"),
        ("odds", RED | {"rules": {"injury": "off"}}, 'did you mean "injuries"'),
        ("odds", [], "send one JSON object"),
        ("simulate", {"a": "red:solo"}, "give either sides, or both a and b"),
        ("simulate", RED | {"fights": 10**9}, "fights: should be less than or equal to 1000000"),
    ],
)
def test_bad_input_gets_one_plain_message(client, path, body, said):
    refused = client.post(f"/api/v1/{path}", json=body)
    assert refused.status_code == 422
    assert said in refused.json()["error"]


def test_an_illegal_action_names_its_rule(client):
    refused = client.post("/api/v1/roll", json=RED | {"do": "choke"})
    assert refused.status_code == 422
    assert refused.json()["rule"] in {rule["id"] for rule in client.get("/api/v1/games/red").json()["rules"]}


@pytest.mark.parametrize(
    "text",
    [
        "",
        "{",
        "[" * 100_000,
        '{"a": "red:solo", "b": "red:\\ud800"}',
        '{"a": "red:solo", "b": "red:solo", "\\ud800": 1}',
        '{"a": "red:solo", "b": {"game": "red", "dex": NaN, "body": 1e999}}',
        '{"a": "red:solo", "b": "red:solo", "rules": ' + '{"x": ' * 400 + "1" + "}" * 401,
        '{"a": "red:solo", "b": "red:solo", "seed": ' + "9" * 5000 + "}",
    ],
    ids=lambda text: text[:40],
)
def test_broken_json_is_refused_not_crashed_on(client, text):
    refused = client.post("/api/v1/roll", content=text, headers={"Content-Type": "application/json"})
    assert refused.status_code in (400, 422)
    assert refused.json()["error"]


def test_an_upload_gives_its_good_rows_and_names_the_bad_ones(client):
    roster = b"game,name,dex,body\nred,Razor,6,6\nred,Slip,six hundred,6\n"
    read = client.post("/api/v1/files?name=mooks.csv", content=roster).json()
    assert [card["name"] for card in read["fighters"]] == ["Razor"]
    assert len(read["problems"]) == 1
    assert "dex" in read["problems"][0]
    assert post(client, "show", {"fighter": read["fighters"][0]["fields"]})["hp"] == 40


def test_an_upload_may_be_an_actor_or_an_encounter(client):
    actor = client.post("/api/v1/files?name=a.json", content=json.dumps(foundry.actor(foundry.weapon())))
    assert actor.json()["fighters"][0]["weapons"] == ["Pipe"]
    encounter = b'[sides]\ncrew = ["red:solo"]\ngang = [{ fighter = "red:ganger", count = 2 }]'
    sides = client.post("/api/v1/files?name=e.toml", content=encounter).json()["sides"]
    assert [(side["name"], side["players"], len(side["fighters"])) for side in sides] == [
        ("crew", True, 1),
        ("gang", False, 2),
    ]


def test_an_uploaded_encounter_may_be_spelt_as_loosely_as_any_file(client):
    encounter = b'[Sides]\ncrew = ["red:solo"]\ngang = ["red:ganger"]'
    read = client.post("/api/v1/files?name=e.toml", content=encounter).json()
    assert [side["name"] for side in read["sides"]] == ["crew", "gang"]


def test_the_openapi_document_lists_the_api_and_its_one_kind_of_error(client):
    paths = client.get("/openapi.json").json()["paths"]
    assert {f"/api/v1/{name}" for name in ("roll", "odds", "duel", "simulate", "fights")} <= paths.keys()
    assert all("4XX" in operation["responses"] for path in paths.values() for operation in path.values())


def test_hanging_up_cancels_the_work(server, monkeypatch):
    jobs, started = server.app.state.site.jobs, []
    start = jobs.start
    monkeypatch.setattr(jobs, "start", lambda *task: started.append(start(*task)) or started[0])
    with pytest.raises(httpx.ReadTimeout):
        httpx.post(
            f"{server.url}/api/v1/simulate", json=CROWD | {"fights": 10**6}, timeout=1, trust_env=False
        )
    started[0].finished.result(60)
    assert started[0].status == "cancelled"


def test_the_examples_in_the_manual_run(server, capsys, monkeypatch):
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    manual = (Path(__file__).parents[2] / "docs" / "http-api.md").read_text(encoding="utf-8")
    code = "".join(re.findall(r"```python\n(.*?)```", manual, re.DOTALL))
    exec(code.replace("http://127.0.0.1:8642", server.url), {})
    # The dice show 11 damage, less half of SP 7, from 35 HP.
    assert capsys.readouterr().out.endswith(" 28\n")


def test_the_servers_house_rules_apply_to_the_games_that_they_fit():
    house = House([HouseRules({"injuries": "off"})])
    assert (house.rules("red").settings, house.rules("veil").settings) == ({"injuries": "off"}, {})
    assert house.rules("red", {"injuries": "lasting"}).settings == {"injuries": "lasting"}
    with pytest.raises(BadInput, match="bonus_only"):
        House([HouseRules({"injuries": "sometimes"})])
