# mypy: ignore-errors
"""Finding the nearest of some situations, each of which is four parts with weighted traits."""

from passado.engine.jit import compiled, inlined


@compiled(_nrt=False)
def find_nearest(weights, starts, traits, known, wanted, has, shares, found):
    """Fill in, for each of the `wanted`, the place of the first nearest of the `known` and its distance.

    `has` and `shares` are working space: by trait, and by part and the situation that it was worked out for.
    """
    totals = shares[:, 2]
    for asked in range(len(wanted)):
        for part in wanted[asked]:
            totals[part] = 0
            for trait in traits[starts[part] : starts[part + 1]]:
                has[trait], totals[part] = asked + 1, totals[part] + weights[trait]
        nearest, least = 0, 1 << 30
        for place in range(len(known)):
            distance = 0
            # The clock and the gap come last, and rule out most situations at once.
            for column in range(3, -1, -1):
                part = known[place, column]
                if shares[part, 0] != asked + 1:
                    shares[part, 0] = asked + 1
                    shares[part, 1] = _added(weights, traits[starts[part] : starts[part + 1]], has, asked + 1)
                distance += totals[wanted[asked, column]] + shares[part, 1]
                if distance >= least:
                    break
            else:
                nearest, least = place, distance
        found[asked, 0], found[asked, 1] = nearest, least


@inlined
def _added(weights, traits, has, mark):
    """The weight of the traits that the wanted situation lacks, less that of those it has."""
    added = 0
    for trait in traits:
        added += -weights[trait] if has[trait] == mark else weights[trait]
    return added
