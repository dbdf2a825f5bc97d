"""Where the `passado` command starts."""

import gc


def main() -> None:
    # Imports and exact odds make many objects and almost no cycles, so collecting often is wasted time.
    gc.set_threshold(200_000)
    from passado import cli

    try:
        cli.main()
    finally:
        gc.freeze()  # or Python would search them all once more, on its way out


if __name__ == "__main__":
    main()
