"""The mistakes of someone who is packaging a game."""

import pytest

from passado.core.errors import BadInput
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
