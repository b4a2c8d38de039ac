"""Django's wiring. What an operator can set is in `deployment`, `services` and each feature's `settings.py`."""

from pathlib import Path

import rest_framework

from yolonews.core.clock import DAY
from yolonews.core.discovery import PROJECT_APPS
from yolonews.core.settings import MAX_BODY_SIZE

from .deployment import *  # noqa: F403
from .deployment import CACHE_URL, DATA_DIR, HTTPS, IMAGE_DIR, LIVE_URL, SITE_URL
from .rules import *  # noqa: F403
from .services import *  # noqa: F403

BASE_DIR = Path(__file__).resolve().parents[2]

DEBUG = False
DATABASES: dict[str, object] = {}
INSTALLED_APPS = [
    *PROJECT_APPS,
    "django.contrib.staticfiles",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]
ROOT_URLCONF = "yolonews.urls"
WSGI_APPLICATION = "yolonews.wsgi.application"
MIDDLEWARE = [
    "yolonews.core.http.middleware.request_limits",
    "federation.middleware.route_peers",
    "yolonews.core.caching.pages.page_cache",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "yolonews.core.http.middleware.site_policy",
    "yolonews.core.http.resubmission.answer_once",
    "yolonews.core.store.ahead.remember_questions",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
# Pages get `YOLONEWS_LANGUAGE`; this is the language of the source, and of commands and logs.
LANGUAGE_CODE = "en"
USE_I18N = True
OWN_LOCALE_DIR = DATA_DIR / "locale"
COMPILED_LOCALE_DIR = DATA_DIR / "locale-cache"
LOCALE_PATHS = [COMPILED_LOCALE_DIR, Path(rest_framework.__file__).with_name("locale")]
TIME_ZONE = "UTC"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [BASE_DIR / "templates"],
        "OPTIONS": {
            "environment": "yolonews.jinja.environment",
            "context_processors": ["accounts.http.pages.layout_context"],
        },
    }
]
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"

# Sessions exist only for the few steps of signing in with a provider.
SESSION_ENGINE = "django.contrib.sessions.backends.cache"
SESSION_COOKIE_AGE = 900
SESSION_COOKIE_PATH = "/login/"

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STORAGES = {
    "default": {
        "BACKEND": "django.core.files.storage.FileSystemStorage",
        "OPTIONS": {"location": IMAGE_DIR},
    },
    "staticfiles": {"BACKEND": "yolonews.operations.assets.HashedStorage"},
}

# A hash of the second kind is replaced when its owner next signs in.
PASSWORD_HASHERS = [
    "accounts.passwords.Argon2Hasher",
    "django.contrib.auth.hashers.PBKDF2PasswordHasher",
    "accounts.passwords.BcryptHasher",
]
DATA_UPLOAD_MAX_MEMORY_SIZE = MAX_BODY_SIZE
CSRF_TRUSTED_ORIGINS = [SITE_URL]
CSRF_FAILURE_VIEW = "accounts.http.error_pages.csrf_failure"
CSRF_COOKIE_HTTPONLY = True
CSRF_COOKIE_SECURE = SESSION_COOKIE_SECURE = HTTPS
SECURE_SSL_REDIRECT = HTTPS
SECURE_HSTS_SECONDS = 365 * DAY if HTTPS else 0
# HSTS for subdomains, and its preloading, would bind sites that are not this one.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
CONTENT_SECURITY_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    f"form-action 'self'; frame-ancestors 'none'; connect-src 'self' {LIVE_URL}/"
)

CACHES = {
    "default": {
        "BACKEND": "django_redis.cache.RedisCache",
        "LOCATION": CACHE_URL,
        "TIMEOUT": DAY,
        "OPTIONS": {
            "SERIALIZER": "django_redis.serializers.json.JSONSerializer",
            "CONNECTION_FACTORY": "yolonews.core.store.CacheConnections",
        },
    }
}

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["accounts.http.authentication.TokenAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": [],
    "DEFAULT_PARSER_CLASSES": ["yolonews.core.api.codec.Parser"],
    "DEFAULT_RENDERER_CLASSES": ["yolonews.core.api.codec.Renderer"],
    "DEFAULT_SCHEMA_CLASS": "yolonews.core.api.schema.Schema",
    "EXCEPTION_HANDLER": "yolonews.core.api.errors.handle_exception",
    "UNAUTHENTICATED_USER": None,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "YOLONews API",
    "VERSION": "1",
    "DESCRIPTION": "Public reads need no token. For the rest, get one from `auth/login/`.",
    "SCHEMA_PATH_PREFIX": "/api/",
    "SERVE_INCLUDE_SCHEMA": False,
    "SERVE_AUTHENTICATION": [],
    "POSTPROCESSING_HOOKS": [],
    "PATH_CONVERTER_OVERRIDES": {"id": int},
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "yolonews.core.logs.WithoutSecrets",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        # Refusals are the site working as meant, and their paths may hold one-time links.
        "django": {"handlers": [], "level": "ERROR"},
        "django.security": {"level": "CRITICAL"},  # a wrong host, a body that is too large
    },
}
