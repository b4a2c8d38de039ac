"""Single requests and jobs, timed. Each function gives lines of the report."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median

from django.conf import settings

from accounts.follows import keys as follow_keys
from accounts.follows.models import Follow
from posts import keys as post_keys
from posts.comments import keys as comment_keys
from posts.timeline.models import TICKS_A_SECOND
from yolonews.core import clock, store
from yolonews.core import keys as core_keys
from yolonews.core.store.manager import batches

from .audience import Audience, Member, accounts, members
from .servers import Server, wait_until
from .workloads import ROWS
from .wrk import Request

REPEATS = 15


def milliseconds(act: Callable[[], object]) -> float:
    started = time.perf_counter()
    act()
    return (time.perf_counter() - started) * 1000


def _settle() -> None:
    wait_until(lambda: not store.client().xlen(core_keys.events()))


def last_pages(audience: Audience, site: Server) -> Iterator[str]:
    token = audience.readers[0].token
    first_hour = store.client().zrange(comment_keys.comment_hours(), 0, 30)[-1]
    with site.client() as http:
        for path, key, holds in (
            ("/latest", post_keys.latest(), ROWS),
            ("/comments", comment_keys.latest_comments(first_hour), 'class="comment'),
        ):
            member, score = store.client().zrange(key, 0, 30, withscores=True)[-1]
            requests = (
                Request(p, (holds,), token) for p in (path, f"{path}?cursor={score:.4f}_{member}")
            )
            first, last = (
                median(milliseconds(partial(r.check, http)) for _ in range(4 * REPEATS))
                for r in requests
            )
            yield f"| `{path}`: first page, last page | {first:.1f} ms, {last:.1f} ms |"


def cold_timeline(audience: Audience, site: Server) -> Iterator[str]:
    (reader,), redis = members("omnivore", 1), store.client()
    followees = [user for user in audience.authors if redis.exists(post_keys.user_posts(user.id))][
        : audience.size.followees
    ]
    Follow.objects.load(
        {"actor": reader.user.id, "user": user.id, "follow": True} for user in followees
    )
    times = []
    with site.client() as http:
        for _ in range(REPEATS):
            redis.delete(follow_keys.timeline(reader.user.id))
            times.append(
                milliseconds(partial(Request("/timeline", (ROWS,), reader.token).check, http))
            )
    yield f"| Cold timeline over {len(followees):,} followees | {median(times):.1f} ms |"


def _gather_followers(author: Member, count: int) -> list[int]:
    """Each has a full timeline cache."""
    ids = [user.id for user in accounts(f"fan{author.user.id}_", count)]
    Follow.objects.load({"actor": fan, "user": author.user.id, "follow": True} for fan in ids)
    oldest = store.client().zrange(
        post_keys.latest(), 0, settings.TIMELINE_SIZE - 1, withscores=True
    )
    posts = {post_id: round(published * TICKS_A_SECOND) for post_id, published in oldest}
    store.client().zadd(model := follow_keys.timeline(ids[0]), posts)
    store.client().expire(model, clock.DAY)
    for batch in batches(ids[1:], 500):
        pipeline = store.client().pipeline(transaction=False)
        for fan in batch:
            pipeline.copy(model, follow_keys.timeline(fan))
        pipeline.execute()
    return ids


def fan_out(audience: Audience, site: Server) -> Iterator[str]:
    for author, count in zip(members("author", 2), (10, audience.size.followers), strict=True):
        fans, submits, deliveries = _gather_followers(author, count), [], []
        request = Request("/api/posts/", (), author.token, "POST", {"title": "For my followers"})
        with site.client() as http:
            for _ in range(5):
                _settle()
                submits.append(milliseconds(partial(request.check, http)))
                deliveries.append(submits[-1] + milliseconds(_settle))
        newest, pipeline = (
            store.client().zrevrange(post_keys.user_posts(author.user.id), 0, 0)[0],
            store.client().pipeline(transaction=False),
        )
        for fan in fans:
            pipeline.zscore(follow_keys.timeline(fan), newest)
        assert all(pipeline.execute()), "A follower lacks the post."
        submit, delivery = median(submits), median(deliveries) / 1000
        yield f"| {count:,} followers: submitting, then in every cache | {submit:.1f} ms, {delivery:.2f} s |"
