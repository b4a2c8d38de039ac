"""Runs Celery beat without the site's code, which would double its memory. It only sends tasks' names.

Usage: python -m yolonews.operations.beat
"""

import logging.config
import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from typing import Any

from celery import Celery


def configuration() -> tuple[dict[str, Any], dict[str, Any]]:
    """Celery's, and the log's. Finding the jobs imports every feature, so this runs in a fork."""
    app = import_module("yolonews.celery").app
    return dict(app.conf.changes), import_module("django.conf").settings.LOGGING


if __name__ == "__main__":
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as fork:
        options, log = fork.submit(configuration).result()
    logging.config.dictConfig(log)
    app = Celery("yolonews", fixups=[])  # Celery's Django fixup would load the site
    app.conf.update(options)
    app.Beat(loglevel="warning", quiet=True).run()
