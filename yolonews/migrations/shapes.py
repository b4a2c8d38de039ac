"""Gives old records today's shape. It comes first in a migration, since the apps read no other."""

from django.conf import settings

from moderation.reports import keys as report_keys
from posts import keys as post_keys
from yolonews.core import store
from yolonews.core.store.manager import batches
from yolonews.core.store.scripts import Script

ITEMS = Script("migrations/items")
CASES = Script("migrations/cases")
BATCH_SIZE = 500


def update() -> None:
    redis = store.client()
    for ids in batches(range(1, int(redis.get(post_keys.last_item_id()) or 0) + 1), BATCH_SIZE):
        ITEMS(ids=ids, language=settings.LANGUAGE)
    for cases in batches(redis.zrange(report_keys.open_cases(), 0, -1), 10):
        CASES(cases=cases)
