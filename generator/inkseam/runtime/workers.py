"""Work on many documents at once: in threads, in processes or on a Dask cluster, whichever pays."""

import gc
import os
import pickle
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from functools import partial
from typing import Any

from inkseam.errors import InkseamError

Mapper = Callable[[Callable[[Any], Any], Sequence[Any]], Iterator[Any]]
Progress = Callable[[Iterator[Any], int, str], Iterable[Any]]  # (results, their number, the step's name)

WORTH_A_THREAD = 0.005  # seconds an item; on shorter ones, threads only queue for the interpreter
WORTH_A_PROCESS = 2.0  # seconds of work left; a process takes up to one to start
A_BATCH = 0.1  # seconds of work that go to a process at once
CARRIED_A_SECOND = 50_000_000  # bytes to and from a process for each second of work; more eats the gain
IDLE_SECONDS = 60  # after which a process ends
ONE_THREAD = dict.fromkeys(("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1")
DIED = "a worker process died, perhaps for lack of memory; try fewer --workers"


@dataclass(frozen=True)
class _Crew:
    cores: int | None = None
    cluster: Mapper | None = None
    progress: Progress | None = None


_crew: ContextVar[_Crew] = ContextVar("crew")


@contextmanager
def running_on(
    workers: int | None = None, scheduler: str | None = None, progress: Progress | None = None
) -> Iterator[None]:
    """Within this block, work on documents uses `workers` cores, or the Dask cluster at `scheduler`."""
    with ExitStack() as stack:
        cluster = None
        if scheduler:
            from inkseam.runtime.dask_backend import connected

            cluster = stack.enter_context(connected(scheduler))
        stack.callback(_crew.reset, _crew.set(_Crew(workers, cluster, progress)))
        yield


def each[Item, Result](
    work: Callable[[Item], Result], items: Sequence[Item], doing: str = "", portable: bool = False
) -> list[Result]:
    """`work(item)` for every item, in order. `doing` names the step on the progress bar.

    Work is `portable` if it can be pickled: it may then leave this process.
    """
    crew = _crew.get(_Crew())
    results = crew.cluster(work, items) if portable and crew.cluster else _here(work, items, portable)
    return list(crew.progress(results, len(items), doing) if crew.progress and doing else results)


def meanwhile[Result](work: Callable[[], Result]) -> Callable[[], Result]:
    """Start `work` beside the caller's own, and return a function that waits for its result."""
    if cores() == 1:
        return work
    outcome: Future[Result] = Future()

    def run(crew: _Crew) -> None:
        _crew.set(crew)
        try:
            outcome.set_result(work())
        except BaseException as error:
            outcome.set_exception(error)

    # A daemon, so that Ctrl-C does not wait for it.
    threading.Thread(target=run, args=(_Crew(cores()),), daemon=True).start()
    return outcome.result


def cores() -> int:
    available = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return _crew.get(_Crew()).cores or available or 1


def _here[Item, Result](
    work: Callable[[Item], Result], items: Sequence[Item], portable: bool
) -> Iterator[Result]:
    """Do the first items alone, and let their cost decide how the rest are shared out."""
    helpers, costs = cores(), []
    for item in items:
        start = time.thread_time()
        result = work(item)
        costs.append(time.thread_time() - start)
        yield result
        usual, left = min(costs[-3:]), len(items) - len(costs)  # the least, as imports slow the first
        if helpers == 1 or len(costs) < 2 or left < 2:
            continue
        if portable and usual * left > WORTH_A_PROCESS:
            portable = len(pickle.dumps((item, result))) < usual * CARRIED_A_SECOND
            if portable:
                yield from _in_processes(work, items[-left:], helpers - 1, int(A_BATCH / (usual or 1)) or 1)
                return
        if usual > WORTH_A_THREAD:
            with ThreadPoolExecutor(helpers) as pool:
                yield from pool.map(work, items[-left:])
            return


def _in_processes[Item, Result](
    work: Callable[[Item], Result], items: Sequence[Item], helpers: int, size: int
) -> Iterator[Result]:
    """This process and its `helpers` each take the next batch when free, so nobody waits for a start."""
    from loky import get_reusable_executor

    start = os.getpid(), gc.get_threshold()[0]
    pool = get_reusable_executor(
        helpers, timeout=IDLE_SECONDS, initializer=_serve, initargs=start, env=ONE_THREAD
    )
    outcomes: list[Future[list[Result]]] = [Future() for _ in range(0, len(items), size)]
    waiting = deque(enumerate(outcomes))

    def take(do: Callable[[Sequence[Item]], list[Result]]) -> bool:
        try:
            number, outcome = waiting.popleft()
        except IndexError:
            return False
        try:
            outcome.set_result(do(items[number * size : (number + 1) * size]))
        except Exception as error:
            outcome.set_exception(error)
        return True

    def feed() -> None:
        while take(lambda batch: pool.submit(_all, work, batch).result()):
            pass

    for _ in range(helpers):
        threading.Thread(target=feed, daemon=True).start()
    try:
        for outcome in outcomes:
            while not outcome.done() and take(partial(_all, work)):
                pass
            yield from outcome.result()
    except BrokenExecutor:
        raise InkseamError(DIED) from None
    except KeyboardInterrupt, GeneratorExit:
        pool.shutdown(kill_workers=True)
        raise
    finally:
        waiting.clear()


def _all[Item, Result](work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    with running_on(1):  # every core is taken
        return [work(item) for item in items]


def _serve(parent: int, collect_after: int) -> None:
    """Leave Ctrl-C to the parent, and do not outlive it. On Windows `os.getppid` would not show its end."""
    import psutil

    def watch() -> None:
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(parent)
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.5)
        os._exit(1)

    gc.set_threshold(collect_after)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
