"""Scripted dice."""


def no_more_dice(die, purpose):
    """As `ask`, it fails the test if a rule wants a die that the script does not give."""
    raise AssertionError(f"the script has no {die} for {purpose}")
