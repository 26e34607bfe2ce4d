"""Long work on a fight, a slice at a time, so that a screen can draw in between.

A slice is a number of steps and never a time: a step is a question put to the rules, or as much other work.
"""

from collections.abc import Callable
from contextvars import copy_context
from threading import Semaphore, Thread
from typing import Generic, TypeVar

from .observer import Observer

T = TypeVar("T")


class _Abandoned(BaseException):
    """Unwinds work that nobody wants any more. No rule's `except` clause catches it."""


class Job(Generic[T]):
    """Rules are plain functions, so the work is given a thread, only for the sake of a stack that can wait.

    It runs while `advance` waits for it and at no other time. Until it is done or abandoned, the fight may be read,
    but only the work itself may change it.
    """

    def __init__(self, fight: Observer, work: Callable[[], T]) -> None:
        self._world, self._work = fight._ledger.setting.world, work
        self._thread: Thread | None = None
        self._resumed, self._paused = Semaphore(0), Semaphore(0)
        self._left, self.spent = 0.0, 0
        self._is_abandoned = self.done = False
        self._results: list[T] = []
        self._error: BaseException | None = None

    @property
    def result(self) -> T:
        return self._results[0]

    def advance(self, steps: float) -> float:
        """Run for some steps, or to the end if they are `inf`. Returns those left, and raises what the work did."""
        if self.done or steps <= 0:
            return steps
        self._left = steps
        if self._thread is None and steps == float("inf"):
            self._run()
        else:
            self._take_a_turn()
        if self._error is not None:
            raise self._error
        return self._left

    def abandon(self) -> None:
        if self._thread is not None and not self.done:
            self._is_abandoned = True
            self._take_a_turn()

    def _take_a_turn(self) -> None:
        self._world.on_step = self._step
        if self._thread is None:
            self._thread = Thread(target=copy_context().run, args=(self._run,), name="stonegaze slices", daemon=True)
            self._thread.start()
        else:
            self._resumed.release()
        self._paused.acquire()
        self._world.on_step = None

    def _run(self) -> None:
        try:
            self._results.append(self._work())
        except _Abandoned:
            pass
        except BaseException as error:
            self._error = error
        self.done = True
        self._paused.release()

    def _step(self, steps: int) -> None:
        self._left, self.spent = self._left - steps, self.spent + steps
        if self._left <= 0 and not self._is_abandoned:
            self._paused.release()
            self._resumed.acquire()
            if self._is_abandoned:
                raise _Abandoned


def spend(fight: Observer, steps: int) -> None:
    """For a job's own work between its calls to the rules. Outside a job it does nothing."""
    if on_step := fight._ledger.setting.world.on_step:
        on_step(steps)
