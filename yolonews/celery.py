"""Celery: it runs the handlers of events, and beat's scheduled jobs."""

import logging
import os
import threading
import time
import warnings

import django
from celery import Celery, signals
from celery.exceptions import SecurityWarning

from yolonews.core.background import events, jobs, queues
from yolonews.core.store import health
from yolonews.core.store.outages import best_effort

from .operations.broker import LEAD_SECONDS, Scheduler, celery_options

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "yolonews.settings")
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")
django.setup()
# Celery warns about root for the sake of pickled tasks; these are JSON.
warnings.simplefilter("ignore", SecurityWarning)

RELAY_WAIT_MS = 1000
SWEEP_INTERVAL = 5

logger = logging.getLogger(__name__)
app = Celery("yolonews")


@app.task
def handle_event(event_id: str) -> None:
    events.handle(event_id)


@app.task
def sweep_events() -> None:
    for event_id in events.claim_abandoned():
        handle_event.delay(event_id)


@app.task
def run_job(name: str) -> None:
    jobs.all_jobs()[name].run_if_due()


def relay(event_id: str) -> None:
    try:
        handle_event.delay(event_id)
    except Exception:
        # Celery can't queue a task while Redis is full, so handle it here: a purge may free room.
        with best_effort():
            events.handle(event_id)


def relay_events() -> None:
    """Turns events into Celery tasks. If a task is lost, its event stays pending for `sweep_events`."""
    while True:
        try:
            for event_id in events.claim_new(RELAY_WAIT_MS):
                relay(event_id)
        except Exception as error:
            logger.warning("Can't relay events: %s", error)
            time.sleep(1)


@signals.worker_init.connect
def wait_longer_for_redis(**_: object) -> None:
    health.be_patient()


@signals.worker_ready.connect
def start_relay(**_: object) -> None:
    threading.Thread(target=relay_events, name="relay", daemon=True).start()
    queues.start_threads()


def every(seconds: int, task: str, *args: str) -> dict[str, object]:
    # Runs that piled up while no worker was there would only repeat each other.
    return {"task": task, "args": args, "schedule": seconds, "options": {"expires": seconds}}


app.conf.update(
    **celery_options(),
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    task_ignore_result=True,
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
    worker_redirect_stdouts=False,  # mail is printed as it is
    # It concerns no task here, and spares a warning after each lost connection.
    worker_cancel_long_running_tasks_on_connection_loss=True,
    beat_scheduler=Scheduler,
    beat_max_loop_interval=LEAD_SECONDS / 3,
    redbeat_lock_key=None,  # the scheduler has its own
    beat_schedule={
        "sweep": every(SWEEP_INTERVAL, sweep_events.name),
        **{name: every(job.interval, run_job.name, name) for name, job in jobs.all_jobs().items()},
    },
)
