"""Runs Granian with the application loaded before it forks, so that its workers share that memory.

Usage: python -m yolonews.operations.preloading GRANIAN'S OPTIONS MODULE:APPLICATION
"""

import gc
import multiprocessing
import sys
from importlib import import_module

from granian.cli import entrypoint

if __name__ == "__main__":
    module = import_module(sys.argv[-1].partition(":")[0])
    getattr(module, "warm_up", lambda: None)()
    # From Python 3.14 the default is not to fork, and such workers share no memory and no lock.
    multiprocessing.set_start_method("fork")
    gc.freeze()  # or the collector would write to every shared page
    entrypoint()  # type: ignore[no-untyped-call]
