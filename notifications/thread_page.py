"""Reading a thread takes it off the dashboard, and marks the notifications of what was shown."""

from collections.abc import Sequence
from typing import Any

from accounts.models import User
from posts.comments.extensions import Shown, ThreadExtension
from yolonews.core.store.outages import best_effort

from .dashboard.models import Dashboard
from .models import Inbox
from .subscriptions.models import Subscription

QUESTIONS = 4  # for each post


class Extension(ThreadExtension):
    def commands(self, reader_id: int, post_ids: Sequence[int]) -> list[tuple[Any, ...]]:
        return [
            question
            for post_id in post_ids
            for question in (
                Dashboard.objects.question(reader_id, post_id),
                Inbox.objects.unread_question(reader_id, post_id),
                *Subscription.objects.questions(reader_id, post_id),
            )
        ]

    def note_shown(self, shown: Shown, replies: Sequence[Any]) -> dict[str, Any]:
        viewer, post_ids = shown.viewer, (shown.post.id, *shown.post.merged_ids)
        on_dashboard, in_inbox, silenced, subscribed = (replies[n::QUESTIONS] for n in range(4))
        extras: dict[str, Any] = {"subscription": Subscription.objects.of(silenced, subscribed)}
        if shown.is_whole_thread and any(on_dashboard):
            with best_effort():
                Dashboard.objects.mark_read(viewer, list(post_ids), shown.time)
        for post_id, has_unread in zip(post_ids, in_inbox, strict=True):
            if has_unread:
                extras["unread_notifications"] = Inbox.objects.note_shown(
                    viewer, post_id, shown.comment_ids, shown.with_post
                )
        return extras

    def note_comment_shown(self, viewer: User, post_id: int, comment_id: int) -> None:
        Inbox.objects.note_shown(viewer, post_id, [comment_id])
