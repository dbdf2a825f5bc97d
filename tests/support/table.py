"""Fights at the table, in the toy game: a d6 plus skill hits on 4, for 1 HP (a haymaker: -2, for 3)."""

from passado.table.fight import Fight
from support.dice import no_more_dice


def brawler(name, hp=6, **fields):
    return {"game": "tavern", "name": name, "hp": hp, **fields}


def red(name, **fields):
    """DEX 6 and every skill 4, so all contests are even; BODY 6 and WILL 6 give 40 HP. The knife does 2d6."""
    skills = {"melee_weapon": 4, "brawling": 4, "evasion": 4}
    knife = {"name": "knife", "class": "medium"}
    return {"game": "red", "name": name, "dex": 6, "body": 6, "skills": skills, "weapons": [knife]} | fields


def veil(name, **fields):
    sword = {"name": "sword", "damage": 2}
    return {"game": "veil", "name": name, "melee": 60, "dodge": 40, "weapons": [sword]} | fields


def ep(name, **fields):
    """INIT 6, Wound Threshold 6, and 60 to hit before the blade's size bonus."""
    blade = {"name": "blade", "size": "standard", "form": "bladed"}
    body = {"som": 20, "durability": 30}
    return {"game": "ep", "name": name, **body, "melee": {"bladed": 60}, "weapons": [blade]} | fields


def fight_of(crew, foes, **options):
    encounter = {"sides": {"crew": crew, "foes": foes}, "players": ["crew"]}
    return Fight.new(encounter, **{"first": "crew", "seed": 1} | options)


def brawl(**options):
    """Ann and Bo against Cy and Di. The order is Ann 9, Cy 7, Bo 5, Di 3."""
    sides = {"crew": [brawler("Ann"), brawler("Bo")], "gang": [brawler("Cy"), brawler("Di")]}
    return Fight.new({"sides": sides}, dice=[9, 5, 7, 3], **options)


def bout(hp=6, **options):
    """Ann against Cy. Ann goes first."""
    return Fight.new(brawler("Ann", hp), brawler("Cy", hp), first="a", **options)


def state(fight, name):
    return fight.show().fighters[name]


def seat(fight, name):
    return next(seat for seat in fight.show().order if seat.name == name)


def turns(fight, count):
    """End so many turns, and give the round and name of each one that follows."""
    boards = [fight.next() and fight.show() for _ in range(count)]
    return [(board.round, board.turn) for board in boards]


def picture(fight):
    """All that a fight shows, but for its name and the counts that undo changes."""
    board = fight.show().to_json()
    return {key: value for key, value in board.items() if key not in ("name", "revision", "undone")}


def exactly(*faces):
    """The keywords for a step that must use these faces, and no others."""
    return {"dice": faces, "ask": no_more_dice}
