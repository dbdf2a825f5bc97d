"""Melee in Static Veil: a d100 under a Success Target, with Hits against Hits."""

from passado.games.static_veil.game import StaticVeil

__all__ = ["StaticVeil"]
