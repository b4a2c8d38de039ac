"""Stores links, bans, removals and mutes as today's rules would, and fills the new indexes."""

from accounts.models import User
from accounts.mutes.models import Mute
from moderation.content.models import Content
from moderation.domains.models import BannedDomain
from notifications.models import Inbox
from posts.models import Post
from posts.newsroom.history import Revision
from yolonews.core import store
from yolonews.core.store.manager import batches

from . import shapes


def _free_search_index() -> None:
    redis = store.client()
    for pattern in ("search:*", "post.terms:*"):
        for batch in batches(redis.scan_iter(pattern, count=5000), 200):
            redis.unlink(*batch)


def migrate() -> None:
    _free_search_index()  # first, since it makes room
    shapes.update()
    Post.objects.refile_links()
    BannedDomain.objects.reread_all()
    Content.objects.remove_drafts_of_removed_diaries()
    Mute.objects.reread_all()
    User.objects.index_names()
    Post.objects.refresh_orders(everything=True)
    Revision.objects.update_all_credits()
    Inbox.objects.fill_from_dashboards()
