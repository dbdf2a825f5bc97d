"""A game's verbs and words as a page's toggles, and what is toggled as phrases again."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Annotated

from passado.core.input.phrases import COMMON_WORDS, Phrase, Value, Verb, Word, read_phrase
from passado.core.saved import AsObject

SCENE_WORDS = tuple(word for word in COMMON_WORDS if word.name in ("mod", "distance"))

Verbs = tuple[Annotated[Verb, AsObject()], ...]
Words = tuple[Annotated[Word, AsObject()], ...]


def words_of(phrase: Phrase, verbs: Iterable[Verb]) -> tuple[Word, ...]:
    return next((verb.words for verb in verbs if verb.name == phrase.verb), ())


def saying(
    phrase: Phrase, words: Mapping[str, Value], verbs: Sequence[Verb], common: Sequence[Word]
) -> Phrase:
    """The phrase with those of the words that its verb takes, checked as if they had been typed."""
    taken = {
        word.name: words[word.name] for word in (*words_of(phrase, verbs), *common) if word.name in words
    }
    return read_phrase(str(phrase.saying(**taken)), verbs, common) if taken else phrase


def trials(phrase: Phrase, verbs: Iterable[Verb]) -> Iterator[tuple[Word, Phrase]]:
    """Each everyday word of the phrase's verb, tried out at its first value."""
    for word in words_of(phrase, verbs):
        if not word.rare:
            values = (*word.usual, *word.choices, True if word.kind == "flag" else None)
            yield word, phrase if values[0] is None else phrase.saying(**{word.name: values[0]})
