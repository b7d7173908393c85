"""Work on many documents at once: on this machine's cores, or on a Dask cluster."""

import os
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")
Mapper = Callable[[Callable[[Any], Any], Sequence[Any]], Iterator[Any]]
Progress = Callable[[Iterator[Any], int, str], Iterable[Any]]  # (results, their number, the step's name)

WORTH_A_THREAD = 0.002  # seconds an item; on shorter ones, threads only queue for the interpreter


@dataclass(frozen=True)
class _Crew:
    threads: int | None = None
    cluster: Mapper | None = None
    progress: Progress | None = None


_crew: ContextVar[_Crew] = ContextVar("crew")


@contextmanager
def running_on(
    workers: int | None = None, scheduler: str | None = None, progress: Progress | None = None
) -> Iterator[None]:
    """Within this block, work on documents uses `workers` threads, or the Dask cluster at `scheduler`."""
    with ExitStack() as stack:
        cluster = None
        if scheduler:
            from inkseam.cluster import connected

            cluster = stack.enter_context(connected(scheduler))
        stack.callback(_crew.reset, _crew.set(_Crew(workers, cluster, progress)))
        yield


def each(work: Callable[[Item], Result], items: Sequence[Item], doing: str = "") -> list[Result]:
    """`work(item)` for every item, in order. `doing` names the step on the progress bar."""
    crew = _crew.get(_Crew())
    results = _here(work, items, crew.threads or cores())
    return list(crew.progress(results, len(items), doing) if crew.progress and doing else results)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _here(work: Callable[[Item], Result], items: Sequence[Item], threads: int) -> Iterator[Result]:
    """Work alone while items prove quick, and share out the rest once two in a row are slow."""
    done = slow = 0
    while done < len(items) and (slow < 2 or threads == 1):
        start = time.thread_time()
        result = work(items[done])
        slow = slow + 1 if time.thread_time() - start > WORTH_A_THREAD else 0
        done += 1
        yield result
    if done < len(items):
        with ThreadPoolExecutor(threads) as pool:
            yield from pool.map(work, items[done:])
