"""Files that are not Unicode, and paths and cells that do not say what they seem to."""

import io

import openpyxl
import pytest

import passado
from passado import BadInput
from passado.files.fighters import read_fighters
from support.cli import run

NAMES = [
    ("cp1250", "Jeż"),
    ("mac-roman", "Noël"),
    ("shift-jis", "タカ"),
    ("cp1254", "Işık"),
    ("cp1251", "Ёж"),
]


def roster(folder, name, encoding):
    (folder / "crew.csv").write_text(f"Name,DEX,BODY,Evasion\n{name},5,5,3\n", encoding=encoding)
    return folder / "crew.csv"


@pytest.mark.parametrize(("encoding", "name"), NAMES)
def test_a_code_page_is_read_when_named_and_doubted_when_not(tmp_path, encoding, name):
    file = roster(tmp_path, name, encoding)
    sheet = run(f"show --json --encoding {encoding}", file).json
    assert (sheet["name"], sheet["warnings"]) == (name, [])
    [warning] = passado.load(file).warnings
    assert f'"{name.encode(encoding).decode("cp1252")}"' in warning
    assert "--encoding" in warning


def test_every_command_tells_its_doubt_apart_from_its_answer(tmp_path):
    ran = run("odds --json red:solo", roster(tmp_path, "Zoé", "cp1252"))
    assert "hit" in ran.json
    assert ran.err.startswith('Note: crew.csv was read as Windows-1252, which gives "Zoé"')


def test_the_code_page_reaches_an_encounters_rosters_and_spares_its_unicode(tmp_path):
    roster(tmp_path, "Jeż", "cp1250")
    (tmp_path / "fight.toml").write_text('[sides]\n"żuk" = ["crew.csv"]\nb = ["red:solo"]', encoding="utf-8")
    assert passado.load_encounter(tmp_path / "fight.toml", encoding="cp1250").sides["żuk"][0].name == "Jeż"
    assert passado.load(tmp_path / "crew.csv").name == "Je¿"


@pytest.mark.parametrize("encoding", ["cp99", "base64", "a\0"])
def test_an_unknown_encoding_is_refused(encoding):
    with pytest.raises(BadInput, match="not a known encoding"):
        passado.load("red:solo", encoding=encoding)


@pytest.mark.parametrize("stem", ["tiny", "ned", "rook", "bo", "fay", "mara", "una"])
def test_a_windows_path_opens_whatever_letter_follows_its_backslash(tmp_path, stem):
    (tmp_path / "mooks").mkdir()
    (tmp_path / "mooks" / f"{stem}.toml").write_text('game = "red"\ndex = 4\nbody = 4')
    (tmp_path / "fight.toml").write_text(f'[sides]\na = ["mooks\\{stem}.toml"]\nb = ["red:solo"]')
    assert passado.load_encounter(tmp_path / "fight.toml").sides["a"][0].name == stem


@pytest.mark.parametrize("cell", ["#REF!", "#NUM!", "=A1&2"])
@pytest.mark.parametrize(("place", "where"), [(0, r"A \(Name\)"), (3, r"D \(Weapon\)")])
def test_a_cell_with_no_result_is_no_name(cell, place, where):
    row, book, data = ["Ann", 5, 5, "axe", "heavy"], openpyxl.Workbook(), io.BytesIO()
    row[place] = cell
    book.active.append(["Name", "DEX", "BODY", "Weapon", "Class"])
    book.active.append(row)
    book.save(data)
    with pytest.raises(BadInput, match=f"row 2, column {where}: .*no result"):
        read_fighters("a.xlsx", data.getvalue())
