"""What the child processes of the store's tests do. It has a module so that Windows can spawn them."""

from itertools import count

from passado.table.fight import Fight


def keep_writing(reports):
    fight = Fight.open()
    for number in count():
        step = fight.gm(f"modifier luck attack={number % 9 + 1} target=Ann") if number % 2 else fight.next()
        reports.send((step.number, step.do))


def write_one():
    Fight.open().gm("set hp=4 target=Ann", key="blow")


def write_some(name, steps, start):
    fight = Fight.open()
    start.wait()
    for number in range(steps):
        fight.gm(f"condition {name} {number} target=Ann")
