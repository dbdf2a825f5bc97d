"""Policies that need no search: fixed tactics, `greedy`, a group's habits, plans, and tactics in Python."""
