"""Fights played many times over. docs/simulation.md says how the parts fit."""
