from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from accounts.models import User
from yolonews.core.manager import own_manager

from ..models import Post, State

if TYPE_CHECKING:
    from .manager import PollManager


@dataclass(frozen=True)
class Answer:
    id: int
    text: str
    votes: int


@dataclass(frozen=True)
class Poll:
    objects: ClassVar[PollManager] = own_manager()

    post: Post
    answers: tuple[Answer, ...]
    is_current: bool
    my_answer: int | None

    @property
    def total_votes(self) -> int:
        return sum(answer.votes for answer in self.answers)

    def percent(self, answer: Answer) -> int:
        return round(100 * answer.votes / (self.total_votes or 1))

    def is_editable_by(self, user: User | None) -> bool:
        return user is not None and (
            user.is_staff or (self.post.is_by(user) and self.post.state is State.CANDIDATE)
        )
