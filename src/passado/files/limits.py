"""How much a file may ask for. docs/storage.md lists these with the others."""

MEGABYTE = 2**20

MOST_BYTES = 10 * MEGABYTE
MOST_TYPED_BYTES = MEGABYTE
"""For what is slower to read: TOML, Python, stat blocks, and JSON that needs mending."""
MOST_FIGHT_BYTES = 100 * MEGABYTE
"""For an exported fight, which keeps the state after every step."""
MOST_UNPACKED_BYTES = 50 * MEGABYTE
MOST_PACK_BYTES = 200 * MEGABYTE
"""For a compendium, on disk and again unpacked. Each actor brings some seventy skills with it."""
MOST_PACK_RECORDS = 1_000_000
"""Actors, items and effects, with their earlier versions."""
MOST_NESTING = 32
MOST_ROWS = 20_000
MOST_LINES = 50_000
"""In a text of stat blocks."""
MOST_BLOCKS = 2_000
MOST_COLUMNS = 400
MOST_FIGHTERS = 200
"""In one fight."""
