"""Reporting work in stages, and saying so when Numba has to compile, as it does once after an install."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import get_ident

from numba.core import event

from passado.engine.progress import COMPILING, Progress, pulsing


class _Teller(event.Listener):
    def __init__(self, progress: Progress) -> None:
        self._progress, self._thread, self._told = progress, get_ident(), False

    def on_start(self, event: object) -> None:
        # A listener hears every thread, and `progress` may raise.
        if get_ident() == self._thread and not self._told:
            self._told = True
            self._progress(COMPILING, 0)

    def on_end(self, event: object) -> None:
        pass


@contextmanager
def telling(progress: Progress) -> Iterator[None]:
    """Wrap a kernel's first call."""
    with event.install_listener("numba:compile", _Teller(progress)):
        yield


class Stages:
    """Work in named stages. Its `pulse` reports the present one, and how much of that is `done`."""

    def __init__(self, progress: Progress) -> None:
        self.progress, self.done, self._stage = progress, 0.0, "Fighting"
        self.pulse = pulsing(lambda: self.progress(self._stage, min(self.done, 1.0)))

    @contextmanager
    def of(self, stage: str) -> Iterator[None]:
        outer, (self._stage, self.done) = (self._stage, self.done), (stage, 0.0)
        try:
            with telling(self.progress):
                yield
        finally:
            self._stage, self.done = outer
