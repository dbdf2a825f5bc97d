"""A blunt blow to the head above WILL + BODY knocks out."""

from passado import house_rule


@house_rule("red", "knocks_out")
def blunt_knockout(usual, dice, rules, sheet, hit, damage):
    if hit.aim == "head" and "blunt" in hit.tags and damage > sheet.will + sheet.body:
        dice.note("house", "A blunt blow of {} to the head is above WILL + BODY.", damage)
        return True
    return usual(dice, rules, sheet, hit, damage)
