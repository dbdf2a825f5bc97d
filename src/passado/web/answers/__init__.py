"""The shape of every JSON answer, for /openapi.json.

Routes send their results' own `to_json()`, so that the API and `--json` cannot differ. The tests hold every
answer that they receive to its shape.
"""

from typing import Any

from pydantic import BaseModel, ConfigDict

Fields = dict[str, Any]
"""A table whose keys are a game's own: a fighter file, a `[state]`, or settings."""


class Answer(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True, defer_build=True)


def gives(shape: Any, status: int = 200, accepted: Any = None) -> dict[str, Any]:
    """A route's keywords. `accepted` is what it answers with 202, if it may."""
    responses = {status: {"model": shape}}
    if accepted:
        responses[202] = {"model": accepted, "description": accepted.__doc__}
    # As Any, an answer is encoded quickly, and no key of it is dropped.
    return {"response_model": Any, "status_code": status, "responses": responses}
