"""Rows of text cells, from delimited text or an Excel workbook."""

import csv
import io
import posixpath
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from typing import Any
from xml.etree import ElementTree

from passado.core.errors import BadInput, PassadoError, TooBig
from passado.files.limits import MEGABYTE, MOST_COLUMNS, MOST_ROWS, MOST_UNPACKED_BYTES

Grid = dict[int, list[str]]
"""The rows that hold anything, by their number in a spreadsheet."""

DELIMITERS = ",;\t|"
ABOVE_HEADER = 50
"""How many rows may stand above the header."""

_END = "\0"
_ERROR = re.compile(r"\s*+#(N/A|(REF|VALUE|DIV/0|NUM|NULL|SPILL|CALC|ERROR)!|NAME\?)\s*+")
_MERGED = re.compile(rb"<(?:\w+:)?mergeCell [^<>]*?ref=\"([A-Z]{1,3}\d{1,7}:[A-Z]{1,3}\d{1,7})\"")


class NoResult(str):
    """What a cell shows for an error, or for a formula that was never worked out."""


def letters(place: int) -> str:
    """A spreadsheet's name for the column at a place from 0."""
    return (letters(place // 26 - 1) if place >= 26 else "") + chr(ord("A") + place % 26)


def text_rows(name: str, text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    # A last line of our own shows whether an unclosed quote has swallowed the rest of the file.
    reader = csv.reader(io.StringIO(f"{text}\n{_END}"), delimiter=delimiter, skipinitialspace=True)
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            if cells == [_END]:
                return
            if cells and cells[-1].endswith(_END):
                break
            if any(cells):
                yield number, cells
    except csv.Error:
        number += 1
    raise BadInput("a quote opens here and is never closed, or a cell is far too long", f"row {number}", name)


def as_grid(name: str, rows: Iterable[tuple[int, list[str]]]) -> Grid:
    grid: Grid = {}
    for number, typed in rows:
        cells = [_tidied(cell) for cell in typed]
        while cells and not cells[-1]:
            cells.pop()
        if len(cells) > MOST_COLUMNS:
            raise TooBig(f"{name}: row {number} is past the limit of {MOST_COLUMNS} columns")
        if cells:
            grid[number] = cells
        if len(grid) > MOST_ROWS + ABOVE_HEADER:
            raise too_many_rows(name)
    return grid


def _tidied(cell: str) -> str:
    """An error keeps its text when a sheet is saved as CSV."""
    return NoResult(cell.strip()) if isinstance(cell, NoResult) or _ERROR.fullmatch(cell) else cell.strip()


def too_many_rows(name: str) -> TooBig:
    return TooBig(f"{name}: is past the limit of {MOST_ROWS:,} rows")


def workbook_grids(name: str, data: bytes) -> dict[str, Grid]:
    """Each visible sheet, as Excel shows it."""
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which are not read
            _check_archive(name, data)
            return _Workbook(name, data).grids()
    except PassadoError:
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged file
        raise BadInput("is not an .xlsx workbook, or is damaged", source=name) from error


def _check_archive(name: str, data: bytes) -> None:
    # zipfile unpacks no more than a member declares, so the declared sizes are safe to trust.
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MOST_UNPACKED_BYTES:
            raise TooBig(f"{name}: unpacks past the limit of {MOST_UNPACKED_BYTES // MEGABYTE} MB")
        for member in archive.infolist():
            with archive.open(member) as part:
                if b"<!ENTITY" in part.read(member.file_size).replace(b"\0", b""):
                    raise BadInput("declares XML entities, which no spreadsheet program writes", source=name)


def _merged_cells(data: bytes) -> dict[str, list[bytes]]:
    """By sheet. openpyxl reports them only when it loads a whole workbook, at a cost that has no limit."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:

        def links(part: str) -> list[tuple[dict[str, str], str]]:
            folder, name = posixpath.split(part)
            listed = ElementTree.fromstring(archive.read(posixpath.join(folder, "_rels", f"{name}.rels")))
            targets = (posixpath.join("/", folder, link.attrib["Target"]) for link in listed)
            return [(link.attrib, posixpath.normpath(t)[1:]) for link, t in zip(listed, targets, strict=True)]

        book = next(part for link, part in links("") if link["Type"].endswith("/officeDocument"))
        found = {link["Id"]: part for link, part in links(book)}
        sheets = ElementTree.fromstring(archive.read(book)).iterfind("{*}sheets/{*}sheet")
        parts = {
            s.attrib["name"]: found.get(key) for s in sheets for k, key in s.items() if k.endswith("}id")
        }
        present = set(archive.namelist()).intersection(parts.values())
        merged = {part: _MERGED.findall(archive.read(part)) for part in present}
        return {title: merged.get(part or "", []) for title, part in parts.items()}


class _Workbook:
    def __init__(self, name: str, data: bytes) -> None:
        self.name, self.data = name, data
        self.rows_left = 4 * 2**20  # Excel's last row, a few times over: formatting alone can reach it
        self.cells_left = MOST_ROWS * MOST_COLUMNS

    def _open(self, data_only: bool) -> Any:
        from openpyxl import load_workbook

        return load_workbook(io.BytesIO(self.data), read_only=True, data_only=data_only, keep_links=False)

    def grids(self) -> dict[str, Grid]:
        grids: dict[str, Grid] = {}
        saved, merged = None, _merged_cells(self.data)
        for sheet in self._open(data_only=False).worksheets:
            if sheet.sheet_state != "visible":
                continue
            formulas: list[tuple[int, int]] = []
            grid = as_grid(self.name, self._rows(sheet, formulas))
            if formulas:
                saved = saved or self._open(data_only=True)
                grid = self._with_results(grid, formulas, saved[sheet.title])
            self._spread(grid, merged[sheet.title])
            grids[sheet.title] = grid
            if sum(map(len, grids.values())) > MOST_ROWS + ABOVE_HEADER:
                raise too_many_rows(self.name)
        return grids

    def _rows(self, sheet: Any, formulas: list[tuple[int, int]]) -> Iterator[tuple[int, list[str]]]:
        sheet.reset_dimensions()  # the stated ones are often wrong, and rows past them would be lost
        for number, cells in enumerate(sheet.iter_rows(), 1):
            self._spend(1, len(cells))
            if cells:
                formulas += [(number, place) for place, cell in enumerate(cells) if cell.data_type == "f"]
                yield number, [_shown(cell) for cell in cells]

    def _spend(self, rows: int, cells: int) -> None:
        self.rows_left -= rows
        self.cells_left -= cells
        if min(self.rows_left, self.cells_left) < 0:
            raise TooBig(f"{self.name}: is past the limit of {MOST_ROWS:,} rows by {MOST_COLUMNS} columns")

    def _with_results(self, grid: Grid, formulas: list[tuple[int, int]], sheet: Any) -> Grid:
        """Each formula's saved result. One with none keeps its text, to be refused and not read as blank."""
        sheet.reset_dimensions()
        wanted = set(formulas)
        for number, cells in enumerate(sheet.iter_rows(max_row=formulas[-1][0]), 1):
            for place, cell in enumerate(cells):
                if (number, place) in wanted and (cell.value is not None or cell.data_type == "str"):
                    grid[number][place] = _shown(cell)
        return as_grid(self.name, grid.items())

    def _spread(self, grid: Grid, merged: list[bytes]) -> None:
        """A value merged over several rows belongs to each of them."""
        from openpyxl.utils import range_boundaries

        for cells in merged:
            left, top, right, bottom = (edge or 1 for edge in range_boundaries(cells.decode()))
            if right <= MOST_COLUMNS and (value := grid.get(top, [])[left - 1 : left]):
                self._spend(max(0, bottom - top), max(0, bottom - top + 1) * right)
                for row in filter(None, map(grid.get, range(top, bottom + 1))):
                    row += [""] * (right - len(row))
                    row[left - 1 : right] = value * (right - left + 1)


def _shown(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if cell.data_type in ("e", "f"):
        return NoResult(getattr(value, "text", value) or "=")
    if isinstance(value, int | float) and not isinstance(value, bool):
        return f"{value * 100:.12g}%" if "%" in (cell.number_format or "") else f"{value:.15g}"
    return str(value)
