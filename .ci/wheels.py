"""Check that the pins resolve to wheels on every system, so that nobody needs a compiler.

Run it with .venv's Python, after `python run.py lint` has installed uv there.
"""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SYSTEMS = {
    "x86_64-manylinux_2_28": ("3.11", "3.14"),
    "aarch64-manylinux_2_28": ("3.11", "3.14"),
    "x86_64-pc-windows-msvc": ("3.11", "3.14"),
    "aarch64-pc-windows-msvc": ("3.12", "3.14"),  # Numba has none there for 3.11
    "x86_64-apple-darwin": ("3.11", "3.13"),  # nor here for 3.14
    "aarch64-apple-darwin": ("3.11", "3.14"),
}
"""Each with the oldest and the newest Python that it can have."""


def complaint(system: str, python: str) -> str:
    resolve = sys.executable, "-m", "uv", "pip", "compile", "pyproject.toml", "-c", "constraints.txt"
    options = "--only-binary", ":all:", "--python-platform", system, "--python-version", python
    ran = subprocess.run((*resolve, *options), cwd=ROOT, capture_output=True, text=True)
    return f"{system}, Python {python}:\n{ran.stderr}" if ran.returncode else ""


if __name__ == "__main__":
    pairs = [(system, python) for system, pythons in SYSTEMS.items() for python in pythons]
    with ThreadPoolExecutor(4) as pool:
        complaints = "".join(pool.map(complaint, *zip(*pairs, strict=True)))
    if complaints:
        sys.exit(complaints)
    print(f"The pins resolve to wheels on {len(SYSTEMS)} systems.")
