"""Static files: collected into the data folder, hashed and compressed."""

import hashlib
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from whitenoise.storage import CompressedManifestStaticFilesStorage

from yolonews.core import locks

# Of the API browser's package, only Swagger UI's bundle is used.
UNUSED = ["*redoc*", "*.map", "*standalone*", "*oauth2*", "*favicon-*"]


class HashedStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    # Only imports between the site's own modules are rewritten; source maps are left out.
    patterns = (("js/*.js", ((r'(?P<matched>"(?P<url>\./[^"]+\.js)")', '"%(url)s"'),)),)


def _fingerprint() -> str:
    sources = sorted(
        storage.path(name) for finder in get_finders() for name, storage in finder.list(UNUSED)
    )
    return hashlib.sha256(b"".join(Path(source).read_bytes() for source in sources)).hexdigest()


def collect() -> None:
    stamp, fingerprint = Path(settings.STATIC_ROOT, "fingerprint"), _fingerprint()
    with locks.wait_for("static"):
        if not stamp.exists() or stamp.read_text() != fingerprint:
            call_command(
                "collectstatic",
                interactive=False,
                clear=stamp.exists(),
                ignore_patterns=UNUSED,
                verbosity=0,
            )
            stamp.write_text(fingerprint)
