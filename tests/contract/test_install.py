"""The built wheel holds all that the product needs."""

import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_wheel_holds_every_file_of_the_package_and_rolls_an_attack(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    [wheel] = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(site := tmp_path / "site")

    def files(folder):
        return {
            f.relative_to(folder) for f in folder.rglob("*") if f.is_file() and "__pycache__" not in f.parts
        }

    assert files(site / "passado") == files(ROOT / "src" / "passado")
    script = "import passado; print(passado.__file__, passado.roll('red:solo', 'red:ganger').verdict)"
    said = subprocess.check_output([sys.executable, "-c", script], cwd=site, encoding="utf-8")
    assert said.startswith(str(site))
    assert "strike" in said
