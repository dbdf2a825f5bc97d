import pytest

from passado import odds
from support.brawl import Brawl
from support.red import HIT, MISS, act, armed, blow, fighter, refused, target, totals, weapon

PASS, FAIL = [6], [5]
"""DEX 6 and rank 4 against DV 15."""
LIGHT_HIT = [*HIT, 1, 1]


def artist(art, **fields):
    return fighter(skills={art: 4}, **{"will": 8, **fields})


@pytest.mark.rule("red.special-moves")
@pytest.mark.parametrize(
    "move",
    [
        "disarming-combination",
        "iron-grip",
        "armor-breaking-combination",
        "bone-breaking-strike",
        "counter-throw",
        "grab-escape",
        "pressure-point-strike",
        "flying-kick",
    ],
)
def test_a_special_move_needs_its_own_form(move):
    with refused("red.special-moves"):
        odds(artist("martial_arts"), target(), move)


@pytest.mark.rule("red.recovery")
@pytest.mark.parametrize(("face", "spent"), [(3, True), (4, False)])
def test_recovery_saves_the_action_of_getting_up(face, spent):
    fight = Brawl(artist("martial_arts", state={"prone": True}), target())
    fight.do("get-up", "Ann", [face])
    assert (fight.state("Ann")["prone"], fight.game.spent(fight.views["Ann"])) == (False, spent)


def combined(first, art, second_target="Bob", **fields):
    foe = fighter("Bob", armor={"body": 7, "head": 1}, weapons=[weapon("medium", "bat")])
    fight = Brawl(artist(art, **fields), foe, fighter("Cy"))
    fight.do(first, "Bob", LIGHT_HIT)
    fight.do(f"strike {art}", second_target, LIGHT_HIT)
    return fight


@pytest.mark.rule("red.disarming")
def test_disarming_combination_takes_an_item_or_floors_it():
    taken, floored = combined("punch", "aikido"), combined("punch", "aikido")
    taken.do("disarming-combination", "Bob", PASS)
    floored.do("disarming-combination bat keep=false", "Bob", PASS)
    assert taken.state("Ann")["in_hand"][0]["name"] == "bat"
    assert floored.state("Bob")["dropped"] == ["bat"]
    for fight in combined("strike aikido", "aikido"), combined("punch", "aikido", "Cy"):
        with refused("red.disarming"):
            fight.do("disarming-combination", "Bob")


@pytest.mark.rule("red.special-moves")
def test_a_combination_keeps_the_turn_open_for_one_try():
    fight = combined("punch", "aikido")
    assert not fight.game.spent(fight.views["Ann"])
    assert fight.do("disarming-combination", "Bob", FAIL).effects == ()
    assert fight.game.spent(fight.views["Ann"])
    with refused("red.special-moves"):
        fight.do("disarming-combination", "Bob")


@pytest.mark.rule("red.armor-breaking")
def test_armor_breaking_combination_takes_two_from_all_armour():
    fight = combined("strike sword", "karate", weapons=[weapon("medium")])
    assert not fight.game.spent(fight.views["Ann"])
    fight.do("armor-breaking-combination", "Bob", PASS)
    assert (fight.state("Bob")["sp_body"], fight.state("Bob")["sp_head"]) == (5, 0)
    with refused("red.armor-breaking"):
        combined("punch", "karate").do("armor-breaking-combination", "Bob")


@pytest.mark.rule("red.iron-grip")
def test_iron_grip_hinders_escape_and_stops_shots_for_this_hold():
    fight = Brawl(artist("aikido"), target(weapons=[weapon("smg")]))
    fight.hold("Ann", "Bob")
    fight.do("iron-grip", "Bob", [8])
    fight.next()
    with refused("red.iron-grip"):
        fight.do("shoot", "Ann")
    fight.do("escape", "Ann", HIT)
    assert totals(fight, "Grab") == [6 - 2 - 2 + 9]
    assert "iron_gripped" not in fight.state("Bob")


STRIKES = [
    ("karate", "bone-breaking-strike", "red.bone-breaking", "Broken Ribs", "Cracked Skull"),
    ("taekwondo", "pressure-point-strike", "red.pressure-point", "Spinal Injury", "Brain Injury"),
]


