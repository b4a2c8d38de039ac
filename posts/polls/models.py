from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from django.conf import settings
from django.utils.translation import gettext as _

from accounts.models import User, id_of
from yolonews.core.caching import Topic
from yolonews.core.errors import Invalid
from yolonews.core.languages.codes import clean_language
from yolonews.core.store import fsck
from yolonews.core.store.manager import Manager, once
from yolonews.core.store.paging import FIRST_PAGE, Page, Window
from yolonews.core.store.scripts import Script
from yolonews.core.text.validation import (
    Unacceptable,
    Validation,
    checked_reason,
    clean_choice,
    clean_line,
    validated,
)

from ..models import Kind, Post, State
from ..validation import clean_title, title_fields


@dataclass(frozen=True)
class Answer:
    id: int
    text: str
    votes: int


@dataclass(frozen=True)
class Poll:
    objects: ClassVar[PollManager]

    post: Post
    answers: tuple[Answer, ...]
    is_current: bool
    my_answer: int | None

    @property
    def total_votes(self) -> int:
        return sum(answer.votes for answer in self.answers)

    def percent(self, answer: Answer) -> int:
        return round(100 * answer.votes / (self.total_votes or 1))

    def with_answer(self, answer_id: int) -> Poll:
        """For a visitor, whose answer is known only from their cookie."""
        is_one = any(answer.id == answer_id for answer in self.answers)
        return replace(self, my_answer=answer_id) if is_one else self

    def is_editable_by(self, user: User | None) -> bool:
        return user is not None and (
            user.may_moderate() or (self.post.is_by(user) and self.post.state is State.CANDIDATE)
        )


CHANGES = ("reworded", "replaced")

PROPOSE = Script("posts/polls/propose")
EDIT = Script("posts/polls/edit", changes=[Topic.POSTS])
DECIDE = Script("posts/polls/decide", changes=[Topic.POSTS])
ANSWER = Script("posts/polls/answer", changes=[Topic.POSTS])
FETCH = Script("posts/polls/fetch")
fsck.register("posts/polls/fsck")


def _clean_answers(typed: Sequence[str]) -> list[str]:
    answers = [clean_line(text, _("answer"), settings.MAX_TITLE_LENGTH) for text in typed]
    if not settings.MIN_POLL_ANSWERS <= len(answers) <= settings.MAX_POLL_ANSWERS:
        raise Unacceptable(
            _("A poll has %(least)s to %(most)s answers.")
            % {"least": settings.MIN_POLL_ANSWERS, "most": settings.MAX_POLL_ANSWERS}
        )
    if len(set(answers)) < len(answers):
        raise Unacceptable(_("Two of the answers are the same."))
    return answers


def _checked(title: str | None, answers: Sequence[str] | None, language: str) -> dict[str, Any]:
    with Validation() as check:
        title = None if title is None else check("title", clean_title, title)
        answers = None if answers is None else check("answers", _clean_answers, answers)
        fields = {"language": check("language", clean_language, language)} if language else {}
    return {"fields": fields | (title_fields(title) if title else {}), "answers": answers}


def _words(answer: str) -> list[str]:
    return re.findall(r"[^\s.,!?…]+", answer.casefold())


def _reworded(
    poll: Poll, answers: list[str], ids: Sequence[int | None] | None, change: str | None
) -> dict[str, str]:
    """By a text that is gone, the new one that takes over its votes."""
    present = {answer.id: answer.text for answer in poll.answers}
    if ids is not None:
        if len(ids) != len(answers) or not set(filter(None, ids)) <= present.keys():
            raise Invalid.of(
                answer_ids=_("Give one for each answer: its id, or null for a new one.")
            )
        pairs = [(present[id_], text) for id_, text in zip(ids, answers, strict=True) if id_]
    else:
        gone = [text for text in present.values() if text not in answers]
        new = [text for text in answers if text not in present.values()]
        # With more new texts than gone ones, or fewer, there is no telling which is which.
        pairs = list(zip(gone, new, strict=True)) if len(gone) == len(new) else []
        pairs += [(a, b) for a in gone for b in new if _words(a) == _words(b)]
    if change == "replaced":
        return {}
    unchosen = {answer.text for answer in poll.answers if not answer.votes}
    return {
        a: b
        for a, b in pairs
        if b not in present.values() and (change or a in unchosen or _words(a) == _words(b))
    }


