"""RSS and Atom, through Django's generators."""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any
from urllib.parse import quote, urlencode

from django.conf import settings
from django.http import HttpResponse
from django.utils import feedgenerator
from django.utils.translation import gettext as _
from markupsafe import Markup

from accounts.http.pages import Request, window
from posts.comments.models import Comment
from posts.models import Post
from yolonews.core import clock, languages
from yolonews.core.http import conditional
from yolonews.core.http.paths import path_to
from yolonews.core.store.paging import how_many_fit
from yolonews.core.text import markup
from yolonews.core.text.validation import shortened

EXCERPT_LENGTH = 300
DUBLIN_CORE = "http://purl.org/dc/elements/1.1/"
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class SteadyWhenEmpty(feedgenerator.SyndicationFeed):
    def latest_post_date(self) -> datetime:
        # Django would give the present, and so a new ETag each time.
        return super().latest_post_date() if self.items else clock.as_datetime(0)


class Rss(SteadyWhenEmpty, feedgenerator.Rss201rev2Feed):
    def add_item_elements(self, handler: Any, item: dict[str, Any]) -> None:
        super().add_item_elements(handler, item)
        if "language" in item:
            handler.addQuickElement("dc:language", item["language"], {"xmlns:dc": DUBLIN_CORE})


class Atom(SteadyWhenEmpty, feedgenerator.Atom1Feed):
    def item_attributes(self, item: dict[str, Any]) -> dict[str, str]:
        return {"xml:lang": item["language"]} if "language" in item else {}


GENERATORS: dict[str, type[Rss | Atom]] = {"rss": Rss, "atom": Atom}


def _entry(item: Post | Comment, title: str, html: Markup, permanent_path: str) -> dict[str, Any]:
    """An imported item's permanent path is its old one, or feed readers would take it for new."""
    return {
        "title": title,
        "link": settings.SITE_URL + item.path,
        "description": NOT_XML.sub("", markup.with_absolute_links(html)),
        "author_name": item.author,
        "pubdate": item.created_at,
        "updateddate": item.created_at,
        "unique_id": settings.SITE_URL + permanent_path,
        "unique_id_is_permalink": True,
    }


def _excerpt(item: Post | Comment) -> Markup:
    return Markup("<p>{}</p>").format(shortened(item.text, EXCERPT_LENGTH))


def post_entries(posts: Iterable[Post]) -> Iterator[dict[str, Any]]:
    """A feed has no next page, so those that don't fit are there with only their first words."""
    posts = list(posts)
    fitting = how_many_fit(posts)
    for position, post in enumerate(posts):
        yield post_entry(post, position < fitting and post.size <= settings.MAX_PAGE_SIZE)


def post_entry(post: Post, in_full: bool = True) -> dict[str, Any]:
    html = (post.html if in_full else _excerpt(post)) + Markup('<p><a href="{}">{}</a></p>').format(
        post.path, _("Comments")
    )
    entry = _entry(
        post,
        post.title,
        html,
        path_to("lobsters_story", post.short_id)
        if post.short_id
        else path_to("post_by_id", post.id),
    )
    return entry | {
        "link": post.url or entry["link"],
        "author_name": ", ".join(post.authors),
        "comments": entry["link"],
        "categories": post.tags,
        "language": post.language,
    }


def comment_entry(comment: Comment) -> dict[str, Any]:
    permanent_path = (
        path_to("lobsters_comment", comment.short_id) if comment.short_id else comment.path
    )
    return _entry(
        comment, _("Comment by %(name)s") % {"name": comment.author}, comment.html, permanent_path
    )


def feed_response(
    request: Request,
    syntax: str,
    title: str,
    path: str,
    entries: Iterable[dict[str, Any]],
    parameters: dict[str, str] | None = None,
) -> HttpResponse:
    site, wanted = request.visit.site, window(request).languages
    query = urlencode(
        (parameters or {}) | ({"language": ",".join(wanted)} if wanted else {}), safe=","
    )
    feed = GENERATORS[syntax](
        title=NOT_XML.sub(
            "",
            _("%(site)s: %(title)s") % {"site": site.name, "title": title} if title else site.name,
        ),
        link=settings.SITE_URL + path,
        description=site.description,
        subtitle=site.description,
        feed_url=settings.SITE_URL + quote(request.path) + (query and f"?{query}"),
        language=wanted[0] if len(wanted) == 1 else languages.current().language,
    )
    for entry in entries:
        feed.add_item(**entry)
    return conditional(request, HttpResponse(feed.writeString("utf-8"), feed.content_type))
