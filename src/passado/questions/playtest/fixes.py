"""The search for a change that mends a problem. Cheap figures choose what to try, and a duel decides."""

from bisect import bisect_left
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple

from passado.core.errors import BadInput
from passado.core.game import AnyGame
from passado.core.input.paths import leaves
from passado.core.pool import Pool
from passado.core.registry import make_game
from passado.core.settings import HouseRules
from passado.questions.playtest import words
from passado.questions.playtest.duels import Duels
from passado.questions.playtest.problems import Found
from passado.questions.playtest.results import Fix
from passado.questions.rulebook import Setting, rulebook

MOST_PROOFS = 4
"""Duels with best play, for one problem."""
_MOST_RUNGS, _MOST_DICE_ADDED = 40, 3


class Change(NamedTuple):
    settings: Mapping[str, Any]
    words: str
    size: float
    """As a share of the old value. One that the study itself proposes counts as none."""


Proposals = Mapping[str, Mapping[str, Any]]
"""Settings, by what they are called."""
Ladder = Sequence[Change]
"""Ever larger changes in one direction."""


def values_in(game: AnyGame) -> dict[str, Any]:
    """Each setting's value, by its dotted name."""
    return dict(leaves(game.rules.model_dump(mode="json", by_alias=True)))


def fixes_for(
    problems: Sequence[Found], game: str, trials: Proposals, recent: Collection[str], duels: Duels
) -> tuple[tuple[Fix, ...], str]:
    """With a verdict on them all. `recent` are the settings that the user's house rules change."""
    fixes, mended = list[Fix](), list[Found]()
    for found in problems:
        duels.progress("Looking for fixes", len(fixes) / len(problems))
        # A change that is to be made anyway is better than a further one.
        proposals = {fix.change: fix.rules for fix in fixes if fix.change} | dict(trials)
        made = all_changes(fixes)
        every = _promising(found, _Ladders(game, found.rules), proposals, recent, duels)
        changes = (
            c for c in every if all(made.get(name, value) == value for name, value in c.settings.items())
        )
        fixes.append(_proved(found, islice(changes, MOST_PROOFS), made, mended, duels))
        mended += [found] * fixes[-1].mended
    return tuple(fixes), _verdict(fixes)


def _verdict(fixes: Sequence[Fix]) -> str:
    if not (changes := {fix.change for fix in fixes if fix.mended}):
        return "No change was found that mends any of this." if fixes else "No problem was found."
    together = "The fixes also work when all are made together. " * (len(changes) > 1)
    return f"{together}Some other build may be the strongest under the changed rules; that was not tested."


def all_changes(fixes: Sequence[Fix]) -> dict[str, Any]:
    return {name: value for fix in fixes for name, value in fix.rules.items()}


def _proved(
    found: Found, changes: Iterable[Change], made: Mapping[str, Any], mended: Sequence[Found], duels: Duels
) -> Fix:
    """The first change that mends it, both alone and beside those `made`, and that brings back no problem."""
    problem, before, rules = found
    fix = Fix(problem.title, before.said, before.win, before.checks, "No fix was found.")

    def holds(one: Found, settings: Mapping[str, Any]) -> bool:
        return bool((shown := one.problem.shown(one.rules | HouseRules(settings), duels)) and shown.is_mended)

    for change in changes:
        after, joint = problem.shown(rules | HouseRules(change.settings), duels), {**made, **change.settings}
        if after and after.is_mended and (not made or all(holds(one, joint) for one in (*mended, found))):
            checks = (replace(check, figure=f"With the fix, {check.figure}") for check in after.checks)
            way = "up" if after.win > before.win else "down"
            outcome = f"That brought the {words.chance(before.win)} {way} to {after.figure}."
            return replace(
                fix,
                checks=(*fix.checks, *checks),
                outcome=outcome,
                change=change.words,
                rules=change.settings,
                after=after.win,
                mended=True,
            )
    return fix


