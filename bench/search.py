"""Search: how quick it is, what its index takes, and how often similar stories are the right ones."""

import gzip
import re
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median, quantiles
from urllib.parse import urlencode

import orjson

from accounts.models import User
from posts.models import Post
from posts.validation import title_fields, url_fields
from search import index, source
from search.models import Search
from yolonews.core.text.writing import Writing
from yolonews.operations import private_redis

from . import servers
from .audience import Audience
from .latencies import milliseconds
from .wrk import Request

SECONDS_FOR_MERGES = 2
COMMON_WORDS = ("the", "of", "a", "and the", "what i", "how we", "tag:linux the")
COMMON_PHRASES = ('"of the"', '"to the"', '"the case against"')


def wait_for_index(site: servers.Server) -> str:
    """A site starts without one. No other figure must be measured while it is built."""
    servers.wait_until(index.is_complete, seconds=3600, pause=0.5)
    state = index.State.read()
    assert state
    size = sum(path.stat().st_size for path in state.folder.rglob("*.*")) / 1e6
    return (
        f"The search index took {state.scan_seconds:,.0f} s to build, and {size:,.0f} MB of disk."
    )


def wait_until_indexed() -> None:
    def has_everything() -> bool:
        return (state := index.State.read()) is not None and state.cursor == source.newest_cursor()

    servers.wait_until(has_everything)
    time.sleep(SECONDS_FOR_MERGES)


def _queries(audience: Audience, kind: str) -> dict[str, list[str]]:
    """Whole titles, one or two of a text's words, runs of two or three, and the commonest words."""
    random, words, phrases = audience.random, list(COMMON_WORDS) * 3, list(COMMON_PHRASES) * 2
    for post in random.sample(audience.archive, min(audience.size.samples, 100)):
        typed = post.title if kind == "posts" else audience.words.text()
        if len(text := re.findall(r"[\w']+", typed)) < 2:
            continue
        words += [" ".join(random.sample(text, count)) for count in (1, 2)]
        words += [post.title] * (kind == "posts")
        start = random.randrange(len(text) - 1)
        phrases.append(f'"{" ".join(text[start : start + random.choice((2, 3))])}"')
    return {"words": words, "phrases": phrases}


def search(audience: Audience, site: servers.Server) -> Iterator[str]:
    with site.client() as http:
        for kind in index.KINDS:
            for name, queries in _queries(audience, kind).items():
                requests = (
                    Request(f"/search?{urlencode({'q': query, 'in': kind})}", ('role="search"',))
                    for query in queries
                )
                times = [milliseconds(partial(request.check, http)) for request in requests]
                p95 = quantiles(times, n=20)[-1]
                yield f"| Search page, {name} in {kind}: median, p95 | {median(times):.0f} ms, {p95:.0f} ms |"
    mapped = servers.megabytes_used(site.pid, mapped_from=index.home())
    yield f"| The search index's files in memory (PSS) | {mapped:,.0f} MB |"


def similar_stories(file: Path) -> str:
    """The file has JSON lines with `title`, `url` and `tags`. Some have an `other_title` for the same link."""
    with gzip.open(file) if file.suffix == ".gz" else file.open("rb") as lines:
        stories = list(map(orjson.loads, lines))
    with private_redis.in_use():
        author = User.objects.create("author", "not for signing in")
        ids = Post.objects.load(
            {
                "actor": author.id,
                "fields": title_fields(story["title"])
                | url_fields(story["url"])
                | {"tags": " ".join(story["tags"])},
                "writing": Writing("").as_argument(),
            }
            for story in stories
        )
        found = [
            int(post_id)
            in [post.id for post in Search.objects.similar_to_title(story["other_title"])]
            for post_id, story in zip(ids, stories, strict=True)
            if story.get("other_title")
        ]
    return f"Of {len(found):,} other titles, {sum(found) / len(found):.1%} have their story in the first five."
