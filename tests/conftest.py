"""The tests send signals, which optree would ignore if pytest began under `nohup` or with `&`."""

import os
import signal

os.environ["OPTREE_CHECKS"] = "1"  # the extensions read it as they load: see contracts.pxd


def pytest_configure():
    """The processes that the tests start inherit these too."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGHUP, signal.SIG_DFL)
