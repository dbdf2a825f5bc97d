"""The library, its encounters, rosters, survivors and bin, driven in any order against a plain model.

In the toy game a sheet is a `skill` and the most `hp`, and a wound is the HP that is left.
"""

import json
import os
import tempfile
from dataclasses import dataclass
from unittest import mock

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from passado import Fight, Library, read_file

NAMES = ["Ann", "Guard 1", "Guard 2", "Thug"]
SHEETS = st.tuples(st.integers(0, 3), st.integers(6, 9))
ROSTERS = st.dictionaries(st.sampled_from(NAMES), SHEETS, min_size=1)
ANY = st.integers(0, 99)
"""A place in a list of any length."""


@dataclass(eq=False)
class Person:
    uid: str
    name: str
    sheet: tuple[int, int]
    left: int | None = None
    binned: bool = False

    @property
    def expected(self):
        skill, most = self.sheet
        return skill, most, min(self.left or most, most)


def among(things, place):
    return things[place % len(things)]


class Campaign(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.environment = mock.patch.dict(os.environ, PASSADO_HOME=self.folder.name)
        self.environment.start()
        self.people, self.encounters, self.fights, self.clock = [], {}, [], 0

    def teardown(self):
        self.environment.stop()
        self.folder.cleanup()

    @property
    def living(self):
        return [person for person in self.people if not person.binned]

    def named(self, name):
        return next((person for person in self.living if person.name == name), None)

    def current(self, person):
        return (person.binned and self.named(person.name)) or person

    @initialize(sheet=SHEETS)
    def start(self, sheet):
        self.drop_a_roster(dict.fromkeys(NAMES, sheet))
        self.save_an_encounter("Gate", 0, [(1, 1), (2, 1), (3, 3)])
        for who in range(len(NAMES)):
            self.fight(who, who + 1)
            self.take_the_survivors(who, again=False)

    @rule(roster=ROSTERS)
    def drop_a_roster(self, roster):
        rows = "".join(f"tavern,{name},{skill},{hp}\n" for name, (skill, hp) in roster.items())
        for item in Library().take(read_file("crew.csv", f"game,name,skill,hp\n{rows}".encode())).items:
            if person := self.named(item.name):
                assert person.uid == item.uid
                person.sheet = roster[item.name]
            else:
                self.people.append(Person(item.uid, item.name, roster[item.name]))

    @precondition(lambda self: self.living)
    @rule(
        name=st.sampled_from(["Gate", "Yard"]),
        hero=ANY,
        foes=st.lists(st.tuples(ANY, st.integers(1, 3)), min_size=1, max_size=3),
    )
    def save_an_encounter(self, name, hero, foes):
        sides = {
            "crew": [(among(self.living, hero), 1)],
            "gang": [(among(self.living, foe), n) for foe, n in foes],
        }
        members = {
            side: [{"fighter": f"my:{p.uid}", "count": n} for p, n in some] for side, some in sides.items()
        }
        Library().add({"name": name, "sides": members, "players": ["crew"]})
        self.encounters[name] = [person for some in sides.values() for person, n in some for _ in range(n)]

    @precondition(lambda self: self.living)
    @rule(who=ANY, damage=st.integers(0, 5))
    def fight(self, who, damage):
        person = among(self.living, who)
        fight = Fight.new(f"my:{person.uid}", {"game": "tavern", "name": "Stranger"})
        _, most, left = person.expected
        left = max(1, left - damage)
        fight.gm(f"set hp={left}", target=person.name)
        self.fights.append({"fight": fight, "person": person, "left": None if left == most else left})

    @precondition(lambda self: self.fights)
    @rule(which=ANY, again=st.booleans())
    def take_the_survivors(self, which, again):
        fought = among(self.fights, which)
        person = self.current(fought["person"])
        if person.binned:
            return
        (kept,) = (
            Library().keep_party(fought["fight"])
            if again
            else [k.item for k in Library().carry_on(fought["fight"])]
        )
        assert kept.uid == person.uid
        if again or not fought.get("kept"):
            person.left = fought["left"]
        fought |= {"kept": True, "person": person}

    @precondition(lambda self: self.living)
    @rule(who=ANY)
    def heal(self, who):
        person = among(self.living, who)
        Library().heal(person.uid)
        person.left = None

    @precondition(lambda self: self.living)
    @rule(who=ANY, skill=st.integers(0, 3), rename=st.booleans())
    def edit(self, who, skill, rename):
        person, self.clock = among(self.living, who), self.clock + 1
        name = f"Alias {self.clock}" if rename else person.name
        Library().save(person.uid, Library().fighter(person.uid).changed({"skill": skill, "name": name}))
        person.name, person.sheet = name, (skill, person.sheet[1])

    @precondition(lambda self: self.living)
    @rule(who=ANY)
    def bin(self, who):
        person = among(self.living, who)
        Library().remove(person.uid)
        person.binned = True

    @precondition(lambda self: len(self.living) < len(self.people))
    @rule(who=ANY)
    def undelete(self, who):
        person = among([person for person in self.people if person.binned], who)
        person.name, person.binned = Library().undelete(person.uid).name, False

    @rule()
    def empty_the_bin(self):
        self.encounters = {name: list(map(self.current, people)) for name, people in self.encounters.items()}
        listed = [person for people in self.encounters.values() for person in people]
        erased = [person for person in self.people if person.binned and person not in listed]
        assert Library().empty_bin() == len(erased)
        self.people = [person for person in self.people if person not in erased]
        self.fights = [fought for fought in self.fights if fought["person"] not in erased]

    @rule()
    def export_and_import(self):
        intake = Library().take(read_file("all.json", json.dumps(Library().export()).encode()))
        assert (intake.items, intake.fights) == ((), ())

    @invariant()
    def a_fight_starts_with_the_current_sheets_and_the_current_wounds(self):
        for name, people in self.encounters.items():
            with tempfile.TemporaryDirectory() as elsewhere:
                fight = Fight.new(f"my:{name}", begin=False, home=elsewhere)
                sheets = [fight.fighter(seat.name).to_dict() for seat in fight.show().order]
            found = [(sheet["skill"], sheet["hp"], sheet["state"]["hp"]) for sheet in sheets]
            assert found == [self.current(person).expected for person in people]


TestCampaign = Campaign.TestCase
TestCampaign.settings = settings(max_examples=20, stateful_step_count=25, phases=[Phase.generate])
