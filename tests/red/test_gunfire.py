"""Magazines, Autofire and kinds of ammunition. A shooter's base is 10, and a target has 40 HP."""

import pytest

import passado
from passado import BadInput, odds
from support.brawl import Brawl
from support.red import HIT, act, fighter, refused, shooter, target, totals, weapon

MAGAZINES = {
    "medium_pistol": 12, "heavy_pistol": 8, "very_heavy_pistol": 8, "smg": 30, "heavy_smg": 40, "shotgun": 4,
    "assault_rifle": 25, "sniper_rifle": 4, "grenade_launcher": 2, "rocket_launcher": 1,
}  # fmt: skip


@pytest.mark.rule("red.magazine")
@pytest.mark.parametrize("kind", MAGAZINES)
def test_a_shot_takes_one_round_from_the_magazine_of_its_class(kind):
    fired = passado.roll(shooter(kind), target(), "shoot blows=1 distance=20", seed=1)
    assert fired.after["a"]["loaded"] == {"gun": MAGAZINES[kind] - 1}


@pytest.mark.rule("red.magazine")
def test_an_empty_gun_waits_for_an_action_to_reload_it():
    ann = shooter("heavy_pistol", gun={"loaded": 1})
    assert len(totals(act(ann, target(), "shoot", [2]), "Attack")) == 1
    fight = Brawl(ann, target())
    fight.do("shoot", "Bob", [2])
    with refused("red.magazine"):
        fight.do("shoot", "Bob")
    with refused("red.turn"):
        fight.do("reload", "Ann")
    fight.next(), fight.next()
    fight.do("reload", "Ann")
    assert (fight.state("Ann")["loaded"], fight.state("Ann")["turn"]) == ({"gun": 8}, {"acted": True})
    with refused("red.magazine"):
        act(shooter(), target(), "reload")


@pytest.mark.rule("red.magazine")
@pytest.mark.parametrize(
    ("ann", "rules"), [(shooter("bow"), {}), (shooter(gun={"loaded": 0}), {"ammunition": False})]
)
def test_a_bow_never_needs_reloading_nor_does_anything_if_rounds_are_not_counted(ann, rules):
    assert "loaded" not in act(ann, target(), "shoot", [2], rules=rules).after["a"]
    with refused("red.magazine"):
        act(ann, target(), "reload", rules=rules)


@pytest.mark.rule("red.magazine")
def test_rounds_go_with_a_gun_to_whoever_takes_it_and_all_are_back_by_the_next_fight():
    ann, bob = (shooter("heavy_pistol", name, {"loaded": left}) for name, left in (("Ann", 7), ("Bob", 2)))
    fight = Brawl(ann, bob)
    fight.do("wrest gun", "Bob", HIT)
    assert fight.state("Ann")["loaded"] == {"gun 2": 2}
    assert fight.views["Bob"].stance.rounds == ()
    fight.withdraw("Ann")
    assert [(gun.gun, gun.left) for gun in fight.views["Ann"].stance.rounds] == [("gun", 8), ("gun 2", 8)]


@pytest.mark.rule("red.autofire")
@pytest.mark.parametrize(
    ("kind", "dvs"), [("smg", (20, 17, 20, 25, 30)), ("assault_rifle", (22, 20, 17, 20, 25))]
)
def test_autofire_has_its_own_skill_and_range_table(kind, dvs):
    for metres, dv in zip((6, 12, 25, 50, 100), dvs, strict=True):
        ann = shooter(kind, skills={"autofire": dv - 6 - 5})
        assert not act(ann, target(), f"autofire distance={metres}", [5]).hit
        assert act(ann, target(), f"autofire distance={metres}", [6, 2, 3]).damage == 5
    with refused("red.autofire"):
        odds(ann, target(), "autofire distance=101")


@pytest.mark.rule("red.autofire")
@pytest.mark.parametrize(
    ("kind", "margin", "times"),
    [("smg", 2, 2), ("smg", 4, 3), ("heavy_smg", 4, 3), ("assault_rifle", 4, 4), ("assault_rifle", 5, 4)],
)
def test_autofire_is_2d6_times_the_margin_up_to_a_cap_and_then_meets_armour_once(kind, margin, times):
    do = f"autofire distance={25 if kind == 'assault_rifle' else 12} mod=5"  # 15 against DV 17
    result = act(shooter(kind), target(11), do, [2 + margin, 3, 4])
    assert (result.damage, result.after["b"]["sp_body"]) == (7 * times - 11, 10)
    assert result.after["a"]["loaded"] == {"gun": MAGAZINES[kind] - 10}


