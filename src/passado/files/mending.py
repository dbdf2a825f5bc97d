"""Mending TOML and JSON typed by hand. It is tried only on text that the real parser has refused.

Each mend has one possible meaning, and keeps the lines where they are. A word without quotes becomes text,
for its field to read: `3d6`, `Very Heavy`, `Yes`, `−2`.

No library reads the same files. json5 refuses curly quotes and bare words, and drops a path's backslashes;
json-repair reads −2 as 2, and makes up the end of a file that was cut short.
"""

import json
import re

from passado.core.input.spelling import plain

# An unclosed string runs to the end of its line, so that no text is scanned twice.
_STRING = r""" "(?:[^"\\\n]|\\.)*+"? | '[^'\n]*+'? """
_LONG_STRING = r""" \"\"\"(?s:\\.|.)*?(?:\"\"\"|\Z) | '''(?s:.)*?(?:'''|\Z) """
_CURLY = r"""
    [“”„«] [^\n]*? (?:[“”"»] (?=[^\S\n]*+(?:[,:=\]}\#]|//|$)) | $)
  | [‘’‚] [^\n]*? (?:[‘’'] (?=[^\S\n]*+(?:[,:=\]}\#]|//|$)) | $)
  | " (?=[^"\n]*+$) [^”\n]*+ ”
"""
_TOML_TOKEN = re.compile(
    rf"""(?P<long>{_LONG_STRING}) | (?P<curly>{_CURLY}) | (?P<string>{_STRING}) | (?P<comment>\#.*)
    | (?P<space>[^\S\n]+|[\u200b\ufeff]) | (?P<word>[^=,\[\]{{}}\#"\n]++) | (?P<mark>[\s\S])""",
    re.VERBOSE | re.MULTILINE,
)
_JSON_TOKEN = re.compile(
    rf"""(?P<curly>{_CURLY}) | (?P<string>{_STRING}) | (?P<comment>//.*|/\*(?s:.)*?(?:\*/|\Z))
    | (?P<space>[^\S\n]+|[\u200b\ufeff]) | (?P<word>[^:,\[\]{{}}"/\n]++) | (?P<mark>[\s\S])""",
    re.VERBOSE | re.MULTILINE,
)
_NOT_KEYS = re.compile(rf"{_LONG_STRING} | {_STRING} | \#.*", re.VERBOSE)
_LITERAL = re.compile(r"true|false|-?(?:0|[1-9][0-9]{0,17})(?:\.[0-9]+)?")
_BAD_ESCAPE = re.compile(r'(?:[^\\]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*+\\')


def longest_key(toml: str) -> int:
    """The most parts that any dotted key can have."""
    runs = re.split(r"[=,\[\]{}\n]", _NOT_KEYS.sub("", toml))
    return max(run.count(".") for run in runs) + 1


def mend_toml(text: str) -> str:
    mended: list[str] = []
    opened: list[str] = []
    in_value = False
    for token in _TOML_TOKEN.finditer(text):
        typed = token[0]
        if token.lastgroup == "word":
            typed = _value(typed) if in_value else ".".join(map(_key, typed.split(".")))
        elif typed == "=":
            in_value = True
        elif typed in ("[", "{") and in_value:
            opened.append(typed)
            in_value = typed == "["
        elif typed in ("]", "}") and opened:
            if opened.pop() == "{":
                _drop_last_comma(mended)
            in_value = True
        elif typed == "," and opened:
            in_value = opened[-1] == "["
        elif typed == "\n" and not opened:
            in_value = False
        else:
            typed = _mend_token(token)
        mended.append(typed)
    return "".join(mended)


def mend_json(text: str) -> str:
    mended: list[str] = []
    for token in _JSON_TOKEN.finditer(text):
        typed = _mend_token(token)
        if token.lastgroup == "word":
            typed = "null" if typed.strip() in ("null", "None") else _value(typed)
        elif token.lastgroup == "string" and len(typed) > 1 and typed[0] == typed[-1] == "'":
            typed = _quoted(typed[1:-1])
        elif typed in ("]", "}"):
            _drop_last_comma(mended)
        mended.append(typed)
    return "".join(mended)


def _mend_token(token: re.Match[str]) -> str:
    typed = token[0]
    match token.lastgroup:
        case "space":
            return " "
        case "comment":
            return "\n" * typed.count("\n")
        case "curly" if len(typed) > 1 and typed[-1] in "“”\"»‘’'":
            return _quoted(typed[1:-1])
        case "string" if len(typed) > 1 and typed[0] == typed[-1] == '"' and _BAD_ESCAPE.match(typed):
            return _quoted(typed[1:-1])  # a Windows path
    return typed


def _drop_last_comma(mended: list[str]) -> None:
    last = next((place for place in reversed(range(len(mended))) if mended[place].strip()), None)
    if last is not None and mended[last] == ",":
        mended[last] = ""


def _key(word: str) -> str:
    return _quoted(word.strip()) if word.strip() and "'" not in word else word


def _value(word: str) -> str:
    return plain(word) if _LITERAL.fullmatch(plain(word)) else _quoted(word.strip())


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
