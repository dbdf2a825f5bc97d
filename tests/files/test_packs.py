"""Foundry VTT's compendium packs, and the LevelDB reader beneath them."""

import json
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import passado
from passado import BadInput, PassadoError, TooBig
from passado.files.fighters import read_fighters
from passado.files.leveldb import read_database
from support import leveldb
from support.cli import run
from support.foundry import actor, effect, item, skill

STIM = effect("Stim", ("system.stats.dex.value", 2, 1), _id="e1")
ACTORS = [
    actor(skill("Evasion", 2), item("drug", "Stim", [STIM])) | {"_id": "a", "name": "Awl"},
    actor(dex=None, body=None) | {"_id": "b", "name": "Barge"},
    actor(effects=[STIM], dex=3) | {"_id": "c", "name": "Chock"},
    actor() | {"_id": "d", "name": "Dowel"},
]
BETTER = skill("Evasion", 7)


def records(document, kind="actors", above=""):
    key, flat = above + document["_id"], dict(document)
    for part in {"items", "effects"} & flat.keys():
        flat[part] = [inner["_id"] for inner in document[part]]
        for inner in document[part]:
            yield from records(inner, f"{kind}.{part}", f"{key}.")
    yield f"!{kind}!{key}".encode(), json.dumps(flat).encode()


DATABASE = leveldb.database(
    {key: value for one in ACTORS for key, value in records(one)} | {b"!folders!f": b'{"name": "Crew"}'},
    {b"!actors.items!a.Evasion": json.dumps(BETTER).encode(), b"!actors!d": None},
)
EDITED = ACTORS[0] | {"items": [BETTER, ACTORS[0]["items"][1]]}
LINES = "".join(f"{json.dumps(one)}\n" for one in (*ACTORS, EDITED, {"_id": "d", "$$deleted": True}))


def read(files):
    return read_database("pack", {name: lambda data=data: data for name, data in files.items()})


@pytest.fixture(params=["crew", "crew.db", "crew.zip"])
def pack(request, tmp_path):
    (tmp_path / "crew").mkdir()
    with zipfile.ZipFile(tmp_path / "crew.zip", "w") as archive:
        archive.writestr("module/packs/crew.db", json.dumps(ACTORS[3]))
        for name, data in DATABASE.items():
            (tmp_path / "crew" / name).write_bytes(data)
            archive.writestr(f"module/packs/crew/{name}", data)
    (tmp_path / "crew.db").write_text(LINES)
    return tmp_path / request.param


def test_a_pack_is_a_roster_of_its_latest_actors_less_vehicles_and_is_left_untouched(pack):
    before = {file: file.stat().st_mtime_ns for file in pack.parent.rglob("*")}
    sheets = [passado.show(fighter).to_json() for fighter in passado.load_all(pack)]
    assert [(s["name"], s["dex"], s["evasion_base"]) for s in sheets] == [("Awl", 7, 14), ("Chock", 4, 4)]
    assert sheets[0]["warnings"][0].startswith("skipped Barge: Barge has no DEX")
    assert passado.load(f"{pack}:chock").name == "Chock"
    assert {file: file.stat().st_mtime_ns for file in pack.parent.rglob("*")} == before


def test_import_names_what_it_skipped_once(pack):
    ran = run("import", pack, "--out", pack.parent / "out")
    assert (ran.out.count("skipped Barge"), ran.out.count("Wrote")) == (1, 2)


def test_namesakes_are_numbered_and_a_damaged_line_is_named():
    twins = [json.dumps(actor() | {"_id": key}) for key in "xy"]
    found = read_fighters("a.db", "\r\n".join([*twins, '{"_id": "x", "na']).encode())
    assert [fighter.name for fighter in found] == ["Dockhand 1", "Dockhand 2"]
    assert "skipped line 3" in found[1].warnings[0]


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.db", b"some words", "not a Foundry VTT compendium"),
        ("a.db", json.dumps(skill("Judo", 1)).encode(), 'of type "skill", not a character'),
        ("a.zip", b"PK\3\4 and no more", "not a zip file"),
        ("000005.ldb", b"x", "give the whole folder"),
    ],
)
def test_what_is_no_pack_of_actors_is_refused(name, data, message):
    with pytest.raises(BadInput, match=message):
        read_fighters(name, data)


def test_packs_past_the_limits_are_refused():
    with pytest.raises(TooBig, match="20,000 fighters"):
        read_fighters("a.db", b'{"name": "x"}\n' * 20_001)
    bomb = leveldb.table_of(leveldb.sealed(leveldb.varint(2**31), b"\1"))
    with pytest.raises(TooBig, match="unpacks past the limit of 200 MB"):
        read(DATABASE | {"000005.ldb": bomb})


def test_a_zip_file_that_could_unpack_without_limit_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w", zipfile.ZIP_BZIP2) as archive:
        archive.writestr("crew.db", LINES)
    with pytest.raises(BadInput, match="unusual method; unzip it first"):
        passado.load_all(tmp_path / "a.zip")


def test_a_missing_table_is_named():
    with pytest.raises(BadInput, match=r"000005\.ldb is missing"):
        read({name: data for name, data in DATABASE.items() if name != "000005.ldb"})


def test_a_record_may_span_blocks_and_counts_only_once_it_is_whole():
    files = leveldb.database({b"k": b"old"}, {b"k": b"n" * 70_000})
    assert read(files) == {b"k": b"n" * 70_000}
    for cut in (3, 32_768, 69_000):
        assert read(files | {"000006.log": files["000006.log"][:cut]}) == {b"k": b"old"}


writes = st.dictionaries(st.text("ab", max_size=3).map(str.encode), st.none() | st.binary(max_size=200))


@given(writes, writes)
def test_a_database_reads_as_its_writes_in_order(old, new):
    assert read(leveldb.database(old, new)) == {k: v for k, v in (old | new).items() if v is not None}


@settings(max_examples=300)
@given(st.integers(0, len(DATABASE["000005.ldb"]) - 1), st.integers(1, 255))
def test_a_changed_byte_in_a_table_is_caught_or_harmless(place, bits):
    table = bytearray(DATABASE["000005.ldb"])
    table[place] ^= bits
    with suppress(PassadoError):
        assert read(DATABASE | {"000005.ldb": bytes(table)}) == read(DATABASE)


@settings(max_examples=300)
@given(st.binary(max_size=40), st.sampled_from(range(4)))
def test_any_bytes_under_a_good_checksum_give_records_or_one_of_our_errors(data, where):
    name, file = [
        ("MANIFEST-000002", leveldb.log(data)),
        ("000006.log", leveldb.log(leveldb.fixed(9, 8) + leveldb.fixed(2, 4) + data)),
        ("000005.ldb", leveldb.table_of(leveldb.sealed(data + bytes(4)))),
        ("000005.ldb", leveldb.table_of(leveldb.sealed(data, b"\1"))),
    ][where]
    with suppress(PassadoError):
        assert all(isinstance(value, bytes) for value in read(DATABASE | {name: file}).values())
