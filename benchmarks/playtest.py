"""Playtests. Run: python benchmarks/playtest.py [grid] [studies] [planted]"""

import os
import subprocess
import sys
import tempfile
import time
import tomllib
from pathlib import Path

import tomli_w

import passado
from passado.core.registry import game_class

CELLS_TARGET, STUDY_TARGET = 30, 46
"""Seconds on two cores."""
PLANTED = [
    ("ep", "overhaul", "modifiers.called", 40, "fights: called shot"),
    ("ep", "overhaul", "feint.bare", 40, "fights: bare feint"),
    ("red", "brawling", "weapons.light.damage", "8d6", "must-have: Light weapon"),
    ("red", "brawling", "aim_penalty", 6, "fights: aimed at"),
    ("veil", "reach", "reach_step", 40, "must-have: sword: Reach +1"),
    ("veil", "reach", "unarmed_damage", 12, "fights: punch"),
]
"""Each with words of the problem that it makes."""
MODIFICATIONS = ["mono-filament", "shredder", "shock", "non-lethal"]
# 15 builds x 21 armours x 8 Frays x 8 skills x 5 options. The feints leave the bonus open.
LARGE = {
    "game": "ep",
    "hunt": False,
    "range": {},
    "base": {"som": 20, "durability": 40, "melee": {"bladed": 60}},
    "choices": {
        "size": {
            size: {"weapons": [{"size": size, "form": "bladed"}]} for size in ("light", "standard", "heavy")
        },
        "modification": {"plain": {}} | {mod: {"weapons.1.mods": [mod]} for mod in MODIFICATIONS},
    },
    "opponents": [{"name": "Target"}],
    "grid": {
        "b.armor.kinetic": {"from": 0, "to": 40, "step": 2},
        "b.fray": {"from": 20, "to": 90, "step": 10},
        "a.melee.bladed": {"from": 20, "to": 90, "step": 10},
    },
    "options": {
        "hit": "strike bonus=hit",
        "damage": "strike bonus=damage",
        **{f"{feint} feint": f"strike feint={feint}" for feint in ("bare", "quick", "complex")},
    },
}


def timed(name: str, study: str, folder: Path, target: int) -> None:
    """The whole command, from a cold process with no kept answers to the last file of the report."""
    began, before = time.perf_counter(), os.times()
    command = [sys.executable, "-m", "passado", "playtest", study, "--out", str(folder / "report")]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    seconds, cpu = time.perf_counter() - began, sum(os.times()[2:4]) - sum(before[2:4])
    cells = len((folder / "report" / "cells.csv").read_bytes().splitlines()) - 1
    print(f"{name:16} {cells:8,} cells {seconds:6.1f} s ({cpu:.0f} s of CPU), against a target of {target} s")


def one_by_one() -> None:
    """The same kind of cell from `odds`, for comparison."""
    fighter = {"game": "ep", **LARGE["base"], "weapons": [{"size": "heavy", "form": "bladed"}]}
    passado.odds(fighter, fighter)
    began = time.process_time()
    for armour in range(40):
        passado.odds(fighter, {**fighter, "armor": {"kinetic": armour}}, "strike feint=quick")
    print(f"100,000 calls of passado.odds would take {(time.process_time() - began) * 2500:,.0f} s of CPU")


def grid(folder: Path) -> None:
    (folder / "large.toml").write_text(tomli_w.dumps(LARGE), encoding="utf-8")
    timed("a large grid", str(folder / "large.toml"), folder, CELLS_TARGET)
    one_by_one()


def bundled(folder: Path) -> None:
    for study in passado.studies():
        timed(study.id, study.id, folder, STUDY_TARGET)


def planted(folder: Path) -> None:
    """Each broken rule goes into a bundled study's own rules, so that nothing marks it out."""
    for game, stem, setting, value, shows_as in PLANTED:
        text = (game_class(game).home() / "studies" / f"{stem}.toml").read_text(encoding="utf-8")
        study = tomllib.loads(text)
        study |= {"rules": {**study.get("rules", {}), setting: value}, "questions": []}
        found = passado.playtest(study)
        fix = next((fix for fix in found.fixes if shows_as in fix.problem), None)
        verdict = (
            "NOT FOUND" if not fix else "undone" if fix.mended and setting in fix.rules else "NOT UNDONE"
        )
        print(f"{game} {setting}={value}: {verdict} in {found.seconds:.0f} s")
        print(*(f"  {fix.sentence}" for fix in found.fixes), f"  {found.verdict}", sep="\n", flush=True)


def main() -> None:
    parts = {"grid": grid, "studies": bundled, "planted": planted}
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["PASSADO_HOME"] = scratch
        for name in sys.argv[1:] or ("grid", "studies"):
            parts[name](Path(scratch))


if __name__ == "__main__":
    main()
