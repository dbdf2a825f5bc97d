"""Every field that a release's manual shows is still in its answer, with the same type."""

import json
from pathlib import Path

import pytest

from support.answers import GROUPS, asked, type_of

RECORDED = json.loads((Path(__file__).parent / "f8e7f43" / "answers.json").read_text(encoding="utf-8"))
ABSENT = object()


def breaks(shape, value, path=""):
    """Where a value no longer fits the shape that `answers.shape` recorded."""
    if value is ABSENT:
        yield f"{path} is gone"
    elif isinstance(shape, dict):
        for key, part in shape.items():
            if key.startswith("."):
                yield from breaks(part, getattr(value, key[1:], ABSENT), path + key)
            else:
                found = value.get(key, ABSENT) if type_of(value) == "dict" else ABSENT
                yield from breaks(part, found, f"{path}[{key}]")
    elif shape and type_of(value) != (was := "list" if isinstance(shape, list) else shape):
        yield f"{path} was {was}, and is {type_of(value)}"
    elif isinstance(shape, list):
        for wanted in shape:
            tries = [list(breaks(wanted, item, f"{path}[]")) for item in value]
            yield from min(tries, key=len, default=[f"{path} is empty"])


@pytest.mark.parametrize("group", GROUPS)
def test_an_answer_keeps_its_documented_fields(group):
    answers = {f"{group.__name__}: {case}": answer for case, _, answer in asked(group)}
    cases = [case for case in RECORDED if case.startswith(f"{group.__name__}: ")]
    assert cases
    found = [
        fault for case in cases for fault in breaks(RECORDED[case], answers.get(case, ABSENT), f"{case}: ")
    ]
    assert found == []
