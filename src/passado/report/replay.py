"""One simulated fight, blow by blow."""

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.text import Text

from passado.questions.simulate.replay import Replay
from passado.report.working import render_working


def render(replay: Replay, working: bool = False) -> Group:
    """With `working`, each blow has its dice and sums under it."""
    rounds = f"{len(replay.orders)} round{'s' * (len(replay.orders) != 1)}"
    winner = replay.winners[0] if len(replay.winners) == 1 else replay.winner
    result = f"won by {winner} in {rounds}" if winner else f"a draw after {rounds}"
    lines: list[RenderableType] = [Text(f"Fight {replay.number:,} of seed {replay.seed}: {result}.", "bold")]
    if not replay.counted:
        lines.append(
            Text("It is played just like the fights that were counted, but is not one of them.", "dim")
        )
    shown, order = 0, None
    for beat in replay.beats:
        if beat.round != shown:
            shown, turns = beat.round, replay.orders[beat.round - 1]
            listed = f"  {', '.join(turns)}" if turns != order else ""
            order = turns
            lines += ["", Text.assemble((f"Round {shown}", "underline"), (listed, "dim"))]
        lines.append(
            Padding(Text(beat.verdict, "" if beat.events or beat.do else "bold"), (0, 2), expand=False)
        )
        if working and beat.do:
            lines.append(Padding(render_working(beat.events), (0, 2), expand=False))
    return Group(*lines)
