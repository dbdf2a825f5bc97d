"""Small questions of every kind, put as a program written for f8e7f43 would put them.

Run by that release's Python, this prints the shapes that tests/released/f8e7f43/answers.json holds.
"""

import io
import json
import os
import tempfile
import time
from collections.abc import Mapping
from contextlib import redirect_stdout, suppress

from starlette.testclient import TestClient

import passado
from passado.cli import main
from passado.web.app import create_app


def fencer(name, **fields):
    sword = {"name": "sword", "damage": 2, "dice": "1d4"}
    return {"game": "veil", "name": name, "melee": 60, "dodge": 40, "health": 4, "weapons": [sword], **fields}


ANN, BO = fencer("Ann"), fencer("Bo", melee=50)
FALLEN = fencer("Bo", state={"health": 0})
ARMOURED = fencer("Ann", armor=50), fencer("Bo", armor=50)
GROUP = {"players": ["crew"], "sides": {"crew": [ANN, fencer("Cy")], "gang": [BO, fencer("Di")]}}
SAMPLES = ("red:solo", "red:ganger"), ("veil:duelist", "veil:lancer"), ("ep:duelist", "ep:guard")

# The names that the release's manual shows. Nothing else is recorded, so all else may change.
KEYS = "a b draw crew gang Ann Bo Cy Di red veil ep 0"
STATE = "hp sp_body sp_head injuries prone unconscious health damage wounds kinetic"
ROLL = f"""verdict do defend hit damage down effects after events kind text rule faces terms total dice seed
    {STATE}"""
ODDS = "do defend hit stopped miss defence armor damage mean_damage down effects options odds defences"
SHEET = f"""name game dex body melee dodge som durability state weapons rof price blueprint_price warnings
    {STATE}"""
DUEL = """win method margin fights options mover do lose defend tied why plan plan_win rounds left_out weighed
    check seed positions seconds provisional"""
ADVICE = "options do target win margin"
SIMULATION = "win margin fights seed seconds sides fighters rounds value hp_left hangs_on left_out"
BALANCE = """pick rows count win any_down any_dead margin close players down dead vary side risk tactics
    targets seed seconds provisional"""
REVIEW = """moves step who side do best cost margin defences start luck choices rulings chart round verdict
    win winner labels assumed seconds provisional"""
PLAYTEST = "summary sentence strongest name fighter price win fixes findings mended_rules"
STEP = f"number round actor target answers told {ROLL}"
BOARD = f"id uid name revision round turn steps fighters question who die text dice answers {STATE}"
EXPORT = f"""format name game players settings code orders sheets steps revision log step position order
    initiative turns at fighters side sheet state waiting last_target {STEP}"""
ITEM = "uid kind game name revision changed deleted fields warnings card items total replaced fights"
LIBRARY = "format library uid kind deleted versions fields in_full warnings saved fights changed fight"
SEAT = "fight fighter acts question token words pinned hidden odds seated link id"


def single_actions():
    for a, b in SAMPLES:
        yield f"roll {a}", ROLL, passado.roll(a, b, seed=3)
        yield f"odds {a}", ODDS, passado.odds(a, b)
        yield f"show {a}", SHEET, passado.show(a).to_json()
    yield "miss", ROLL, passado.roll(ANN, BO, dice=[100])
    yield "odds against the fallen", ODDS, passado.odds(ANN, FALLEN)
    yield "compare", ODDS, passado.compare(ANN, BO)
    yield "rulebook", "rules text", passado.rulebook("red", "red.armor")


def duels():
    for method in "exact", "search":
        terms = {"method": method, "effort": 0.1}
        yield method, DUEL, passado.duel(ANN, BO, check=True, seed=1, **terms)
        yield f"{method}, b fixed", DUEL, passado.duel(ANN, BO, first="b", tactics={"b": "strike"}, **terms)
        yield (
            f"{method}, both fixed",
            DUEL,
            passado.duel(ANN, BO, tactics=dict.fromkeys("ab", "strike"), **terms),
        )
    yield "stalemate", DUEL, passado.duel(*ARMOURED)
    yield "finished", DUEL, passado.duel(ANN, FALLEN)
    yield "both down", DUEL, passado.duel(fencer("Ann", state={"health": 0}), FALLEN)


def a_finished_duel_that_is_searched():
    yield "finished", DUEL, passado.duel(ANN, FALLEN, method="search")


