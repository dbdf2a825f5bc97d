"""A plan in words, from decisions written out by hand."""

from collections import Counter

from passado.analysis.solver.habits import Decision
from passado.analysis.solver.wording import Record, in_words
from passado.core.input.phrases import Phrase

STRIKE, PUNCH, GRAB, CHOKE, ESCAPE = map(Phrase, ("strike", "punch", "grab", "choke", "escape"))


def plan(line, *decisions):
    """Each decision is what was chosen, what else was legal, the facts, and how often."""
    seen = Counter({Decision(facts, (chosen, *others), chosen): n for chosen, others, facts, n in decisions})
    return in_words(Record(Counter(line[:1]), winning_lines=Counter([line]), decisions=seen))


def test_a_move_that_sets_up_another_is_told_as_a_line():
    told = plan((GRAB, CHOKE), (GRAB, [STRIKE], (), 40), (CHOKE, [STRIKE], ("holding Bo",), 60))
    assert told == "Open with `grab`, then `choke`; if no longer holding Bo, `grab` again."


def test_an_opening_that_only_the_start_called_for_is_not_the_usual_thing():
    told = plan((ESCAPE, STRIKE), (ESCAPE, [PUNCH], ("held by Bo",), 60), (STRIKE, [PUNCH], (), 40))
    assert told == "Open with `escape`, then `strike`. When held by Bo, `escape`. Otherwise `strike`."


def test_a_fallback_is_for_when_the_usual_thing_is_not_legal():
    told = plan((STRIKE,), (STRIKE, [PUNCH], (), 80), (PUNCH, [], (), 20))
    assert told == "Keep to `strike` (if you can't, `punch`)."


def test_a_plan_that_does_not_cover_every_turn_says_so():
    told = plan((STRIKE,), (STRIKE, [PUNCH], (), 70), (PUNCH, [STRIKE], (), 30))
    assert told == "Keep to `strike`. That covers about 7 turns in 10."
