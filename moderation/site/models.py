from __future__ import annotations

import hashlib
from base64 import b64decode, b64encode
from dataclasses import dataclass
from typing import ClassVar

from django.conf import settings
from markupsafe import Markup

from accounts.models import Role, User
from accounts.writing import clean_writing
from posts.lists import keys as front_keys
from yolonews.core import keys as core_keys
from yolonews.core.caching import Topic
from yolonews.core.errors import Invalid
from yolonews.core.http import pictures
from yolonews.core.http.paths import path_to
from yolonews.core.site import Site
from yolonews.core.store.manager import Manager, once
from yolonews.core.store.scripts import Script
from yolonews.core.text import markup
from yolonews.core.text.stylesheets import clean_css
from yolonews.core.text.validation import (
    Validation,
    checked_reason,
    clean_choice,
    clean_line,
    validated,
)

from . import keys

SIGN_UP_POLICIES = ("open", "invitation", "closed")


@dataclass(frozen=True)
class SiteSettings:
    """All that admins set without a restart."""

    objects: ClassVar[SiteSettingsManager]

    site: Site
    about: str
    css: str
    headline_id: int | None

    @property
    def logo_path(self) -> str | None:
        return path_to("logo", self.site.logo) if self.site.logo else None


@dataclass(frozen=True)
class Banner:
    objects: ClassVar[BannerManager]

    id: int
    text: str

    @property
    def html(self) -> Markup:
        return markup.render(self.text)


UPDATE = Script("moderation/site/update", changes=[Topic.SITE])
SET_LOGO = Script("moderation/site/set_logo", changes=[Topic.SITE])
ADD_BANNER = Script("moderation/site/add_banner", changes=[Topic.SITE])
REMOVE_BANNER = Script("moderation/site/remove_banner", changes=[Topic.SITE])
MAX_NAME_LENGTH = 40
MAX_DESCRIPTION_LENGTH = 300


class SiteSettingsManager(Manager[SiteSettings]):
    noun = "logo"

    def get(self) -> SiteSettings:
        pipeline = self.pipeline().hgetall(core_keys.site_settings())
        pipeline.mget(
            core_keys.logo(), keys.about_page(), keys.site_stylesheet(), front_keys.headline()
        )
        fields, (logo, about, css, headline) = pipeline.execute()
        return SiteSettings(
            Site.from_record(fields | {"logo": logo or ""}),
            about or "",
            css or "",
            headline and int(headline),
        )

    def update(
        self,
        admin: User,
        *,
        name: str | None = None,
        description: str | None = None,
        sign_up: str | None = None,
        about: str | None = None,
        css: str | None = None,
        reason: str = "",
    ) -> SiteSettings:
        admin.require(Role.ADMIN)
        fields, writing = {}, None
        with Validation() as check:
            if name is not None:
                fields["name"] = check("name", clean_line, name, "name", MAX_NAME_LENGTH)
            if description is not None:
                fields["description"] = check(
                    "description",
                    clean_line,
                    description,
                    "description",
                    MAX_DESCRIPTION_LENGTH,
                    False,
                )
            if sign_up is not None:
                fields["sign_up"] = check(
                    "sign_up", clean_choice, sign_up, "sign-up policy", SIGN_UP_POLICIES
                )
            if about is not None:
                writing = check(
                    "about", clean_writing, about, "about page", settings.MAX_TEXT_LENGTH, False
                )
            css = None if css is None else check("css", clean_css, css)
        about_argument = writing and writing.as_argument()
        UPDATE(
            actor=admin.id,
            fields=fields,
            defaults=Site(),
            about=about_argument,
            css=css,
            reason=checked_reason(reason),
        )
        return self.get()

    def logo(self) -> tuple[bytes, str]:
        """Its bytes and their type."""
        image = self.redis.hgetall(keys.logo_image())
        self.found(image or None)
        return b64decode(image["data"]), image["type"]

    def set_logo(self, admin: User, content: bytes) -> SiteSettings:
        admin.require(Role.ADMIN)
        if len(content) > settings.MAX_LOGO_SIZE:
            raise Invalid.of(logo=f"The logo can be at most {settings.MAX_LOGO_SIZE // 1024} KB.")
        content_type = validated("logo", pictures.type_of, content)
        extension = content_type.removeprefix("image/").removesuffix("+xml")
        name = f"{hashlib.sha1(content).hexdigest()[:16]}.{extension}"
        SET_LOGO(
            actor=admin.id,
            name=name,
            image={"type": content_type, "data": b64encode(content).decode()},
        )
        return self.get()

    def remove_logo(self, admin: User) -> None:
        admin.require(Role.ADMIN)
        SET_LOGO(actor=admin.id)


class BannerManager(Manager[Banner]):
    def all(self) -> list[Banner]:
        ids = self.redis.lrange(front_keys.banners(), 0, -1)
        texts = self.redis.mget(map(front_keys.banner, ids)) if ids else []
        return [
            Banner(int(banner_id), text) for banner_id, text in zip(ids, texts, strict=True) if text
        ]

    def add(self, admin: User, text: str, *, idempotency_key: str = "") -> Banner:
        admin.require(Role.ADMIN)
        writing = validated("text", clean_writing, text, "banner", settings.MAX_BANNER_LENGTH)
        banner_id = ADD_BANNER(
            actor=admin.id,
            writing=writing.as_argument(),
            once=once(idempotency_key, admin.id, "banner"),
        )
        return Banner(int(banner_id), writing.text)

    def remove(self, admin: User, banner_id: int) -> None:
        admin.require(Role.ADMIN)
        REMOVE_BANNER(actor=admin.id, id=banner_id)


SiteSettings.objects = SiteSettingsManager()
Banner.objects = BannerManager()
