from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import compress
from math import log1p
from typing import ClassVar, NamedTuple

from django.conf import settings
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.mutes import keys as mute_keys
from yolonews.core import store
from yolonews.core.store import fsck
from yolonews.core.store.manager import Manager, batches
from yolonews.core.store.paging import FIRST_PAGE, Batch, Page, Window, offset_of
from yolonews.core.store.scripts import Script
from yolonews.core.text import links
from yolonews.core.text.validation import clean_choice, clean_line, validated

from .. import keys as post_keys
from ..lists.queries import fill_in_languages
from ..models import Post
from . import keys, terms

ORDERS = ("relevance", "date")


class Search:
    """The index of listed posts."""

    objects: ClassVar[SearchManager]


INDEX = Script("posts/search/index")
fsck.register("posts/search/fsck")
# How many posts one command looks at, so that other requests get their turn.
MIN_STEP = 250
STEP_BUDGET = 2000
BATCH_SIZE = 200
# A word in the title outweighs any number of votes.
TITLE_WEIGHT = 20


class Match(NamedTuple):
    id: int
    terms_in_title: int
    score: int
    time: float

    @property
    def relevance(self) -> tuple[float, float]:
        return TITLE_WEIGHT * self.terms_in_title + log1p(max(self.score, 0)), self.time


def _list_of(name: str, value: str) -> str:
    if name == "tag":
        return post_keys.tag_posts(value.removeprefix("#"))
    if name == "domain":
        return post_keys.domain_posts(validated("q", links.clean_domain, value))
    author = User.objects.find(value.removeprefix("@"))
    return post_keys.user_posts(author.id if author else 0)


def _in_every_list(ids: list[str], lists: list[str]) -> list[str]:
    """Also reorders `lists`, so that the next call checks the most selective one first."""
    dropped = dict.fromkeys(lists, 0)
    for key in lists:
        if not ids:
            break
        [scores] = store.pipelined(("ZMSCORE", key, *ids))
        dropped[key], ids = scores.count(None), list(compress(ids, scores))
    lists.sort(key=lambda key: -dropped[key])
    return ids


def _described(ids: list[str], term_lists: list[str]) -> Iterator[Match]:
    if not ids:
        return
    fields = ("score", "publishedTime", "deleted", "removed")
    posts, term_scores = store.grouped(
        [("HMGET", post_keys.post(post_id), *fields) for post_id in ids],
        [("ZMSCORE", key, *ids) for key in term_lists],
    )
    for post_id, (score, time, *gone), *scores in zip(ids, posts, *term_scores, strict=True):
        if score and "1" not in gone:
            in_title = sum("." in each for each in scores if each)
            yield Match(int(post_id), in_title, int(score), float(time))


def _matches(words: list[str], filters: list[str], wanted: int) -> list[Match]:
    """Walks the shortest of the lists, newest first, for posts that are in all the others."""
    term_lists = [keys.search_term(word) for word in words]
    if not (wanted and (lists := term_lists + filters)):
        return []
    sizes = store.pipelined(*(("ZCARD", key) for key in lists))
    (size, walked), *longer = sorted(zip(sizes, lists, strict=True))
    others, end = [key for _, key in longer], min(size, settings.SEARCH_DEPTH)
    found: list[Match] = []
    start, step = 0, MIN_STEP
    while start < end and len(found) < wanted:
        [ids] = store.pipelined(("ZREVRANGE", walked, start, min(start + step, end) - 1))
        found += _described(_in_every_list(ids, others), term_lists)
        start += step
        likely_enough = (wanted - len(found)) * start // (len(found) or 1)
        step = min(max(likely_enough, MIN_STEP), STEP_BUDGET)
    return found


class SearchManager(Manager[Search]):
    def find(
        self,
        text: str,
        order: str = ORDERS[0],
        viewer: User | None = None,
        window: Window = FIRST_PAGE,
    ) -> Page[Post]:
        query = terms.parse(
            validated("q", clean_line, text, _("query"), settings.MAX_QUERY_LENGTH, False)
        )
        filters = [_list_of(*named) for named in query.filters]
        exact = _matches([query.exact_title], filters, window.limit) if query.exact_title else []
        # With nothing but punctuation besides them, filters must not match everything.
        loose_filters = filters if query.terms or not query.exact_title else []
        wanted = offset_of(window.cursor) + window.limit + 1
        if viewer and self.redis.exists(mute_keys.mutes(viewer.id)):  # any may turn out to be muted
            wanted = max(wanted, settings.SEARCH_RESULTS)
        if validated("sort", clean_choice, order, _("order"), ORDERS) == "date":
            loose = _matches(query.terms, loose_filters, min(wanted, settings.SEARCH_RESULTS))
            ranked = sorted(loose or exact, key=lambda match: -match.time)
        else:
            # Exact titles come first, and may fill the page by themselves.
            to_rank = settings.SEARCH_RESULTS if len(exact) < wanted else 0
            loose = _matches(query.terms, loose_filters, to_rank)
            ranked = [
                m
                for group in (exact, loose)
                for m in sorted(group, key=lambda m: m.relevance, reverse=True)
            ]
        ids = [str(post_id) for post_id in dict.fromkeys(match.id for match in ranked)]

        def read(cursor: str | None, count: int) -> Batch[Post]:
            start = offset_of(cursor)
            part = ids[start : start + count]
            cursors = [str(start + n + 1) for n in range(len(part))]
            return Post.objects.batch_of(
                viewer, part, cursors, start + count < len(ids), muting=True
            )

        return fill_in_languages(read, window)

    def entries(self, post_ids: Sequence[int | str]) -> list[dict[str, str]]:
        pipeline = self.pipeline()
        for post_id in post_ids:
            pipeline.hmget(
                post_keys.post(post_id), "modifiedTime", "title", "tags", "domain", "text"
            )
        return [
            {
                "id": str(post_id),
                "modified": modified or "",
                "terms": terms.terms_of(*(text or "" for text in texts)),
            }
            for post_id, (modified, *texts) in zip(post_ids, pipeline.execute(), strict=True)
        ]

    def index(self, post_ids: Iterable[int | str]) -> None:
        for batch in batches(post_ids, BATCH_SIZE):
            INDEX.many(self.entries(batch))

    def rebuild(self) -> None:
        """Post by post, so that search goes on working meanwhile."""
        self.index(
            post_id for post_id, _ in self.redis.zscan_iter(post_keys.latest(), count=BATCH_SIZE)
        )


Search.objects = SearchManager()
