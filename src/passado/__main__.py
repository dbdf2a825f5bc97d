"""`python -m passado`."""

from passado.cli import main

if __name__ == "__main__":
    main()
