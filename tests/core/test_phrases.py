import pytest

from passado import BadInput
from passado.core import Phrase, Verb, Word
from passado.core.input.phrases import read_phrase

VERBS = (
    Verb("strike", "", (Word("aim", "", choices=("head", "leg")), Word("saw", "", "flag")), item=True),
    Verb("get-up", ""),
    Verb("pick-up", "", item=True),
)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("strike", Phrase("strike")),
        ("  STRIKE  combat knife Aim = Head ", Phrase("strike", "combat knife", (("aim", "head"),))),
        ("strike mod=−2 saw=yes", Phrase("strike", "", (("mod", -2), ("saw", True)))),
        ("strike mod=+2.0, distance=1,5m", Phrase("strike", "", (("distance", 1.5), ("mod", 2)))),
        ("strike target=Ganger 2 mod=1", Phrase("strike", "", (("mod", 1), ("target", "Ganger 2")))),
        ("strike “a=b”", Phrase("strike", "a=b")),
        ("strike Slice 'N Dice", Phrase("strike", "Slice 'N Dice")),
        ("Get Up", Phrase("get-up")),
        ("pick up sword", Phrase("pick-up", "sword")),
        ("strike 刀", Phrase("strike", "刀")),
    ],
)
def test_a_phrase_is_read_as_people_type_it_and_prints_so_that_it_reads_back(typed, meant):
    assert read_phrase(typed, VERBS) == meant
    assert read_phrase(str(meant), VERBS) == meant


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("", "say what to do"),
        ("strik", 'did you mean "strike"'),
        ("mod=-2", "a verb must come before mod=; choose from strike"),
        ("strike aim=haed", 'did you mean "head"'),
        ("strike amin=head", 'takes no "amin"'),
        ("strike mod=two", "whole number"),
        ("strike mod=1 mod=2", "given twice"),
        ("strike distance=-1", "metres"),
        ("strike blows=0", "from 1 to 10"),
        ("strike =3", "needs a word before"),
        ("get-up sword", "takes no item"),
        ("strike " + "x" * 500, "limited to 500"),
    ],
)
def test_a_bad_phrase_says_what_to_fix(typed, message):
    with pytest.raises(BadInput, match=message):
        read_phrase(typed, VERBS)
