"""What to buy next: the answer, then every purchase with its gain."""

from collections.abc import Iterable, Mapping

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from passado.questions.improve import Improvement, Purchase
from passado.report.style import UNSETTLED, bar, chance, points, table

UNSEEN = 0.0005
"""A loss that rounds to nothing."""


def render(improvement: Improvement) -> Group:
    clear = [p for p in improvement.purchases if p.rank]
    parts: list[RenderableType] = [Text(_headline(improvement, clear), "bold"), _now(improvement)]
    if improvement.provisional:
        parts.insert(
            0, Text(f"Stopped early, with {improvement.untried} of the purchases not tried.", "bold")
        )
    parts += [Text(UNSETTLED, "yellow")] * (not improvement.settled)
    parts += map(Text, _afar(improvement, clear))
    if clear:
        parts += ["", _purchases(improvement, clear), "", *_best_value(clear)]
    parts += [
        Text(f"{title}: {', '.join(things)}.") for title, things in _unranked(improvement).items() if things
    ]
    return Group(*parts, *(Text(line, "dim") for line in _method(improvement)))


def so_far(improvement: Improvement) -> str:
    """For a progress bar."""
    best = [f", and {p.win:.0%} with {p.name}" for p in improvement.purchases[:1] if p.rank]
    margin = f" ±{points(improvement.margin)}" if improvement.margin else ""
    return f"{improvement.fighter} {improvement.win:.0%}{margin}{''.join(best)} so far"


def _unranked(improvement: Improvement) -> dict[str, list[str]]:
    unranked = [p for p in improvement.purchases if not p.rank]
    worse = [p for p in unranked if p.gain < -UNSEEN - 2 * p.margin]
    return {
        "No gain": [p.name for p in unranked if p.method == "exact" and p not in worse],
        "No clear gain": [p.name for p in unranked if p.method != "exact" and p not in worse],
        "Worse than nothing": [f"{p.name} ({_gain(p)})" for p in worse],
    }


def _headline(improvement: Improvement, clear: list[Purchase]) -> str:
    name, basket = improvement.fighter, improvement.basket
    if not (improvement.purchases or improvement.untried):
        return f"{name} can afford nothing with {_costs(improvement.budget or {}) or 'this budget'}."
    if not clear:
        if improvement.untried:
            return "Nothing clearly helps so far."
        within = f" that {_costs(improvement.budget)} can buy" if improvement.budget else ""
        return f"No one purchase{within} clearly helps {name} here."
    if basket:
        things, wins = " + ".join(basket.names), chance(basket.win, basket.margin, False)
        return f"Best together: {things}, for {_costs(basket.cost)}. {name} then wins {wins}."
    best = [p for p in clear if p.rank and p.rank[0] == 1]
    if len(best) == 1:
        wins = chance(best[0].win, best[0].margin, False)
        return f"Best: {best[0].name}, for {_cost(best[0])}. {name} then wins {wins}."
    return f"Best, and too close to call: {', '.join(p.name for p in best)}."


def _now(improvement: Improvement) -> Text:
    wins, margin = improvement.wins, improvement.margin
    each = ", ".join(f"{name} {chance(win, margin, False)}" for name, win in wins.items())
    against = f"against {next(iter(wins))}" if len(wins) == 1 else f"on average ({each})"
    start = "in reach" if improvement.distance is None else f"{improvement.distance} m apart"
    budget = f" Budget: {_costs(improvement.budget)}." if improvement.budget else ""
    now = chance(improvement.win, margin)
    return Text(f"Now {improvement.fighter} wins {now} {against}, starting {start}.{budget}")


def _afar(improvement: Improvement, clear: list[Purchase]) -> list[str]:
    lines, spent = [], {p.currency for p in clear}
    if afar := improvement.afar:
        doubt = "" if afar.settled else ", by a search that had not settled"
        lines.append(
            f"They start in reach, where {' and '.join(afar.gunners)} would rather shoot from afar. "
            f"From {afar.distance} m, {improvement.fighter} wins {chance(afar.win, afar.margin)}{doubt}. "
            f"Add --distance {afar.distance} to rank the purchases from there."
        )
    if clear and (
        idle := {
            currency: cost for currency, cost in (improvement.budget or {}).items() if currency not in spent
        }
    ):
        lines += [f"The {_costs(idle)} buys nothing that clearly helps."] * any(idle.values())
    return lines


def _purchases(improvement: Improvement, clear: list[Purchase]) -> Table:
    opponents = list(improvement.wins) if 1 < len(improvement.wins) <= 4 else []
    rows: Iterable[list[RenderableType]] = (
        [
            _place(p.rank),
            p.name,
            _cost(p),
            _gain(p),
            bar(p.gain / clear[0].gain, 10),
            *(_signed(p.gains[name]) for name in opponents),
            *([] if _unpriced(clear) else [f"{p.gain_per_cost * 100 * 100:.2f}", _place(p.value_rank)]),
        ]
        for p in clear
    )
    value = [] if _unpriced(clear) else [">Per 100", ">Value rank"]
    return table(
        [">Rank", "Purchase", ">Cost", ">Points gained", "", *(f">{name}" for name in opponents), *value],
        rows,
    )


def _best_value(clear: list[Purchase]) -> list[Text]:
    best: dict[str, list[str]] = {}
    for purchase in () if _unpriced(clear) else clear:
        if purchase.value_rank and purchase.value_rank[0] == 1:
            best.setdefault(purchase.currency, []).append(purchase.name)
    return [Text(f"Best value in {currency}: {' or '.join(names)}.") for currency, names in best.items()]


def _method(improvement: Improvement) -> list[str]:
    play = _play(improvement.fighter, improvement.tactics)
    how = f"Exact, as in `duel`, with {play}."
    if improvement.method == "search":
        how = f"Searched with {play}. ± is a 95% margin. Ranks that overlap are too close to call."
    if unsettled := [p.name for p in improvement.purchases if p.rank and not p.settled]:
        how += f" The search had not settled for {', '.join(unsettled)}."
    return [how, *(f"Left out: {thing}." for thing in improvement.left_out)]


def _play(name: str, tactics: Mapping[str, str]) -> str:
    a, b = tactics.values()
    return f"{a} play on both sides" if a == b else f"{name} playing {a} against {b}"


def _unpriced(purchases: list[Purchase]) -> bool:
    return all(purchase.cost == 1 for purchase in purchases)


def _place(rank: tuple[int, int] | None) -> str:
    return "-".join(map(str, dict.fromkeys(rank or ())))


def _gain(purchase: Purchase) -> str:
    return (
        f"{purchase.gain * 100:+.0f} ±{points(purchase.margin)}"
        if purchase.margin
        else _signed(purchase.gain)
    )


def _signed(gain: float) -> str:
    return f"{gain * 100:+.{2 if 0 < abs(gain) < 0.001 else 1}f}"


def _cost(purchase: Purchase) -> str:
    return _costs({purchase.currency: purchase.cost}) or "nothing"


def _costs(costs: Mapping[str, int]) -> str:
    return " and ".join(f"{cost:,} {currency}" for currency, cost in costs.items() if cost)
