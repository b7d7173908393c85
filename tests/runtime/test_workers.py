import os
import signal
import subprocess
import sys
import threading
import time

import psutil
import pytest

from inkseam.errors import InkseamError
from inkseam.runtime import workers
from tests.sites import wait_for

SLEEPERS = """
import pathlib, sys, time, os
from inkseam.runtime import workers
workers.WORTH_A_PROCESS, workers.CARRIED_A_SECOND, workers.A_BATCH = -1, 1e30, 0
parent = os.getpid()
def work(seconds):
    os.getppid = lambda: parent  # as on Windows, where it never changes
    if os.getpid() != parent:
        pathlib.Path(sys.argv[1], str(os.getpid())).touch()
    time.sleep(seconds)
with workers.running_on(2):
    workers.each(work, [0, 0, 100, 100], portable=True)
"""


@pytest.fixture
def eager(monkeypatch):
    for name, value in {"WORTH_A_PROCESS": -1, "WORTH_A_THREAD": -1, "CARRIED_A_SECOND": 1e30}.items():
        monkeypatch.setattr(workers, name, value)


def whereabouts(portable=True, abroad=lambda: None):
    parent = os.getpid()

    def work(number):
        time.sleep(0.01)  # so that another worker gets its turn
        if os.getpid() != parent:
            abroad()
        return number, os.getpid(), threading.get_ident()

    with workers.running_on(2), pytest.MonkeyPatch.context() as patch:
        patch.setattr(workers, "A_BATCH", 0)
        found = workers.each(work, range(20), portable=portable)
    assert [number for number, *_ in found] == list(range(20))
    return {(pid, thread) for _, pid, thread in found}


def test_small_jobs_start_no_worker():
    assert whereabouts() == {(os.getpid(), threading.get_ident())}


def test_only_portable_work_leaves_the_process(eager):
    assert len({pid for pid, _ in whereabouts()}) > 1
    threads = whereabouts(portable=False)
    assert (len(threads) > 1, {pid for pid, _ in threads}) == (True, {os.getpid()})


def test_a_dead_worker_is_a_plain_error_and_the_next_job_runs(eager):
    with pytest.raises(InkseamError, match="worker process died"):
        whereabouts(abroad=lambda: os._exit(1))
    assert len(whereabouts()) > 1


def test_an_error_in_a_worker_reaches_the_caller(eager):
    with pytest.raises(ZeroDivisionError):
        whereabouts(abroad=lambda: 1 / 0)


@pytest.mark.parametrize("blow", [signal.SIGINT, signal.SIGKILL])
def test_no_worker_outlives_its_parent(tmp_path, blow):
    with subprocess.Popen([sys.executable, "-c", SLEEPERS, tmp_path], stderr=subprocess.DEVNULL) as parent:
        wait_for(lambda: any(tmp_path.iterdir()))
        children = psutil.Process(parent.pid).children(recursive=True)
        parent.send_signal(blow)
    assert children
    wait_for(lambda: all(map(ended, children)), 20)


def ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize("cores", [1, 2])
def test_work_done_meanwhile_hands_back_its_result_or_its_error(cores):
    with workers.running_on(cores):
        answer, mistake = workers.meanwhile(workers.cores), workers.meanwhile(lambda: 1 / 0)
        assert answer() == cores
        with pytest.raises(ZeroDivisionError):
            mistake()


def test_named_steps_report_their_progress():
    steps = []
    with workers.running_on(progress=lambda results, *step: steps.append(step) or results):
        assert workers.each(abs, [-1, -2], "Reading") == [1, 2]
    assert steps == [(2, "Reading")]
