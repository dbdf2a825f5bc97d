"""Run Passado from a fresh clone, with nothing but Python 3.11 or later.

    python run.py roll red:solo red:ganger    any passado command
    python run.py test                        the tests; further arguments go to pytest
    python run.py lint                        Ruff, mypy and the import rules

The first run makes .venv beside this file and installs the pinned versions into it.
"""

import sys

try:
    import hashlib
    import os
    import signal
    import subprocess
    from contextlib import ExitStack
    from pathlib import Path
except KeyboardInterrupt:
    sys.exit(130)

ROOT = Path(__file__).resolve().parent
SOURCES = ROOT / "src"
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(SCRIPTS / ("python.exe" if os.name == "nt" else "python"))

LINTERS = (
    (PYTHON, "-m", "ruff", "check"),
    (PYTHON, "-m", "ruff", "format", "--check"),
    (PYTHON, "-m", "mypy", "--strict"),
    (str(SCRIPTS / "lint-imports"),),
)


def install(*extras: str) -> None:
    """Install Passado and any of its extras, unless that was done from these very files."""
    recipe = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    digest = hashlib.sha256(recipe + bytes(ROOT)).hexdigest()
    stamps = [VENV / f"installed-{part}" for part in ("passado", *extras)]
    if Path(PYTHON).exists() and all(stamp.exists() and stamp.read_text() == digest for stamp in stamps):
        return
    import venv

    print("Setting up Passado in .venv. This takes a minute or two, once.", file=sys.stderr, flush=True)
    try:
        link_sources()
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
        pip = PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-compile"
        wanted = "-c", "constraints.txt", "-e", f".[{','.join(extras)}]" if extras else "."
        subprocess.run((*pip, *wanted), cwd=ROOT, stdout=sys.stderr, check=True)
    except subprocess.CalledProcessError:
        sys.exit("Set-up failed; see above. It needs the internet, and on Debian or Ubuntu python3-venv.")
    link_sources()
    # pip would use one core for this, and would leave out an editable install.
    subprocess.run((PYTHON, "-m", "compileall", "-qq", "-j0", VENV, SOURCES), check=False)
    if "lint" not in extras:
        compile_kernels()
    for stamp in stamps:
        stamp.write_text(digest)


def compile_kernels() -> None:
    """Ask two small questions at once, so that no table has to wait for Numba later."""
    import tempfile

    questions = "simulate --tactics strike --fights 1", "duel --only strike"
    with tempfile.TemporaryDirectory() as home, ExitStack() as children:
        for question in questions:
            command = PYTHON, "-m", "passado", *question.split(), "veil:lancer", "veil:duelist"
            environment = {**os.environ, "PYTHONPATH": str(SOURCES), "PASSADO_HOME": home}

            children.enter_context(
                subprocess.Popen(
                    command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
                )
            )


def link_sources() -> None:
    """Make the editable install's path relative. Windows reads it in a code page, and may not start."""
    for link in VENV.glob("[Ll]ib/**/site-packages/*passado.pth"):
        link.write_text(os.path.relpath(SOURCES, link.parent) + "\n", encoding="ascii")


def run(*command: str, folder: Path | None = None) -> int:
    # Python skips a hidden .pth file, and iCloud hides whatever is in .venv.
    path = os.pathsep.join(filter(None, (str(SOURCES), os.environ.get("PYTHONPATH"))))
    with subprocess.Popen(command, cwd=folder, env={**os.environ, "PYTHONPATH": path}) as child:
        # Ctrl-C reaches the child too, which stops in its own way.
        signal.signal(signal.SIGINT, lambda *_: None)
        status = child.wait()
    return status if status >= 0 else 128 - status  # as a shell reports a signal


def main(arguments: list[str]) -> int:
    if arguments[:1] == ["test"]:
        install("test")
        return run(
            PYTHON, "-m", "pytest", *(arguments[1:] or ["-n", "auto", "--dist", "worksteal"]), folder=ROOT
        )
    if arguments == ["lint"]:
        install("lint")
        return max(run(*linter, folder=ROOT) for linter in LINTERS)
    install()
    if sys.platform != "win32":
        # The child inherits this, and takes any Ctrl-C once it has started and can do so plainly.
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    return run(PYTHON, "-m", "passado", *arguments)


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Passado needs Python 3.11 or later.")
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        print("passado: interrupted", file=sys.stderr)
        sys.exit(130)
