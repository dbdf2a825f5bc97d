import pytest

from passado import IllegalAction
from support.veil import DAGGER, SHIELD, SWORD, ada, bo, defence_target, fighter, odds, remarks, roll

BARE = fighter("Bo")
CLAWS = {"name": "claws", "natural": True}


@pytest.mark.rule("veil.guard")
@pytest.mark.parametrize(
    ("guard", "penalty"), [("0", 0), ("-10", 10), ("20", 20), ("minor", 10), ("severe", 20), ("extreme", 30)]
)
def test_a_ruling_lowers_either_defence(guard, penalty):
    assert defence_target(ada(), bo(), f"melee guard={guard}") == 50 - penalty
    assert defence_target(ada(), bo(), f"dodge guard={guard}") == 40 - penalty
    assert defence_target(ada(), bo(), "dodge", f"strike guard={guard}") == 40 - penalty
    assert defence_target(ada(), bo(guard={"dodge": guard}), "dodge") == 40 - penalty


@pytest.mark.rule("veil.guard")
def test_a_standing_ruling_touches_only_the_defence_that_it_names():
    b = bo(SWORD, DAGGER | {"guard": -20}, shield=SHIELD | {"guard": -5}, guard={"dodge": -10})
    found = [defence_target(ada(), b, d) for d in ("melee sword", "melee dagger", "melee shield", "dodge")]
    assert found == [50, 30, 45, 30]


@pytest.mark.rule("veil.guard_order")
def test_the_most_particular_ruling_counts_alone():
    b = bo(SWORD, DAGGER | {"guard": -20}, guard={"melee": -10})
    assert defence_target(ada(), b, "melee sword") == 40
    assert defence_target(ada(), b, "melee dagger") == 30
    assert defence_target(ada(), b, "melee dagger", "strike guard=-5") == 45
    assert defence_target(ada(), b, "melee dagger guard=0", "strike guard=-5") == 50
    assert defence_target(ada(), bo(guard={"dodge": "forbidden"}), "dodge guard=-30") == 10


@pytest.mark.rule("veil.guard_forbids")
@pytest.mark.parametrize(
    ("b", "defend"),
    [
        (bo(DAGGER), "melee guard=forbidden"),
        (bo(DAGGER, guard={"melee": "forbidden"}), "melee dagger"),
        (bo(DAGGER | {"guard": 0}, guard={"melee": "forbidden"}), "melee"),
        (bo(DAGGER | {"guard": "forbidden"}), "melee"),
        (bo(guard={"dodge": "forbidden"}), "dodge hits=2"),
    ],
)
def test_a_forbidden_defence_is_refused_even_with_a_parry_die(b, defend):
    with pytest.raises(IllegalAction, match=r"veil\.guard_forbids"):
        roll(ada(), b, defend=defend)


@pytest.mark.rule("veil.guard_forbids")
def test_the_best_defence_is_chosen_from_those_still_allowed():
    assert odds(ada(), bo(guard={"melee": "forbidden"})).defend == "dodge"
    assert odds(ada(), bo(guard={"melee": "forbidden", "dodge": "forbidden"})).defend == "none"
    assert odds(ada(), bo(), "strike guard=forbidden").defend == "none"


@pytest.mark.rule("veil.unarmed_guard")
@pytest.mark.parametrize(("defend", "plain", "usual"), [("melee", 50, 30), ("dodge", 40, 30)])
def test_empty_hands_against_a_weapon_cost_nothing_unless_the_setting_says_so(defend, plain, usual):
    assert defence_target(ada(), BARE, defend) == plain
    assert defence_target(ada(), BARE, defend, unarmed_guard="usual") == usual
    assert defence_target(ada(), fighter("Bo", CLAWS), defend, unarmed_guard="usual") == usual
    assert defence_target(ada(), BARE, f"{defend} guard=0", unarmed_guard="usual") == plain
    assert defence_target(ada(), BARE, defend, "punch", unarmed_guard="usual") == plain
    assert defence_target(ada(CLAWS), BARE, defend, unarmed_guard="usual") == plain
    assert defence_target(ada(), fighter("Bo", shield=SHIELD), defend, unarmed_guard="usual") == plain


@pytest.mark.rule("veil.unarmed_guard")
def test_a_setting_forbids_empty_handed_melee_and_leaves_dodge():
    assert defence_target(ada(), BARE, "dodge", unarmed_guard="forbid_melee") == 40
    with pytest.raises(IllegalAction, match="empty-handed against a weapon"):
        roll(ada(), BARE, unarmed_guard="forbid_melee")


@pytest.mark.rule("veil.unarmed_guard")
def test_the_gm_is_reminded_only_while_a_ruling_may_be_due():
    def reminders(b, **more):
        return remarks(roll(ada(), b, [100], **more), "veil.unarmed_guard")

    assert reminders(BARE) == [
        "Bo is empty-handed against a weapon: a Guard ruling may be due, like guard=-20 (severe)."
    ]
    assert not reminders(BARE, defend="melee guard=0")
    assert not reminders(BARE, do="punch")
    assert not reminders(BARE, unarmed_guard="usual")
    assert not reminders(bo())


@pytest.mark.rule("veil.guard", "veil.guard_order")
def test_a_table_on_a_weapon_rules_on_the_defences_against_it():
    flail = {"name": "flail", "guard": {"melee": -20}}
    b = bo(DAGGER | {"guard": -5}, guard={"dodge": -10})
    assert [defence_target(ada(flail), b, defend) for defend in ("melee", "dodge")] == [30, 30]
    assert defence_target(ada(flail), b, "melee", "punch") == 45
    assert defence_target(ada(), bo(flail), "melee") == 50
    assert odds(ada(flail), bo(DAGGER | {"guard": "forbidden"})).defend == "dodge"
    assert odds(ada(flail | {"guard": {"melee": "forbidden"}}), b).defend == "dodge"
