"""Work on documents in a Dask cluster. Texts travel with their tasks, so workers need no shared disk."""

import pickle
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from inkseam.errors import InkseamError
from inkseam.runtime.cache import key_of

try:
    import distributed
except ImportError:
    raise InkseamError('--scheduler needs an extra: in the checkout, run pip install ".[dask]"') from None

CONNECT_SECONDS = 5
WORKER_SECONDS = 60  # how long a cluster may be without any worker
TASK_BYTES, TASK_ITEMS = 2_000_000, 100
TASKS_A_THREAD = 4


@contextmanager
def connected(address: str) -> Iterator[Callable[..., Iterator[Any]]]:
    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise InkseamError(f"no Dask scheduler answers at {address} ({error})") from None
    with client:
        yield partial(_map, client)


def _map(client: distributed.Client, work: Callable[[Any], Any], items: Sequence[Any]) -> Iterator[Any]:
    """Keep a few tasks a thread under way. The scheduler holds each task's input, and reruns a lost one."""
    running: deque[distributed.Future] = deque()
    room = TASKS_A_THREAD * max(1, sum(client.nthreads().values()))
    for batch in _batches(items):
        running.append(client.submit(partial(_run, key_of(), work, batch), pure=False))
        if len(running) > room:
            yield from _results(client, running.popleft())
    while running:
        yield from _results(client, running.popleft())


def _batches(items: Sequence[Any]) -> Iterator[list[bytes]]:
    batch: list[bytes] = []
    for item in items:
        batch.append(pickle.dumps(item))
        if len(batch) == TASK_ITEMS or sum(map(len, batch)) > TASK_BYTES:
            yield batch
            batch = []
    yield batch


def _run(program: str, work: Callable[[Any], Any], batch: list[bytes]) -> tuple[bytes]:
    if program != key_of():
        raise InkseamError("a worker has other versions of inkseam or its libraries; install the same ones")
    return (pickle.dumps([work(pickle.loads(item)) for item in batch]),)


def _results(client: distributed.Client, task: distributed.Future) -> list[Any]:
    try:
        while True:
            with suppress(TimeoutError):
                return pickle.loads(task.result(timeout=CONNECT_SECONDS)[0])
            client.wait_for_workers(1, timeout=WORKER_SECONDS)
    except InkseamError:
        raise
    except Exception as error:  # Dask has many kinds, from a missing package to a lost scheduler
        raise InkseamError(f"the Dask cluster failed: {error!r}") from error
