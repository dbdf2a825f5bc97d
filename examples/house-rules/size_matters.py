"""Each point of size over the target's is +10 to hit."""

from passado import house_rule


@house_rule("ep", "attack_target")
def size_matters(usual, dice, rules, act, attack):
    bonus = 10 * max(0, act.me.sheet.numbers["size"] - act.foe.sheet.numbers["size"])
    if bonus:
        dice.note("house", "+{} for being the larger.", bonus)
    return usual(dice, rules, act, attack) + bonus
