from __future__ import annotations

import re
from dataclasses import dataclass
from typing import ClassVar

from django.conf import settings
from django.utils.translation import gettext as _

from accounts.models import Role, User
from yolonews.core.errors import Invalid
from yolonews.core.http.paths import path_to
from yolonews.core.languages import choosing, codes
from yolonews.core.store.manager import Manager
from yolonews.core.store.outages import best_effort
from yolonews.core.store.scripts import Script
from yolonews.core.text import formats
from yolonews.core.text.links import clean_url
from yolonews.core.text.validation import (
    Unacceptable,
    Validation,
    clean_choice,
    clean_line,
    validated,
)

from ..models import Post
from . import keys


@dataclass(frozen=True)
class Link:
    """One of an article's sources. `version` is the revision that last changed it."""

    objects: ClassVar[LinkManager]

    id: int
    title: str
    url: str
    lang: str
    version: int = 0
    hits: int = 0

    @property
    def path(self) -> str:
        return path_to("follow_link", self.id)


@dataclass(frozen=True)
class Language:
    objects: ClassVar[LanguageManager]

    code: str
    name: str

    @property
    def shown_name(self) -> str:
        """In the reader's language, unless admins have given it a name of their own."""
        is_usual = self.name in (self.code, formats.babel_locale("en").languages.get(self.code))
        return codes.name_of(self.code) if is_usual else self.name


SET_LANGUAGE = Script("posts/links/set_language")
MAX_NAME_LENGTH = 60


def _required_url(text: str) -> str:
    if not (url := clean_url(text)):
        raise Unacceptable(_("The link's address can't be empty."))
    return url


class LinkManager(Manager[Link]):
    noun = "link"

    def new_id(self) -> int:
        return int(self.redis.incr(keys.last_link_id()))

    def checked(
        self, title: str | None = None, url: str | None = None, lang: str | None = None
    ) -> dict[str, str]:
        """Those of a link's fields that are given."""
        fields = {}
        with Validation() as check:
            if title is not None:
                fields["title"] = check(
                    "title", clean_line, title, _("title"), settings.MAX_TITLE_LENGTH
                )
            if url is not None:
                fields["url"] = check("url", _required_url, url)
            if lang is not None:
                fields["lang"] = check(
                    "lang",
                    clean_choice,
                    lang,
                    _("language"),
                    self.redis.lrange(keys.languages(), 0, -1),
                )
        return fields

    def follow(self, link_id: int, viewer: User | None, *, count: bool = True) -> str:
        """Counts a click, and gives the stored address."""
        url, article_id = self.redis.mget(keys.link_url(link_id), keys.link_article(link_id))
        post = Post.objects.fetch(int(article_id)) if url and article_id else None
        if post is None or post.is_gone or not post.is_visible_to(viewer):
            self.found(None)
        if count:
            with best_effort():
                self.redis.incr(keys.link_hits(link_id))
        return str(url)


class LanguageManager(Manager[Language]):
    def all(self) -> list[Language]:
        listed = self.redis.lrange(keys.languages(), 0, -1)
        names = self.redis.mget(map(keys.language_name, listed)) if listed else []
        return [Language(code, name or code) for code, name in zip(listed, names, strict=True)]

    def choices(self, *also: str) -> list[tuple[str, str]]:
        """Of a post's language, by name: these, the site's, and any that is in use already."""
        names = {code: codes.name_of(code) for code in (*choosing.last_offered(), *also) if code}
        names |= {language.code: language.shown_name for language in self.all()}
        return sorted(names.items(), key=lambda choice: choice[1])

    def save(self, admin: User, code: str, name: str) -> Language:
        admin.require(Role.ADMIN)
        if not re.fullmatch("[a-z]{2}", code := code.strip().lower()):
            raise Invalid.of(code=_("A language's code is two letters, such as en."))
        name = validated("name", clean_line, name, _("name"), MAX_NAME_LENGTH)
        SET_LANGUAGE(actor=admin.id, code=code, name=name)
        return Language(code, name)

    def remove(self, admin: User, code: str) -> None:
        admin.require(Role.ADMIN)
        SET_LANGUAGE(actor=admin.id, code=code)

    def load(self, names: dict[str, str]) -> None:
        SET_LANGUAGE.many({"code": code, "name": name} for code, name in names.items())


Link.objects = LinkManager()
Language.objects = LanguageManager()
