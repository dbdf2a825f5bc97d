"""`passado roll` and `passado odds`."""

import passado
from passado.cli import options as o
from passado.cli.terminal import ask_choice, ask_face, emit


def roll(
    a: o.A,
    b: o.B,
    do: o.Do = None,
    defend: o.Defend = None,
    dice: o.Dice = "",
    ask: o.Ask = False,
    seed: o.Seed = None,
    changes: o.Set = None,
    hold: o.Hold = None,
    rule: o.Rule = None,
    rules: o.Rules = None,
    until: o.Until = "down",
    as_json: o.Json = False,
) -> None:
    """Resolve one Action of A against B, and explain every number."""
    first, second = o.fighters([a, b], changes)
    result = passado.roll(
        first,
        second,
        do,
        defend,
        dice=dice,
        seed=seed,
        hold=hold,
        rules=o.house_rules(rule, rules),
        until=until,
        ask=ask_face if ask else None,
        decide=ask_choice if ask else None,
    )
    emit(result, as_json)


def odds(
    a: o.A,
    b: o.B,
    do: o.Do = None,
    defend: o.Defend = None,
    changes: o.Set = None,
    hold: o.Hold = None,
    rule: o.Rule = None,
    rules: o.Rules = None,
    until: o.Until = "down",
    as_json: o.Json = False,
) -> None:
    """Give the exact odds of one Action of A against B. Without --do, also rank all of A's options."""
    first, second = o.fighters([a, b], changes)
    house = o.house_rules(rule, rules)
    emit(passado.odds(first, second, do, defend, hold=hold, rules=house, until=until), as_json)
