"""Holding an answer to its schema in /openapi.json, more strictly than a client would: no key is unlisted."""

import re
from functools import cache

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

from passado.web.app import create_app


def closed(schema):
    if isinstance(schema, list):
        return list(map(closed, schema))
    if not isinstance(schema, dict):
        return schema
    inner = {key: closed(value) for key, value in schema.items()}
    return {"additionalProperties": False} | inner if "properties" in schema and "type" in schema else inner


@cache
def described():
    return closed(create_app().openapi())


def hold_to_schema(response):
    method, path = response.request.method.lower(), response.request.url.raw_path.decode().partition("?")[0]
    for template, methods in described()["paths"].items():
        if method in methods and re.fullmatch(re.sub(r"{\w+}", "[^/]+", template), path):
            answers = methods[method]["responses"]
            answer = answers.get(str(response.status_code)) or answers[f"{response.status_code // 100}XX"]
            if response.headers["content-type"] == "application/json":
                schema = next(iter(answer["content"].values()))["schema"]
                validator = Draft202012Validator(schema | {"components": described()["components"]})
                response.read()
                if fault := best_match(validator.iter_errors(response.json())):
                    raise AssertionError(f"{method} {template}, at {fault.json_path}: {fault.message[:300]}")
            return
