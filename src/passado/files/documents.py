"""TOML and JSON files as plain data."""

import json
import tomllib
from pathlib import Path
from typing import Any

from passado.core.errors import BadInput


def read_document(path: Path) -> dict[str, Any]:
    try:
        text = path.read_text(encoding="utf-8-sig")
        fields = json.loads(text) if path.suffix.lower() == ".json" else tomllib.loads(text)
    except OSError as error:
        raise BadInput(f"cannot be read: {error.strerror}", source=str(path)) from None
    except ValueError as error:
        raise BadInput(str(error), source=str(path)) from None
    if not isinstance(fields, dict):
        raise BadInput("should hold one table of fields", source=str(path))
    return fields
