"""Runs a Celery worker without Celery's command line, whose imports take 9 MB.

Usage: python -m yolonews.operations.worker
"""

import sys

from yolonews.celery import app

from .processes import WORKER_THREADS

if __name__ == "__main__":
    worker = app.Worker(
        pool_cls="threads",
        concurrency=WORKER_THREADS,
        loglevel="warning",
        quiet=True,
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
    )
    worker.start()
    sys.exit(worker.exitcode)
