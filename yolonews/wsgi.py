import gc
import os
from collections.abc import Iterable
from importlib import import_module
from typing import Any

import django
from django.core.cache import close_caches
from django.core.handlers.base import reset_urlconf
from django.core.handlers.wsgi import WSGIHandler
from django.core.signals import request_finished, request_started
from django.db import close_old_connections, reset_queries
from django.template.loader import get_template
from django.urls import reverse

from yolonews.core.discovery import feature_modules

BUSIEST_TEMPLATES = (
    "base.html", "layout.html", "macros.html", "forms.html", "posts/macros.html", "posts/thread.html",
    "posts/profiles/profile.html", "posts/lists/top.html", "posts/lists/macros.html", "posts/polls/macros.html",
    "search/macros.html", "posts/comments/macros.html", "posts/comments/compose.html",
    "posts/comments/latest.html", "posts/body.html",
)  # fmt: skip


class Application(WSGIHandler):
    def __call__(self, environ: Any, start_response: Any) -> Iterable[bytes]:  # type: ignore[override]
        # Not at import, since a server may fork after that.
        indexer.follow_in_background()
        preparing.keep_in_background()
        response: Any = super().__call__(environ, start_response)
        if getattr(response, "streaming", True):
            return response  # type: ignore[no-any-return]
        response.close()
        return [response.content]  # Granian sends a list at once, and streams anything else


os.environ.setdefault("DJANGO_SETTINGS_MODULE", "yolonews.settings")
django.setup(set_prefix=False)
indexer = import_module("search.indexer")
preparing = import_module("posts.comments.preparing")
application = Application()

# There is no SQL database, the cache keeps its connections, and all requests have the same routes.
# With these receivers, a member's front page takes 8% longer, and a visitor's 46%.
for signal in (request_started, request_finished):
    for receiver in (reset_queries, close_old_connections, close_caches, reset_urlconf):
        signal.disconnect(receiver)

# The first reader shouldn't wait for imports, nor the collector keep walking through them.
import_module("yolonews.urls")
gc.freeze()
gc.set_threshold(20_000)  # a request's objects are mostly gone before a collection is due


def warm_up() -> None:
    """What each worker would otherwise do for its first readers. It doesn't touch Redis."""
    for name in BUSIEST_TEMPLATES:
        get_template(name)
    for name in ("api:posts", "top"):
        reverse(name)
    for name in ("keys", "wording"):
        feature_modules(name)
    import_module("yolonews.core.text.formats").as_text(0)
    import_module("posts.comments.ready").folder()
