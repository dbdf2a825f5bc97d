"""For a route that sends its answer as it is, to say in /openapi.json what shape that has.

Most routes need none of this: they return a result, and its class gives both its JSON and its schema.
"""

from typing import Annotated, Any

from fastapi import Query
from pydantic import Field

Explain = Annotated[bool, Query(description="Add `text`: the answer as the command line prints it.")]
Text = Annotated[str | None, Field(exclude_if=lambda text: text is None, description="With `explain`.")]


def gives(shape: Any, status: int = 200, accepted: Any = None) -> dict[str, Any]:
    """A route's keywords. `accepted` is what it answers with 202, if it may."""
    responses = {status: {"model": shape}}
    if accepted:
        responses[202] = {"model": accepted, "description": accepted.__doc__}
    # As Any, an answer is encoded quickly, and no key of it is dropped.
    return {"response_model": Any, "status_code": status, "responses": responses}
