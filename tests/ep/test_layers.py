import pytest

import passado
from support.ep import fighter, rifle, roll, sums, target, targets, weapon

pytestmark = pytest.mark.rule("ep.armor-layers")

VEST = {"name": "vest", "energy": 5, "kinetic": 7}
COAT = {"name": "coat", "energy": 2, "kinetic": 3}


@pytest.mark.parametrize(
    ("second", "penalty"),
    [({}, -20), ({"name": "Light Helmet"}, 0), ({"name": "frame"}, 0), ({"free": True}, 0),
     ({"name": "Smart Skin"}, 0), ({"name": "Armor Clothing"}, 0), ({"name": "armoured clothing"}, 0),
     ({"name": "armour clothing", "free": False}, -20), ({"name": "smart vac clothing"}, -20),
     ({"name": "shell suit", "free": False}, -20)],
)  # fmt: skip
def test_layers_add_up_and_only_those_that_encumber_cost_anything(second, penalty):
    armor = passado.show(fighter(armor=[VEST, COAT | second])).to_json()["armor"]
    assert (armor["energy"], armor["kinetic"], armor["penalty"]) == (7, 10, penalty)


@pytest.mark.parametrize(
    ("names", "penalty"),
    [(["armor clothing", "body armor"], -20), (["armor clothing", "Armor Vest", "body armor"], -20),
     (["armor clothing", "vest", "vest"], -20), (["armor clothing", "harvester suit"], -20)],
)  # fmt: skip
def test_armour_clothing_is_free_only_under_a_vest(names, penalty):
    armor = [COAT | {"name": name} for name in names]
    assert passado.show(fighter(armor=armor)).to_json()["armor"]["penalty"] == penalty


def test_each_extra_layer_comes_off_attack_and_defence():
    attack, defence = targets(fighter(weapon()), target())
    laden = fighter(weapon(), armor=[VEST, COAT, COAT]), target().changed({"armor.extra_layers": 1})
    assert tuple(targets(*laden)) == (attack - 40, defence - 20)


@pytest.mark.parametrize("energy", [False, True])
@pytest.mark.parametrize(("capped", "damage"), [(True, 3), (False, 1)])
def test_armour_counts_only_up_to_durability(energy, capped, damage):
    """DV 26 and AP -7 meet armour 30, or else all 32 of it."""
    shooter, tank = fighter(rifle(ap=-7, energy=energy)), target(armor=32, durability=30)
    shot = roll(shooter, tank, "shoot blows=1", [12, 10, 10], "none", {"armor_cap": capped})
    assert shot.damage == damage


def test_shock_is_resisted_with_only_the_armour_that_counts():
    tank = target(durability=30).changed({"armor.energy": 45})
    shocked = roll(fighter(weapon("light", "shock")), tank, dice=[12, 1, 12], defend="none")
    assert sums(shocked.events)["Shock target number"] == 30 + 30


def test_a_file_with_more_armour_left_than_durability_opens_and_says_what_counts():
    tank = target(armor=32, durability=30, state={"kinetic": 31})
    assert roll(fighter(weapon()), tank, dice=[98]).after["b"]["kinetic"] == 30
    assert "only 30 of it counts" in passado.explain(passado.show(tank))


def test_a_bad_layer_is_refused_by_its_place():
    with pytest.raises(passado.BadInput, match=r'armor\.2\.kinetc: unknown field; did you mean "kinetic"'):
        fighter(armor=[VEST, {"kinetc": 3}])
