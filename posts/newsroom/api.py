from rest_framework import serializers

from accounts.http.api import Endpoint, operation
from accounts.models import Role
from yolonews.core.api.serializers import (
    Json,
    PostPaging,
    Serializer,
    identifier,
    optional_text,
    text,
)
from yolonews.core.store.paging import Page

from ..links.models import Link
from ..models import State
from . import editing
from .document import WHOLE, Paragraph
from .history import Revision
from .models import Article, Lock
from .serializers import (
    ArticleSerializer,
    Forcing,
    FullRevision,
    LinkSerializer,
    LockSerializer,
    ParagraphSerializer,
    RevisionSerializer,
)


class Versioned(Serializer):
    version = serializers.IntegerField(
        required=False,
        min_value=0,
        help_text="The revision that this edit is based on; by default, that at which I took the lock.",
    )


class NewArticle(Serializer):
    title = text()
    tags = serializers.ListField(child=text(), required=False, max_length=100)
    language = optional_text(help_text="Its code, such as `fr`. By default, my own.")
    text = optional_text()


class ArticleChange(NewArticle, Versioned):
    title = text(required=False)


class NewParagraph(Serializer):
    text = text()
    after = identifier(
        required=False, help_text="The paragraph that it follows; by default, the last."
    )


class ParagraphChange(Versioned):
    text = text()


class NewLink(Serializer):
    title = text()
    url = text()
    lang = text()


class LinkChange(Versioned):
    title = text(required=False)
    url = text(required=False)
    lang = text(required=False)


class ArticleFilter(PostPaging):
    state = serializers.ChoiceField(
        ["draft", "candidate", "published"],
        required=False,
        help_text="By default, drafts for a member and the published for a visitor.",
    )


class Comparison(Serializer):
    against = identifier(required=False, help_text="Another revision; by default, the one before.")


class Articles(Endpoint):
    @operation("List articles", query=ArticleFilter, lists=ArticleSerializer)
    def get(self) -> Page[Article]:
        state = State(self.query.get("state") or (State.DRAFT if self.viewer else State.PUBLISHED))
        return Article.objects.in_state(state, self.viewer, self.window)

    @operation("Start a draft", body=NewArticle, creates=ArticleSerializer)
    def post(self) -> Article:
        return Article.objects.start(
            self.member, **self.in_my_language(self.body), idempotency_key=self.idempotency_key
        )


class MyArticles(Endpoint):
    @operation(
        "List the articles that I wrote in or was invited to",
        lists=ArticleSerializer,
        role=Role.MEMBER,
    )
    def get(self) -> Page[Article]:
        return Article.objects.of(self.member, self.window)


class ConvertDiary(Endpoint):
    @operation("Make a draft of a diary", creates=ArticleSerializer)
    def post(self, post_id: int) -> Article:
        return Article.objects.convert(self.member, post_id, idempotency_key=self.idempotency_key)


class ArticleDetail(Endpoint):
    @operation("Read an article", returns=ArticleSerializer)
    def get(self, news_id: int) -> Article:
        return Article.objects.get(news_id, self.viewer)

    @operation(
        "Change an article's title or tags, or reorganize its text",
        body=ArticleChange,
        returns=ArticleSerializer,
    )
    def patch(self, news_id: int) -> Article:
        version = self.body.pop("version", None)
        Article.objects.save(self.member, news_id, editing.revise(**self.body), version)
        return Article.objects.get(news_id, self.member)


class SubmitArticle(Endpoint):
    @operation("Submit a draft for review", body=Forcing, returns=ArticleSerializer)
    def post(self, news_id: int) -> Article:
        return Article.objects.submit(self.member, news_id, **self.body)


class DiscardArticle(Endpoint):
    @operation("Discard a draft", body=Forcing, returns=ArticleSerializer)
    def post(self, news_id: int) -> Article:
        return Article.objects.discard(self.member, news_id, **self.body)


class DraftInvitation(Endpoint):
    @operation("Invite someone to edit a draft")
    def put(self, news_id: int, name: str) -> None:
        Article.objects.set_invited(self.member, news_id, name, True)

    @operation("Take an invitation back")
    def delete(self, news_id: int, name: str) -> None:
        Article.objects.set_invited(self.member, news_id, name, False)


