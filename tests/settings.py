"""Each test process has a data folder, and so a private Redis, of its own."""

import atexit
import os
import shutil
import tempfile

from django.contrib.auth.hashers import PBKDF2PasswordHasher

for variable in [name for name in os.environ if name.startswith("YOLONEWS_")]:
    del os.environ[variable]
os.environ["YOLONEWS_DATA_DIR"] = tempfile.mkdtemp(prefix="yolonews-tests-")
atexit.register(shutil.rmtree, os.environ["YOLONEWS_DATA_DIR"], ignore_errors=True)

from yolonews.settings import *  # noqa: E402, F403
from yolonews.settings import ALLOWED_HOSTS, STATIC_ROOT, STORAGES  # noqa: E402


class QuickHasher(PBKDF2PasswordHasher):
    iterations = 1


PASSWORD_HASHERS = [
    "tests.settings.QuickHasher",
    "accounts.passwords.Argon2Hasher",
    "accounts.passwords.BcryptHasher",
]
ALLOWED_HOSTS = [*ALLOWED_HOSTS, "testserver"]
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
STATIC_ROOT.mkdir()
WHITENOISE_USE_FINDERS = WHITENOISE_AUTOREFRESH = True
WHITENOISE_MAX_AGE = 3600  # or each page would fetch every script again
LIVE_URL = "/live"  # `live_server` has no streams, so its pages poll
RATE_LIMITS = False
MAILS_PER_MINUTE = MAIL_DELAY = 0
SUBMIT_INTERVAL = 0
PAGE_CACHE_LIFETIME = 10**6  # so that a write which forgets to name what it changed is noticed
REDIS_TIMEOUT = 20  # a busy test machine is no outage
RUSH_PATIENCE = 3600  # nor is it a rush
RENDER_BUDGET = PAGE_RENDER_BUDGET = 3600  # tests of these limits set their own
