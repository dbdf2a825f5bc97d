"""Fighters as fighter files."""

from passado.core.fighter import Fighter


def to_toml(fighter: Fighter) -> str:
    """A fighter file that loads as the same fighter. What its reader warned of is kept in comments."""
    import tomli_w

    printable = ("".join(c if c.isprintable() else " " for c in warning) for warning in fighter.warnings)
    return "".join(f"# {warning}\n" for warning in printable) + tomli_w.dumps(fighter.to_dict())
