"""What a new game gets by default, and the mistakes of someone who is packaging one."""

import pytest

import passado
from passado.core import Gauge, Verb, View
from passado.core.errors import BadInput
from passado.core.input.phrases import read_phrase
from passado.core.menu import NO_DEFENCE
from passado.core.registry import game_class
from passado.core.rulebook import read_rules


def test_a_game_whose_id_is_not_its_entry_point_is_told_so(monkeypatch):
    monkeypatch.setattr(game_class("tavern"), "id", "inn")
    with pytest.raises(BadInput, match='installed as "tavern", so its id must be that and not "inn"'):
        game_class.__wrapped__("tavern")


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (None, "list of rules cannot be read"),
        ("hit.text = ", "list of rules cannot be read"),
        ('hit = "Roll high."', "hit: write hit.text"),
        ('hit.book = "Roll high."', "hit: write hit.text"),
    ],
)
def test_a_bad_list_of_rules_is_refused_by_name(tmp_path, text, problem):
    if text:
        (tmp_path / "rules.toml").write_text(text)
    with pytest.raises(BadInput, match=f"rules.toml: .*{problem}"):
        read_rules("inn", tmp_path / "rules.toml")


def test_a_survivor_does_not_start_the_next_fight_having_acted():
    fight = passado.Fight.new("tavern:sailor", "tavern:cook", first="a")
    fight.do("strike")
    assert fight.show().order[0].spent
    (sailor,) = fight.survivors()["a"]
    assert not passado.Fight.new(sailor, "tavern:cook", first="a").show().order[0].spent


def test_the_example_s_rolls_can_be_chained():
    first = passado.roll("tavern:sailor", "tavern:cook", dice=[6])
    sailor = passado.load("tavern:sailor").with_state(first.after["a"])
    assert passado.roll(sailor, "tavern:cook", dice=[6]).hit


def test_no_defence_can_be_typed_back_although_a_game_lists_only_its_own():
    class Fencing(game_class("tavern")):
        defence_verbs = (Verb("parry", "turn the blade"),)

    assert read_phrase("none", Fencing.defence_verbs) == NO_DEFENCE
    assert [verb.name for verb in Fencing.defence_verbs] == ["parry", "none"]


def test_points_are_shown_at_the_table_with_no_code_for_it():
    class Gritty(game_class("tavern")):
        reserve_name = "Grit"

        def reserve(self, stance):
            return 3

    game = Gritty(Gritty.settings_model())
    assert game.counters(View("Ann", None, None, False), 5) == [Gauge("Grit", 3, 0)]
