"""What a webhook is sent. It is read at each attempt, so nothing goes out that was removed meanwhile."""

from typing import NamedTuple

from django.conf import settings
from django.utils.translation import gettext as _

from accounts.models import User
from posts.comments.models import Comment
from posts.models import Post
from posts.serializers import CommentSerializer, PostSerializer
from yolonews.core import wording
from yolonews.core.api.serializers import Json
from yolonews.core.http.paths import path_to
from yolonews.core.site import Site

# Look-alikes of what chat services take for a mention (`@here`, `<!channel>`) or a link (`[a](b)`).
HARMLESS = str.maketrans("@<>[]", "＠‹›［］")


class Payload(NamedTuple):
    data: Json
    sentence: str
    path: str
    tags: tuple[str, ...] | None = None  # None for what has nothing to do with tags

    def for_chat(self) -> Json:
        """Slack and Mattermost read `text`, and Discord `content`."""
        line = f"{self.sentence.translate(HARMLESS)} {settings.SITE_URL}{self.path}"
        return {
            "text": line.replace("&", "&amp;"),
            "content": line,
            "allowed_mentions": {"parse": []},
        }


def _of_post(post_id: int) -> Payload | None:
    if not ((post := Post.objects.fetch(post_id)) and post.is_public):
        return None
    sentence = _("%(name)s posted: %(title)s") % {"name": post.author, "title": post.title}
    return Payload(PostSerializer.dump(post), sentence, post.path, post.tags)


def _of_comment(comment_id: int) -> Payload | None:
    comment = Comment.objects.fetch(comment_id)
    if not (comment and comment.is_shown):
        return None
    post = Post.objects.get(Post.objects.get(comment.post_id).main_id)
    duplicates = filter(None, Post.objects.recall(post.merged_ids))
    tags = tuple(tag for each in (post, *duplicates) if each.is_shown for tag in each.tags)
    sentence = _("%(name)s commented on: %(title)s") % {"name": comment.author, "title": post.title}
    return Payload(CommentSerializer.dump(comment), sentence, comment.path, tags)


def _of_user(user_id: int) -> Payload | None:
    if (user := User.objects.get(user_id)).status:
        return None
    data = {"id": user.id, "username": user.username, "path": user.path}
    return Payload(data, _("%(name)s joined.") % {"name": user.username}, user.path)


def payload_of(event: str, subject: int, kind: str = "") -> Payload | None:
    if event == "report.created":  # it names neither the words nor who reported them
        sentence = _("A new report: %(kind)s %(id)s") % {"kind": wording.label(kind), "id": subject}
        return Payload({"kind": kind, "id": subject}, sentence, path_to("desk"))
    if event == "ping":
        return Payload({}, _("A test"), path_to("top"))
    if Site.read().is_for_members:  # a hook may have been set up while the site was public
        return None
    return {"post.created": _of_post, "comment.created": _of_comment, "user.created": _of_user}[
        event
    ](subject)
