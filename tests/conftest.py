import gc
import os
import sys
import tempfile
import tomllib
from pathlib import Path

import pytest
from hypothesis import settings

from passado.engine.workers import collect_seldom

TAVERN = Path(__file__).parent.parent / "examples" / "tavern"

collect_seldom()  # as the command does

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


def pytest_configure(config):
    """Make the toy game findable by its entry point, here and in subprocesses, without installing it."""
    site = tempfile.TemporaryDirectory()
    config.add_cleanup(site.cleanup)
    points = tomllib.loads((TAVERN / "pyproject.toml").read_text())["project"]["entry-points"][
        "passado.games"
    ]
    info = Path(site.name, "tavern-1.0.dist-info")
    info.mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: tavern\nVersion: 1.0\n")
    lines = [f"{name} = {target}" for name, target in points.items()]
    (info / "entry_points.txt").write_text("\n".join(["[passado.games]", *lines]))
    folders = [site.name, str(TAVERN)]
    sys.path += folders
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [os.environ.get("PYTHONPATH"), *folders]))


@pytest.fixture(autouse=True, scope="module")
def _frozen_heap():
    """What earlier modules left for good is kept out of later collections, which would search it all."""
    gc.collect()
    gc.freeze()


@pytest.fixture(autouse=True)
def passado_home(tmp_path, monkeypatch):
    """No test touches the user's saved fights."""
    monkeypatch.setenv("PASSADO_HOME", str(tmp_path / "home"))
    return tmp_path / "home"
