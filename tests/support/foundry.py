"""Small Foundry VTT actors of our own, built from parts."""

import copy

from hypothesis import strategies as st


def item(kind, name, effects=(), **system):
    return {"_id": name, "type": kind, "name": name, "system": system, "effects": list(effects)}


def skill(name, level, **more):
    return item("skill", name, level=level, **more)


def weapon(name="Pipe", kind="weapon", **more):
    usual = {"weaponType": "medMelee", "isRanged": False, "damage": "2d6", "rof": 2, "attackmod": 0}
    carried = {"equipped": "equipped", "handsReq": 1} if kind == "weapon" else {"isWeapon": True}
    return item(kind, name, **usual | {"weaponSkill": "Melee Weapon"} | carried | more)


def armor(name, body=0, head=0, ablation=0, **more):
    locations = {
        "isBodyLocation": bool(body),
        "isHeadLocation": bool(head),
        "bodyLocation": {"sp": body or 9, "ablation": ablation},
        "headLocation": {"sp": head or 9, "ablation": 0},
    }
    return item("armor", name, **{"equipped": "equipped", "penalty": 0} | locations | more)


def effect(name, *changes, **more):
    listed = [{"key": key, "mode": mode, "value": str(value)} for key, mode, value in changes]
    return {"name": name, "disabled": False, "changes": listed, **more}


def actor(*items, effects=(), hp=35, installed=(), **stats):
    stats = {"dex": 6, "ref": 5, "body": 7, "will": 0, "move": 4} | stats
    return {
        "name": "Dockhand",
        "type": "mook",
        "system": {
            "stats": {stat: {"value": value} for stat, value in stats.items()},
            "derivedStats": {"hp": {"value": hp, "max": 35}, "seriouslyWounded": 20},
            "installedItems": {"list": list(installed)},
        },
        "items": list(items),
        "effects": list(effects),
    }


def old_layout(value):
    """The same document as versions before 0.82 saved it: under `data`, and with numbers as text."""
    if isinstance(value, dict):
        return {"data" if key == "system" else key: old_layout(member) for key, member in value.items()}
    if isinstance(value, list):
        return [old_layout(member) for member in value]
    return str(value) if type(value) is int else value


def slots(value):
    for key in value.keys() if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from slots(value[key])


def damaged(document, data):
    """Any document, with three of its values replaced by ones of other kinds."""
    for _ in range(3):
        holder, key = data.draw(st.sampled_from(list(slots(document))))
        holder[key] = copy.deepcopy(
            data.draw(st.sampled_from([None, "", "x", -3, 1.5, 10**9, True, [], [1], {"a": 1}]))
        )
    return document
