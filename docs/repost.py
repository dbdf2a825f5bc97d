"""Rewrite the study pages, which are the bundled studies' posts. Run: python docs/repost.py [STUDY...]"""

import sys
import tempfile
from pathlib import Path

import passado

HERE = Path(__file__).parent
STUDIES = "ep:overhaul", "red:brawling", "veil:reach"


def repost(study: str) -> None:
    page = f"study-{study.replace(':', '-')}"
    with tempfile.TemporaryDirectory() as scratch:
        report = passado.write_report(passado.playtest(study), scratch).parent
        post = (report / "summary.md").read_text(encoding="utf-8")
        for old in HERE.glob(f"images/{page}*.png"):
            old.unlink()
        for number, chart in enumerate(sorted(report.glob("charts/*.png")), 1):
            picture = f"images/{page}-{number}.png"
            (HERE / picture).write_bytes(chart.read_bytes())
            post = post.replace(f"charts/{chart.name}", picture)
    (HERE / f"{page}.md").write_text(post, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    for name in sys.argv[1:] or STUDIES:
        repost(name)
