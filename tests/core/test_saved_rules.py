"""A fight goes on under the rules that it began with, whatever a later release has changed."""

import json
from pathlib import Path

from passado.core.menu import Menu
from passado.core.registry import game_class, make_game
from passado.core.roller import Roller
from passado.core.settings import HouseRules
from passado.core.state import Scene
from passado.table.fight import Fight
from support import ep, red

SAVED = Path(__file__).parent.parent / "table" / "format-1"


def test_an_earlier_fight_keeps_its_second_charge_and_its_figure_for_an_ambush():
    assert Fight.restore(SAVED / "veil.json").game.rules.one_charge is False
    assert Fight.restore(SAVED / "ep.json").game.rules.modifiers.unalert == -30


def test_an_earlier_fight_does_not_cap_armour_at_durability():
    assert Fight.restore(SAVED / "ep.json").game.rules.armor_cap is False


def test_an_earlier_house_rule_for_the_distracted_still_governs_its_ambush():
    saved = json.loads((SAVED / "ep.json").read_text(encoding="utf-8"))["settings"]
    saved["modifiers"]["distracted"] = -5
    assert game_class("ep").settings_model.read(saved).modifiers.unalert == -5


def test_a_new_fight_and_a_house_rule_take_the_rules_of_today():
    Fight.new("veil:lancer", "veil:duelist")
    assert Fight.open().game.rules.one_charge is True
    assert make_game("veil", HouseRules({"reach_step": 10, "one_charge": None})).rules.one_charge is True


def test_an_earlier_red_fight_counts_no_rounds_and_has_no_autofire_or_long_shots():
    game = Fight.restore(SAVED / "red.json").game
    menu = Menu(game, *(one.enlist(game).view for one in (red.shooter(), red.target())), Scene())
    assert menu.me.stance.rounds == ()
    assert not {"autofire", "suppress", "reload"} & {action.verb for action in menu.offered()}
    with red.refused("red.shoot"):
        menu.actions_meant("shoot distance=51")


def test_an_earlier_eclipse_phase_fight_shoots_as_it_did():
    game = Fight.restore(SAVED / "ep.json").game
    shooter, prone = ep.fighter(ep.rifle(name="plasma rifle")), ep.target(state={"prone": True})
    menu = Menu(game, *(one.enlist(game).view for one in (shooter, prone)), Scene(in_fight=True))
    assert not [action for action in menu.offered() if action.get("mode") or "aim" in str(action)]
    assert menu.me.stance.rounds == ()
    for do in "shoot", "shoot distance=150":
        (shot,), dice = menu.actions_meant(do), Roller([99])
        game.exchange(dice, menu.me, menu.foe, menu.scene_for(shot), shot, menu.defences(shot)[0])
        assert ep.sums(dice.events)["Attack target number"] == 60


def test_advice_and_automatic_turns_in_an_earlier_fight_keep_to_its_rules():
    fight = Fight.restore(SAVED / "red.json")
    game = fight._foresight().snapshot(fight.position(), fight.log()).scenario.game
    assert game.rules.model_dump() == fight.game.rules.model_dump()
    assert game.rules.ammunition is False
