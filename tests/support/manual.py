"""The examples in the manual's pages."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


def commands(page):
    """Each `$ passado ...` line with the output shown under it."""
    text = "".join(blocks(page, "console"))
    return re.findall(r"^\$ passado (.*)\n((?:[^$\n].*\n|\n)*)", text, re.M)


def save_files(page, folder):
    """Write each block that the page tells its reader to save."""
    told = r"Save this as `([^`]+)`:\n\n```\w*\n(.*?)^```"
    for name, text in re.findall(told, page.read_text(encoding="utf-8"), re.M | re.S):
        (folder / name).write_text(text, encoding="utf-8")
