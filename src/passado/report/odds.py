"""Exact odds, as percentages and a small histogram."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from rich.console import Group, RenderableType
from rich.text import Text

from passado.core.menu import NO_DEFENCE
from passado.questions.odds import Odds
from passado.questions.odds.attack import Option
from passado.report.style import bar, percent, table

_MOST_BARS = 12
_LEAST_SHOWN = Fraction(1, 200)
_FAILURES = {"miss": "misses", "defence": "is stopped by the defence", "armor": "is stopped by armour"}


def render(odds: Odds) -> Group:
    return Group(*_parts(odds))


def headline(odds: Odds) -> str:
    blows = f" over {odds.blows} blows" if odds.blows > 1 else ""
    verb, _, detail = odds.do.partition(" ")
    action = f"{odds.attacker}'s {verb}" + f" ({detail})" * bool(detail)
    if not _is_blow(odds):
        against = f" against {odds.defender}" * odds.targeted
        return f"{action}{against} succeeds {percent(odds.hit)} of the time."
    if odds.mean_damage and not odds.hit:  # as when the first blow breaks a shield
        return (
            f"{action} is stopped at first, but a later blow hurts {odds.defender} "
            f"{percent(1 - odds.damage[0])} of the time, for {float(odds.mean_damage):.2f} "
            f"damage on average{blows}; chance to drop: {percent(odds.down)}."
        )
    return (
        f"{action} hits {odds.defender} {percent(odds.hit)} of the time, for {float(odds.mean_damage):.2f} "
        f"damage on average{blows}; chance to drop: {percent(odds.down)}."
    )


def _is_blow(odds: Odds) -> bool:
    return bool(odds.mean_damage or odds.stopped["armor"])


def _fates(odds: Odds) -> dict[str, Fraction]:
    if not _is_blow(odds):
        return {"fails": 1 - odds.hit, "succeeds": odds.hit}
    names = _FAILURES | ({"defence": "is shrugged off"} if odds.defend == str(NO_DEFENCE) else {})
    failures = {names[where]: chance for where, chance in odds.stopped.items() if chance}
    return failures | {"gets through": odds.hit - odds.stopped["armor"]}


def _parts(odds: Odds) -> Iterator[RenderableType]:
    yield Text(headline(odds), "bold")
    yield Text("Exact odds." + f" {odds.defender}'s defence: {odds.defend}." * odds.targeted, "dim")
    yield from (Text(reminder, "yellow") for reminder in odds.reminders)
    yield from _bars("The first blow" if odds.blows > 1 else "The attempt", _fates(odds), Fraction(1))
    if odds.mean_damage:
        bands = dict(_bands(odds.damage))
        yield from _bars("Damage", bands, max(bands.values()))
    if odds.effects:
        yield from _effects(odds.effects)
    if len(odds.options) > 1:
        yield ""
        headers = f"{odds.attacker}'s options", "Defence", ">Hit", ">Damage", ">Drop", "Likeliest effect"
        yield table(headers, map(_option_row, odds.options))
        yield Text("Ranked by mean damage now. `passado duel` ranks them by the chance of winning.", "dim")


def _bars(title: str, chances: Mapping[str, Fraction], widest: Fraction) -> Iterator[RenderableType]:
    yield ""
    yield table((title, ">Chance", ""), ((name, percent(c), bar(c / widest)) for name, c in chances.items()))


def _effects(effects: Mapping[str, Fraction]) -> Iterator[RenderableType]:
    likely = {name: chance for name, chance in effects.items() if chance >= _LEAST_SHOWN}
    yield from _bars("Effect", likely or effects, Fraction(1))
    if likely and (rare := [f"{name} {percent(c, 2)}" for name, c in effects.items() if name not in likely]):
        yield Text(f"Rarer: {', '.join(rare)}.", "dim")


def _bands(damage: Mapping[int, Fraction]) -> Iterator[tuple[str, Fraction]]:
    """No damage, and then the rest in a few bands of equal width."""
    yield "0", damage[0]
    amounts = [amount for amount in damage if amount]
    low, high = min(amounts), max(amounts)
    width = (high - low) // _MOST_BARS + 1
    for start in range(low, high + 1, width):
        end = min(high, start + width - 1)
        chance = sum((damage[amount] for amount in amounts if start <= amount <= end), Fraction(0))
        yield str(start) if start == end else f"{start}-{end}", chance


def _option_row(option: Option) -> tuple[str, ...]:
    effect = next((f"{name} {percent(chance)}" for name, chance in option.effects.items()), "")
    mean = f"{float(option.mean_damage):.2f}"
    return option.do, option.defend, percent(option.hit), mean, percent(option.down), effect
