from __future__ import annotations

from enum import StrEnum
from typing import ClassVar

from django.conf import settings
from django.utils.translation import gettext as _

from accounts.models import User
from posts import keys as post_keys
from posts.models import Kind, State
from posts.newsroom import keys as newsroom_keys
from posts.newsroom.history import Revision
from posts.newsroom.models import Article
from yolonews.core import clock
from yolonews.core.caching import Topic
from yolonews.core.errors import Invalid
from yolonews.core.store.manager import Manager
from yolonews.core.store.paging import FIRST_PAGE, Page, Window, page_of_list
from yolonews.core.store.scripts import Script
from yolonews.core.text.validation import checked_reason, clean_choice, validated

from . import keys


class Decision(StrEnum):
    ACCEPT = "accept"
    REFUSE = "refuse"
    REWRITE = "rewrite"


class Review:
    """The moderators' votes and decisions on articles."""

    objects: ClassVar[ReviewManager]


VOTE = Script("moderation/review/vote")
SET_URGENT = Script("moderation/review/set_urgent")
DECIDE = Script("moderation/review/decide", changes=[Topic.PEOPLE, Topic.POSTS])
LONGEST_QUEUE = 1000


def day_of_year(moment: float) -> int:
    return clock.as_datetime(moment).timetuple().tm_yday


class ReviewManager(Manager[Review]):
    def candidates(self, moderator: User, window: Window = FIRST_PAGE) -> Page[Article]:
        """The urgent ones first, then those that have waited longest."""
        moderator.require_moderator()
        pipeline = self.pipeline().smembers(newsroom_keys.urgent())
        urgent, waiting = pipeline.zrange(
            post_keys.queue(Kind.NEWS, State.CANDIDATE), 0, LONGEST_QUEUE - 1
        ).execute()
        ids = page_of_list(sorted(waiting, key=lambda news_id: news_id not in urgent), window)
        articles = Article.objects.fetch_many(map(int, ids), moderator)
        return Page([each for each in articles if each.post.is_visible_to(moderator)], ids.next)

    def vote(self, moderator: User, news_id: int, value: int | str) -> Article:
        moderator.require_moderator()
        if str(value) not in ("1", "-1"):
            raise Invalid.of(value=_("A review vote is 1 or -1."))
        VOTE(actor=moderator.id, id=news_id, value=int(value), day_of_year=day_of_year(clock.now()))
        return Article.objects.get(news_id, moderator)

    def set_urgent(self, moderator: User, news_id: int, urgent: bool) -> Article:
        moderator.require_moderator()
        SET_URGENT(actor=moderator.id, id=news_id, urgent=urgent)
        return Article.objects.get(news_id, moderator)

    def decide(
        self,
        moderator: User,
        news_id: int,
        decision: str,
        reason: str = "",
        force: bool = False,
        seen: str = "",
    ) -> Article:
        moderator.require_moderator()
        validated("decision", clean_choice, decision, _("decision"), Decision)
        reason = checked_reason(reason)
        if decision == Decision.REFUSE and not reason:
            reason = _("The moderators decided not to publish it.")
        DECIDE(
            actor=moderator.id,
            id=news_id,
            decision=decision,
            reason=reason,
            force=force,
            seen=seen or None,
        )
        Revision.objects.update_credits(news_id)
        return Article.objects.get(news_id, moderator)

    def vote_counts(self, moderator: User) -> tuple[int, int]:
        """In all, and in the days that are still kept."""
        days = range(max(settings.REVIEW_COUNT_LIFETIME // clock.DAY, 1))
        daily = (
            keys.daily_review_count(moderator.username, day_of_year(clock.now() - n * clock.DAY))
            for n in days
        )
        total, *recent = (
            int(count or 0)
            for count in self.redis.mget([keys.review_count(moderator.username), *daily])
        )
        return total, sum(recent)


Review.objects = ReviewManager()