class Paragraphs(Endpoint):
    @operation("Add a paragraph", body=NewParagraph, creates=ParagraphSerializer)
    def post(self, news_id: int) -> Paragraph:
        created = Article.objects.save(
            self.member,
            news_id,
            editing.add_paragraph(**self.body),
            idempotency_key=self.idempotency_key,
        )
        return Article.objects.get(news_id, self.member).paragraph(created)


class ParagraphDetail(Endpoint):
    @operation("Edit a paragraph", body=ParagraphChange, returns=ParagraphSerializer)
    def patch(self, news_id: int, part_id: int) -> Paragraph:
        Article.objects.save(
            self.member,
            news_id,
            editing.set_paragraph(part_id, self.body["text"]),
            self.body.get("version"),
        )
        return Article.objects.get(news_id, self.member).paragraph(part_id)

    @operation("Remove a paragraph")
    def delete(self, news_id: int, part_id: int) -> None:
        Article.objects.save(self.member, news_id, editing.set_paragraph(part_id, None))


class Links(Endpoint):
    @operation("Add a link", body=NewLink, creates=LinkSerializer)
    def post(self, news_id: int) -> Link:
        created = Article.objects.save(
            self.member,
            news_id,
            editing.add_link(**self.body),
            idempotency_key=self.idempotency_key,
        )
        return Article.objects.get(news_id, self.member).link(created)


class LinkDetail(Endpoint):
    @operation("Edit a link", body=LinkChange, returns=LinkSerializer)
    def patch(self, news_id: int, part_id: int) -> Link:
        version = self.body.pop("version", None)
        Article.objects.save(self.member, news_id, editing.set_link(part_id, **self.body), version)
        return Article.objects.get(news_id, self.member).link(part_id)

    @operation("Remove a link")
    def delete(self, news_id: int, part_id: int) -> None:
        Article.objects.save(self.member, news_id, editing.remove_link(part_id))


class ReorganizeLock(Endpoint):
    part = WHOLE

    @operation("Take or renew the lock", returns=LockSerializer)
    def put(self, news_id: int, part_id: int = 0) -> Lock:
        return Lock.objects.take(self.member, news_id, self.part.format(part_id))

    @operation("Give the lock up, or break it")
    def delete(self, news_id: int, part_id: int = 0) -> None:
        Lock.objects.release(self.member, news_id, self.part.format(part_id))


class ParagraphLock(ReorganizeLock):
    part = "p/{}"


class LinkLock(ReorganizeLock):
    part = "l/{}"


class Revisions(Endpoint):
    @operation("List an article's revisions", lists=RevisionSerializer, role=Role.MEMBER)
    def get(self, news_id: int) -> Page[Revision]:
        return Revision.objects.of(news_id, self.member, self.window)


class RevisionDetail(Endpoint):
    @operation(
        "See what a revision changed", query=Comparison, returns=FullRevision, role=Role.MEMBER
    )
    def get(self, news_id: int, number: int) -> Revision:
        return Revision.objects.get(news_id, number, self.member, **self.query)


class Seen(Serializer):
    seen = text(
        required=False, help_text="The `modified_time` that I read. If it has changed: 409."
    )


class RestoreRevision(Endpoint):
    @operation("Restore a revision, as a new one", body=Seen, returns=ArticleSerializer)
    def post(self, news_id: int, number: int) -> Article:
        Revision.objects.restore(self.member, news_id, number, **self.body)
        return Article.objects.get(news_id, self.member)


class BylineSerializer(Serializer):
    names = serializers.ListField(
        child=text(), max_length=1000, help_text="Credited beside its author."
    )


class Byline(Endpoint):
    @operation("See who is, or will be, credited", returns=BylineSerializer, role=Role.MEMBER)
    def get(self, news_id: int) -> Json:
        byline = Revision.objects.byline(Revision.objects.article_for(news_id, self.member))
        return {"names": [user.username for user, is_credited in byline.items() if is_credited]}

    @operation(
        "Choose which of its writers are credited", body=BylineSerializer, returns=BylineSerializer
    )
    def put(self, news_id: int) -> Json:
        Revision.objects.set_byline(self.member, news_id, self.body["names"])
        return self.body
