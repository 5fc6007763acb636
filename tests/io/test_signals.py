import signal

import pytest

from optree.io import signals
from optree.io.running import Clock
from tests.systems import ON_WINDOWS


def test_a_deferred_signal_ends_the_time_until_the_outer_block_ends():
    with signals.deferred():
        with signals.deferred():
            clock = Clock()
            assert not clock.is_up
            signal.raise_signal(signal.SIGINT)
            signal.raise_signal(signal.SIGINT)
            assert clock.is_up
        assert Clock(100).left == 0
    assert clock.interrupted
    assert not Clock().is_up


def test_a_signal_long_after_the_first_is_not_deferred(monkeypatch):
    monkeypatch.setattr(signals, "GRACE_SECONDS", -1)
    with signals.all_as_ctrl_c(), signals.deferred():
        signal.raise_signal(signal.SIGTERM)
        with pytest.raises(KeyboardInterrupt):
            signal.raise_signal(signal.SIGTERM)
    assert signals.exit_status() == 143
    assert signal.getsignal(signal.SIGTERM) == signal.SIG_DFL


def test_an_ignored_signal_stays_ignored():
    number = signal.SIGBREAK if ON_WINDOWS else signal.SIGHUP
    before = signal.signal(number, signal.SIG_IGN)
    try:
        with signals.all_as_ctrl_c(), signals.deferred():
            signal.raise_signal(number)
            assert not signals.pending()
    finally:
        signal.signal(number, before)
