"""The seat and the players' view in the engines that phones really have."""

import re
from pathlib import Path

import pytest

import passado
from passado import Room
from support.other_browsers import Firefox, WebKit, launched
from support.table import fight_of, red, state

SCRIPTS = Path(passado.__file__).parent / "web" / "static" / "js"


@pytest.mark.parametrize("kind", [Firefox, WebKit])
def test_a_player_takes_a_seat_and_a_turn_and_the_players_view_follows(kind, server, tmp_path):
    fight = fight_of([red("Ada", luck=3)], [red("Bo", dex=2, skills={}), red("Cy")], dice=[9, 2])
    Room().arrange(fight.uid, pinned=True)
    with launched(kind, tmp_path) as phone:
        phone.go(f"{server.url}/seat?invitation={Room().invitation()}")
        phone.press("#yours button", "Ada")
        phone.type("#yours input[type=number]", "2")
        phone.press('[aria-busy=false] [data-do="strike knife"]')
        phone.press('[data-target="Bo"]')
        phone.shows("#yours", "d10 for attack")
        phone.press(".faces button", "9")
        phone.shows("#yours", "d6 for damage")
        phone.type(".answering input", "3.5")
        phone.press("#yours button", "Enter")
        phone.shows("#log", "Ada spends 2 LUCK")
        assert state(fight, "Bo")["hp"] == 32

        phone.go(f"{server.url}/players")
        phone.shows("#order", "40/40")
        fight.gm("damage 7", target="Ada")
        phone.shows("#order", "33/40")
        assert phone.run("return document.documentElement.scrollWidth <= innerWidth")


def loaded_by(*entries):
    """Those scripts, and all that they import."""
    found, unread = {}, [SCRIPTS / entry for entry in entries]
    while unread:
        if (file := unread.pop().resolve()) not in found:
            found[file] = file.read_text(encoding="utf-8")
            unread += [file.parent / name for name in re.findall(r'"(\.\.?/[\w/-]+\.js)";', found[file])]
    return found


def test_no_script_has_a_lookbehind_which_stops_a_whole_page_before_safari_16_4():
    scripts = loaded_by(*SCRIPTS.rglob("*.js"))
    assert len(scripts) > 60
    assert [file.name for file, text in scripts.items() if re.search(r"\(\?<[=!]", text)] == []


def test_the_players_pages_use_nothing_that_safari_15_4_lacks():
    newer = r"\.to(Sorted|Spliced|Reversed)\(|\.with\(|\.groupBy\(|withResolvers|ompressionStream"
    scripts = loaded_by("seat/main.js", "players.js", "once.js", "theme.js")
    assert SCRIPTS.resolve() / "format.js" in scripts
    assert [file.name for file, text in scripts.items() if re.search(newer, text)] == []
