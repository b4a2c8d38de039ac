from __future__ import annotations

import re
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from typing import Any, ClassVar

import tantivy
from django.conf import settings
from django.utils.translation import gettext as _
from markupsafe import escape

from accounts.models import User
from posts.comments.models import Comment
from posts.filters import Filters
from posts.lists.queries import Wanted
from posts.models import Post
from posts.sections.models import Section
from posts.tags.models import Tag
from yolonews.core import clock, languages
from yolonews.core.caching import Cache, Topic, Versions
from yolonews.core.discovery import feature_modules
from yolonews.core.errors import NotFound
from yolonews.core.http import number_in
from yolonews.core.store.manager import Manager
from yolonews.core.store.paging import FIRST_PAGE, Batch, Page, Window, fill_page, offset_of
from yolonews.core.text import links, markup
from yolonews.core.text.validation import (
    Unacceptable,
    clean_choice,
    clean_line,
    lower_case,
    validated,
)
from yolonews.core.text.words import fold

from . import index, indexer, matching, similar, source, spelling, syntax
from .index import SCHEMA, Damaged, Reader
from .snippets import Highlighter
from .syntax import Clause
from .words import analyzer_for, exact_term

ORDERS = ("relevance", "date", "score")
SORT_FIELDS = {"date": "time", "score": "score"}
SIMILAR_COUNT = 5
SIMILAR_UNDER_A_POST = 3
SIMILAR_LIFETIME = 60
MIN_LENGTH_TO_CORRECT = 4
MAX_WORDS_TO_CORRECT = 4
TEXTS_FOR_A_SPELLING = 10

_similar_ids: Cache[list[int]] = Cache(megabytes=1)
_similar_posts: Cache[list[Post]] = Cache(megabytes=1)


class Search:
    """Finds ids in this host's index, and then shows only what Redis says that the reader may see."""

    objects: ClassVar[SearchManager]


def _parse(text: str) -> syntax.Query:
    return syntax.parse(
        validated("q", clean_line, text, _("query"), settings.MAX_QUERY_LENGTH, False)
    )


def _thread(value: str, viewer: User | None) -> Post | None:
    post = Post.objects.fetch(number_in(value))
    return post if post and post.is_visible_to(viewer) else None


def _section(value: str, viewer: User | None) -> Section | None:
    with suppress(NotFound):
        return Section.objects.named(value, viewer)
    return None


def _reader(kind: str, query: syntax.Query, viewer: User | None) -> Reader:
    """Of the closed index, for a query that names a closed section or thread which the viewer may read."""
    places = [_section(c.value, viewer) for c in query.wanted if c.kind == "section"]
    threads = (_thread(c.value, viewer) for c in query.wanted if c.kind == "thread")
    places += (post.section for post in threads if post)
    is_closed = any(place and not place.is_public for place in places)
    return index.reader(index.CLOSED[kind] if is_closed else kind)


def _filter_values(name: str, value: str, viewer: User | None) -> Sequence[str]:
    """As the index has them. One that names nothing has none, and so matches nothing."""
    with suppress(Unacceptable):
        match name:
            case "tag":
                return Tag.objects.all_names(lower_case(value).removeprefix("#"))
            case "domain":
                return [links.clean_domain(value)]
            case "by":
                return [str(user.id) for user in User.objects.mentioned([value.removeprefix("@")])]
            case "thread":
                post = _thread(value, viewer)
                return [str(id_) for id_ in (post.id, *post.merged_ids)] if post else []
            case "section":
                return [str(section.id)] if (section := _section(value, viewer)) else []
        return [value]
    return []


def _compile(
    query: syntax.Query, reader: Reader, kind: str, codes: Sequence[str], viewer: User | None
) -> tantivy.Query:
    matcher = matching.Matcher(reader, kind)

    def of(clause: Clause) -> tantivy.Query:
        if clause.is_filter:
            return matching.filter_query(
                clause.kind, _filter_values(clause.kind, clause.value, viewer)
            )
        if clause.kind == "address":
            with suppress(Unacceptable):
                return matcher.address(clause.value, links.canonical(links.clean_url(clause.value)))
        return matcher.words(clause)

    def joined(groups: list[list[Clause]], *more: tantivy.Query) -> tantivy.Query:
        return matching.all_of(
            [
                *more,
                *(matching.any_of(map(of, group)) for group in groups if not group[0].excluded),
            ],
            but_not=[of(group[0]) for group in groups if group[0].excluded],
        )

    filters = [group for group in query.groups if all(clause.is_filter for clause in group)]
    words = [group for group in query.groups if group not in filters]
    narrowing = [matching.among("language", codes)] if codes and query.wanted else []
    if reader.kind != kind:  # even the count of hits in other closed sections would tell something
        open_ones = [s for s in Section.objects.directory().sections if s.admits(viewer)]
        narrowing.append(matching.among("section", [str(each.id) for each in open_ones]))
    if query.title and reader.frequency("exact", exact := exact_term(query.title)):
        return joined(filters, matching.with_exact_title(joined(words), exact), *narrowing)
    # With nothing but punctuation besides them, filters must not match everything.
    return joined(query.groups, *narrowing) if words or not query.title else joined([])


