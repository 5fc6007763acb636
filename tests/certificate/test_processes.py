"""Leaving the processes that share out a certificate."""

import threading
import time
from functools import partial

from joblib.externals.loky import get_reusable_executor
from joblib.externals.loky.backend.queues import Queue

from optree.certificate.processes import in_processes


def test_leaving_early_waits_for_the_thread_that_frees_the_semaphores(monkeypatch):
    feed, feeders = Queue._feed, []

    def slow_to_end(*arguments):
        feeders.append(threading.current_thread())
        feed(*arguments)
        time.sleep(0.2)

    get_reusable_executor().shutdown()  # that of an earlier test has its thread already
    monkeypatch.setattr(Queue, "_feed", staticmethod(slow_to_end))
    with in_processes([partial(time.sleep, seconds) for seconds in (0, 600, 600)], 2) as results:
        next(results)
    assert [thread.is_alive() for thread in feeders] == [False]
