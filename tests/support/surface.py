"""All that a program can lean on, as sorted lines of text.

Run this file with a release's own interpreter to record that release:

    python tests/support/surface.py > tests/released/RELEASE/surface.txt
"""

import inspect
import os
import tempfile

import typer

import passado
from passado import cli, core
from passado.web.app import create_app

ROLLS = (
    ("red:solo", "red:ganger", None),
    ("red:sensei", "red:bouncer", "grab"),
    ("red:gunner", "red:solo", "shoot"),
    ("veil:lancer", "veil:duelist", None),
    ("ep:duelist", "ep:trooper", "strike feint=quick"),
    ("ep:enforcer", "ep:guard", None),
)
# The manual has always said that these give the engine's own types, and may change.
UNPROMISED = {"Fight.position", "Fighter.enlist"}
# Tables whose keys are figures or names, and not part of a format.
OPEN_TABLES = {"damage", "effects", "lengths"}


def parameters(name, function):
    try:
        listed = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return
    for place, parameter in enumerate(listed):
        if not parameter.name.startswith("_"):
            by_place = parameter.kind in (parameter.POSITIONAL_ONLY, parameter.POSITIONAL_OR_KEYWORD)
            yield f"{name} takes {parameter.name}"
            if by_place:
                yield f"{name} takes {parameter.name} in place {place}"
            if parameter.default is not parameter.empty:
                yield f"{name} can do without {parameter.name}"


def exports():
    for module in passado, core:
        for name in module.__all__:
            thing = getattr(module, name)
            yield f"{module.__name__} exports {name}"
            if inspect.isclass(thing) or inspect.isfunction(thing):
                yield from parameters(name, thing)
            if inspect.isclass(thing):
                yield from members(name, thing)


def members(name, kind):
    ours = [base for base in kind.__mro__ if base.__module__.startswith("passado")]
    for member in {key for base in ours for key in (*vars(base), *inspect.get_annotations(base))}:
        if not member.startswith(("_", "model_")) and f"{name}.{member}" not in UNPROMISED:
            yield f"{name} has {member}"
            if inspect.isroutine(method := getattr(kind, member, None)):
                yield from parameters(f"{name}.{member}", method)


def flags(command, words="passado"):
    yield f"command {words}"
    for parameter in command.params:
        for flag in (*parameter.opts, *parameter.secondary_opts):
            if flag.startswith("-"):
                yield f"command {words} {flag}"
    for name, below in getattr(command, "commands", {}).items():
        yield from flags(below, f"{words} {name}")


def routes():
    described = create_app().openapi()
    for path, methods in described["paths"].items():
        for method, route in methods.items():
            yield f"route {method} {path}"
            yield from (
                f"route {method} {path} takes {given['name']}" for given in route.get("parameters", ())
            )
            body = (
                route.get("requestBody", {}).get("content", {}).get("application/json", {}).get("schema", {})
            )
            model = described["components"]["schemas"].get(body.get("$ref", "").rpartition("/")[2], {})
            yield from (f"route {method} {path} takes {field}" for field in model.get("properties", ()))


def keys(value, path):
    yield f"key {path}"
    if isinstance(value, dict) and path.rpartition(".")[2] not in OPEN_TABLES:
        for key, inside in value.items():
            yield from keys(inside, f"{path}.{key}")
    elif isinstance(value, list):
        for inside in value:
            yield from keys(inside, f"{path}[]")


def answers():
    pair = "veil:duelist", "veil:warden"
    fight = passado.Fight.new(*pair, first="a", seed=1)
    simulated = passado.simulate(*pair, fights=20, seed=1)
    evenly_armoured = passado.load(pair[1]).changed({"armor": 1})  # which is far quicker to work out
    results = {
        "roll": passado.roll("red:solo", "red:ganger", seed=1),
        "odds": passado.odds(*pair),
        "show": passado.show("red:solo"),
        "rulebook": passado.rulebook("veil"),
        "duel": passado.duel(*pair, check=True, seed=1),
        "simulate": simulated,
        "replay": simulated.replay(1),
        "improve": passado.improve(pair[0], evenly_armoured, only="punch", fights=20, seed=1),
        "advise": fight.advise(),
        "board": fight.show(),
        "step": fight.do("strike", seed=1),
    }
    for name, result in results.items():
        yield from keys(result.to_json(), name)


def rolls():
    for a, b, do in ROLLS:
        for seed in range(1, 9):
            rolled = passado.roll(a, b, do, seed=seed)
            yield f"roll {a} {b} {do} --seed {seed} gives {rolled.dice} and {rolled.damage}"


def surface():
    return sorted({*exports(), *flags(typer.main.get_command(cli._app(""))), *routes(), *answers(), *rolls()})


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["PASSADO_HOME"]:
        print("\n".join(surface()))
