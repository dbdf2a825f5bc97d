"""A check of any skill or stat against a DV, with wounds and LUCK applied."""

from collections.abc import Collection

from passado.core import Dice, Modifier, Phrase, Refusal, find, suggest
from passado.games.cyberpunk_red.rules import checks
from passado.games.cyberpunk_red.spec import stat_for
from passado.games.cyberpunk_red.state import Act, Outcome, Terms, View

DIFFICULTIES = {
    "simple": 9,
    "everyday": 13,
    "difficult": 15,
    "professional": 17,
    "heroic": 21,
    "incredible": 24,
    "legendary": 29,
}
_STATS = ("dex", "ref", "body", "will", "tech")
_EVERYONES = ("athletics", "concentration", "resist_torture_drugs")
_RULE = "red.plain-check"


def menu(me: View, words: Collection[str]) -> list[Phrase]:
    """Once there is a DV: the checks that anyone may be asked for, and those of my own skills."""
    if "dv" not in words:
        return []
    if "base" in words:
        return [Phrase("check")]
    skills = (skill for skill, level in me.sheet.skills.items() if level or skill in _EVERYONES)
    return [Phrase("check", skill.replace("_", " ")) for skill in skills]


def is_free(act: Act) -> bool:
    return act.action.get("free") is True


def _base(act: Act) -> Terms | None:
    me, name = act.me, act.action.item
    if act.action.get("base") is not None:
        return (Modifier(act.action.number("base"), name or "base", _RULE),)
    if skill := find(name, me.sheet.skills):
        return *_stat(me, stat_for(skill)), checks.skill(me.sheet, skill, _RULE)
    return _stat(me, stat) if (stat := find(name, _STATS)) else None


def _stat(me: View, stat: str) -> Terms:
    if stat not in ("dex", "ref"):
        return (Modifier(getattr(me.sheet, stat), stat.upper(), _RULE),)
    return checks.stat(me.sheet, stat.upper(), _RULE) + (
        checks.drugs_on_ref(me.sheet, me.stance) if stat == "ref" else ()
    )


def refuse(act: Act) -> Refusal | None:
    if not _base(act):
        fix = suggest(act.action.item, (*act.me.sheet.skills, *_STATS))
        return Refusal(f"name a skill on the sheet, or give another's stat and level as base=N; {fix}", _RULE)
    if act.action.get("dv") is None:
        return Refusal("say what must be beaten, like dv=15 or dv=difficult", _RULE)
    return None


def check(dice: Dice, act: Act) -> Outcome:
    terms = (_base(act) or ()) + checks.actor_modifiers(act)
    dv = DIFFICULTIES.get(act.action.text("dv"), act.action.number("dv"))
    won = dice.step(checks.against_dv, act.rules, checks.Check(checks.Roll("the check"), terms), dv).won
    return act.done() if won else act.failed()
