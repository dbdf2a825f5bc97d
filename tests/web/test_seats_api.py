"""A seat acts only for its fighter, in the pinned fight, and the read-only link only reads."""

import itertools
import re

import pytest
from starlette.routing import Mount
from starlette.testclient import TestClient

from passado import Fight, Room
from passado.web import pages
from passado.web.access import Access, Tokens
from passado.web.app import create_app
from support.table import fight_of, red, state, veil
from support.web_schema import described, hold_to_schema

GM, WATCHER = "gm-token", "players-token"
SEATING = "/fights/Test/seating"


class Api:
    def __init__(self, client):
        self.client = client

    def __call__(self, token, method, path, body=None):
        """A path that starts with // is taken from the root, and any other from the API."""
        path = path if path.startswith("//") else f"//api/v1{path}"
        headers = {"Authorization": f"Bearer {token}"}
        return self.client.request(method, path[1:], json=body, headers=headers, follow_redirects=False)

    def invitation(self):
        return self(GM, "GET", SEATING).json()["link"].rpartition("=")[2]

    def claim(self, name):
        return self(self.invitation(), "POST", "/seat/claim", {"name": name}).json()["token"]


@pytest.fixture
def api():
    with TestClient(
        create_app(access=Access("127.0.0.1", Tokens(GM, WATCHER))), "http://127.0.0.1:8642"
    ) as client:
        client.event_hooks["response"].append(hold_to_schema)
        yield Api(client)


@pytest.fixture
def fight(api):
    """The order is Ada, Eve, Bo."""
    made = fight_of([red("Ada", luck=3), red("Eve")], [red("Bo")], name="Test", dice=[9, 2])
    api(GM, "PATCH", SEATING, {"pinned": True})
    return made


def every_route():
    listed = [(method, path) for path, methods in described()["paths"].items() for method in methods]
    shown = [(method, route.path) for route in pages.router.routes for method in route.methods]
    assert [route.path for route in create_app().routes if isinstance(route, Mount)] == ["/static"]
    return [
        (method.upper(), re.sub(r"{\w+}", "Test", path))
        for method, path in [*listed, *shown, ("get", "/openapi.json")]
    ]


def test_every_route_refuses_the_tokens_that_it_is_not_for(api, fight):
    seat, invitation = api.claim("Eve"), api.invitation()
    watching = {"/", "/players", "/players/Test", "/api/v1/players", "/api/v1/players/Test", "/seat"}
    waiting = {("GET", "/seat"), ("GET", "/api/v1/seat")}
    allowed = {WATCHER: {("GET", path) for path in watching}, seat: waiting, invitation: waiting}
    # These would not return, or would end the seat. Each is tried with the tokens that it refuses.
    skipped = {
        WATCHER: [("GET", "/api/v1/players/Test/stream")],
        seat: [("GET", "/api/v1/seat/stream"), ("DELETE", "/api/v1/seat")],
        invitation: [("GET", "/api/v1/seat/stream")],
    }
    bodies = {"do": {"do": "punch"}, "claim": {"name": "Bo"}, "answer": {"roll": True}}
    before, routes = (fight.revision, Room().read()), every_route()
    assert len(routes) > 70
    for token in allowed:
        statuses = {
            (method, path): api(
                token, method, f"/{path}", bodies.get(path.rpartition("/")[2], {})
            ).status_code
            for method, path in routes
            if (method, path) not in skipped[token]
        }
        assert {route for route, status in statuses.items() if status not in (401, 403)} == allowed[token]
    assert (fight.revision, Room().read()) == before


def test_a_seat_takes_its_own_turn_with_its_own_points_and_dice(api, fight):
    ada, eve = api.claim("Ada"), api.claim("Eve")
    strike = {
        "do": "strike knife",
        "target": "Bo",
        "words": {"luck": 2},
        "key": "tap",
        "revision": fight.revision,
    }
    assert api(eve, "POST", "/seat/do", strike).status_code == 403
    for _ in "once", "again":
        assert api(ada, "POST", "/seat/do", strike).json()["question"]["text"] == "attack"
    assert api(eve, "GET", "/seat").json()["question"] is None
    assert api(eve, "POST", "/seat/answer", {"dice": [1]}).status_code == 403
    assert api(ada, "POST", "/seat/answer", {"roll": True}).json()["acts"]
    assert (fight.show().steps, state(fight, "Ada")["luck"]) == (1, 1)
    assert not api(ada, "POST", "/seat/next", {}).json()["acts"]
    assert fight.show().turn == "Eve"


