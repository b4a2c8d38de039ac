"""Everything that waits for a moderator, as one list."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, ClassVar

from django.utils.translation import gettext as _

from accounts.models import SectionRole, User
from accounts.trust.models import Probation
from notifications.conversations import keys as conversation_keys
from notifications.conversations.models import Conversation
from posts import keys as post_keys
from posts.comments import keys as comment_keys
from posts.comments import sealed
from posts.holding import keys as holding_keys
from posts.models import Kind, Post, State
from posts.sections import keys as section_keys
from posts.sections.models import Section
from posts.sections.people import People
from yolonews.core import clock, store
from yolonews.core.caching import Topic
from yolonews.core.errors import Invalid, NotFound, Refusal
from yolonews.core.http.paths import path_to
from yolonews.core.store.manager import Manager
from yolonews.core.store.paging import FIRST_PAGE, Page, Window, page_of_list
from yolonews.core.store.scripts import Script
from yolonews.core.text.validation import checked_reason, clean_choice, validated
from yolonews.core.wording import label

from ..content.models import Content
from ..reports.models import Case, OpenCase
from ..sanctions.models import Dossier
from ..suggestions import keys as suggestion_keys
from ..suggestions.models import Suggestion, fingerprint_of
from ..targets import Target

ACTIONS = ("accept", "reject", "purge")
NAMES_SHOWN = 5
OF_EACH_KIND = Window(limit=200)  # the oldest; more come as these are dealt with

RECORD_KEYS = dict.fromkeys(("post", "suggestion", "article", "poll"), post_keys.post) | {
    "comment": comment_keys.comment
}


@dataclass(frozen=True)
class Waiting:
    objects: ClassVar[WaitingManager]

    kind: str  # post, comment, report, application, joining, suggestion, article, poll or conversation
    id: int
    time: float
    author: str | None = None
    title: str = ""
    path: str = ""
    text: str = ""
    url: str | None = None
    cause: str = ""  # why a post or comment is held
    target_kind: str = ""  # of a report, whose `id` is its target's; or the section to join
    notes: Sequence[str] = ()  # the reports' reasons, or what is suggested
    duplicate_of: int | None = None
    html: str = ""
    seen: str = ""  # for a decision to send back
    has_changed: bool = False  # since it was reported

    @property
    def key(self) -> str:
        """Empty for those that are decided on their own pages."""
        is_simple = self.kind not in ("article", "poll", "conversation")
        return f"{self.kind}-{self.target_kind}-{self.id}".replace("--", "-") * is_simple

    @property
    def size(self) -> int:
        return len(self.html)

    @property
    def created_at(self) -> datetime:
        return clock.as_datetime(self.time)


LIST = Script("moderation/waiting/list")
APPROVE = Script("moderation/waiting/approve", changes=[Topic.POSTS])


def _about(entry: Waiting, target: Target) -> Waiting:
    path = path_to("reports") if target.kind in ("private", "message") else target.desk_path
    return replace(
        entry,
        author=target.author,
        title=target.title,
        path=path,
        text=target.excerpt,
        url=target.url,
        html=target.html if target.kind != "user" else "",
        seen=target.seen,
    )


def _author_of(entry: Waiting) -> User | None:
    kind = entry.target_kind if entry.kind == "report" else entry.kind
    if kind == "comment":
        return User.objects.get(sealed.stored([entry.id])[0]["userId"])
    return (
        User.objects.get(*store.pipelined(("HGET", post_keys.post(entry.id), "userId")))
        if kind == "post"
        else None
    )


def _suggested(each: Suggestion) -> str:
    names = ", ".join(
        user.username for user in User.objects.fetch_many(each.user_ids[:NAMES_SHOWN])
    )
    return f"{label(each.field)}: {each.value or '–'} ({names}{', …' * (len(each.user_ids) > NAMES_SHOWN)})"


def _of_post(entry: Waiting, post: Post) -> Waiting:
    if entry.kind != "suggestion":
        return replace(entry, author=post.author, title=post.title, path=post.workshop_path)
    leading = Suggestion.objects.leading(post.id)
    entry = replace(entry, notes=list(map(_suggested, leading)), seen=fingerprint_of(leading))
    return replace(
        entry, author=post.author, title=post.title, path=post.path, text=" ".join(post.tags)
    )


def _of_case(entry: Waiting, case: Case) -> Waiting:
    return replace(
        # What a decision would keep or remove is what it says now.
        _about(entry, case.latest if case.latest.author else replace(case.target, seen="")),
        has_changed=bool(case.present),
        cause="reports" if case.is_hidden else "",
        notes=[report.reason for report in case.reports],
        duplicate_of=case.duplicate_of,
    )


class WaitingManager(Manager[Waiting]):
    def _items(self, moderator: User, count: int) -> dict[str, dict[str, Any]]:
        """By queue, its oldest `entries` and their `total`."""
        queues = {
            "held": holding_keys.held_items(),
            "suggestion": suggestion_keys.open_suggestions(),
        }
        if moderator.is_staff:
            queues["article"] = post_keys.queue(Kind.NEWS, State.CANDIDATE)
            queues["poll"] = post_keys.queue(Kind.POLL, State.CANDIDATE)
        found = LIST(viewer=moderator.id, queues=[*queues.values()], count=count)
        return dict(zip(queues, found, strict=True))

    def _requests(self, moderator: User) -> Iterator[Waiting]:
        sections = Section.objects.directory().sections
        own = [s for s in sections if not s.is_public and s.is_moderated_by(moderator)]
        last = OF_EACH_KIND.limit - 1
        asked = (
            ("ZRANGE", section_keys.section_requests(s.id), 0, last, "WITHSCORES") for s in own
        )
        for section, flat in zip(own, store.pipelined(*asked), strict=True):
            path = path_to("section_people", section.name)
            for user, time in zip(User.objects.fetch_many(flat[::2]), flat[1::2], strict=True):
                yield Waiting(
                    "joining",
                    user.id,
                    float(time),
                    user.username,
                    section.shown_title,
                    path,
                    target_kind=section.name,
                )

    def counts(self, moderator: User) -> Counter[str]:
        """By queue, without reports, applications and conversations."""
        totals = {name: each["total"] for name, each in self._items(moderator, 0).items()}
        return Counter(totals | {"joining": sum(1 for _entry in self._requests(moderator))})

    def entries(self, moderator: User) -> Iterator[Waiting]:
        """Without what may be long. `_with_words` reads that for one page of them."""
        for name, queue in self._items(moderator, OF_EACH_KIND.limit).items():
            for each in queue["entries"]:
                yield Waiting(**each if name == "held" else each | {"kind": name})
        yield from self._requests(moderator)
        for case in Case.objects.oldest(moderator):
            yield Waiting("report", case.id, case.time, target_kind=case.kind)
        if not moderator.is_staff:
            return
        for user in Probation.objects.applicants(moderator, OF_EACH_KIND):
            path = path_to("dossier", user.username)
            yield Waiting(
                "application", user.id, user.created_time, user.username, "", path, user.application
            )
        talks = conversation_keys.staff_conversations("waiting")
        for id_, time in self.redis.zrange(talks, 0, OF_EACH_KIND.limit - 1, withscores=True):
            yield Waiting("conversation", int(id_), time)

    def _with_words(self, moderator: User, entries: Sequence[Waiting]) -> list[Waiting | None]:
        """As many of the first as a page has room to read. None for one that no longer waits."""
        reported = [e for e in entries if e.kind == "report"]
        wanted = [OpenCase(e.target_kind, e.id, e.time) for e in reported]
        cases = dict(zip(reported, Case.objects.described(moderator, wanted, True), strict=False))
        if len(cases) < len(reported):
            entries = entries[: entries.index(reported[len(cases)])]
        keys = {e: RECORD_KEYS[e.kind](e.id) for e in entries if e.kind in RECORD_KEYS}
        if (count := self.how_many_texts_fit(keys.values())) < len(keys):
            entries = entries[: entries.index(list(keys)[count])]
        records = {int(r["id"]): r for r in self.read_hashes(list(keys.values())[:count])}
        talk_ids = [e.id for e in entries if e.kind == "conversation"]
        talks = {t.id: t for t in Conversation.objects.fetch_many(talk_ids, moderator)}

        def with_words(entry: Waiting) -> Waiting | None:
            if entry.kind == "report":
                return _of_case(entry, case) if (case := cases[entry]) else None
            if entry.kind == "conversation":
                if not (talk := talks.get(entry.id)):
                    return None
                return replace(entry, author=talk.members[0], title=talk.subject, path=talk.path)
            if entry.kind in ("post", "comment"):
                return _about(entry, Target.from_record(entry.kind, records[entry.id]))
            return _of_post(entry, Post.from_record(records[entry.id])) if entry in keys else entry

        return list(map(with_words, entries))

    def oldest(self, moderator: User, window: Window = FIRST_PAGE) -> Page[Waiting]:
        moderator.require(SectionRole.MODERATOR)
        entries = sorted(self.entries(moderator), key=lambda each: each.time)
        shown = self._with_words(moderator, page_of_list(entries, window).items)
        following = page_of_list(entries, window._replace(limit=len(shown))).next
        return Page(list(filter(None, shown)), following)

    def approve(
        self, moderator: User, kind: str, item_id: int, reason: str = "", seen: str = ""
    ) -> None:
        moderator.require(SectionRole.MODERATOR)
        if kind not in ("post", "comment"):
            raise NotFound(_("There is no such item."))
        APPROVE(
            actor=moderator.id,
            kind=kind,
            id=item_id,
            reason=checked_reason(reason),
            seen=seen or None,
        )

    def _decide(self, moderator: User, item: Waiting, accept: bool, reason: str, seen: str) -> None:
        """To accept is always to side with the item: a reported one stays."""
        if item.kind == "application":
            Probation.objects.decide(moderator, item.id, accept, reason)
        elif item.kind == "joining":
            section = Section.objects.named(item.target_kind, moderator)
            People.objects.set_member(moderator, section, User.objects.get(item.id), accept)
        elif item.kind == "suggestion":
            Suggestion.objects.decide(moderator, item.id, accept, reason, seen)
        elif item.kind == "report":
            outcome = "dismiss" if accept else "remove"
            Case.objects.resolve(moderator, item.target_kind, item.id, outcome, reason, seen=seen)
        elif accept:
            self.approve(moderator, item.kind, item.id, reason, seen)
        else:
            Content.objects.set_removed(moderator, item.kind, item.id, True, reason, seen=seen)

    def _picked(self, moderator: User, items: Iterable[str]) -> list[Waiting]:
        moderator.require(SectionRole.MODERATOR)
        if not (picked := set(items) - {""}):
            raise Invalid.of(items=_("Tick at least one."))
        return [each for each in self.entries(moderator) if each.key in picked]

    def strangers(self, moderator: User, items: Iterable[str]) -> list[User | None]:
        """Whom a purge would take for each item. With all ticked, honest members' items are among them."""
        moderator.require_moderator()
        authors = map(_author_of, self._picked(moderator, items))
        return [each if each and each.is_new and not each.is_approved else None for each in authors]

    def _purge(self, moderator: User, items: Iterable[str], reason: str) -> tuple[int, list[str]]:
        strangers = self.strangers(moderator, items)
        for stranger in {each.id: each for each in strangers if each}.values():
            Dossier.objects.start_purge(moderator, stranger, reason)
        skipped = _("Only newcomers who were never approved are purged here. The rest still waits.")
        return sum(map(bool, strangers)), [skipped] * (None in strangers)

    def decide(
        self,
        moderator: User,
        items: Iterable[str],
        action: str,
        reason: str = "",
        seen: Mapping[str, str] | None = None,
    ) -> tuple[int, list[str]]:
        """Gives how many were done, and why others were not. Those that no longer wait are skipped."""
        moderator.require(SectionRole.MODERATOR)
        validated("action", clean_choice, action, _("action"), ACTIONS)
        reason = checked_reason(reason, required=action == "purge")
        if action == "purge":
            return self._purge(moderator, items, reason)
        done, problems = 0, []
        for item in self._picked(moderator, items):
            try:
                self._decide(
                    moderator, item, action == "accept", reason, (seen or {}).get(item.key, "")
                )
                done += 1
            except Refusal as refusal:
                name = (item.title or item.author) if refusal.code == "changed_meanwhile" else ""
                problems.append(f"{name}: {refusal.detail}" if name else str(refusal.detail))
        return done, list(dict.fromkeys(problems))


Waiting.objects = WaitingManager()