def simulations():
    yield "pair", SIMULATION, passado.simulate(ANN, BO, fights=50, seed=1)
    yield "group", SIMULATION, passado.simulate(GROUP, margin=0.1, seed=1)
    yield "stalemate", SIMULATION, passado.simulate(*ARMOURED, tactics="strike", fights=5, seed=1)
    yield "finished", SIMULATION, passado.simulate(ANN, FALLEN, fights=5, seed=1)
    yield "balance", BALANCE, passado.balance(GROUP, vary="Bo", margin=0.1, most=2)
    deadly = {"sides": {"crew": ["red:solo"], "gang": ["red:ganger"]}}
    yield "balance with deaths", BALANCE, passado.balance(deadly, margin=0.1, most=1, tactics="strike")


def playtests():
    study = {"game": "veil", "builds": [ANN], "opponents": [BO], "hunt": {"effort": 0.1}}
    yield "hunt", PLAYTEST, passado.playtest(study, workers=1)


def fights():
    for case, sides, first in ("pair", (ANN, BO), "a"), ("group", (GROUP,), "crew"):
        fight = passado.Fight.new(*sides, first=first, seed=1)
        yield f"{case}: review at the start", REVIEW, fight.review()
        yield f"{case}: odds", ODDS, fight.odds("strike", target="Bo")
        yield f"{case}: advice", ADVICE, fight.advise()
        yield f"{case}: do", STEP, fight.do("strike", target="Bo", dice=[100])
        yield f"{case}: next", STEP, fight.next()
        yield f"{case}: review", REVIEW, fight.review()
        yield f"{case}: gm", STEP, fight.gm("damage 9", target="Bo")
        yield f"{case}: review after a fall", REVIEW, fight.review()
        yield f"{case}: show", BOARD, fight.show()
        yield f"{case}: export", EXPORT, fight.export()
    fight = passado.Fight.new(ANN, BO, first="a")
    with suppress(passado.Paused):
        fight.do("strike", wait={"dice": "everyone"})
    yield "waiting", BOARD, fight.show()


def the_library():
    library, roster = passado.Library(), b"Game,Name,DEX,Body\nred,Razor,6,6\n"
    yield "add", ITEM, library.add(passado.load(ANN))
    yield "file", "kind things problems", (contents := passado.read_file("mooks.csv", roster))
    yield "take", ITEM, library.take(contents)
    yield "export", LIBRARY, library.export()


def commands():
    passado.Library().add(passado.load(ANN))
    passado.Library().add(passado.load(BO))
    lines = {
        "roll my:Ann my:Bo --seed 1": ROLL,
        "odds my:Ann my:Bo": ODDS,
        "show my:Ann": SHEET,
        "duel my:Ann my:Bo": DUEL,
        "simulate my:Ann my:Bo --fights 20 --seed 1": SIMULATION,
        "balance my:Ann my:Bo --margin 0.1 --most 1": BALANCE,
        "fight new my:Ann my:Bo --first a --seed 1": BOARD,
        "fight advise": ADVICE,
        "fight do strike --dice 100": STEP,
        "fight show": BOARD,
        "fight review": REVIEW,
    }
    for line, names in lines.items():
        with redirect_stdout(io.StringIO()) as printed, suppress(SystemExit):
            main([*line.split(), "--json"])
        yield line, names, json.loads(printed.getvalue())


def routes():
    with TestClient(create_app(), "http://127.0.0.1:8642/api/v1") as client:

        def ask(request, names, body=None, **more):
            """What follows the method and the route in `request` only tells like cases apart."""
            reply = client.request(*request.split()[:2], json=body, **more)
            answer = reply.json()
            yield request, f"{reply.status_code} {names}", {str(reply.status_code): answer}
            return answer

        yield from question_routes(ask)
        yield from fight_routes(ask)
        yield from library_routes(ask)


def question_routes(ask):
    pair, illegal = {"a": ANN, "b": BO}, {"a": "red:solo", "b": "red:ganger", "do": "choke"}
    yield from ask("POST /roll", ROLL, pair | {"seed": 1})
    yield from ask("POST /roll (illegal)", "error rule", illegal)
    yield from ask("POST /roll (bad dice)", "error field", pair | {"dice": "x"})
    yield from ask("POST /odds", ODDS, pair)
    ruled = pair | {"rules": {"weapon_reach": "add"}}
    yield from ask("POST /compare", f"sentence rulings before {ODDS}", ruled)
    yield from ask("POST /compare (illegal)", "refusal", illegal)
    yield from ask("POST /duel", DUEL, pair)
    job = yield from ask("POST /duel?wait=false", "id status", pair)
    yield from ask("POST /simulate", SIMULATION, pair | {"fights": 20, "seed": 1})
    yield from ask("POST /balance", BALANCE, pair | {"margin": 0.1, "most": 1})
    yield from ask("POST /show", SHEET, {"fighter": ANN})
    yield from ask("POST /sheet", "show card toml file", {"fighter": ANN})
    yield from ask("GET /games/red/form", "fields blank")
    yield from ask("GET /studies", "studies id game name about")
    while job["status"] in ("waiting", "running"):
        time.sleep(0.05)
        _, _, reply = next(ask(f"GET /jobs/{job['id']}", ""))
        job = reply["200"]
    yield "a job that is done", f"status stage done result {DUEL}", job


