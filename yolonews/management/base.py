from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import BaseCommand, CommandError
from django.template.defaultfilters import pluralize

from moderation.erasure.models import Erasure
from yolonews import __version__
from yolonews.core.store import health, redis_check, schema
from yolonews.core.store.outages import as_refusal
from yolonews.operations import backups, changed_settings, private_redis


def counted(count: int, noun: str) -> str:
    """Commands speak English alone."""
    return f"{count:,} {noun}{pluralize(count)}"


def no_site() -> CommandError:
    if settings.PRIVATE_REDIS:
        return CommandError(
            f"There is no site in {settings.DATA_DIR}. Set YOLONEWS_DATA_DIR to its data folder, "
            "or YOLONEWS_ENV_FILE to the file with its settings."
        )
    url = urlsplit(settings.REDIS_URL)
    return CommandError(
        f"There is no site in the Redis at {url.netloc.rpartition('@')[2]}{url.path}. "
        "Check YOLONEWS_REDIS_URL, and its database number."
    )


class SiteCommand(BaseCommand):
    """Runs with Redis reachable and its data migrated, and gives any refusal as one line."""

    requires_system_checks = []
    makes_site = False  # where there is none
    backs_up_first = True  # if the data must be migrated

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            with self.site():
                return super().execute(*args, **options)
        except KeyboardInterrupt:
            raise CommandError("Interrupted.", returncode=130) from None
        except ImproperlyConfigured as error:
            raise CommandError(str(error)) from None
        except Exception as error:
            if refusal := as_refusal(error):
                raise CommandError(refusal.detail) from None
            raise

    @contextmanager
    def site(self) -> Iterator[None]:
        health.be_patient()
        if self.makes_site:
            str(settings.SECRET_KEY)  # generates it, and the data folder with it
        elif settings.PRIVATE_REDIS and not private_redis.has_data():
            raise no_site()
        with private_redis.in_use() if settings.PRIVATE_REDIS else nullcontext():
            if problem := health.connection_problem():
                raise CommandError(f"Can't reach Redis; check YOLONEWS_REDIS_URL. {problem}")
            if problem := redis_check.script_problem():
                raise CommandError(problem)
            if not self.makes_site and schema.stored_version() is None:
                raise no_site()
            if self.backs_up_first:
                backups.take_before_migrating(self.say)
            schema.migrate(self.say)
            changed_settings.follow()
            Erasure.objects.keep_list_on_disk()
            yield

    def get_version(self) -> str:
        return __version__

    def say(self, line: str) -> None:
        self.stdout.write(line)
        self.stdout.flush()
