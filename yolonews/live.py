"""The ASGI application of the live process."""

import os
import resource

import django
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "yolonews.settings")
django.setup()

from boards.live.server import LiveServer  # noqa: E402

SPARE_FILES = 1000

# Each stream is an open file, and the usual limit is 1,024.
_soft, _hard = resource.getrlimit(resource.RLIMIT_NOFILE)
_wanted = max(_soft, settings.MAX_STREAMS + SPARE_FILES)
resource.setrlimit(
    resource.RLIMIT_NOFILE,
    (_wanted if _hard == resource.RLIM_INFINITY else min(_wanted, _hard), _hard),
)

application = LiveServer()
