"""Everything that waits for a moderator, as one list."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import ClassVar

from django.utils.translation import gettext as _

from accounts.models import Role, User
from accounts.trust.models import Probation
from boards.conversations.models import Conversation
from posts import keys as post_keys
from posts.comments import keys as comment_keys
from posts.holding import keys as holding_keys
from posts.models import Post
from posts.polls.models import Poll
from yolonews.core import clock
from yolonews.core.caching import Topic
from yolonews.core.errors import Invalid, NotFound, Refusal
from yolonews.core.http.paths import path_to
from yolonews.core.store.manager import Manager
from yolonews.core.store.paging import FIRST_PAGE, Page, Window, page_of_list
from yolonews.core.store.scripts import Script
from yolonews.core.text.validation import checked_reason, clean_choice, shortened, validated

from ..content.models import Content
from ..reports.models import Case
from ..review.models import Review
from ..sanctions.models import Dossier
from ..suggestions import keys as suggestion_keys
from ..suggestions.models import Suggestion
from ..targets import EXCERPT_LENGTH, Target

ACTIONS = ("accept", "reject", "purge")
OF_EACH_KIND = Window(limit=200)  # the oldest; more come as these are dealt with


@dataclass(frozen=True)
class Waiting:
    objects: ClassVar[WaitingManager]

    kind: str  # post, comment, report, application, suggestion, article, poll or conversation
    id: int
    time: float
    author: str | None
    title: str
    path: str
    text: str = ""
    url: str | None = None
    cause: str = ""  # why a post or comment is held
    target_kind: str = ""  # of a report, whose `id` is its target's
    notes: Sequence[str] = ()  # the reports' reasons, or what is suggested
    duplicate_of: int | None = None

    @property
    def key(self) -> str:
        """Empty for those that are decided on their own pages."""
        is_simple = self.kind not in ("article", "poll", "conversation")
        return f"{self.kind}-{self.target_kind}-{self.id}".replace("--", "-") * is_simple

    @property
    def created_at(self) -> datetime:
        return clock.as_datetime(self.time)


APPROVE = Script("moderation/waiting/approve", changes=[Topic.POSTS])


def _about(
    kind: str, target: Target, time: float, cause: str = "", notes: Sequence[str] = ()
) -> Waiting:
    path = path_to("reports") if target.kind in ("private", "message") else target.desk_path
    words = (target.author, target.title, path, shortened(target.text, EXCERPT_LENGTH), target.url)
    return Waiting(kind, target.id, time, *words, cause, target.kind * (kind == "report"), notes)


def _unknown_author(item: Waiting) -> User | None:
    """With all ticked, the queue has honest members' items too, and a purge can't be undone."""
    author = User.objects.find(item.author or "") if item.kind in ("post", "comment") else None
    return author if author and author.is_new and not author.is_approved else None


class WaitingManager(Manager[Waiting]):
    def _held(self) -> Iterator[Waiting]:
        times = dict(
            self.redis.zrange(holding_keys.held_items(), 0, OF_EACH_KIND.limit - 1, withscores=True)
        )
        for kind, key in (("post", post_keys.post), ("comment", comment_keys.comment)):
            for record in self.read_hashes(map(key, times)):
                if record["heldFor"] != "reports":  # its reports stand for it
                    yield _about(
                        kind,
                        Target.from_record(kind, record),
                        times[record["id"]],
                        record["heldFor"],
                    )

    def _suggested(self) -> Iterator[Waiting]:
        times = dict(
            self.redis.zrange(
                suggestion_keys.open_suggestions(), 0, OF_EACH_KIND.limit - 1, withscores=True
            )
        )
        for post in Post.objects.fetch_many(map(int, times)):
            notes = [
                f"{each.value or '–'} ({each.count})"
                for each in Suggestion.objects.leading(post.id)
            ]
            yield Waiting(
                "suggestion",
                post.id,
                times[str(post.id)],
                post.author,
                post.title,
                post.path,
                " ".join(post.tags),
                notes=notes,
            )

    def _all(self, moderator: User) -> Iterator[Waiting]:
        yield from self._held()
        yield from self._suggested()
        for case in Case.objects.open(moderator, OF_EACH_KIND):
            is_hidden = case.present and getattr(case.present.item, "held", False)
            cause = "reports" if is_hidden else ""
            entry = _about(
                "report",
                case.target,
                case.reports[0].time,
                cause,
                [report.reason for report in case.reports],
            )
            yield replace(entry, duplicate_of=case.duplicate_of)
        for user in Probation.objects.applicants(moderator, OF_EACH_KIND):
            yield Waiting(
                "application",
                user.id,
                user.created_time,
                user.username,
                "",
                path_to("dossier", user.username),
                user.application,
            )
        articles = [
            ("article", each.post) for each in Review.objects.candidates(moderator, OF_EACH_KIND)
        ]
        for kind, post in (
            *articles,
            *(("poll", each.post) for each in Poll.objects.proposed(moderator)),
        ):
            yield Waiting(
                kind, post.id, post.state_time, post.author, post.title, post.workshop_path
            )
        for talk in Conversation.objects.waiting(moderator, OF_EACH_KIND):
            yield Waiting(
                "conversation", talk.id, talk.time, talk.members[0], talk.subject, talk.path
            )

    def oldest(self, moderator: User, window: Window = FIRST_PAGE) -> Page[Waiting]:
        moderator.require(Role.MODERATOR)
        return page_of_list(sorted(self._all(moderator), key=lambda each: each.time), window)

    def approve(self, moderator: User, kind: str, item_id: int, reason: str = "") -> None:
        moderator.require(Role.MODERATOR)
        if kind not in ("post", "comment"):
            raise NotFound(_("There is no such item."))
        APPROVE(actor=moderator.id, kind=kind, id=item_id, reason=checked_reason(reason))

    def _decide(self, moderator: User, item: Waiting, accept: bool, reason: str) -> None:
        """To accept is always to side with the item: a reported one stays."""
        if item.kind == "application":
            Probation.objects.decide(moderator, item.id, accept, reason)
        elif item.kind == "suggestion":
            Suggestion.objects.decide(moderator, item.id, accept, reason)
        elif item.kind == "report":
            Case.objects.resolve(
                moderator, item.target_kind, item.id, "dismiss" if accept else "remove", reason
            )
        elif accept:
            self.approve(moderator, item.kind, item.id, reason)
        else:
            Content.objects.set_removed(moderator, item.kind, item.id, True, reason)

    def decide(
        self, moderator: User, items: Iterable[str], action: str, reason: str = ""
    ) -> tuple[int, list[str]]:
        """Gives how many were done, and why others were not. Those that no longer wait are skipped."""
        moderator.require(Role.MODERATOR)
        validated("action", clean_choice, action, _("action"), ACTIONS)
        reason, picked = checked_reason(reason, required=action == "purge"), set(items) - {""}
        if not picked:
            raise Invalid.of(items=_("Tick at least one."))
        done, problems, purged = 0, [], set()
        for item in [each for each in self._all(moderator) if each.key in picked]:
            try:
                if action != "purge":
                    self._decide(moderator, item, action == "accept", reason)
                elif not (stranger := _unknown_author(item)):
                    problems.append(
                        _(
                            "Only newcomers who were never approved are purged here. The rest still waits."
                        )
                    )
                    continue
                elif stranger.id not in purged:
                    Dossier.objects.start_purge(moderator, stranger, reason)
                    purged.add(stranger.id)
                done += 1
            except Refusal as refusal:
                problems.append(str(refusal.detail))
        return done, list(dict.fromkeys(problems))


Waiting.objects = WaitingManager()
