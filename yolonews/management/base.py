from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from yolonews.core import health, schema
from yolonews.core.outages import as_refusal
from yolonews.operations import private_redis


class SiteCommand(BaseCommand):
    """Runs with Redis reachable and its data migrated, and gives any refusal as one line."""

    requires_system_checks = []

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            with self.site():
                return super().execute(*args, **options)
        except KeyboardInterrupt:
            raise CommandError("Interrupted.", returncode=130) from None
        except Exception as error:
            if refusal := as_refusal(error):
                raise CommandError(refusal.detail) from None
            raise

    @contextmanager
    def site(self) -> Iterator[None]:
        health.be_patient()
        with private_redis.in_use() if settings.PRIVATE_REDIS else nullcontext():
            if problem := health.connection_problem():
                raise CommandError(f"Can't reach Redis; check YOLONEWS_REDIS_URL. {problem}")
            schema.migrate(self.say)
            yield

    def say(self, line: str) -> None:
        self.stdout.write(line)
        self.stdout.flush()
