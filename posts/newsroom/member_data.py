from collections.abc import Iterator

from rest_framework import serializers

from accounts.models import User
from boards.member_data import messages_by
from boards.models import Board
from yolonews.core.api.serializers import object_list
from yolonews.core.caching import Topic
from yolonews.core.member_data import ClosedAccount, Json, MemberData, Renamed, Spammer, register
from yolonews.core.store.scripts import Script

from ..member_data import ERASE as ERASE_POSTS
from . import keys
from .history import Revision
from .models import Article

RENAME = Script("posts/newsroom/rename", changes=[Topic.POSTS])


@register
class NewsroomData(MemberData):
    covers = (keys.user_articles, keys.revisions, keys.invited, keys.credited)
    left_alone = {
        **dict.fromkeys(
            (keys.link_lock, keys.paragraph_lock, keys.reorganize_lock, keys.claims, keys.adding),
            "It holds only an id, and expires.",
        ),
        **dict.fromkeys((keys.votes_for, keys.votes_against), "Staff's acts stay on record."),
    }
    exports = {
        "articles": serializers.ListField(
            child=serializers.IntegerField(), help_text="Those I wrote in or was invited to."
        ),
        "contributions": object_list(help_text="What I wrote in other people's articles."),
        "messages": object_list(),
    }

    def _article_ids(self, user_id: int) -> list[int]:
        return list(map(int, self.redis.zrange(keys.user_articles(user_id), 0, -1)))

    def export(self, user: User) -> Json:
        ids = self._article_ids(user.id)
        articles = (article for id_ in ids for article in Article.objects.fetch_many([id_]))
        others = (article for article in articles if not article.post.is_by(user))
        return {
            "articles": ids,
            "contributions": (each for article in others for each in _contributions(article, user)),
            "messages": messages_by(user, [Board(f"news/{article_id}") for article_id in ids]),
        }

    def rename(self, account: Renamed) -> None:
        for article_id in self._article_ids(account.id):
            RENAME(id=article_id, account=account._asdict())

    def erase(self, account: ClosedAccount) -> None:
        for article_id in self._article_ids(account.id):
            RENAME(id=article_id, account=account._asdict())
            ERASE_POSTS(ids=[article_id], account=account._asdict())

    def purge(self, spammer: Spammer) -> None:
        Revision.objects.revert_all_by(User.objects.get(spammer.id), spammer.moderator_name)


def _contributions(article: Article, user: User) -> Iterator[Json]:
    for revision, before, after in Revision.objects.made_by(user, article):
        earlier = {paragraph.text for paragraph in before.paragraphs}
        yield {
            "article_id": article.id,
            "revision": revision.number,
            "created_at": revision.created_at,
            "title": None if after.title == before.title else after.title,
            "paragraphs": [p.text for p in after.paragraphs if p.text not in earlier],
            "links": [
                {"title": link.title, "url": link.url}
                for link in after.links
                if link not in before.links
            ],
        }
