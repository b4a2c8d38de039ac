from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, ClassVar, NamedTuple

import orjson
from django.utils.translation import gettext as _

from accounts.models import SectionRole, User
from boards.models import Message
from notifications.conversations.models import PrivateMessage
from posts import visibility
from posts.comments import archive
from posts.comments.models import Comment
from posts.models import Post
from yolonews.core import clock
from yolonews.core.caching import Topic
from yolonews.core.errors import Invalid
from yolonews.core.http import throttles
from yolonews.core.store import fsck
from yolonews.core.store.manager import Manager, Record, batches
from yolonews.core.store.paging import FIRST_PAGE, Page, Window, offset_of
from yolonews.core.store.scripts import Script
from yolonews.core.text.validation import checked_reason, clean_choice, validated

from ..content.models import Content
from ..targets import KINDS, Target, checked_explanation, post_at
from . import keys

OUTCOMES = ("remove", "dismiss")


@dataclass(frozen=True)
class Report:
    reporter: str | None  # None for the one whom it is about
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
    is_hidden: bool = False  # by these reports

    @property
    def duplicate_of(self) -> int | None:
        return next(filter(None, (report.duplicate_of for report in self.reports)), None)

    @property
    def latest(self) -> Target:
        return self.present or self.target

    @property
    def size(self) -> int:
        return sum(len(version.text) for version in (self.target, *self.later_versions))


FILE = Script("moderation/reports/file")
HIDE = Script("moderation/reports/hide", changes=[Topic.POSTS])
DISMISS = Script("moderation/reports/dismiss", changes=[Topic.POSTS])
REMOVE_PRIVATE = Script("moderation/reports/remove_private")
LIST = Script("moderation/reports/list")
READ = Script("moderation/reports/read")
WITHDRAW = Script("moderation/reports/withdraw", changes=[Topic.POSTS])
fsck.register("moderation/reports/fsck")
BATCH_SIZE = 200
WORDS = ("title", "url", "tags", "text", "msg", "about")


class OpenCase(NamedTuple):
    kind: str
    id: int
    time: float
    position: int = 0


def _has_changed(reported: Record, present: Record) -> bool:
    is_gone = visibility.of_post(present).is_gone or present.get("status") == "closed"
    return is_gone or any(reported.get(name, "") != present.get(name, "") for name in WORDS)


def _from_row(row: dict[str, Any]) -> Case:
    reports = (
        Report(r.get("reporter"), r["reason"], r["time"], r.get("duplicateOf"))
        for r in row["reports"]
    )
    kind, present, versions = (
        row["kind"],
        row.get("present"),
        list(map(orjson.loads, row["versions"])),
    )
    first, *later = (Target.from_record(kind, record) for record in versions)
    has_changed = present and (later or _has_changed(versions[0], present))
    return Case(
        first,
        row["count"],
        tuple(sorted(reports, key=lambda r: r.time)),
        not present,
        tuple(later),
        Target.from_record(kind, present) if present and has_changed else None,
        bool(
            present
            and present.get("heldFor") == "reports"
            and Target.from_record(kind, present).held
        ),
    )


class CaseManager(Manager[Case]):
    def target(self, member: User, kind: str, item_id: int) -> Target:
        """As far as this member may see it."""
        match validated("kind", clean_choice, kind, _("kind"), KINDS):
            case "post":
                return Target(kind, Post.objects.get(item_id, member, any_state=True))
            case "comment":
                return Target(kind, Comment.objects.get(item_id, member))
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
            post_at(duplicate_of, "duplicate_of", member).id
            if duplicate_of and kind == "post"
            else None
        )
        reason = reason or (_("Duplicate") if original else "")
        target, reason = self.target(member, kind, item_id), checked_reason(reason, required=True)
        throttles.spend("REPORT_RATE", _("Too many reports."), member.id)
        if kind == "comment":
            archive.loosen(target.id)
        if FILE(actor=member.id, kind=kind, id=target.id, reason=reason, duplicate_of=original):
            HIDE(kind=kind, id=target.id)
        return Report(member.username, reason, clock.now(), original)

    def withdraw_reports(self, user_id: int) -> None:
        """It walks the whole queue, so it is not for a request."""
        cases = (case for case, _ in self.redis.zscan_iter(keys.open_cases(), count=BATCH_SIZE))
        for batch in batches(cases, BATCH_SIZE):
            WITHDRAW(user=user_id, cases=batch)

    def _listed(self, moderator: User, start: int, count: int) -> tuple[list[OpenCase], int]:
        """Also gives how many there are from `start` on."""
        moderator.require(SectionRole.MODERATOR)
        found = LIST(viewer=moderator.id, start=start, count=count)
        return [OpenCase(**each) for each in found["cases"]], found["total"]

    def oldest(self, moderator: User) -> list[OpenCase]:
        return self._listed(moderator, 0, BATCH_SIZE)[0]

    def count(self, moderator: User) -> int:
        return self._listed(moderator, 0, 0)[1]

    def described(
        self, moderator: User, cases: Sequence[OpenCase], first_only: bool = False
    ) -> list[Case | None]:
        """As many of the first as fit in a page. None for one that has been closed."""
        moderator.require(SectionRole.MODERATOR)
        wanted = [{"kind": case.kind, "id": case.id} for case in cases]
        rows = READ(viewer=moderator.id, cases=wanted, first_only=first_only) if cases else ()
        return [_from_row(row) if row else None for row in rows]

    def open(self, moderator: User, window: Window = FIRST_PAGE) -> Page[Case]:
        """Those that this moderator may decide."""
        listed, _total = self._listed(moderator, offset_of(window.cursor), window.limit + 1)
        cases = self.described(moderator, listed[: window.limit])
        following = str(listed[len(cases)].position) if len(cases) < len(listed) else None
        return Page(list(filter(None, cases)), following)

    def about(self, moderator: User, kind: str, item_id: int) -> Case | None:
        return self.described(moderator, [OpenCase(kind, item_id, 0)])[0]

    def resolve(
        self,
        moderator: User,
        kind: str,
        item_id: int,
        outcome: str,
        reason: str = "",
        explanation: str = "",
        seen: str = "",
    ) -> None:
        moderator.require(SectionRole.MODERATOR)
        if validated("outcome", clean_choice, outcome, _("outcome"), OUTCOMES) == "dismiss":
            DISMISS(
                actor=moderator.id,
                kind=kind,
                id=item_id,
                reason=checked_reason(reason),
                seen=seen or None,
            )
            return
        reason = reason or _("Reported by members.")
        if kind == "private":
            moderator.require_moderator()
            told = checked_explanation(explanation)
            REMOVE_PRIVATE(
                actor=moderator.id, id=item_id, reason=checked_reason(reason), explanation=told
            )
        else:
            Content.objects.set_removed(
                moderator, kind, item_id, True, reason, explanation, seen=seen
            )


Case.objects = CaseManager()
