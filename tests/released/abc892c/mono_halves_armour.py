"""Mono-filament halves armour instead of bypassing it."""

from passado import house_rule


@house_rule("ep", "effective_armor")
def mono_halves_armour(usual, dice, rules, armor, harm):
    if harm.bypass != "mono-filament":
        return usual(dice, rules, armor, harm)
    dice.note("house", "Mono-filament halves armour {} to {}.", armor, armor // 2)
    return usual(dice, rules, armor // 2, harm._replace(bypass=""))