def fight_routes(ask):
    step, strike = f"fight {BOARD} {STEP}", {"do": "strike", "target": "Bo"}
    yield from ask("POST /fights", BOARD, GROUP | {"name": "F", "first": "Ann", "seed": 1})
    yield from ask("POST /fights/F/advise", ADVICE, {"only": ["strike"]})
    yield from ask("POST /fights/F/do (paused)", BOARD, strike | {"pause": "dice"})
    yield from ask("POST /fights/F/do", step, strike | {"dice": [100]})
    yield from ask("POST /fights/F/next (stale)", "error", {"revision": 0})
    yield from ask("POST /fights/F/review", REVIEW, {})
    yield from ask("POST /fights/F/undo", step, {})
    yield from ask("GET /fights/F", BOARD)
    yield from ask("GET /fights/F/fighter?name=Ann", "fields")
    yield from ask("GET /fights/F/export", EXPORT)
    seating = yield from ask("PATCH /fights/F/seating", SEAT, {"pinned": True})
    yield from ask("GET /players", SEAT)
    invited = {"Authorization": f"Bearer {seating['link'].split('=')[-1]}"}
    seat = yield from ask("POST /seat/claim", SEAT, {"name": "Ann"}, headers=invited)
    seated = {"Authorization": f"Bearer {seat['token']}"}
    yield from ask("POST /seat/menu", SEAT, {}, headers=seated)
    yield from ask("POST /seat/next", SEAT, {}, headers=seated)
    yield from ask("POST /fights/F/auto", "steps", {"seed": 1})


def library_routes(ask):
    roster = b"Game,Name,DEX,Body\nred,Razor,6,6\nred,Typo,x,6\n"
    yield from ask("POST /files?name=mooks.csv", "kind fighters fields problems", content=roster)
    yield from ask("POST /library/items", ITEM, {"kind": "fighter", "fields": ANN})
    yield from ask("GET /library/items", ITEM)
    yield from ask("GET /library/export", LIBRARY)


GROUPS = (
    single_actions,
    duels,
    a_finished_duel_that_is_searched,
    simulations,
    playtests,
    fights,
    the_library,
    commands,
    routes,
)


def asked(group):
    """Each answer by its case, with its names. A result comes as its attributes, and again as its JSON."""
    for case, names, answer in group():
        yield case, names, answer
        if hasattr(answer, "to_json"):
            yield f"{case}, as JSON", names, json.loads(json.dumps(answer.to_json()))


def type_of(value):
    if isinstance(value, Mapping):
        return "dict"
    if isinstance(value, bool):
        return "bool"
    if isinstance(value, int | float):
        return "number"
    return "list" if type(value) in (list, tuple) else type(value).__name__


def shape(value, names):
    """A type's name; or a shape for each key, or `.attribute`, among `names`; or a list of its items' shapes.

    None stands for a value that was None, which says nothing of its type.
    """
    match kind := type_of(value):
        case "NoneType":
            return None
        case "str" | "bool" | "number" | "Fraction" | "Fighter":
            return kind
        case "dict":
            return {key: shape(value[key], names) for key in value if key in names} or kind
        case "list":
            shapes = [shape(item, names) for item in value]
            return [
                one for at, one in enumerate(shapes) if isinstance(one, dict) and one not in shapes[:at]
            ] or kind
    found = {name: getattr(value, name) for name in sorted(names) if hasattr(value, name)}
    return {f".{name}": shape(part, names) for name, part in found.items() if not callable(part)}


if __name__ == "__main__":
    lines = []
    for group in GROUPS:
        with tempfile.TemporaryDirectory() as os.environ["PASSADO_HOME"]:
            for case, names, answer in asked(group):
                recorded = shape(answer, {*names.split(), *KEYS.split()})
                lines.append(f'"{group.__name__}: {case}": {json.dumps(recorded)}')
    print("{", ",\n".join(lines), "}", sep="\n")
