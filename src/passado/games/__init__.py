"""The bundled games, each found through the `passado.games` entry-point group."""
