"""Only this machine's own pages, or the bearer of a token, can drive the server."""

import os
import re
import socket
from types import SimpleNamespace

import ifaddr
import pytest
from starlette.testclient import TestClient

from passado import BadInput, Room
from passado.web.access import Access, Tokens, read_origin
from passado.web.app import create_app
from passado.web.guard import MOST_JSON

PAIR = {"a": "tavern:sailor", "b": "tavern:cook"}
TOKENS = Tokens("gm-token", "players-token")


@pytest.fixture
def opened():
    """The application as `--host` sets it up. It listens nowhere."""
    with TestClient(create_app(access=Access("0.0.0.0", TOKENS)), "http://127.0.0.1:8642") as client:
        yield client


def bearing(token):
    return {"Authorization": f"Bearer {token}"}


@pytest.mark.parametrize("host", ["localhost:8642", "127.0.0.1", "[::1]:8642", "LOCALHOST:1"])
def test_it_answers_to_this_machine(client, host):
    assert client.get("/api/v1/games/tavern", headers={"Host": host}).status_code == 200


@pytest.mark.parametrize(
    "host", ["other.example", "localhost.other.example", "127.0.0.1@other.example", "192.0.2.7:8642", ""]
)
def test_a_name_that_another_site_points_here_is_refused(client, host):
    assert client.get("/api/v1/games/tavern", headers={"Host": host}).status_code == 403


@pytest.mark.parametrize("origin", ["http://other.example", "null", "http://127.0.0.1:9", "http://127.0.0.1"])
def test_another_origin_is_refused(client, origin):
    refused = client.post("/api/v1/roll", json=PAIR, headers={"Origin": origin})
    assert refused.status_code == 403
    assert "access-control-allow-origin" not in refused.headers


def test_its_own_origin_is_served(client):
    assert client.post("/api/v1/roll", json=PAIR, headers={"Origin": "http://127.0.0.1:8642"}).is_success


def test_another_site_may_link_to_a_page_but_not_embed_it(client):
    foreign = {"Sec-Fetch-Site": "cross-site"}
    assert client.get("/", headers=foreign | {"Sec-Fetch-Dest": "document"}).status_code == 200
    assert client.get("/", headers=foreign | {"Sec-Fetch-Dest": "iframe"}).status_code == 403


@pytest.mark.parametrize("path", ["/", "/static/js/dom.js", "/api/v1/games/tavern", "/nowhere"])
def test_every_answer_forbids_inline_and_foreign_scripts(client, path):
    policy = client.get(path).headers["content-security-policy"]
    assert "default-src 'none'; script-src 'self';" in policy
    assert "unsafe" not in policy


@pytest.mark.parametrize("path", ["/docs", "/redoc", "/static/%2e%2e/app.py"])
def test_no_page_loads_from_a_cdn_and_no_source_is_served(client, path):
    assert client.get(path).status_code == 404


@pytest.mark.parametrize("declared", [True, False])
def test_a_body_past_the_limit_is_refused(client, declared):
    body = b" " * (MOST_JSON + 1)
    refused = client.post("/api/v1/roll", content=body if declared else iter([body]))
    assert (refused.status_code, refused.json()) == (413, {"error": "the request is past the limit of 1 MB"})


def test_odds_have_a_tighter_limit_than_on_the_command_line(client, monkeypatch):
    monkeypatch.setattr("passado.web.attending.MOST_BRANCHES", 100)
    refused = client.post("/api/v1/odds", json={"a": "red:solo", "b": "red:ganger"})
    assert (refused.status_code, "limit of 100 ways" in refused.json()["error"]) == (422, True)


def test_no_request_can_name_a_file(client, tmp_path):
    file = tmp_path / "secret.toml"
    file.write_text('game = "tavern"\nname = "Hidden Name"\n')
    sides = {"sides": {"a": [{"fighter": str(file)}], "b": ["tavern:cook"]}}
    asked = [
        ("roll", PAIR | {"a": str(file)}),
        ("odds", PAIR | {"b": str(file)}),
        ("duel", PAIR | {"a": str(file)}),
        ("show", {"fighter": str(file)}),
        ("simulate", sides),
        ("fights", sides),
    ]
    for path, body in asked:
        refused = client.post(f"/api/v1/{path}", json=body)
        assert refused.status_code == 422
        assert "files cannot be opened here" in refused.json()["error"]


def test_no_request_can_bring_code(client, tmp_path):
    mark = tmp_path / "ran"
    code = tmp_path / "rules.py"
    code.write_text(f"open({str(mark)!r}, 'w').close()\n")
    assert client.post("/api/v1/roll", json=PAIR | {"rules": str(code)}).status_code == 422
    assert client.post("/api/v1/files?name=rules.py", content=code.read_bytes()).status_code == 422
    assert not mark.exists()


@pytest.mark.parametrize("headers", [{}, bearing("wrong"), bearing(""), {"Cookie": "passado_gm=wrong"}])
@pytest.mark.parametrize("path", ["/", "/players", "/api/v1/fights", "/api/v1/players", "/openapi.json"])
def test_on_the_network_everything_needs_a_token(opened, headers, path):
    assert opened.get(path, headers=headers).status_code == 401


