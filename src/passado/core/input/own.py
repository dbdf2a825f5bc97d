"""A designer's own tags and numbers. No rule as written reads them; a house rule in Python may."""

import re
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field, PlainSerializer

from passado.core.input.spec import Name

MOST = 20


class Numbers(dict[str, float]):
    """One that is not given is 0."""

    def __missing__(self, name: str) -> float:
        return 0

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))


def pairs_from_text(given: object) -> object:
    """A roster's cell, or a form's, holds them as `size=3, weight=2`."""
    if not isinstance(given, str):
        return given
    pairs = [part.partition("=") for part in re.split("[,;\n]", given) if part.strip()]
    if not all(sign for _, sign, _ in pairs):
        raise ValueError(f'"{given[:40]}" should look like size=3, weight=2')
    return {name: number.strip() for name, _, number in pairs}


def _whole_if_it_is(number: float) -> int | float:
    return int(number) if number == int(number) else number


_Word = Annotated[Name, AfterValidator(str.casefold)]
_Number = Annotated[
    float, Field(ge=-(10**6), le=10**6), AfterValidator(_whole_if_it_is), PlainSerializer(_whole_if_it_is)
]

OwnTags = Annotated[
    tuple[_Word, ...], Field(max_length=MOST, description="Your own words, for a house rule to read.")
]
OwnNumbers = Annotated[
    dict[_Word, _Number],
    Field(max_length=MOST, description="Your own numbers, for a house rule to read: size=3, weight=2."),
    BeforeValidator(pairs_from_text),
    AfterValidator(Numbers),
]
