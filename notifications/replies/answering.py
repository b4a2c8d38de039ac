"""What a reply by mail answers: a post, a comment or a conversation."""

from __future__ import annotations

import re
from dataclasses import dataclass
from email.utils import parseaddr

from django.conf import settings
from django.utils.translation import gettext as _

from accounts.models import User
from posts.comments.models import Comment
from posts.models import Post
from yolonews.core import languages
from yolonews.core.site import Site
from yolonews.core.store.paging import Window
from yolonews.core.text import markup

from ..conversations.models import Conversation, PrivateMessage
from ..inbox.models import EXCERPT_LENGTH
from ..inbox.wording import HEADINGS
from ..mailings.models import Mailing, as_mailed
from ..mailings.tokens import address_for
from .original import Original

PURPOSE = re.compile(r"([cpm])(\d+)")
MESSAGES_RECOGNISED = 50


@dataclass(frozen=True)
class Target:
    member: User
    kind: str  # `c`omment, `p`ost or conversation of `m`essages
    id: int

    @classmethod
    def of(cls, member: User, purpose: str) -> Target | None:
        found = PURPOSE.fullmatch(purpose)
        return cls(member, found[1], int(found[2])) if found else None

    @property
    def purpose(self) -> str:
        return f"{self.kind}{self.id}"

    @property
    def private_addresses(self) -> list[str]:
        return [
            address.lower() for address in (self.member.reset_email, self.member.email) if address
        ]

    def read(self) -> tuple[str, list[Post | Comment | PrivateMessage]]:
        """The title, and whatever the site's mail may have shown."""
        if self.kind == "m":
            conversation = Conversation.objects.get(self.id, self.member)
            last = PrivateMessage.objects.position_of(conversation, 0)
            window = Window(str(max(last + 1 - MESSAGES_RECOGNISED, 0)), MESSAGES_RECOGNISED)
            return conversation.subject, [*PrivateMessage.objects.of(conversation, window)]
        comment = Comment.objects.get(self.id, self.member) if self.kind == "c" else None
        post = Post.objects.get(comment.post_id if comment else self.id, self.member)
        return post.shown_title, [comment or post]

    def original(self) -> Original:
        """As the templates `notification.txt` and `notification.html` write it."""
        site, (title, items) = Site.read(), self.read()
        sender_name, sender = parseaddr(settings.DEFAULT_FROM_EMAIL)
        authors = {item.author for item in items if item.author}
        names, openings, closings = [site.translated().name, sender_name], [], []
        for language in site.offered_languages:  # the member may have changed theirs since
            with languages.speaking(language):
                names.append(site.translated().name)
                openings += [
                    _("Write your reply above this line"),
                    *(
                        str(HEADINGS[kind] % {"name": author})
                        for kind in ("reply", "mention", "message")
                        for author in authors
                    ),
                    str(HEADINGS["moderation"]),
                ]
                closings += [
                    _("Read and answer it on the site"),
                    _("You can also answer by replying to this mail."),
                    site.translated().name,
                    _("Unsubscribe: %(link)s") % {"link": ""},
                    _("Silence this thread: %(link)s") % {"link": ""},
                    _("Unsubscribe"),
                    _("Settings"),
                    _("Silence this thread"),
                ]
        mailed = [as_mailed(item) for item in items]
        return Original(
            list(filter(None, names)),
            [
                sender.lower(),
                address_for(self.member, self.purpose).lower(),
                *self.private_addresses,
            ],
            openings,
            closings,
            title,
            [
                "\n".join(text for text, _html in mailed),
                "\n".join(markup.plain_text(html) for _text, html in mailed),
                "\n".join(markup.summary(item.html, EXCERPT_LENGTH) for item in items),
            ],
        )

    def answer(self, text: str, idempotency_key: str) -> Comment | PrivateMessage:
        if self.kind == "m":
            message = PrivateMessage.objects.send(
                self.member, self.id, text, idempotency_key=idempotency_key
            )
            Mailing.objects.note_answered(self.member, self.id)
            return message
        parent = Comment.objects.get(self.id, self.member) if self.kind == "c" else None
        return Comment.objects.add(
            self.member,
            parent.post_id if parent else self.id,
            text,
            parent.id if parent else None,
            idempotency_key=idempotency_key,
        )