@pytest.mark.rule("red.bone-breaking", "red.pressure-point")
@pytest.mark.parametrize(("art", "move", "why", "body", "head"), STRIKES)
def test_a_special_strike_is_one_attack_that_adds_its_injury(art, move, why, body, head):
    low = act(artist(art), target(7), move, [*HIT, 1, 2])
    high = act(artist(art), target(), f"{move} aim=head", [*HIT, 1, 2])
    assert (totals(low, "Attack"), low.damage, low.after["b"]["injuries"]) == ([19], 5, [body])
    assert (totals(high, "Attack"), high.damage, high.after["b"]["injuries"]) == ([11], 3 * 2 + 5, [head])
    with refused(why):
        odds(artist(art, will=7), target(), move)


@pytest.mark.rule("red.bone-breaking")
def test_a_named_injury_is_never_replaced_and_two_sixes_add_another():
    move = "bone-breaking-strike"
    assert blow(artist("karate"), target(state={"injuries": ["Broken Ribs"]}), [1, 2], move).damage == 3
    result = blow(artist("karate"), target(), [6, 6, 2, 3, 4, 5], move)
    assert (result.damage, result.after["b"]["injuries"]) == (22, ["Broken Ribs", "Torn Muscle"])


@pytest.mark.rule("red.counter-throw")
def test_counter_throw_needs_every_attack_dodged_since_the_last_turn():
    fight = Brawl(armed("light", "Bob"), artist("judo", body=7), fighter("Cy"))
    fight.do("strike", "Ann", [*HIT, 1])
    fight.do("strike", "Ann", MISS)
    fight.next()
    with refused("red.counter-throw"):
        fight.do("counter-throw", "Bob")
    fight.next(), fight.next()
    fight.do("strike", "Ann", MISS)
    fight.next()
    with refused("red.counter-throw"):
        fight.do("counter-throw", "Cy")
    fight.do("counter-throw", "Bob", PASS)
    assert (fight.state("Bob")["hp"], fight.state("Bob")["prone"]) == (33, True)


@pytest.mark.rule("red.grab-escape")
def test_grab_escape_follows_two_hits_and_breaks_an_arm():
    fight = Brawl(artist("judo"), armed(name="Bob"))
    fight.hold("Bob", "Ann")
    fight.do("punch", "Bob", LIGHT_HIT)
    with refused("red.grab-escape"):
        fight.do("grab-escape", "Bob")
    fight.do("punch", "Bob", LIGHT_HIT)
    assert not fight.game.spent(fight.views["Ann"])
    fight.do("grab-escape", "Bob", [8])
    bob = fight.state("Bob")
    assert (bob["hp"], bob["injuries"], bob["dropped"]) == (40 - 2 - 2 - 5, ["Broken Arm"], ["sword"])
    assert "holding" not in bob
    assert "held_by" not in fight.state("Ann")


@pytest.mark.rule("red.flying-kick")
def test_a_flying_kick_needs_a_run_up_and_floors_its_target():
    with refused("red.flying-kick"):
        odds(artist("taekwondo", move=7), target(), "flying-kick")
    fight = Brawl(artist("taekwondo", move=8), target(4))
    fight.do("move distance=3", "Ann")
    with refused("red.flying-kick"):
        fight.do("flying-kick", "Bob")
    fight.do("move distance=1", "Ann")
    with refused("red.flying-kick"):
        fight.do("flying-kick distance=4.5", "Bob")
    fight.do("flying-kick distance=4", "Bob", [*HIT, 3, 3])
    assert (fight.state("Bob")["hp"], fight.state("Bob")["prone"]) == (36, True)
    with refused("red.move"):
        fight.do("move", "Ann")


@pytest.mark.rule("red.flying-kick")
def test_a_flying_kick_that_misses_floors_nobody():
    assert not act(artist("taekwondo", move=8), target(), "flying-kick", MISS).after["b"]["prone"]


@pytest.mark.rule("red.special-moves", "red.hold-penalty")
def test_wounds_and_the_hold_reach_a_special_move():
    result = act(artist("aikido", state={"hp": 10}), target(), "iron-grip", [5], hold="a")
    assert totals(result, "The move") == [6 + 4 - 2 - 2 + 5]


@pytest.mark.rule("red.recovery")
def test_recovery_uses_the_best_form():
    floored = fighter(skills={"aikido": 1, "judo": 5, "karate": 2}, state={"prone": True})
    assert totals(act(floored, target(), "get-up", [5]), "The move") == [6 + 5 + 5]
