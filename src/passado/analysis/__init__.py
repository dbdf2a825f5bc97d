"""Exact odds, solved duels, simulation and playtests, for any game."""
