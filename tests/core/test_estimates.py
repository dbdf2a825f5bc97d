"""Comparing and ranking on the same dice, with samples that are made by hand."""

import numpy as np
import pytest

from passado.engine.estimate import compare, race
from passado.engine.rollout.rollouts import NO_WINNER
from passado.engine.rollout.samples import Sample


def test_a_comparison_pairs_each_fight_with_the_one_of_its_number():
    # The first wins the even fights of 100. The other has played on, and has won the same ones.
    one, other = np.resize([1.0, 0.0], 100), np.resize([1.0, 0.0], 301)
    gap = compare(one, other)
    # No fight differs, which leaves Wilson's bound for 0 of 100.
    assert (gap.value, gap.fights, gap.margin) == (0, 100, pytest.approx(0.037, abs=0.001))


def ranking(**scores):
    """The order, and how many fights each was given, in a race of 100, 300 and 900 fights."""
    played = {}

    def play(names, fights):
        played.update(dict.fromkeys(names, fights))
        return {name: scores[name][:fights] for name in names}

    return race(list(scores), play, 100, 900), played


def test_a_race_drops_a_clear_loser_but_never_the_one_to_beat_however_badly_it_starts():
    usual = np.concatenate([np.zeros(100), np.ones(800)])
    order, played = ranking(usual=usual, rival=np.full(900, 0.8), poor=np.full(900, 0.1))
    assert (order, played) == (["usual", "rival", "poor"], {"usual": 900, "rival": 900, "poor": 100})


def test_the_one_to_beat_wins_a_tie():
    assert ranking(usual=np.ones(900), rival=np.ones(900))[0] == ["usual", "rival"]


def test_a_run_of_good_dice_is_taken_off_the_figure_and_not_only_off_its_margin():
    # A coin decides each fight, so its luck is half a win either way. It has come up for side 0 in 70 of 100.
    winners, unused = np.repeat([0, 1], [70, 30]), np.zeros((2, 100))
    sample = Sample(winners, np.ones(100), 0.5 - winners, unused > 0, unused, unused)
    assert [share.value for share in sample.outlook().win] == pytest.approx([0.5, 0.5])


def test_a_fight_that_nobody_won_does_not_count_in_the_mean_length():
    unused = np.zeros((2, 3))
    sample = Sample(
        np.array([0, 1, NO_WINNER]), np.array([2, 4, 1000]), unused[0], unused > 0, unused, unused
    )
    assert sample.outlook().rounds == 3
