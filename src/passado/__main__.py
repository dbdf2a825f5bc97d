"""Where the `passado` command starts."""

import errno
import os
import signal
import sys

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def main() -> None:
    try:
        _run()
    except BrokenPipeError:
        _stop("", 1)
    except BaseException as error:
        # An import that is interrupted may raise something else in its turn.
        if KeyboardInterrupt in (type(error), type(error.__cause__)):
            _stop("passado: interrupted\n", 130)
        if isinstance(error, OSError) and error.errno in _NO_ROOM:
            _stop(f"passado: cannot write {error.filename or 'the output'}: {error.strerror}\n", 2)
        raise


def _run() -> None:
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])  # run.py holds Ctrl-C back until now
    from passado.engine.workers import collect_seldom

    collect_seldom()
    from passado import cli

    try:
        cli.main()
    finally:
        if sys.stdout:
            sys.stdout.flush()  # while a failure can still be put plainly


def _stop(message: str, status: int) -> None:
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python would try what is left again, and complain
    sys.stderr.write(message)
    sys.exit(status)


if __name__ == "__main__":
    main()
