"""A playtest's fixes as house rules, and its cells as CSV. In both, a name stays text."""

import csv
from io import StringIO

from passado.questions.playtest import Playtest

_FORMULA = ("=", "+", "-", "@", "\t", "\r")


def _comment(text: str) -> str:
    return "# " + "".join(letter if letter.isprintable() else " " for letter in text)


def house_rules(playtest: Playtest) -> str:
    """The fixes as a file, with the settings that they were found under. Rules in Python are not in it."""
    import tomli_w

    reasons = {name: fix.problem for fix in playtest.fixes for name in fix.rules}
    lines = [tomli_w.dumps({"game": playtest.game, "name": f"Fixes for {playtest.name}"})]
    for reason in dict.fromkeys([None, *reasons.values()]):
        lines += [f"\n{_comment(reason)}.\n"] if reason else []
        rules = playtest.mended_rules.items()
        lines.append(tomli_w.dumps({name: value for name, value in rules if reasons.get(name) == reason}))
    return "".join(lines)


def spreadsheet(playtest: Playtest) -> str:
    """A row for each cell, with a column for each axis."""
    cells = list(playtest.cells())
    axes = list(dict.fromkeys(axis for cell in cells for axis in cell["at"]))
    text = StringIO()
    rows = csv.writer(text)
    for number, cell in enumerate(cells):
        if not number:
            names = (axes if key == "at" else [key] for key in cell)
            rows.writerow(_inert(name) for some in names for name in some)
        row, place = list(cell.values()), list(cell).index("at")
        row[place : place + 1] = map(cell["at"].get, axes)
        rows.writerow(map(_inert, row))
    return text.getvalue()


def _inert(value: object) -> object:
    """A spreadsheet would run text that starts like a formula. A number, even a negative one, is safe."""
    if isinstance(value, float):
        return round(value, 6)
    return f"'{value}" if isinstance(value, str) and value.startswith(_FORMULA) else value
