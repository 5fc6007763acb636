"""The tests send signals, which optree would ignore if pytest began under `nohup` or with `&`."""

import os
import signal

import pytest

os.environ["OPTREE_CHECKS"] = "1"  # the extensions read it as they load: see contracts.pxd


def pytest_configure():
    """The processes that the tests start inherit these too."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
    if hasattr(signal, "SIGHUP"):
        signal.signal(signal.SIGHUP, signal.SIG_DFL)


@pytest.fixture(scope="session", autouse=True)
def _children_have_the_usual_encoding():
    """On Windows the tests need Python's UTF-8 mode for the files they write. optree must not."""
    os.environ.pop("PYTHONUTF8", None)
