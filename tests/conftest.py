"""The tests send signals, which optree would ignore if pytest began under `nohup` or with `&`."""

import math
import os
import random
import signal
from itertools import groupby

import pytest

os.environ["OPTREE_CHECKS"] = "1"  # the extensions read it as they load: see contracts.pxd


def pytest_configure():
    """The processes that the tests start inherit these too."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
    if hasattr(signal, "SIGHUP"):
        signal.signal(signal.SIGHUP, signal.SIG_DFL)


def pytest_collection_modifyitems(config, items):
    """OPTREE_TEST_SHARE keeps that share of each test's cases, and always the same ones."""
    share, kept = float(os.environ.get("OPTREE_TEST_SHARE", 1)), set()
    for test, (*cases,) in groupby(items, lambda item: item.nodeid.partition("[")[0]):
        kept.update(random.Random(test).sample(cases, math.ceil(share * len(cases))))
    config.hook.pytest_deselected(items=[item for item in items if item not in kept])
    items[:] = [item for item in items if item in kept]


@pytest.fixture(scope="session", autouse=True)
def _children_have_the_usual_encoding():
    """On Windows the tests need Python's UTF-8 mode for the files they write. optree must not."""
    os.environ.pop("PYTHONUTF8", None)
