"""What a step changed, in words. It is worked out once, and logged."""

from passado.table.state import FightState


def changes(position: FightState, name: str) -> list[str]:
    """The gauges that have moved and the conditions that have arisen since the position was read."""
    game, was, now = position.game, position.members[name].combatant, position.combatant(name)
    if was == now:
        return []
    before = {gauge.label: gauge.left for gauge in game.gauges(was.view.sheet, was.body)}
    moved = [
        f"{gauge.label} {before[gauge.label]} -> {gauge.left}"
        for gauge in game.gauges(now.view.sheet, now.body)
        if before.get(gauge.label, gauge.left) != gauge.left
    ]
    known = game.conditions(*was)
    return moved + [condition for condition in game.conditions(*now) if condition not in known]


def harm_done(position: FightState, apart_from: str | None = None) -> list[str]:
    """A sentence for each fighter whose body has changed."""
    hurt = (
        name
        for name, member in position.members.items()
        if name != apart_from and member.combatant.body != position.bodies[name]
    )
    return [f"{name}: {', '.join(said)}." for name in hurt if (said := changes(position, name))]


def whose_turn(position: FightState) -> str:
    turn = position.turn
    return f"Round {position.round}: {turn}'s turn." if turn else "Nobody can act."


def outcome(position: FightState) -> str:
    """Empty while the fight is still contested."""
    standing = position.sides_standing
    if len(standing) != 1:
        return "" if standing else "Nobody is left standing."
    side = position.sides[standing[0]]
    return f"Only {side[0] if len(side) == 1 else f'the {standing[0]} side'} is left standing."


def sentences(*parts: str) -> str:
    return " ".join(filter(None, parts))
