from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime
from typing import Any, ClassVar

from django.utils.translation import gettext as _

from accounts.models import Role, User
from boards.conversations.models import PrivateMessage
from boards.models import Message
from posts.comments.models import Comment
from posts.models import Post
from yolonews.core import clock
from yolonews.core.caching import Topic
from yolonews.core.errors import Invalid
from yolonews.core.http import throttles
from yolonews.core.store import fsck
from yolonews.core.store.manager import Manager, batches
from yolonews.core.store.paging import FIRST_PAGE, Page, Window, offset_of
from yolonews.core.store.scripts import Script
from yolonews.core.text.validation import checked_reason, clean_choice, validated

from ..content.models import Content
from ..targets import KINDS, Target, checked_explanation, post_at
from . import keys

OUTCOMES = ("remove", "dismiss")


@dataclass(frozen=True)
class Report:
    reporter: str
    reason: str
    time: float
    duplicate_of: int | None = None

    @property
    def created_at(self) -> datetime:
        return clock.as_datetime(self.time)


@dataclass(frozen=True)
class Case:
    """All the open reports about one target."""

    objects: ClassVar[CaseManager]

    target: Target  # as it was first reported
    report_count: int
    reports: tuple[Report, ...]
    lapsed: bool  # a message that has left its board
    later_versions: tuple[Target, ...] = ()  # that were reported too
    present: Target | None = None  # if it has been edited or deleted since

    @property
    def duplicate_of(self) -> int | None:
        return next(filter(None, (report.duplicate_of for report in self.reports)), None)

    @property
    def size(self) -> int:
        return sum(len(version.text) for version in (self.target, *self.later_versions))


FILE = Script("moderation/reports/file")
HIDE = Script("moderation/reports/hide", changes=[Topic.POSTS])
DISMISS = Script("moderation/reports/dismiss", changes=[Topic.POSTS])
REMOVE_PRIVATE = Script("moderation/reports/remove_private")
READ = Script("moderation/reports/read")
WITHDRAW = Script("moderation/reports/withdraw", changes=[Topic.POSTS])
fsck.register("moderation/reports/fsck")
BATCH_SIZE = 200


def _from_row(row: dict[str, Any]) -> Case:
    reports = (
        Report(r["reporter"], r["reason"], r["time"], r.get("duplicateOf")) for r in row["reports"]
    )
    first, *later = (Target.from_record(row["kind"], record) for record in row["versions"])
    return Case(
        first,
        row["count"],
        tuple(sorted(reports, key=lambda r: r.time)),
        row["lapsed"],
        tuple(later),
        Target.from_record(row["kind"], row["present"]) if "present" in row else None,
    )


class CaseManager(Manager[Case]):
    def target(self, member: User, kind: str, item_id: int) -> Target:
        """As far as this member may see it."""
        match validated("kind", clean_choice, kind, _("kind"), KINDS):
            case "post":
                return Target(kind, Post.objects.get(item_id, member, any_state=True))
            case "comment":
                return Target(kind, Comment.objects.get(item_id))
            case "message":
                return Target(kind, Message.objects.get(item_id, member))
            case "private":
                message = PrivateMessage.objects.get(item_id, member)
                if message.as_staff:  # a report would show who wrote it
                    raise Invalid.of(kind=_("Answer the moderators in that conversation instead."))
                return Target(kind, message)
        return Target(kind, User.objects.get(item_id))

    def report(
        self, member: User, kind: str, item_id: int, reason: str, duplicate_of: int | str = ""
    ) -> Report:
        original = (
            post_at(duplicate_of, "duplicate_of").id if duplicate_of and kind == "post" else None
        )
        reason = reason or (_("Duplicate") if original else "")
        target, reason = self.target(member, kind, item_id), checked_reason(reason, required=True)
        throttles.spend("REPORT_RATE", _("Too many reports."), member.id)
        if FILE(actor=member.id, kind=kind, id=target.id, reason=reason, duplicate_of=original):
            HIDE(kind=kind, id=target.id)
        return Report(member.username, reason, clock.now(), original)

    def withdraw_reports(self, user_id: int) -> None:
        """It walks the whole queue, so it is not for a request."""
        cases = (case for case, _ in self.redis.zscan_iter(keys.open_cases(), count=BATCH_SIZE))
        for batch in batches(cases, BATCH_SIZE):
            WITHDRAW(user=user_id, cases=batch)

    def open(self, moderator: User, window: Window = FIRST_PAGE) -> Page[Case]:
        moderator.require(Role.MODERATOR)
        start = offset_of(window.cursor)
        found, end = READ(start=start, count=window.limit), start + window.limit
        return Page(
            [_from_row(row) for row in found["cases"]], str(end) if end < found["total"] else None
        )

    def about(self, moderator: User, kind: str, item_id: int) -> Case | None:
        moderator.require(Role.MODERATOR)
        return next(map(_from_row, READ(kind=kind, id=item_id)["cases"]), None)

    def resolve(
        self,
        moderator: User,
        kind: str,
        item_id: int,
        outcome: str,
        reason: str = "",
        explanation: str = "",
    ) -> None:
        moderator.require(Role.MODERATOR)
        if validated("outcome", clean_choice, outcome, _("outcome"), OUTCOMES) == "dismiss":
            DISMISS(actor=moderator.id, kind=kind, id=item_id, reason=checked_reason(reason))
            return
        reason = reason or _("Reported by members.")
        if kind == "private":
            told = checked_explanation(explanation)
            REMOVE_PRIVATE(
                actor=moderator.id, id=item_id, reason=checked_reason(reason), explanation=told
            )
        else:
            Content.objects.set_removed(moderator, kind, item_id, True, reason, explanation)


Case.objects = CaseManager()
