"""Loading a roster of 10,000 rows should take about ten times as long as one of 1,000."""

import sys
import time
from itertools import cycle, islice

from passado.files.fighters import read_fighters
from passado.files.writing import roster_template, to_spreadsheet

MOST_RATIO = 13


def cpu_seconds(name: str, rows: int) -> float:
    headings, *examples = roster_template("red")
    data = to_spreadsheet(name, [headings, *islice(cycle(examples), rows)])
    times = []
    for _ in range(3):
        started = time.process_time()
        assert len(read_fighters(name, data)) == rows
        times.append(time.process_time() - started)
    return min(times)


def main() -> int:
    print(f"{'CPU seconds':<12}{'1,000':>8}{'10,000':>8}{'ratio':>8}")
    ratios = []
    for name in ("mooks.csv", "mooks.xlsx"):
        small, large = cpu_seconds(name, 1_000), cpu_seconds(name, 10_000)
        ratios.append(large / small)
        print(f"{name:<12}{small:>8.2f}{large:>8.2f}{ratios[-1]:>8.1f}")
    return int(max(ratios) > MOST_RATIO)


if __name__ == "__main__":
    sys.exit(main())
