"""Past a limit the refusal is quick and clear. All are tried in one process, with little memory and time."""

import io
import json
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from openpyxl import Workbook

RED = 'game = "red"\ndex = 5\nbody = 5\n'
HEADER = "Game,Name,HP\n"
SHEET = "xl/worksheets/sheet1.xml"
ENTITIES = b"".join(b'<!ENTITY e%d "%s">' % (n + 1, b"&e%d;" % n * 10) for n in range(9))
LAUGHS = b'<!DOCTYPE a [<!ENTITY e0 "ha">%s]>' % ENTITIES
MERGED = b'</sheetData><mergeCells><mergeCell ref="A1:IP1048576"/></mergeCells>'

CAPPED = """
import json, resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (600 * 2**20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (40, 40))
from support.cli import run
for file in sys.argv[1:]:
    ran = run("fight new" if "encounter" in file else "show", file)
    print(json.dumps([ran.status, ran.err]), flush=True)
"""


def workbook(edit):
    """A small roster whose sheet is rewritten as the chunks that `edit` gives."""
    book, saved, edited = Workbook(), io.BytesIO(), io.BytesIO()
    book.active.append(["Game", "Name"])
    book.save(saved)
    with (
        zipfile.ZipFile(saved) as old,
        zipfile.ZipFile(edited, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as new,
    ):
        for name in old.namelist():
            with new.open(name, "w") as part:
                part.writelines(edit(old.read(name)) if name == SHEET else [old.read(name)])
    return edited.getvalue()


def with_rows(rows):
    return workbook(lambda xml: [xml.replace(b"</sheetData>", rows + b"</sheetData>")])


CASES = {
    "size.json": (lambda: "{" + " " * 11 * 2**20, "10 MB"),
    "size.toml": (lambda: "# x\n" * 300_000, "1 MB"),
    "nesting.json": (lambda: '{"a":' * 500_000, "32 levels"),
    "nesting.toml": (lambda: "a = " + "[" * 500_000, "32 levels"),
    "dotted.toml": (lambda: "a." * 400_000 + "a = 1", "32 levels"),
    "quotes.toml": (lambda: "a = " + "“" * 300_000 + "x", "not valid TOML"),
    "rows.csv": (lambda: HEADER + "tavern,Bo,1\n" * 500_000, "20,000 rows"),
    "columns.csv": (lambda: HEADER + "tavern," * 1_000_000, "400 columns"),
    "list.json": (lambda: json.dumps([{}] * 20_001), "20,000 fighters"),
    "dice.toml": (lambda: RED + '[[weapons]]\nclass = "light"\ndamage = "999999d999999"', "30 dice"),
    "hp.toml": (lambda: RED + "hp = 1000000", "past the limit"),
    "digits.toml": (lambda: RED + "hp = " + "9" * 500_000, "too many digits"),
    "hex.toml": (lambda: RED + "name = 0x" + "f" * 500_000, "too many digits"),
    "name.toml": (lambda: RED + f'name = "{"x" * 500_000}"', "limit of 100"),
    "weapons.toml": (lambda: RED + '[[weapons]]\nclass = "light"\n' * 20_000, "limit"),
    "encounter.toml": (
        lambda: "[sides]\na = [" + '{fighter = "red:solo", count = 200},' * 9999 + "]\nb = []",
        "200 fighters",
    ),
    "bomb.xlsx": (lambda: workbook(lambda xml: [xml, *[b" " * 2**20] * 700]), "50 MB"),
    "entities.xlsx": (lambda: workbook(lambda xml: [LAUGHS, xml.replace(b"Game", b"&e9;")]), "damaged"),
    "merged.xlsx": (lambda: workbook(lambda xml: [xml.replace(b"</sheetData>", MERGED)]), "20,000 rows"),
    "corner.xlsx": (lambda: with_rows(b'<row r="999999"><c r="CA999999"><v>1</v></c></row>'), "20,000 rows"),
    "size.md": (lambda: "DEX 5 BODY 5\n" * 100_000, "1 MB"),
    "blocks.md": (lambda: "DEX 5 BODY 5\n" * 2_001, "2,000 stat blocks"),
    "lines.md": (lambda: "x\n" * 50_001, "50,000 lines"),
    "far_row.xlsx": (lambda: with_rows(b'<row r="9999999999"><c><v>1</v></c></row>'), "20,000 rows"),
    "wide.xlsx": (lambda: with_rows(b'<row><c r="XFD2"/></row>' * 100_000), "400 columns"),
}


@pytest.fixture(scope="module")
def refusals(tmp_path_factory):
    folder = tmp_path_factory.mktemp("limits")
    for name, (make, _) in CASES.items():
        content = make()
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    child = subprocess.run(
        [sys.executable, "-c", CAPPED, *(folder / name for name in CASES)],
        cwd=Path(__file__).parent.parent,
        capture_output=True,
        text=True,
        check=False,
    )
    assert child.returncode == 0, child.stdout[-500:] + child.stderr[-2000:]
    return dict(zip(CASES, map(json.loads, child.stdout.splitlines()), strict=True))


@pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")
@pytest.mark.parametrize("name", CASES)
def test_a_file_past_a_limit_is_refused_in_one_short_line(refusals, name):
    status, message = refusals[name]
    assert (status, message.count("\n")) == (2, 1)
    assert CASES[name][1] in message
    assert len(message) < 400