def _from_row(row: dict[str, Any]) -> Poll:
    post = Post.from_record(row["record"])
    answers = tuple(Answer(int(id_), text, int(votes)) for id_, text, votes in row["answers"])
    return Poll(
        replace(post, my_vote=row["my_vote"]) if row.get("my_vote") else post,
        answers,
        row["is_current"],
        row.get("my_answer"),
    )


class PollManager(Manager[Poll]):
    noun = "poll"

    def _visible(self, ids: Iterable[int] | None, viewer: User | None) -> list[Poll]:
        polls = map(_from_row, FETCH(ids=None if ids is None else list(ids), viewer=id_of(viewer)))
        return [poll for poll in polls if poll.post.is_visible_to(viewer) and not poll.post.is_gone]

    def get(self, poll_id: int, viewer: User | None = None) -> Poll:
        return self.found(next(iter(self._visible([poll_id], viewer)), None))

    def current(self, viewer: User | None = None) -> Poll | None:
        return next(iter(self._visible(None, viewer)), None)

    def published(self, viewer: User | None = None, window: Window = FIRST_PAGE) -> Page[Poll]:
        return self._with_answers(Post.objects.of_kind(Kind.POLL, viewer, window), viewer)

    def proposed(self, viewer: User, window: Window = FIRST_PAGE) -> Page[Poll]:
        return self._with_answers(
            Post.objects.waiting(Kind.POLL, State.CANDIDATE, viewer, window), viewer
        )

    def _with_answers(self, posts: Page[Post], viewer: User | None) -> Page[Poll]:
        return Page(self._visible((post.id for post in posts), viewer), posts.next)

    def propose(
        self,
        author: User,
        title: str,
        answers: Sequence[str],
        *,
        language: str = "",
        idempotency_key: str = "",
    ) -> Poll:
        poll_id = PROPOSE(
            actor=author.id,
            **_checked(title, answers, language or author.locale.language),
            once=once(idempotency_key, author.id, "poll"),
        )
        return self.get(int(poll_id), author)

    def edit(
        self,
        editor: User,
        poll_id: int,
        title: str | None = None,
        answers: Sequence[str] | None = None,
        changed_answers: str | None = None,
        seen: str = "",
        language: str = "",
        answer_ids: Sequence[int | None] | None = None,
    ) -> Poll:
        """`changed_answers` is one of `CHANGES`. Without it, votes outlast only a change of case or punctuation."""
        poll, checked = self.get(poll_id, editor), _checked(title, answers, language)
        if changed_answers:
            validated("changed_answers", clean_choice, changed_answers, _("choice"), CHANGES)
        EDIT(
            actor=editor.id,
            as_staff=editor.may_moderate(),
            id=poll.post.id,
            **checked,
            reworded=_reworded(poll, checked["answers"] or [], answer_ids, changed_answers),
            replace=changed_answers == "replaced",
            seen=seen or None,
        )
        return self.get(poll_id, editor)

    def decide(
        self, moderator: User, poll_id: int, accept: bool, reason: str = "", seen: str = ""
    ) -> Poll:
        """With `seen`, the `modified_time` that the moderator read, it is refused if it has changed."""
        moderator.require_moderator()
        reason = checked_reason(reason)
        DECIDE(actor=moderator.id, id=poll_id, accept=accept, reason=reason, seen=seen or None)
        return self.get(poll_id, moderator)

    def answer(self, viewer: User | None, poll_id: int, answer_id: int, *, address: str) -> Poll:
        ANSWER(
            actor=id_of(viewer),
            id=self.get(poll_id, viewer).post.id,
            answer=answer_id,
            address=address,
        )
        return replace(self.get(poll_id, viewer), my_answer=answer_id)


Poll.objects = PollManager()
