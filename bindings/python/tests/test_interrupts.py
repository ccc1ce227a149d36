"""Ctrl-C. It comes from another Python thread, which can run only if the call lets it."""

import signal
import subprocess
import sys
import threading

import pytest

import magicwater as mw

# Far longer than anyone would wait for a test.
HOUR = 3600


def interrupted(call, after=0.3):
    timer = threading.Timer(after, signal.raise_signal, [signal.SIGINT])
    # A shell starts background jobs with Ctrl-C ignored.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        timer.start()
        with pytest.raises(KeyboardInterrupt) as raised:
            call()
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, before)
    return raised.value


@pytest.mark.parametrize(
    "call",
    [
        lambda: mw.census(5, "semi-magic"),
        lambda: list(mw.squares(5, "semi-magic", capacity=100)),
        lambda: mw.squares(6, capacity=(191, None)),
    ],
)
def test_a_long_call_stops(call):
    assert not hasattr(interrupted(call), "result")


def test_what_was_found_by_then_is_kept():
    assert mw.check(interrupted(lambda: mw.search(9, seconds=HOUR)).result)
    assert interrupted(lambda: mw.estimate(8, seconds=HOUR), after=1).result.draws >= 2
    assert interrupted(lambda: mw.sample(6, count=10**12)).result.shape[1:] == (6, 6)
    maximum = interrupted(lambda: mw.prove(9)).result
    assert not maximum.proved
    assert maximum.capacity < maximum.bound


def test_python_ends_cleanly_while_work_goes_on():
    script = f"""if True:
        import threading, time, magicwater as mw
        batches = mw.squares(5, "semi-magic")
        next(batches)
        threading.Thread(target=lambda: mw.search(9, seconds={HOUR}), daemon=True).start()
        time.sleep(0.1)"""
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=600)
    assert (ended.returncode, ended.stderr) == (0, b"")
