"""A simulation as a command line. A group needs a file, so its encounter is written out too."""

from typing import Any

import tomli_w

from passado.core.settings import HouseRules
from passado.files.arguments import command, options, rule_arguments
from passado.files.encounters import Encounter

FILE = "encounter.toml"


def simulation_command(encounter: Encounter, rules: HouseRules, **terms: Any) -> tuple[str, str]:
    """The line, and the text of the `FILE` that it reads. `terms` are the command's options."""
    fields = {
        "players": list(encounter.players),
        "sides": {side: [one.to_dict() for one in fighters] for side, fighters in encounter.sides.items()},
        **{
            kind: dict(given)
            for kind in ("tactics", "targets", "morale")
            if (given := getattr(encounter, kind))
        },
    }
    return command("simulate", FILE, *rule_arguments(rules), *options(**terms)), tomli_w.dumps(fields)
