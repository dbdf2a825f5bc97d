"""What a step changed, in words. It is worked out once, and logged."""

from passado.core.game import AnyGame
from passado.core.state import Combatant, Gauge
from passado.table.play.step import Aside
from passado.table.position.state import Compulsion, FightState, Hurt, has_no_health


def changes(game: AnyGame, was: Combatant, now: Combatant) -> list[str]:
    """The figures that have moved, and the conditions that have arisen."""
    known = game.conditions(*was)
    gauges = _moved(list(game.gauges(was.view.sheet, was.body)), list(game.gauges(now.view.sheet, now.body)))
    return gauges + counted(game, was, now) + [c for c in game.conditions(*now) if c not in known]


def counted(game: AnyGame, was: Combatant, now: Combatant) -> list[str]:
    """A counter that has run out may no longer be listed, as for cover that is destroyed."""
    before, after = list(game.counters(*was)), list(game.counters(*now))
    listed = {gauge.label for gauge in after}
    gone = [gauge._replace(left=0) for gauge in before if after and gauge.label not in listed]
    return _moved(before, after + gone)


def _moved(was: list[Gauge], now: list[Gauge]) -> list[str]:
    before = {gauge.label: gauge.left for gauge in was}
    moved = (gauge for gauge in now if before.get(gauge.label, gauge.left) != gauge.left)
    return [f"{gauge.label} {before[gauge.label]} -> {gauge.left}" for gauge in moved]


def results(game: AnyGame, hurt: Hurt) -> list[str]:
    dealt = [f"{hurt.damage} damage"] if hurt.damage and has_no_health(game, hurt.before) else []
    return [*dealt, *changes(game, hurt.before, hurt.after)]


def asides(position: FightState, apart_from: str | None = None) -> tuple[Aside, ...]:
    """A line for each harm that has not been told yet, with its cause."""
    game, hurts, position.hurts = position.game, position.hurts, []
    lines, position.compulsions = [_compelled(game, one) for one in position.compulsions], []
    for hurt in hurts:
        if hurt.name != apart_from:
            event = f"{hurt.name} {game.tell(hurt.harm, hurt.effects)}"
            rolled = f" (rolled {hurt.faces[0]})" if len(hurt.faces) == 1 else ""
            said = ", ".join(results(game, hurt)) or "no change"
            lines.append(Aside(hurt.name, f"{event}{rolled}: {said}.", f"{event}.", hurt.damage))
    return tuple(lines)


def _compelled(game: AnyGame, compulsion: Compulsion) -> Aside:
    name, told, before, after = compulsion
    was, now = (game.footing(one.view.stance) for one in (before, after))
    where = f", from {was.place} m to {now.place} m" if was and now and was.place != now.place else ""
    return Aside(name, f"{name} {told}{where}.", f"{name} {told}.", 0)


def spending(position: FightState) -> dict[str, str]:
    """A line for each fighter who has spent points such as LUCK since they were last saved."""
    game, lines = position.game, {}
    for name, member in position.members.items():
        left = game.reserve(position.views[name].stance)
        if (spent := game.reserve(member.combatant.view.stance) - left) > 0:
            lines[name] = f"{name} spends {spent} {game.reserve_name}, and has {left or 'none'} left."
    return lines


def whose_turn(position: FightState) -> str:
    if position.unordered:
        return f"It is round {position.round}." if position.round else ""
    if not position.round:
        return "Initiative is still to be rolled."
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