def _promising(
    found: Found, every: "_Ladders", trials: Proposals, recent: Collection[str], duels: Duels
) -> Iterator[Change]:
    """The smallest changes that seem enough. If the caller reads on, larger ones follow."""
    problem, before, rules = found
    enough = problem.enough(problem.screened(rules, duels), before.win)
    usual, (own, shared) = problem.bystanders(rules, duels), problem.suspects(rules, duels)

    def eases(change: Change) -> bool:
        return problem.screened(rules | HouseRules(change.settings), duels) <= enough

    def is_aimed(change: Change) -> bool:
        is_free = shared.isdisjoint(change.settings) or set(change.settings) <= set(recent)
        return is_free or problem.bystanders(rules | HouseRules(change.settings), duels) == usual

    for ladders in every.in_turn(trials, own & set(recent), own - shared, own):
        working = (ladder for ladder in ladders if is_aimed(ladder[-1]) and eases(ladder[-1]))
        queue = [ladder[bisect_left(ladder, True, hi=len(ladder) - 1, key=eases) :] for ladder in working]
        while queue:
            queue.sort(key=lambda ladder: ladder[0].size)
            change, *further = queue.pop(0)
            yield change
            queue += [further[len(further) // 4 :]] * bool(further)


class _Ladders:
    """The changes that keep the sense of a game's rules, so that a penalty never becomes a bonus."""

    def __init__(self, game: str, rules: HouseRules) -> None:
        self._game, self._rules, self._written = game, rules, values_in(make_game(game))
        self._settings = {setting.name: setting for setting in rulebook(game, rules=rules).settings}
        self._grades = [word.choices for verb in make_game(game).verbs for word in verb.words]

    def in_turn(self, trials: Proposals, *suspects: set[str]) -> Iterator[list[Ladder]]:
        """The proposals that bear on the last of the suspects, and then each lot of those."""
        proposed = (Change(self._spelt(rules), name, 0) for name, rules in trials.items())
        yield [[c] for c in proposed if not suspects[-1].isdisjoint(c.settings) and self._keeps_sense(c)]
        left = dict(self._settings)
        for lot in suspects:
            settings = [left.pop(name) for name in list(left) if name in lot]
            ladders = ([*filter(self._keeps_sense, ladder)] for s in settings for ladder in self._of(s))
            yield list(filter(None, ladders))

    def _spelt(self, typed: Mapping[str, Any]) -> dict[str, Any]:
        """The settings that some rules change, by their own names."""
        changed = values_in(make_game(self._game, self._rules | HouseRules(typed)))
        return {name: value for name, value in changed.items() if value != self._settings[name].value}

    def _keeps_sense(self, change: Change) -> bool:
        """No number gets a new sign, and no grade passes another, as a bare feint might a quick one."""
        written, was = self._written, {name: setting.value for name, setting in self._settings.items()}
        now = was | dict(change.settings)
        for name in (name for name in change.settings if type(now[name]) is int):
            ends, (table, _, grade) = sorted((written[name], was[name])), name.rpartition(".")
            if now[name] * written[name] <= 0 and not ends[0] <= now[name] <= ends[1]:
                return False
            grades = {f"{table}.{other}" for choices in self._grades if grade in choices for other in choices}
            for other in (other for other in grades - {name} if type(now.get(other)) is int):
                order = written[name] - written[other]
                if order * (was[name] - was[other]) > 0 >= order * (now[name] - now[other]):
                    return False
        try:
            make_game(self._game, self._rules | HouseRules(change.settings))
        except BadInput:
            return False
        return True

    def _of(self, setting: Setting) -> Iterator[Ladder]:
        """A number moves by its own size at most, or back as far as written. A reading only goes back."""
        was, written = setting.value, self._written[setting.name]
        rungs = [[(written, 1.0)]] * (was != written and type(was) is not int)
        if type(was) is int:
            grain = _grain(was, written)
            steps = range(
                grain, min(max(abs(was), abs(was - written), grain), _MOST_RUNGS * grain) + 1, grain
            )
            rungs += ([(was + way * step, step / max(abs(was), grain)) for step in steps] for way in (-1, 1))
        elif isinstance(was, str) and not setting.choices:
            with suppress(BadInput):
                pool = Pool.parse(was)
                rungs += (
                    [(str(p), abs(p.mean / (pool.mean or 1) - 1)) for p in pools] for pools in _pools(pool)
                )
        for ladder in rungs:
            yield [Change({setting.name: now}, words.change(setting, now), size) for now, size in ladder]


def _grain(was: int, written: int) -> int:
    """The step in which a designer would think of this number."""
    return 5 if was % 5 == written % 5 == 0 and max(abs(was), abs(written)) >= 10 else 1


def _pools(pool: Pool) -> Iterator[list[Pool]]:
    dice, flat = pool
    if dice:
        yield [Pool(dice[:count], flat) for count in range(len(dice) - 1, 0, -1)]
        yield [Pool(dice + dice[-1:] * more, flat) for more in range(1, _MOST_DICE_ADDED + 1)]
    if flat > 0:
        yield [Pool(dice, now) for now in range(flat - 1, 0, -1)]
        yield [Pool(dice, flat + more) for more in range(1, flat + 1)]
