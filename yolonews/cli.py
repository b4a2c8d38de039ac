import os
import signal
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from . import __version__


def main() -> None:
    if sys.argv[1:] in (["--version"], ["version"]):
        print(__version__)
        return
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "yolonews.settings")
    try:
        # Django would report a bad setting as an unknown command.
        import yolonews.settings  # noqa: F401
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    # A member's name must not end an import on a terminal that has only ASCII.
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    # So that a command which is told to stop cleans up, as after Ctrl-C.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    execute_from_command_line(["yolonews", *sys.argv[1:]])
