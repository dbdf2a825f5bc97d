"""The working of a roll, kept as data. Text, JSON and pages only render it."""

from typing import Any, Literal, NamedTuple


class Modifier(NamedTuple):
    """One term of a sum, with its cause and the id of the rule behind it."""

    value: int
    cause: str
    rule: str


class Event(NamedTuple):
    """One line of working: a heading, dice as they fell, a sum with its terms, or a rule's remark."""

    kind: Literal["heading", "dice", "sum", "note"]
    text: str
    rule: str = ""
    total: int | None = None
    terms: tuple[Modifier, ...] = ()
    dice: str = ""
    faces: tuple[int, ...] = ()
    who: str = ""
    """Whose dice they were, in a step that waited for people's."""

    def to_json(self) -> dict[str, Any]:
        fields = self._asdict() | {"terms": [t._asdict() for t in self.terms], "faces": list(self.faces)}
        return {key: value for key, value in fields.items() if value or value == 0}

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> "Event":
        terms = tuple(Modifier(**term) for term in fields.get("terms", ()))
        return cls(**{"text": "", **fields})._replace(terms=terms, faces=tuple(fields.get("faces", ())))
