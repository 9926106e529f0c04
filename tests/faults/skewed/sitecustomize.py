"""On PYTHONPATH, this puts a process on a machine whose clock is CLOCK_SKEW seconds off."""

import os
import time

_skew, _time, _time_ns = int(os.environ["CLOCK_SKEW"]), time.time, time.time_ns
time.time = lambda: _time() + _skew
time.time_ns = lambda: _time_ns() + _skew * 10**9
