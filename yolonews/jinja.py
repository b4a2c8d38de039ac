"""What every template can use."""

import secrets
from functools import cache
from typing import Any

from django.conf import settings
from django.templatetags.static import static
from jinja2 import Environment

from posts.comments.rendering import comment_html, comment_rows, thread_html
from posts.newsroom.contents import with_contents
from posts.rendering import post_rows, reader_kind
from yolonews.core import clock, markup
from yolonews.core.http import with_query


def environment(**options: Any) -> Environment:
    env = Environment(**options, trim_blocks=True, lstrip_blocks=True)
    env.globals.update(
        settings=settings,
        static=cache(static),
        with_query=with_query,
        new_idempotency_key=lambda: secrets.token_hex(12),
        reader_kind=reader_kind,
        markdown=markup.render,
        with_contents=with_contents,
        post_rows=post_rows,
        comment_html=comment_html,
        comment_rows=comment_rows,
        thread_html=thread_html,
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
