from concurrent.futures import ThreadPoolExecutor
from threading import Barrier


def at_once(count, act):
    """Runs `act(n)` in so many threads, released together, and gives the results in order."""
    barrier = Barrier(count)

    def run(n):
        barrier.wait()
        return act(n)

    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(run, range(count)))
