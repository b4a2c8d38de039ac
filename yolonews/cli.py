import os
import signal
import sys
import traceback

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

from . import __version__


def _run() -> None:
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


def _run_for_a_mail_server() -> None:
    """It would bounce the mail on any status but 75, though the fault is the site's and may be mended."""
    try:
        _run()
    except SystemExit as stop:
        if stop.code in (None, os.EX_OK, os.EX_DATAERR):
            raise
        if isinstance(stop.code, str):
            print(stop.code, file=sys.stderr)
        sys.exit(os.EX_TEMPFAIL)
    except BaseException:
        traceback.print_exc()
        sys.exit(os.EX_TEMPFAIL)


def main() -> None:
    if sys.argv[1:] in (["--version"], ["version"]):
        print(__version__)
    elif sys.argv[1:2] == ["receivemail"]:
        _run_for_a_mail_server()
    else:
        _run()
