"""Turns the ids on a dashboard into posts. `accounts` keeps the ids, but can't import `posts`."""

from accounts.dashboard.models import Dashboard
from accounts.inbox.models import Inbox
from accounts.models import User
from yolonews.core.store.paging import Page, Window, page_of_list

from ..models import Post


def waiting_for(user: User, window: Window) -> Page[Post]:
    nodes = page_of_list(sorted(Dashboard.objects.nodes(user), reverse=True), window)
    posts = Post.objects.fetch_many(nodes, user)
    if gone := [post.id for post in posts if not post.is_listed]:
        Dashboard.objects.forget(user, gone)
    return Page([post for post in posts if post.is_listed], nodes.next)


def mark_threads_read(member: User, post_ids: list[int]) -> None:
    Dashboard.objects.mark_read(member, post_ids)
    Inbox.objects.mark_places_read(member, post_ids)
