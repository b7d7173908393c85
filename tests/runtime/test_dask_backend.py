import json
import os
import socket
import subprocess
from contextlib import ExitStack

import distributed
import pytest

import inkseam
from inkseam.runtime import dask_backend
from inkseam.runtime.workers import each
from tests.sites import INKSEAM, contents, wait_for


@pytest.fixture(scope="module")
def scheduler(tmp_path_factory):
    """A real scheduler and two workers on loopback, in a folder of their own."""
    home = tmp_path_factory.mktemp("dask")
    with ExitStack() as stack:

        def start(*arguments):
            quiet = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
            command = [INKSEAM.with_name("dask"), *arguments, *quiet, "--scheduler-file", "scheduler.json"]
            stack.callback(stack.enter_context(subprocess.Popen(command, cwd=home)).kill)

        start("scheduler", "--port", "0")
        for _ in range(2):
            start("worker", "--nthreads", "1", "--no-nanny", "--local-directory", home)
        file = home / "scheduler.json"
        address = json.loads(wait_for(lambda: file.exists() and file.read_text()))["address"]
        with distributed.Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=60)
        yield address


def test_a_cluster_builds_the_same_bytes_from_paths_that_only_we_can_open(scheduler, small_corpus, tmp_path):
    command = [INKSEAM, "build", "corpus", "-o", "remote", "--no-cache", "--khan", "--scheduler", scheduler]
    subprocess.run(command, cwd=tmp_path, check=True)
    inkseam.build_site(small_corpus, tmp_path / "local", khan=True)
    assert contents(tmp_path / "remote") == contents(tmp_path / "local")
    segment = [INKSEAM, "segment", "--json", "corpus/Obama/2010.txt"]
    here, there = (subprocess.check_output(segment + more, cwd=tmp_path) for more in ([], command[-2:]))
    assert here == there


def test_a_worker_with_another_version_is_refused(scheduler, monkeypatch):
    monkeypatch.setattr(dask_backend, "key_of", "another".upper)
    with inkseam.running_on(scheduler=scheduler), pytest.raises(inkseam.InkseamError, match="other versions"):
        each(abs, [1], portable=True)


def test_a_killed_worker_costs_only_time(scheduler, tmp_path, monkeypatch):
    killed = tmp_path / "killed"

    def work(number):
        if number == 5 and not killed.exists():
            killed.touch()
            os.kill(os.getpid(), 9)
        return number, os.getpid()

    monkeypatch.setattr(dask_backend, "TASK_ITEMS", 1)
    with inkseam.running_on(scheduler=scheduler):
        numbers, workers = zip(*each(work, range(12), portable=True), strict=True)
    assert killed.exists()
    assert numbers == tuple(range(12))
    assert os.getpid() not in workers


def test_an_unreachable_scheduler_gets_a_clear_error(monkeypatch):
    monkeypatch.setattr(dask_backend, "CONNECT_SECONDS", 0.5)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        with (
            pytest.raises(inkseam.InkseamError, match="no Dask scheduler answers"),
            inkseam.running_on(1, address),
        ):
            pass
