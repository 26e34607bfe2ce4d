"""Handing seeds to an executor a few at a time, and taking the fights back in the order of their seeds."""

import secrets
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, wait
from typing import NamedTuple, TypeAlias

from ...errors import StonegazeError
from ...formats.mistakes import MistakeError
from .bouts import Bout, Setup, play_bout

Batch: TypeAlias = list[tuple[Bout, ...]]
"""For each seed, the fight of each variant."""

_BATCH_SECONDS = 0.25  # long enough to pay for the trip to a worker, short enough for a progress bar
_LARGEST_BATCH = 64
_BATCHES_PER_WORKER = 4  # so that one long fight at the head of the queue leaves nobody idle
_POLL_SECONDS = 0.1
_worker = threading.local()


class _Task(NamedTuple):
    token: str
    setups: Sequence[Setup]
    seeds: range


def _bouts(setups: Sequence[Setup], seed: int) -> tuple[Bout, ...]:
    try:
        return tuple(play_bout(setup, seed) for setup in setups)
    except StonegazeError as error:
        raise StonegazeError(f"in the fight of seed {seed}: {error}") from None
    except Exception as error:
        error.add_note(f"This was in the fight of seed {seed}.")
        raise


def _play(task: _Task) -> tuple[Batch, float]:
    # A worker goes on using the first copy that it was sent, whose map has learnt its lines of sight.
    if getattr(_worker, "token", None) != task.token:
        _worker.token, _worker.setups = task.token, task.setups
    began = time.perf_counter()
    return [_bouts(_worker.setups, seed) for seed in task.seeds], time.perf_counter() - began


def played_here(setups: Sequence[Setup], seeds: range, stop: Callable[[], bool]) -> Generator[Batch, None, None]:
    for seed in seeds:
        if stop():
            return
        yield [_bouts(setups, seed)]


def played_by(
    executor: Executor, workers: int, setups: Sequence[Setup], seeds: range, stop: Callable[[], bool]
) -> Generator[Batch, None, None]:
    token, size = secrets.token_hex(8), 1
    queue: deque[Future[tuple[Batch, float]]] = deque()
    try:
        while (seeds or queue) and not stop():
            while seeds and len(queue) < workers * _BATCHES_PER_WORKER:
                share = max(1, min(size, len(seeds) // (2 * workers)))
                queue.append(executor.submit(_play, _Task(token, setups, seeds[:share])))
                seeds = seeds[share:]
            if wait([queue[0]], _POLL_SECONDS).done or queue[0].cancelled():
                batch, seconds = queue.popleft().result()
                size = min(_LARGEST_BATCH, int(_BATCH_SECONDS * len(batch) / max(seconds, 1e-3)))
                yield batch
    except (BrokenExecutor, CancelledError) as error:
        raise MistakeError("workers-lost") from error
    finally:
        for future in queue:
            future.cancel()
