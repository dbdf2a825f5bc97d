"""Writing a report to a folder, over an earlier report and over nothing else."""

import json
import warnings
from collections.abc import Callable, Collection, Mapping
from hashlib import sha256
from os import PathLike
from pathlib import Path

from passado.core.errors import BadInput
from passado.files.writing import to_toml
from passado.questions.playtest import Playtest
from passado.questions.playtest.results import FIGHTERS
from passado.report.playtest import post, texts
from passado.report.playtest.outline import FIXES
from passado.report.playtest.page import html

PAGE, SUMMARY, CELLS, DOCUMENT = "report.html", "summary.md", "cells.csv", "report.json"
_RECORD = ".passado-report"
"""The digest of each file that was written, by which one that has been edited since is known."""


def write_report(
    playtest: Playtest, folder: str | PathLike[str], *, warn: Callable[[str], object] = warnings.warn
) -> Path:
    """Write the page, the post with its charts, the cells, the fighters and the fixes. Gives the page.

    The findings are written before any chart is drawn. `warn` is told of charts that could not be.
    """
    folder = Path(folder)
    files = {
        SUMMARY: post.markdown(playtest, {}).encode(),
        # Without the mark, Excel would read it in the machine's code page.
        CELLS: texts.spreadsheet(playtest).encode("utf-8-sig"),
        DOCUMENT: json.dumps(playtest.to_json()).encode(),
        **{path: to_toml(fighter).encode() for path, fighter in playtest.fighters.items()},
    }
    if playtest.mended_rules:
        files[FIXES] = texts.house_rules(playtest).encode()
    _write(folder, files)
    from passado.report.playtest.charts import pngs

    pictured = post.pictured(playtest)
    paths = [f"charts/{finding.id}.png" for finding in pictured]
    drawn, failure = pngs(pictured) if pictured else ([], "")
    pictures = {finding.id: path for finding, path in zip(pictured, paths[: len(drawn)], strict=False)}
    files |= {PAGE: html(playtest).encode(), SUMMARY: post.markdown(playtest, pictures).encode()}
    _write(folder, files | dict(zip(paths, drawn, strict=False)))
    if undrawn := paths[len(drawn) :]:
        warn(f"{', '.join(undrawn)} could not be drawn: {failure}. The rest of the report is written.")
    return folder / PAGE


def _write(folder: Path, files: Mapping[str, bytes]) -> None:
    earlier = earlier_report(folder, files)
    try:
        for inner in {folder / "charts", *((folder / name).parent for name in files)}:
            inner.mkdir(parents=True, exist_ok=True)
        # Old digests stay until the new files are in, so that an interrupted run can be repeated.
        digests = [_digest(data) for data in files.values()]
        (folder / _RECORD).write_text("\n".join([*digests, *earlier.values()]), encoding="ascii")
        for name, data in files.items():
            (folder / name).write_bytes(data)
        for stale in earlier.keys() - {folder / name for name in files}:
            stale.unlink()
    except OSError as error:
        raise _unwritable(folder, error) from None


def earlier_report(folder: Path, coming: Collection[str] = ()) -> dict[Path, str]:
    """The files that a new report would replace, with their digests. The user's own are refused."""
    try:
        if any(path.is_file() for path in (folder / "charts", folder / FIGHTERS, folder, *folder.parents)):
            raise BadInput("a file is in the way of this folder; choose another", source=str(folder))
        paths = [
            *(folder / name for name in (PAGE, SUMMARY, CELLS, DOCUMENT, FIXES, *coming)),
            *folder.glob("charts/[0-9]*.png"),
            *folder.glob(f"{FIGHTERS}/*-{'[0-9a-f]' * 8}.toml"),
        ]
        found = {path: _digest(path.read_bytes()) for path in paths if path.exists()}
        ours = (folder / _RECORD).read_bytes().split() if (folder / _RECORD).exists() else []
    except OSError as error:
        raise _unwritable(folder, error) from None
    for path, digest in found.items():
        if digest.encode() not in ours:
            problem = "is not from an earlier report, or has been edited; move it, or choose another folder"
            raise BadInput(problem, source=str(path))
    return found


def _digest(data: bytes) -> str:
    return sha256(data).hexdigest()


def _unwritable(folder: Path, error: OSError) -> BadInput:
    return BadInput(f"cannot be written: {error.strerror}", source=str(error.filename or folder))