@pytest.mark.rule("red.autofire")
def test_neither_the_critical_bonus_nor_spot_weakness_is_multiplied():
    solo = shooter(awareness={"spot_weakness": 2})
    result = act(solo, target(11), "autofire distance=25", [9, 6, 6, 3, 4])
    assert (result.damage, result.after["b"]["injuries"]) == (12 * 2 + 2 - 11 + 5, ["Foreign Object"])


@pytest.mark.rule("red.autofire")
def test_against_a_dodge_the_margin_is_over_the_evasion():
    assert act(shooter(), target(ref=8), "autofire", [3, 5, 1, 2], "evade").damage == 3 * (13 - 11)


@pytest.mark.rule("red.autofire", "red.magazine")
def test_autofire_needs_10_rounds_a_gun_that_has_it_and_no_aim():
    assert odds(shooter(gun={"loaded": 10}), target(), "autofire").blows == 1
    with refused("red.magazine"):
        odds(shooter(gun={"loaded": 9}), target(), "autofire")
    with refused("red.autofire"):
        odds(shooter("heavy_pistol"), target(), "autofire")
    with pytest.raises(BadInput, match="aim"):
        odds(shooter(), target(), "autofire aim=head")


@pytest.mark.rule("red.piercing")
@pytest.mark.parametrize(("sp", "damage", "left"), [(7, 3, 5), (1, 9, 0), (10, 0, 10)])
def test_armour_piercing_meets_full_armour_and_ablates_2(sp, damage, left):
    result = act(shooter(gun={"ammo": "Armor-Piercing"}), target(sp), "shoot", [8, *[2] * 5])
    assert (result.damage, result.after["b"]["sp_body"]) == (damage, left)


@pytest.mark.rule("red.rubber")
def test_rubber_neither_injures_nor_ablates_and_stops_at_1_hp():
    ann = shooter(gun={"ammo": "rubber"})
    after = act(ann, target(7), "shoot", [8, 6, 6, 1, 1, 1]).after["b"]
    assert (after["hp"], after["sp_body"], after["injuries"]) == (32, 7, [])
    after = act(ann, target(state={"hp": 3}), "shoot", [8, *[2] * 5]).after["b"]
    assert (after["hp"], after["unconscious"]) == (1, False)


@pytest.mark.rule("red.magazine", "red.shell")
def test_a_reload_may_change_the_ammunition():
    fight = Brawl(shooter("shotgun"), target())
    fight.do("reload ammo=shell", "Ann")
    fight.next(), fight.next()
    fight.do("shoot", "Bob", [4, 1, 2, 3])
    assert fight.state("Bob")["hp"] == 34
    with refused("red.magazine"):
        act(shooter(), target(), "reload ammo=shell")


def test_other_ammunition_is_named_as_left_out():
    ann = shooter(gun={"ammo": "incendiary"})
    assert any("incendiary ammunition is left out" in warning for warning in passado.show(ann).warnings)
    assert odds(ann, target(), "shoot").damage == odds(shooter(), target(), "shoot").damage


@pytest.mark.parametrize(
    ("fields", "problem"),
    [
        ({"weapons": [weapon("smg", loaded=31)]}, "more than the 30"),
        ({"weapons": [weapon("smg", ammo="shell")]}, "only a shotgun"),
        ({"weapons": [weapon("heavy", magazine=3)]}, "is no gun"),
        ({"weapons": [weapon("smg", "uzi")], "state": {"loaded": {"uzzi": 3}}}, 'did you mean "uzi"'),
        ({"weapons": [weapon("smg", "uzi")], "state": {"loaded": {"uzi": 31}}}, "more than the 30"),
    ],
)
def test_ammunition_that_cannot_be_is_refused(fields, problem):
    with pytest.raises(BadInput, match=problem):
        passado.show(fighter(**fields))
