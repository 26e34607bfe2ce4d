"""Where the fights are played: processes of our own, or a Dask cluster."""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing.context import SpawnContext, SpawnProcess
from types import ModuleType
from typing import Any, TypeVar

from ...errors import InvalidValueError
from ...formats.mistakes import MistakeError

T = TypeVar("T")

_MOST_ON_WINDOWS = 61
_CONNECT_SECONDS = 10
_starting = threading.Lock()


def processors() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


class _Worker(SpawnProcess):
    needs_main = True

    def start(self) -> None:
        with _starting, ExitStack() as undo:
            if not self.needs_main:
                # A spawned process runs the host's script again, unless it finds none. So a script needs no guard,
                # and a game opens no second window.
                undo.callback(sys.modules.__setitem__, "__main__", sys.modules["__main__"])
                sys.modules["__main__"] = ModuleType("__main__")
            if hasattr(signal, "pthread_sigmask"):
                # The process inherits this, and so prints no traceback for a Ctrl-C that comes while it starts.
                before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
                undo.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
            super().start()


class _Crew(SpawnContext):
    """Spawns on every system, since a fork would copy a host's threads and window, and remembers whom."""

    def __init__(self, *, needs_main: bool) -> None:
        self.needs_main = needs_main
        self.workers: list[_Worker] = []

    def Process(self, *args: Any, **options: Any) -> _Worker:  # type: ignore[override]  # noqa: N802
        worker = _Worker(*args, **options)
        worker.needs_main = self.needs_main
        self.workers.append(worker)
        return worker


class _Pool(ProcessPoolExecutor):
    def submit(self, work: Callable[..., T], /, *args: Any, **options: Any) -> Future[T]:
        future = super().submit(work, *args, **options)
        # Before Python 3.12, a pool that loses a worker trips over any future that was cancelled.
        future.cancel = lambda: False  # type: ignore[method-assign]
        return future

    def abandon(self, workers: Iterable[_Worker]) -> None:
        for worker in workers:
            if worker.is_alive():
                worker.terminate()
        with suppress(AttributeError):
            # A worker may have been half way through a result, and the pool would wait for the rest.
            self._result_queue._writer.close()  # type: ignore[attr-defined]
        self.shutdown()


def _settle_in() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C means
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


@contextmanager
def processes(count: int, cargo: object) -> Iterator[Executor]:
    """A pool that can be sent `cargo`. Leaving it ends the workers at once, even in the middle of a fight."""
    try:
        crew = _Crew(needs_main=b"__main__" in pickle.dumps(cargo))
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise InvalidValueError(
            f"a plugin or an AI cannot be sent to other processes ({error}); "
            "define its classes and functions at the top of a module, or pass jobs=1"
        ) from None
    count = min(count, _MOST_ON_WINDOWS) if os.name == "nt" else count
    pool = _Pool(count, crew, _settle_in)
    try:
        yield pool
    finally:
        pool.abandon(crew.workers)


@contextmanager
def cluster(address: str) -> Iterator[tuple[Executor, int]]:
    """The executor of a Dask scheduler, and how many fights its workers can play at once."""
    try:
        from distributed import Client
    except ImportError:
        raise MistakeError("no-dask") from None
    connect: Any = Client
    try:
        client = connect(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise MistakeError("no-scheduler", address, cause=error) from None
    with client:
        yield client.get_executor(pure=False), sum(client.nthreads().values())
