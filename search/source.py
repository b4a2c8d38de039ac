"""What the indexer reads from Redis: the log of changes, and the records as Tantivy's documents."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from math import log1p
from typing import Any, NamedTuple
from urllib.parse import unquote

from tantivy import Document

from posts import keys as post_keys
from posts import visibility
from posts.comments import keys as comment_keys
from posts.comments import sealed
from yolonews.core import store
from yolonews.core.store.manager import batches, digest
from yolonews.core.store.scripts import Script
from yolonews.core.text.links import with_parents

from . import keys
from .words import Analyzer, analyzer_for, exact_term

NOTE = Script("search/note")

COMMON_FIELDS = ("userId", "score", "text", *visibility.FIELDS)
COMMENT_FIELDS = (*COMMON_FIELDS, "postId", "createdTime")
SHARED_FIELDS = ("tags", "domain", "canonical", "mergedLinks")
THREAD_FIELDS = ("userId", "language", *SHARED_FIELDS, *visibility.FIELDS)
POST_FIELDS = (
    *COMMON_FIELDS,
    *THREAD_FIELDS,
    "title",
    "publishedTime",
    "credited",
    "mergedInto",
    "merged",
)
PATH = re.compile(r"^https://[^/?#]*([^?#]*).*")
READ_AT_ONCE = 250
# Tantivy multiplies a match's relevance by log2(2 + lift): by 1.2 at 10 points, and 1.6 at 1,000.
LIFT = 0.15
ID_BITS = 36

Record = dict[str, str]


class Change(NamedTuple):
    cursor: str
    what: str  # `lua/includes/changes.lua` lists them
    id: int


def note(what: str, ids: Iterable[int | str] = (0,)) -> str:
    """Gives the last one's cursor."""
    return str([NOTE(what=what, ids=batch) for batch in batches(ids, READ_AT_ONCE)].pop())


def newest_cursor() -> str:
    newest = store.client().xrevrange(keys.search_changes(), count=1)
    return newest[0][0] if newest else note("start")


def changes_after(cursor: str, count: int) -> list[Change] | None:
    """None if the log lacks that entry: it is too old, or a restore or a failover has undone it."""
    entries = store.client().xrange(keys.search_changes(), cursor, count=count + 1)
    if not entries or entries[0][0] != cursor:
        return None
    return [Change(at, fields["what"], int(fields["id"])) for at, fields in entries[1:]]


def last_id() -> int:
    return int(store.client().get(post_keys.last_item_id()) or 0)


def comments_on(post_id: int) -> Iterator[int]:
    entries = store.client().zscan_iter(comment_keys.post_comments(post_id), count=READ_AT_ONCE)
    return (int(comment_id) for comment_id, _time in entries)


def link_term(canonical: str) -> str:
    return digest(canonical)[:16]


def _read(key: Any, ids: Iterable[int], fields: Sequence[str]) -> dict[int, Record]:
    ids = list(ids)
    replies = store.pipelined(*(("HMGET", each, *fields) for each in key.for_each(ids)))
    return {
        id_: {field: value or "" for field, value in zip(fields, values, strict=True)}
        for id_, values in zip(ids, replies, strict=True)
        if values[0]
    }


class Thread(NamedTuple):
    """What a post and its comments share."""

    analyzer: Analyzer
    fields: dict[str, str]

    @classmethod
    def of(cls, post_id: int, post: Record) -> "Thread | None":
        if visibility.of_post(post).thread is not visibility.EVERYONE:
            return None
        if not visibility.is_shown(post):  # its comments stay, but must not tell what it was
            post = post | dict.fromkeys(SHARED_FIELDS, "")
        analyzer = analyzer_for(language := post["language"])
        fields = {
            "stemmer": analyzer.name,
            "language": language,
            "tag": post["tags"],
            "domain": " ".join(chain.from_iterable(map(with_parents, post["domain"].split()))),
            "link": " ".join(map(link_term, f"{post['canonical']} {post['mergedLinks']}".split())),
            "thread": str(post_id),
            "section": post["section"],
        }
        return cls(analyzer, fields)

    def document(self, item_id: int, item: Record, time: str, **texts: str) -> Document:
        document, score = Document(), int(item["score"] or 0)
        for field, value in self.fields.items():
            document.add_text(field, value)
        for field, text in texts.items():
            # As separate values, so that no phrase runs from the stems into the variants.
            stems, variants, unstemmed = self.analyzer.terms_of(text)
            document.add_text(field, stems)
            if variants:
                document.add_text(field, variants)
            document.add_text("unstemmed", unstemmed)
        document.add_text("by", f"{item['userId']} {item.get('credited', '')}")
        document.add_integer("id", item_id)
        # With the id in it, no two are equal, and of equal scores the newest comes first.
        document.add_integer("score", (max(-(10**7), min(score, 10**7)) << ID_BITS) + item_id)
        document.add_float("time", float(time or 0))
        document.add_float("lift", LIFT * log1p(max(score, 0)))
        return document


def _with_duplicates(post: Record) -> Record:
    """A duplicate's words find the post that it was merged into."""
    duplicates = _read(post_keys.post, map(int, post["merged"].split()), POST_FIELDS).values()
    for each in filter(visibility.is_shown, duplicates):
        post = post | {name: f"{post[name]}\n{each[name]}" for name in ("title", "text")}
        post |= {name: f"{post[name]} {each[name]}" for name in ("tags", "domain")}
        post["credited"] += f" {each['userId']}"
    return post


def _post_document(post_id: int, post: Record) -> Document | None:
    if post["mergedInto"] or not visibility.is_shown(post):
        return None
    title, post = post["title"], _with_duplicates(post) if post["merged"] else post
    if not (thread := Thread.of(post_id, post)):
        return None
    document = thread.document(
        post_id,
        post,
        post["publishedTime"],
        title=post["title"],
        text=post["text"],
        labels=f"{post['tags']} {post['domain'].replace('.', ' ')}",
        path=unquote(PATH.sub(r"\1", post["canonical"])).replace("-", " ").replace("_", " "),
    )
    document.add_text("exact", exact_term(title))
    return document


class Found(NamedTuple):
    kind: str
    id: int
    document: Document | None = None  # if anyone may find it
    is_closed: bool = False


def documents(ids: Iterable[int]) -> Iterator[Found]:
    """One for each post or comment among them."""
    for batch in batches(ids, READ_AT_ONCE):
        comments = {
            int(c["id"]): dict.fromkeys(COMMENT_FIELDS, "") | c for c in sealed.records(batch)
        }
        for id_, post in _read(post_keys.post, set(batch) - comments.keys(), POST_FIELDS).items():
            yield Found("posts", id_, _post_document(id_, post), post["reach"] == "restricted")
        posts = _read(post_keys.post, {int(c["postId"]) for c in comments.values()}, THREAD_FIELDS)
        threads = {post_id: Thread.of(post_id, post) for post_id, post in posts.items()}
        for id_, comment in comments.items():
            post_id, text = int(comment["postId"]), comment["text"]
            if visibility.is_shown(comment) and (thread := threads.get(post_id)):
                document = thread.document(id_, comment, comment["createdTime"], text=text)
                yield Found("comments", id_, document, posts[post_id]["reach"] == "restricted")
            else:
                yield Found("comments", id_)
