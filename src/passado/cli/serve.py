"""`passado serve`."""

import threading
import webbrowser
from typing import Annotated

import typer

import passado
from passado.cli import options as o

Port = Annotated[int, typer.Option(metavar="N", min=0, max=65535, help="0 takes any free port.")]
Host = Annotated[
    str | None,
    typer.Option(
        metavar="ADDRESS", help="Open to the local network, as with 0.0.0.0. Tokens are then needed."
    ),
]
Browser = Annotated[bool, typer.Option("--browser/--no-browser", help="Open the pages in a browser.")]


def serve(
    port: Port = 8642, host: Host = None, browser: Browser = True, rule: o.Rule = None, rules: o.Rules = None
) -> None:
    """Serve the table screen, the lab and the HTTP API."""
    # Imported here, so that `passado --help` does not wait for them.
    from passado.store.database import data_folder
    from passado.web.access import Access, Tokens
    from passado.web.api.solving import warm_up
    from passado.web.app import create_app
    from passado.web.house import House
    from passado.web.server import Server, listen

    files = [passado.load_rules(file, run_code=True) for file in rules or ()]
    house = House([*files, *(o.house_rules([typed], None) for typed in rule or ())])
    access = Access(host, Tokens.kept_in(data_folder() / "tokens.json")) if host else Access()
    listener = listen(access.host, port)
    port = listener.getsockname()[1]
    url = access.url(port)

    app = create_app(house, access)

    def ready() -> None:
        path = f"/?token={access.tokens.gm}" if access.tokens else "/"
        print(f"Passado is at {url}{path}", flush=True)
        if access.tokens:
            print(f"Keep that link to yourself. The players' is {url}/players?token={access.tokens.players}")
        print("Press Ctrl+C to stop. Fights are saved after every step.", flush=True)
        if browser:
            app.state.site.jobs.start(warm_up, None)
            threading.Thread(target=webbrowser.open, args=(access.own_url(port) + path,), daemon=True).start()

    Server(app, ready).serve_on(listener)
