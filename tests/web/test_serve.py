"""`passado serve`, as a process."""

import os
import re
import signal
import subprocess
import sys

import httpx

from passado.table.fight import Fight
from passado.web.server import listen
from support.cli import run


def test_it_serves_on_loopback_under_house_rules_and_stops_at_once_with_a_viewer_connected(tmp_path):
    (tmp_path / "easy.toml").write_text('game = "tavern"\ntarget = 2\n')
    Fight.new("tavern:sailor", "tavern:cook", name="Test")
    command = [
        sys.executable,
        "-m",
        "passado",
        "serve",
        "--no-browser",
        "--port",
        "0",
        "--rules",
        "easy.toml",
    ]
    with subprocess.Popen(
        command, cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as server:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())[0]
            with httpx.Client(base_url=f"{url}/api/v1", timeout=60, trust_env=False) as api:
                pair = {"a": {"game": "tavern"}, "b": {"game": "tavern"}, "do": "strike"}
                assert api.post("/odds", json=pair).json()["hit"] == "5/6"
                with api.stream("GET", "/fights/Test/stream") as stream:
                    lines = (line for line in stream.iter_lines() if line.startswith("data"))
                    assert next(lines) == 'data: {"revision": 0}'
                    server.send_signal(signal.SIGINT if os.name == "posix" else signal.SIGTERM)
                    errors = server.communicate(timeout=60)[1]
        finally:
            server.kill()
    assert errors == ""
    assert os.name != "posix" or server.returncode == 0


def test_a_busy_port_is_a_plain_error():
    with listen("127.0.0.1", 0) as taken:
        port = taken.getsockname()[1]
        ran = run(f"serve --no-browser --port {port}")
    assert (ran.status, ran.out) == (2, "")
    assert ran.err == f"passado: port {port} is in use, perhaps by Passado; choose another with --port\n"
