"""Every failure as a status and one plain message: JSON for the API, a page for a browser."""

import json
from collections.abc import Mapping
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse, Response

from passado import (
    BadInput,
    IllegalAction,
    NoSuchFight,
    NoSuchItem,
    NotYours,
    PassadoError,
    Paused,
    StaleFight,
    StaleItem,
    StoreError,
)
from passado.web.layout import page

FAILED = "Passado failed to work this out; its terminal has the details"

_STATUSES: dict[type[PassadoError], int] = {
    NoSuchFight: 404,
    NoSuchItem: 404,
    NotYours: 403,
    StaleFight: 409,
    StaleItem: 409,
    StoreError: 507,
}
_WORDING = {"missing": "this field is required", "extra_forbidden": "unknown field"}
_UNION_TAGS = ("str", "constrained-str", "int", "float", "bool")


class Json(JSONResponse):
    """Escapes to ASCII as the command line does, so that no text that a user sent can fail to encode."""

    def render(self, content: Any) -> bytes:
        return json.dumps(content, separators=(",", ":")).encode()


class Problem(BaseModel):
    error: str = Field(description="One plain message, fit to show to a user.")
    field: str | None = Field(None, description="The dotted path of the field at fault.")
    problem: str | None = Field(None, description="The message without its field, to show beside it.")
    rule: str | None = Field(None, description="The id of the rule that forbids the action.")


def problem_json(error: PassadoError) -> dict[str, str]:
    details = {"error": str(error)}
    if isinstance(error, BadInput) and error.field:
        details |= {"field": error.field, "problem": error.problem}
    if isinstance(error, IllegalAction):
        details["rule"] = error.rule
    return details


def refusal(request: Request, status: int, message: str) -> Response:
    if request.scope["path"].startswith("/api/") or "text/html" not in request.headers.get("accept", ""):
        return Json({"error": message}, status)
    return page("problem.html", status, message=message[:1].upper() + message[1:])


def answer_problems(app: FastAPI) -> None:
    @app.exception_handler(PassadoError)
    async def users_error(request: Request, error: PassadoError) -> Response:
        status = _STATUSES.get(type(error), 422)
        if request.scope["path"].startswith("/api/"):
            return Json(problem_json(error), status)
        return refusal(request, status, str(error))

    @app.exception_handler(Paused)
    async def waiting(request: Request, paused: Paused) -> Response:
        return Json({"question": paused.question.to_json()}, 202)

    @app.exception_handler(RequestValidationError)
    async def malformed(request: Request, error: RequestValidationError) -> Response:
        return await users_error(request, _as_bad_input(error))

    @app.exception_handler(Exception)
    async def our_fault(request: Request, error: Exception) -> Response:
        return refusal(request, 500, FAILED)

    @app.exception_handler(HTTPException)
    async def refused(request: Request, error: HTTPException) -> Response:
        message = "there is nothing at this address" if error.detail == "Not Found" else error.detail
        response = refusal(request, error.status_code, message)
        response.headers.update(error.headers or {})
        return response


def _as_bad_input(invalid: RequestValidationError) -> BadInput:
    errors = invalid.errors()
    # A misspelt key also leaves its field missing, and the misspelling is the cause.
    first = min(errors, key=lambda error: error["type"] != "extra_forbidden")
    field = _field(first)
    if first["type"] == "json_invalid" or not field:
        return BadInput("send one JSON object, with the header Content-Type: application/json")
    # A field that takes several types has an error for each.
    wanted = (error["msg"].removeprefix("Input ") for error in errors if _field(error) == field)
    problem = ", or ".join(dict.fromkeys(text[:1].lower() + text[1:] for text in wanted))
    return BadInput(_WORDING.get(first["type"], problem.replace(", or should be", " or")), field)


def _field(error: Mapping[str, Any]) -> str:
    parts = map(str, error["loc"][1:])
    return ".".join(part for part in parts if "[" not in part and part not in _UNION_TAGS)