def test_the_gms_link_leaves_a_cookie_and_no_token_in_the_address(opened):
    arrived = opened.get("/?token=gm-token&game=tavern")
    assert str(arrived.url) == "http://127.0.0.1:8642/?game=tavern"
    assert "HttpOnly" in arrived.history[0].headers["set-cookie"]
    assert opened.post("/api/v1/roll", json=PAIR).status_code == 200


def test_a_link_never_redirects_to_another_site(opened):
    link = opened.get("http://127.0.0.1:8642//other.example/?token=gm-token", follow_redirects=False)
    assert link.headers["location"] == "/other.example/"


def test_the_gm_stays_the_gm_after_opening_the_players_link(opened):
    opened.get("/?token=gm-token")
    opened.get("/players?token=players-token")
    assert opened.get("/api/v1/fights").status_code == 200


def test_the_players_token_opens_the_players_view_and_no_other_route(opened):
    made = opened.post("/api/v1/fights", json=PAIR | {"name": "x"}, headers=bearing(TOKENS.gm))
    Room().arrange(made.json()["uid"], shown=True)
    paths = opened.get("/openapi.json", headers=bearing(TOKENS.gm)).json()["paths"]
    routes = [
        (method, path)
        for path in paths
        for method in paths[path]
        if not re.search("v1/players|/seat(/|$)", path)
    ]
    assert len(routes) > 15
    for method, path in [*routes, ("get", "/fights/x"), ("get", "/lab"), ("post", "/api/v1/players/x")]:
        assert opened.request(method, path, headers=bearing(TOKENS.players)).status_code == 403
    assert opened.get("/api/v1/players/x", headers=bearing(TOKENS.players)).status_code == 200


def test_on_the_network_it_answers_to_addresses_but_not_to_strangers_names(opened):
    def status(host):
        return opened.get("/api/v1/games/tavern", headers={"Host": host} | bearing(TOKENS.gm)).status_code

    assert status("192.0.2.7:8642") == status(socket.gethostname()) == 200
    assert status("other.example") == 403


def test_tokens_outlive_a_restart_in_a_private_file(tmp_path):
    file = tmp_path / "new" / "tokens.json"
    first = Tokens.kept_in(file)
    assert first.gm != first.players
    assert Tokens.kept_in(file) == first
    assert os.name == "nt" or file.stat().st_mode & 0o077 == 0
    file.write_text('{"gm": "", "players": ""}')
    assert all(Tokens.kept_in(file))


def test_the_link_offers_the_home_network_before_a_vpn_s_and_the_gm_may_choose(monkeypatch, opened):
    named = {
        "lo": "127.0.0.1",
        "tun0": "10.8.0.2",
        "docker0": "172.17.0.1",
        "Wi-Fi": "10.0.0.7",
        "x": "169.254.3.3",
    }
    adapters = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in named.items()]
    monkeypatch.setattr(socket, "gethostname", lambda: "den")
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    opened.headers.update(bearing(TOKENS.gm))
    opened.post("/api/v1/fights", json=PAIR | {"name": "x"})

    def hosts(**changes):
        seating = opened.patch("/api/v1/fights/x/seating", json=changes).json()
        return {seating[link].split("/")[2] for link in ("link", "players_link")}, list(seating["addresses"])

    assert hosts() == ({"10.0.0.7:8642"}, ["10.0.0.7", "10.8.0.2", "172.17.0.1", "den.local"])
    assert hosts(address="10.8.0.2")[0] == {"10.8.0.2:8642"}
    adapters.clear()
    assert hosts()[0] == {"den.local:8642"}
    assert Access("0.0.0.0", TOKENS).own_url(80) == "http://localhost:80"


@pytest.mark.parametrize("origins_only", [True, False])
def test_an_allowed_site_calls_the_api_with_a_token_and_never_with_the_gm_s_cookie(origins_only):
    tabletop = read_origin("http://LocalHost:30000/game")
    access = Access("127.0.0.1", TOKENS, (tabletop,), origins_only)
    with TestClient(
        create_app(access=access), "http://127.0.0.1:8642", cookies={"passado_gm": TOKENS.gm}
    ) as client:

        def call(origin, token=None, path="/api/v1/roll"):
            headers = {"Origin": origin, "Sec-Fetch-Site": "cross-site"} | (bearing(token) if token else {})
            answer = client.post(path, json=PAIR, headers=headers)
            return answer.status_code, answer.headers.get("access-control-allow-origin")

        assert call(tabletop, TOKENS.gm) == (200, "http://localhost:30000")
        assert [call(tabletop, token)[0] for token in (None, "wrong", TOKENS.players)] == [401, 401, 403]
        assert call("http://localhost:30001", TOKENS.gm) == (403, None)
        assert call(tabletop, TOKENS.gm, "/lab")[0] == 403
        client.cookies.clear()
        assert client.get("/api/v1/fights").status_code == (200 if origins_only else 401)


@pytest.mark.parametrize("typed", ["*", "null", "localhost:30000", "https://*.example", "http://x:port"])
def test_an_allowed_origin_is_one_site(typed):
    with pytest.raises(BadInput, match="should be one site"):
        read_origin(typed)
