"""The command line of each process that `serve` runs."""

import sys

from django.conf import settings

NAMES = ("web", "live", "worker", "beat")
WEB_THREADS = 4
WORKER_THREADS = 8


def _python(module: str, arguments: str = "") -> list[str]:
    # -P: a folder called `posts` in the working directory must not shadow the app.
    return [sys.executable, "-P", "-m", module, *arguments.split()]


def _granian(host: str, port: int, arguments: str) -> list[str]:
    lifecycle = "--workers-kill-timeout 3 --respawn-failed-workers --respawn-interval 0"
    return _python(
        "yolonews.operations.preloading",
        f"--host {host} --port {port} --no-ws --log-level error {lifecycle} {arguments}",
    )


def web(
    host: str, port: int, workers: int, application: str = "yolonews.wsgi:application"
) -> list[str]:
    return _granian(
        host,
        port,
        f"--interface wsgi --workers {workers} --blocking-threads {WEB_THREADS} {application}",
    )


def commands(host: str, port: int, workers: int) -> dict[str, list[str]]:
    return {
        "web": web(host, port, workers),
        # Granian's own limit is set above ours, which answers with a clear refusal.
        "live": _granian(
            host,
            port + 1,
            f"--interface asgi --backpressure {2 * settings.MAX_STREAMS + 100} yolonews.live:application",
        ),
        "worker": _python("yolonews.operations.worker"),
        "beat": _python("yolonews.operations.beat"),
    }


def command(name: str) -> list[str]:
    return _python("yolonews", name)
