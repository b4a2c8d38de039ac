"""What every template can use."""

import secrets
from functools import cache
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.templatetags.static import static
from markupsafe import Markup

from accounts.tokens.models import Visit
from posts.comments.rendering import COMMENTS_GO_HERE, comment_html, comment_rows
from posts.newsroom.contents import with_contents
from posts.rendering import post_heading, post_rows
from yolonews.core import clock, markup
from yolonews.core.csrf import csrf_field
from yolonews.core.http import with_query
from yolonews.core.lean_jinja import Environment
from yolonews.core.templating import fragment

SECTIONS = (
    ("/", "Top"),
    ("/latest", "Latest"),
    ("/timeline", "Timeline"),
    ("/comments", "Comments"),
    ("/board", "Board"),
    ("/newsroom", "Newsroom"),
    ("/polls", "Polls"),
)
SECTION_PATHS = frozenset(path for path, _ in SECTIONS)


def masthead(request: HttpRequest, visit: Visit) -> Markup:
    site, user = visit.site, visit.user
    current = request.path if request.path in SECTION_PATHS else ""
    account = (user.username, user.karma, user.is_staff) if user else ()
    return fragment(
        "layout.html",
        "masthead",
        site.name,
        site.logo,
        SECTIONS,
        current,
        visit.unread_threads,
        *account,
    )


def environment(**options: Any) -> Environment:
    env = Environment(**options, trim_blocks=True, lstrip_blocks=True, cache_size=-1)
    env.globals.update(
        settings=settings,
        static=cache(static),
        with_query=with_query,
        csrf_field=csrf_field,
        new_idempotency_key=lambda: secrets.token_hex(12),
        fragment=fragment,
        masthead=masthead,
        markdown=markup.render,
        with_contents=with_contents,
        post_heading=post_heading,
        post_rows=post_rows,
        comment_html=comment_html,
        comment_rows=comment_rows,
        comments_go_here=COMMENTS_GO_HERE,
    )
    env.filters.update(
        zip=zip,
        ago=clock.ago,
        as_text=clock.as_text,
        as_datetime=clock.as_datetime,
        duration=clock.duration,
        plural=clock.plural,
    )
    return env
