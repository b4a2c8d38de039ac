"""Pages that admins write, such as the terms."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from datetime import datetime
from typing import ClassVar

import orjson
from django.conf import settings
from django.utils.translation import gettext as _
from markupsafe import Markup

from accounts.models import Role, User
from accounts.writing import clean_writing
from yolonews.core import clock, languages
from yolonews.core.caching import Topic
from yolonews.core.errors import Invalid
from yolonews.core.http.paths import path_to
from yolonews.core.languages import catalogs
from yolonews.core.site import Site
from yolonews.core.store.manager import Manager
from yolonews.core.store.paging import FIRST_PAGE, Page, Window, offset_of
from yolonews.core.store.scripts import Script
from yolonews.core.text import markup
from yolonews.core.text.validation import Validation, clean_choice, clean_line, validated

from . import keys

SAVE = Script("moderation/pages/save", changes=[Topic.SITE])
SLUG = re.compile(r"[a-z0-9][a-z0-9-]{0,39}")
MAX_PAGES = 50
MAX_TITLE_LENGTH = 60


@dataclass(frozen=True)
class SitePage:
    """One version of a page, in one language."""

    objects: ClassVar[SitePageManager]

    slug: str
    title: str = ""
    text: str = ""
    version: int = 0
    time: float = 0
    language: str = ""  # none for the general text
    user_id: int = 0
    author: str | None = None
    in_footer: bool = True

    @property
    def path(self) -> str:
        return path_to("page", self.slug)

    @property
    def html(self) -> Markup:
        return markup.render(self.text)

    @property
    def updated_at(self) -> datetime:
        return clock.as_datetime(self.time)


def clean_slug(slug: str) -> str:
    if not SLUG.fullmatch(slug):
        raise Invalid.of(slug=_("A page's name has up to 40 small letters, digits and -."))
    return slug


def _checked_language(code: str) -> str:
    return code and validated("language", clean_choice, code, _("language"), catalogs.available())


class SitePageManager(Manager[SitePage]):
    noun = "page"

    def texts(self, slug: str) -> dict[str, SitePage]:
        """By language."""
        listed = orjson.loads(Site.read().pages or "{}").get(slug)
        stored = self.redis.hgetall(keys.page_texts(slug)) if listed else {}
        by_language = {field.removeprefix("general"): each for field, each in stored.items()}
        return {
            code: SitePage(slug, language=code, in_footer=listed["in_footer"], **orjson.loads(each))
            for code, each in by_language.items()
        }

    def get(self, slug: str, language: str | None = None) -> SitePage:
        """By default in the reader's language. Without a translation, it gives the general text."""
        texts = self.texts(slug)
        code = languages.current().language if language is None else language
        return self.found(texts.get(code) or texts.get(""))

    def all(self) -> list[SitePage]:
        return [self.get(slug) for slug in sorted(orjson.loads(Site.read().pages or "{}"))]

    def save(
        self,
        admin: User,
        slug: str,
        title: str,
        text: str,
        language: str = "",
        in_footer: bool | None = None,
        seen: int | None = None,
    ) -> SitePage:
        admin.require(Role.ADMIN)
        with Validation() as check:
            title = check("title", clean_line, title, _("title"), MAX_TITLE_LENGTH)
            writing = check("text", clean_writing, text, _("text"), settings.MAX_TEXT_LENGTH)
        SAVE(
            actor=admin.id,
            slug=clean_slug(slug),
            language=_checked_language(language),
            title=title,
            writing=writing.as_argument(),
            in_footer=in_footer,
            seen=seen,
            limit=MAX_PAGES,
        )
        return self.get(slug, language)

    def delete(self, admin: User, slug: str, language: str = "") -> None:
        admin.require(Role.ADMIN)
        SAVE(
            actor=admin.id,
            slug=self.get(slug).slug,
            language=_checked_language(language),
            limit=MAX_PAGES,
        )

    def history(self, admin: User, slug: str, window: Window = FIRST_PAGE) -> Page[SitePage]:
        """Newest first."""
        admin.require(Role.ADMIN)
        if not (count := self.redis.llen(keys.page_history(slug))):
            self.found(None)
        last = min(offset_of(window.cursor) or count, count)
        first = max(last - window.limit, 0)
        stored = self.redis.lrange(keys.page_history(slug), first, last - 1)
        versions = [SitePage(slug, **orjson.loads(each)) for each in reversed(stored)]
        names = {u.id: u.username for u in User.objects.fetch_many({v.user_id for v in versions})}
        return Page(
            [replace(v, author=names.get(v.user_id)) for v in versions],
            str(first) if first else None,
        )


SitePage.objects = SitePageManager()