def _visible(kind: str, ids: Sequence[int], viewer: User | None, window: Window) -> Batch[Any]:
    """Its cursors are the ids."""
    if kind == "comments":
        return Comment.objects.listed_among(ids, viewer, window.languages)
    as_text = list(map(str, ids))
    return Post.objects.batch_of(viewer, as_text, as_text, False, Wanted(window.languages))


class SearchManager(Manager[Search]):
    def copy_of(self, text: str, viewer: User | None) -> Post | Comment | None:
        """If the text is the address of an item on another server, and the viewer may read it here."""
        for module in feature_modules("search_addresses") if "://" in text else ():
            kind, item_id = module.item_at(text.strip())
            if kind in ("post", "comment"):
                item = (Post.objects if kind == "post" else Comment.objects).fetch(item_id, viewer)
                if item and item.is_shown and (not item.section or item.section.admits(viewer)):
                    return item
        return None

    def find(
        self,
        text: str,
        order: str = ORDERS[0],
        viewer: User | None = None,
        window: Window = FIRST_PAGE,
    ) -> Page[Post]:
        if copy := self.copy_of(text, viewer):
            post = Post.objects.get(copy.post_id if isinstance(copy, Comment) else copy.id, viewer)
            return Page(
                [
                    post.as_seen(
                        marked_title=escape(post.shown_title),
                        snippet=escape(post.summary or post.shown_title),
                    )
                ]
            )
        query = _parse(text)
        page: Page[Post] = self._page("posts", query, order, viewer, window)
        highlighter = cache(partial(Highlighter, query))

        def marked(post: Post) -> Post:
            title = highlighter(post.language).marked(post.title)
            excerpt = highlighter(post.language).snippet_of(post.text, post.mentions)
            return post.as_seen(marked_title=title, snippet=excerpt or title)

        return replace(page, items=list(map(marked, page)))

    def find_comments(
        self,
        text: str,
        order: str = ORDERS[0],
        viewer: User | None = None,
        window: Window = FIRST_PAGE,
    ) -> Page[Comment]:
        if isinstance(copy := self.copy_of(text, viewer), Comment):
            return Page([copy.as_seen(snippet=escape(markup.summary(copy.html, 200)))])
        query = _parse(text)
        page: Page[Comment] = self._page("comments", query, order, viewer, window)
        highlighter, posts = cache(partial(Highlighter, query)), Comment.objects.posts_of(page)
        marked = [
            c.as_seen(snippet=highlighter(posts[c.post_id].language).snippet_of(c.text, c.mentions))
            for c in page
        ]
        return replace(page, items=marked)

    def _page(
        self, kind: str, query: syntax.Query, order: str, viewer: User | None, window: Window
    ) -> Page[Any]:
        validated("sort", clean_choice, order, _("order"), ORDERS)
        offset_of(window.cursor)
        if order == "relevance" and not (query.has_words or query.title):
            order = "date"
        if viewer and any(clause.kind in ("language", "thread") for clause in query.wanted):
            viewer = replace(viewer, content_languages=())  # they ask for it, so they can read it
        indexer.catch_up()
        with suppress(Damaged):
            reader = _reader(kind, query, viewer)
            compiled = _compile(query, reader, kind, window.languages, viewer)
            return self._fill(kind, reader, compiled, order, viewer, window)
        return Page([])

    def _fill(
        self,
        kind: str,
        reader: Reader,
        query: tantivy.Query,
        order: str,
        viewer: User | None,
        window: Window,
    ) -> Page[Any]:
        size = max(settings.SEARCH_RESULTS, 1)

        @cache
        def block(number: int) -> list[int]:
            """Always cut at the same places, so that equal matches have one order on every page."""
            if order in SORT_FIELDS:
                hits = reader.hits(query, size, number * size, order_by_field=SORT_FIELDS[order])
            else:
                hits = reader.lifted_hits(query, size, number * size)
            return [id_ for _value, id_ in sorted(hits, reverse=True)]

        def read(cursor: str | None, count: int) -> Batch[Any]:
            if (start := offset_of(cursor)) >= settings.SEARCH_DEPTH:
                return Batch([], False)
            number, within = divmod(start, size)
            ids = block(number)[within : within + min(count, settings.SEARCH_DEPTH - start)]
            cursors = [str(start + n + 1) for n in range(len(ids))]
            more = within + len(ids) < len(block(number)) or len(block(number)) == size
            batch = _visible(kind, ids, viewer, window)
            shown = map(dict(batch.entries).get, map(str, ids))
            return Batch(zip(cursors, shown, strict=True), more, batch.is_filtered)

        return fill_page(read, window)

    def spelling(
        self, text: str, kind: str, viewer: User | None = None, window: Window = FIRST_PAGE
    ) -> str:
        """A query much like this one that has results, if there is one."""
        query, first = _parse(text), window._replace(cursor=None, limit=1)
        typed = [c.value for c in query.wanted if c.kind in ("words", "phrase")]
        chunks = [
            c
            for c in dict.fromkeys(re.findall(r"\w+", " ".join(typed)))
            if c.isalpha() and len(c) >= MIN_LENGTH_TO_CORRECT
        ]
        unknown = [c for c in chunks if not self._page(kind, _parse(c), "date", viewer, first)]
        if not 0 < len(unknown) <= MAX_WORDS_TO_CORRECT:
            return ""
        with suppress(Damaged):
            nearest = {
                chunk: self._nearest(fold(chunk), kind, viewer) or chunk for chunk in unknown
            }
            corrected = syntax.with_words_replaced(text, nearest)[: settings.MAX_QUERY_LENGTH]
            if self._page(kind, _parse(corrected), "date", viewer, first):
                return corrected
        return ""

    def _nearest(self, word: str, kind: str, viewer: User | None) -> str:
        """Taken from texts that the reader may see: the index's own terms might give one away."""
        reader, fields = index.reader(kind), (*matching.WEIGHTS[kind], "unstemmed")
        for distance in (1, 2) if len(word) > MIN_LENGTH_TO_CORRECT + 1 else (1,):
            query = matching.any_of(
                tantivy.Query.fuzzy_term_query(SCHEMA, field, word, distance) for field in fields
            )
            window = Window(limit=TEXTS_FOR_A_SPELLING)
            texts = (
                f"{item.title} {' '.join(item.tags)} {item.text}" if kind == "posts" else item.text
                for item in self._fill(kind, reader, query, "date", viewer, window)
            )
            if nearest := spelling.nearest(word, texts):
                return nearest
        return ""

    def similar_to_title(
        self, title: str, viewer: User | None = None, language: str = ""
    ) -> list[Post]:
        title = validated("title", clean_line, title, _("title"), settings.MAX_QUERY_LENGTH, False)
        indexer.catch_up()
        analyzer, ids = analyzer_for(language or languages.current().language), []
        with suppress(Damaged):
            # Some more are asked for, in case the reader has muted a few.
            ids = similar.ids_like(index.reader("posts"), title, analyzer, 4 * SIMILAR_COUNT)
        return Post.objects.listed_among(ids, viewer)[:SIMILAR_COUNT]

    def similar_to(self, post: Post, filters: Filters, versions: Versions) -> list[Post]:
        """For a post's page, which reads the filters itself. While it is busy this takes no trip."""
        if not post.is_listed:
            return []
        if (posts := _similar_posts.get(post.id, version := versions.of(Topic.POSTS))) is None:
            period = (post.title, clock.now() // SIMILAR_LIFETIME)
            if (ids := _similar_ids.get(post.id, period)) is None:
                analyzer, ids = analyzer_for(post.language), []
                with suppress(Damaged):
                    ids = similar.ids_much_like(
                        index.recent_reader("posts"), post.title, analyzer, SIMILAR_UNDER_A_POST + 1
                    )
                    _similar_ids.put(post.id, ids, 100, period)
            others = Post.objects.fetch_many(id_ for id_ in ids if id_ != post.id)
            posts = _similar_posts.put(
                post.id, [p for p in others if p.is_listed and p.is_public], 100, version
            )
        return list(filter(None, filters.apply(posts)))[:SIMILAR_UNDER_A_POST]

    def is_rebuilding(self) -> bool:
        return not index.is_complete()

    def index(self, post_ids: Iterable[int | str]) -> None:
        """After a change that was made by hand. The site's own writes need no call."""
        if ids := list(post_ids):
            source.note("thread", ids)
        indexer.catch_up()

    def start_rebuilding(self) -> None:
        """On every web host. Search goes on working meanwhile."""
        source.note("everything")

    def rebuild(self) -> None:
        """Returns once this host's index has been through everything."""
        started = time.time()
        self.start_rebuilding()
        while not (
            (state := index.State.read()) and state.scan_started >= started and not state.unscanned
        ):
            indexer.catch_up()
            time.sleep(0.05)


Search.objects = SearchManager()
