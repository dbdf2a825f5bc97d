"""The library over HTTP, and the schemas of all answers."""

import pytest

from passado import Fight, Library, load
from support.web_schema import described

ITEMS = "/api/v1/library/items"
ROOK = {"game": "tavern", "name": "Rook", "skill": 2}


def test_every_json_answer_has_a_schema_that_names_its_keys():
    schemas = described()["components"]["schemas"]
    for path, methods in described()["paths"].items():
        for route in methods.values():
            for answer in route["responses"].values():
                if not (path.endswith(("/stream", ".svg")) and "application/json" not in answer["content"]):
                    schema = answer["content"]["application/json"]["schema"]
                    while "$ref" in schema:
                        schema = schemas[schema["$ref"].rpartition("/")[2]]
                    assert schema["properties"], path


def test_an_item_s_whole_life(client):
    first = client.post(ITEMS, json={"fields": ROOK}).json()
    assert client.post(ITEMS, json={"fields": ROOK}).json() == first
    assert client.post(ITEMS, json={"fields": ROOK | {"skill": 0}}).json()["field"] == "name"
    odds = client.post("/api/v1/odds", json={"a": "my:Rook", "b": "tavern:cook", "do": "strike"})
    assert odds.json()["hit"] == "5/6"

    address = f"{ITEMS}/{first['uid']}"
    assert (
        client.put(address, json={"fields": ROOK | {"name": "Raven"}, "revision": 1}).json()["revision"] == 2
    )
    assert client.put(address, json={"fields": ROOK | {"skill": 5}, "revision": 1}).status_code == 409
    assert client.get(f"{address}/versions").json()["versions"][0]["changes"] == "name Rook -> Raven"
    assert client.post(f"{address}/revert", json={"to": 1}).json()["name"] == "Rook"
    assert client.delete(address).json()["deleted"]
    assert client.get(f"{ITEMS}/Rook").status_code == 404
    assert client.get(ITEMS, params={"deleted": True}).json()["total"] == 1
    assert client.post(f"{address}/undelete").json()["deleted"] is None
    assert client.delete("/api/v1/library/bin").json() == {"erased": 0}


def test_a_list_is_paged_and_searched_by_name_and_weapon(client):
    roster = "game,name,dex,body\n" + "".join(f"red,Mook {n:02},6,6\n" for n in range(60))
    assert len(client.post("/api/v1/library/files?name=m.csv", content=roster).json()["items"]) == 60
    Library().add(load("red:solo"))
    page = client.get(ITEMS, params={"offset": 50}).json()
    assert (page["total"], page["items"][0]["name"], len(page["items"])) == (61, "Mook 50", 11)
    for search, name in ("MOOK 42", "Mook 42"), ("sword", "Solo"):
        assert [item["name"] for item in client.get(ITEMS, params={"search": search}).json()["items"]] == [
            name
        ]


def test_a_fight_starts_from_what_is_kept_and_answers_to_both_its_ids(client):
    client.post(ITEMS, json={"fields": ROOK})
    client.post(ITEMS, json={"kind": "rules", "fields": {"name": "Hard", "game": "tavern", "target": 6}})
    sides = {"us": ["my:Rook"], "them": [{"fighter": "tavern:cook", "count": 2}]}
    client.post(ITEMS, json={"kind": "encounter", "fields": {"name": "Bar", "sides": sides}})
    assert [s["members"][0]["count"] for s in client.get(f"{ITEMS}/Bar/sides").json()["sides"]] == [1, 2]
    fight = client.post("/api/v1/fights", json={"encounter": "Bar", "rules": "my:Hard"}).json()
    assert (fight["id"], Fight.open().rules.settings) == ("Bar", {"target": 6})

    address = f"/api/v1/fights/{fight['uid']}"
    assert client.patch(address, json={"name": "Pub"}).json()["id"] == "Pub"
    assert client.post(f"{address}/keep").json()["items"][0]["name"] == "Rook"
    assert [client.delete(address).status_code for _ in range(2)] == [200, 404]
    assert client.post("/api/v1/fights/Pub/undelete").json()["uid"] == fight["uid"]
    export = client.get("/api/v1/library/export")
    again = client.post("/api/v1/library/files?name=all.json", content=export.content).json()
    assert (again["kind"], again["items"], again["fights"]) == ("library", [], [])


@pytest.mark.parametrize("member", ["/etc/hostname", {"fighter": "mooks.csv:Razor"}])
def test_a_kept_encounter_names_no_file(client, member):
    fields = {"sides": {"a": [member], "b": ["tavern:cook"]}}
    assert "cannot be opened here" in client.post(ITEMS, json={"kind": "encounter", "fields": fields}).text
