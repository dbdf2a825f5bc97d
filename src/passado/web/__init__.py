"""The pages and the HTTP API: a thin shell over the public API, which names no game."""
