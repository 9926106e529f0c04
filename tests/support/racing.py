from concurrent.futures import ThreadPoolExecutor
from threading import Barrier


def race(count, act):
    """The results of `act(0)`, `act(1)`, ..., all let go at the same moment."""
    start = Barrier(count)

    def runner(number):
        start.wait()
        return act(number)

    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(runner, range(count)))
