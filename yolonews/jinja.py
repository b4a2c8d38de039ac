"""What every template can use."""

import secrets
from collections.abc import Callable
from functools import cache
from typing import Any, cast

from django.conf import settings
from django.http import HttpRequest
from django.templatetags.static import static
from django.utils import translation
from jinja2 import pass_context
from jinja2.runtime import Context
from markupsafe import Markup

from accounts.tokens.models import Visit
from posts.comments.rendering import COMMENTS_GO_HERE, comment_html, comment_rows
from posts.lists.rendering import post_heading, post_rows, reader_kind
from posts.newsroom.contents import with_contents
from yolonews.core import clock
from yolonews.core.caching.fragments import fragment
from yolonews.core.http import with_query
from yolonews.core.http.csrf import csrf_field
from yolonews.core.http.lean_jinja import Environment
from yolonews.core.http.paths import path_to
from yolonews.core.text import formats, markup

SECTIONS = frozenset(("top", "latest", "timeline", "comments", "public_board", "newsroom", "polls"))


def masthead(request: HttpRequest, visit: Visit) -> Markup:
    site, user = visit.site, visit.user
    route = request.resolver_match and request.resolver_match.url_name
    current = request.path if route in SECTIONS else ""
    account = (user.username, user.karma, user.is_staff) if user else ()
    return fragment(
        "layout.html",
        "masthead",
        site.name,
        site.logo,
        current,
        visit.unread_threads,
        *account,
    )


def _with_formatted_count(ngettext: Callable[..., Markup]) -> Callable[..., Markup]:
    """So that `%(num)s` has the language's separator of thousands."""

    @pass_context
    def formatted(
        context: Context, singular: str, plural: str, count: int, /, **values: object
    ) -> Markup:
        return ngettext(context, singular, plural, count, **{"num": formats.number(count)} | values)

    return formatted


def environment(**options: Any) -> Environment:
    env = Environment(
        **options,
        trim_blocks=True,
        lstrip_blocks=True,
        cache_size=-1,
        extensions=["jinja2.ext.i18n"],
    )
    env.install_gettext_translations(translation, newstyle=True)  # type: ignore[attr-defined]
    env.globals.update(
        ngettext=_with_formatted_count(cast(Any, env.globals["ngettext"])),
        settings=settings,
        static=cache(static),
        path_to=path_to,
        with_query=with_query,
        csrf_field=csrf_field,
        new_idempotency_key=lambda: secrets.token_hex(12),
        fragment=fragment,
        masthead=masthead,
        markdown=markup.render,
        with_contents=with_contents,
        post_heading=post_heading,
        post_rows=post_rows,
        reader_kind=reader_kind,
        comment_html=comment_html,
        comment_rows=comment_rows,
        comments_go_here=COMMENTS_GO_HERE,
    )
    env.filters.update(
        zip=zip,
        ago=formats.ago,
        as_text=formats.as_text,
        as_datetime=clock.as_datetime,
        duration=formats.duration,
    )
    return env