@pytest.mark.parametrize(
    "body",
    [
        {"do": "damage 50 target=Bo"},
        {"do": "set luck=9"},
        {"do": "strike mod=20"},
        {"do": "strike by=Eve"},
        {"do": "strike", "words": {"mod": 20}},
        {"do": "hurl rock damage=30d6"},
        {"do": "pass"},
    ],
)
def test_a_seat_cannot_say_what_is_the_gm_s_to_say(api, fight, body):
    assert api(api.claim("Ada"), "POST", "/seat/do", body).status_code == 403
    assert fight.revision == 0


def test_a_seat_cannot_type_its_hits_or_rule_on_guard_and_takes_the_gm_s_ruling(api):
    fight = fight_of([veil("Ada")], [veil("Bo")], name="Test")
    toggles = {"words": {"mod": -10}, "against": {"Bo": {"words": {"guard": "severe"}}}}
    api(GM, "PATCH", SEATING, {"pinned": True, "toggles": toggles})
    ada = api.claim("Ada")
    for phrase in "strike hits=50", "strike guard=forbidden", "strike defenseless=true":
        assert api(ada, "POST", "/seat/do", {"do": phrase}).status_code == 403
    api(ada, "POST", "/seat/do", {"do": "strike"})
    api(ada, "POST", "/seat/answer", {"roll": True})
    assert fight.log()[1].do == "strike sword guard=severe mod=-10 target=Bo"


def test_on_a_line_a_seat_cannot_say_that_it_is_nearer_than_it_is(api):
    fight_of([red("Ada")], [red("Bo")], name="Test", distance=30)
    api(GM, "PATCH", SEATING, {"pinned": True})
    ada = api.claim("Ada")
    assert api(ada, "POST", "/seat/do", {"do": "strike distance=1"}).status_code == 403
    assert api(ada, "POST", "/seat/do", {"do": "close"}).status_code == 200


def test_a_fighter_has_one_seat_and_a_phone_one_fighter(api, fight):
    api.claim("Ada")
    assert api(api.invitation(), "POST", "/seat/claim", {"name": "Ada"}).status_code == 403
    api.client.cookies.set("passado_invitation", api.invitation())
    assert (
        "you have Ada's seat" in api.client.post("/api/v1/seat/claim", json={"name": "Eve"}).json()["error"]
    )
    assert api.client.delete("/api/v1/seat").json() == {"left": "Ada"}
    assert api.client.get("/api/v1/seat").json()["free"] == ["Ada", "Eve"]


def test_a_revoked_seat_cannot_act_or_sit_down_again_and_the_others_stay(api, fight):
    invitation, ada, eve = api.invitation(), api.claim("Ada"), api.claim("Eve")
    assert api(GM, "DELETE", f"{SEATING}?name=Ada").json()["seated"] == ["Eve"]
    assert api(ada, "POST", "/seat/do", {"do": "punch"}).status_code == 403
    assert api(invitation, "POST", "/seat/claim", {"name": "Ada"}).status_code == 403
    assert api(eve, "GET", "/seat").json()["fighter"] == "Eve"
    Room().arrange(fight_of([red("Ada"), red("Eve")], [red("Bo")]).uid, pinned=True)
    assert [api(token, "POST", "/seat/claim", {"name": "Eve"}).status_code for token in (ada, eve)] == [
        403,
        200,
    ]


def test_a_seat_counts_only_while_its_fight_is_pinned_and_shown_and_its_fighter_is_the_players(api, fight):
    ada = api.claim("Ada")
    other = fight_of([red("Ada")], [red("Bo")], name="Other")

    def acts():
        return api(ada, "POST", "/seat/menu", {}).status_code == 200

    Room().arrange(other.uid, pinned=True)
    assert not acts()
    Room().arrange(fight.uid, pinned=True)
    assert acts()
    Room().arrange(fight.uid, hidden=True)
    assert not acts()
    Room().arrange(fight.uid, hidden=False)
    fight.gm("set side=foes", target="Ada")
    assert not acts()


