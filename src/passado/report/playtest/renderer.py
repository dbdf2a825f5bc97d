"""Running vl-convert in a process of its own. Short of address space, it aborts that process."""

import json
import subprocess
import sys
from base64 import b64decode, b64encode
from collections.abc import Sequence
from importlib.util import find_spec
from typing import Any, NamedTuple

_SECONDS_EACH = 60


class Rendered(NamedTuple):
    results: list[bytes]
    """Of the first calls, as far as they got."""
    failure: str = ""


def is_installed() -> bool:
    return find_spec("vl_convert") is not None


def render(calls: Sequence[tuple[str, dict[str, Any]]]) -> Rendered:
    """Each call is a function of vl-convert's, with its arguments."""
    if not is_installed():
        return Rendered([], "vl-convert is not installed, and has no build for Windows on Arm")
    command, asked = [sys.executable, "-P", __file__], json.dumps(calls).encode()
    try:
        ran = subprocess.run(command, input=asked, capture_output=True, timeout=_SECONDS_EACH * len(calls))
    except (OSError, subprocess.TimeoutExpired):
        return Rendered([], "the chart renderer did not start, or did not finish")
    results = [b64decode(line) for line in ran.stdout.split(b"\n")[:-1]]
    if len(results) == len(calls):
        return Rendered(results)
    return Rendered(results, "the chart renderer failed, as it does when `ulimit -v` limits memory")


def _serve() -> None:
    import vl_convert

    for function, arguments in json.load(sys.stdin):
        made = getattr(vl_convert, function)(**arguments)
        print(b64encode(made.encode() if isinstance(made, str) else made).decode(), flush=True)


if __name__ == "__main__":
    _serve()
