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
Origins = Annotated[
    list[str] | None,
    typer.Option(
        "--allow-origin",
        metavar="URL",
        help="Let that site's pages, such as a virtual tabletop's, call the API with a token.",
    ),
]
Browser = Annotated[bool, typer.Option("--browser/--no-browser", help="Open the pages in a browser.")]


def serve(
    port: Port = 8642,
    host: Host = None,
    browser: Browser = True,
    origins: Origins = None,
    rule: o.Rule = None,
    rules: o.Rules = None,
) -> None:
    """Serve the table screen, the lab and the HTTP API."""
    # Imported here, so that `passado --help` does not wait for them.
    from passado.store.database import data_folder
    from passado.web.access import Access, Tokens, read_origin
    from passado.web.api.solving import warm_up
    from passado.web.app import create_app
    from passado.web.house import House
    from passado.web.server import Server, listen

    files = [passado.load_rules(file, run_code=True) for file in rules or ()]
    house = House([*files, *(o.house_rules([typed], None) for typed in rule or ())])
    allowed = tuple(map(read_origin, origins or ()))
    tokens = Tokens.kept_in(data_folder() / "tokens.json") if host or allowed else None
    access = Access(host or Access.host, tokens, allowed, origins_only=not host)
    listener = listen(access.host, port)
    port = listener.getsockname()[1]
    url = access.url(port)

    app = create_app(house, access)

    def ready() -> None:
        path = f"/?token={access.tokens.gm}" if access.tokens and host else "/"
        print(f"Passado is at {url}{path}", flush=True)
        if tokens and host:
            print(f"Keep that link to yourself. The players' is {url}/players?token={tokens.players}")
            others = "".join(f", or try {address}" for address in list(access.addresses())[1:3])
            print(f"If a phone cannot connect, let Python through this computer's firewall{others}.")
        if tokens and allowed:
            print(f"Pages of {', '.join(allowed)} may call the API, with Authorization: Bearer {tokens.gm}")
        print("Press Ctrl+C to stop. Fights are saved after every step.", flush=True)
        if browser:
            app.state.site.jobs.start(warm_up, None)
            threading.Thread(target=webbrowser.open, args=(access.own_url(port) + path,), daemon=True).start()

    Server(app, ready).serve_on(listener)