def test_a_seat_sees_odds_only_if_the_gm_shows_them(api, fight):
    ada = api.claim("Ada")

    def first_target():
        return api(ada, "POST", "/seat/menu", {}).json()["actions"][0]["targets"][0]

    assert first_target() == {"name": "Bo", "foe": True, "metres": None}
    api(GM, "PATCH", SEATING, {"odds": True})
    assert round(first_target()["hit"], 2) == 0.46


def test_the_players_follow_only_a_fight_that_is_pinned_and_not_hidden(api):
    def followed():
        return api(WATCHER, "GET", "/players").json()["id"]

    tonight, next_week = (Fight.new("tavern:sailor", "tavern:cook", name=name) for name in ("Test", "Dragon"))
    assert followed() is None
    api(GM, "PATCH", SEATING, {"pinned": True})
    api(GM, "PATCH", "/fights/Dragon/seating", {"shown": True})
    next_week.next()
    assert (followed(), api(WATCHER, "GET", "/players/Dragon").status_code) == ("Test", 200)
    api(GM, "PATCH", SEATING, {"hidden": True})
    assert followed() is None
    api(GM, "PATCH", SEATING, {"hidden": False})
    tonight.delete()
    assert followed() is None


@pytest.mark.parametrize("carried", ["not at all", "as a fight", "with the library", "to a new home"])
def test_no_token_of_the_players_reaches_anything_of_a_fight_that_was_never_shown(
    api, fight, carried, monkeypatch, tmp_path
):
    tokens = [WATCHER, api.claim("Ada"), api.invitation()]
    lair = {"sides": {"crew": [red("Ada")], "foes": [red("Wyrm")]}, "players": ["crew"], "name": "Lair"}
    uid = api(GM, "POST", "/fights", lair).json()["uid"]
    api(GM, "POST", f"/fights/{uid}/next", {})
    everything = api(GM, "GET", "/library/export").json()
    if carried == "as a fight":
        api(GM, "POST", "/fights/import", api(GM, "GET", f"/fights/{uid}/export").json())
    elif carried != "not at all":
        if carried == "to a new home":
            monkeypatch.setenv("PASSADO_HOME", str(tmp_path / "laptop"))
        else:
            api(GM, "DELETE", f"/fights/{uid}")
            api(GM, "DELETE", "/library/bin")
        assert api(GM, "POST", "/library/files?name=all.json", everything).json()["fights"]
        tokens.append(api.invitation())
    names = [name for saved in Fight.saved(search="Lair") for name in (saved.name, saved.uid)]
    assert names
    for method, path in every_route():
        if (method, path) in (("GET", "/api/v1/seat/stream"), ("DELETE", "/api/v1/seat")):
            continue
        for token, name in itertools.product(tokens, names if "Test" in path else [""]):
            answer = api(token, method, "/" + path.replace("Test", name), {})
            assert not re.search("Wyrm|Lair", answer.text), (method, path)
            assert "Test" not in path or answer.status_code in (401, 403, 404)
    refusals = {api(WATCHER, "GET", f"/players/{name}").json()["error"] for name in ("Lair", "Lai", "x")}
    assert refusals == {"there is no such fight to watch"}


def test_a_hidden_fight_is_still_hidden_after_an_export_and_import(api, fight):
    api(GM, "PATCH", SEATING, {"hidden": True})
    copy = api(GM, "POST", "/fights/import", api(GM, "GET", "/fights/Test/export").json()).json()
    assert api(GM, "GET", f"/fights/{copy['uid']}/seating").json()["hidden"]


def test_a_seat_is_told_when_it_asks_for_more_points_than_it_has(api, fight):
    ada = api.claim("Ada")
    refused = api(ada, "POST", "/seat/do", {"do": "punch", "words": {"luck": 4}})
    assert (refused.json()["error"], fight.show().steps) == ("Ada has 3 LUCK left", 0)
