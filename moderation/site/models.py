from __future__ import annotations

import hashlib
import re
from base64 import b64decode, b64encode
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from types import SimpleNamespace
from typing import Any, ClassVar
from urllib.parse import urlsplit

from django.conf import settings
from django.utils.translation import gettext as _
from markupsafe import Markup

from accounts.models import Role, User
from accounts.writing import clean_writing
from posts.lists import keys as front_keys
from posts.sections.models import clean_name
from yolonews.core import keys as core_keys
from yolonews.core import pictures
from yolonews.core.caching import Topic
from yolonews.core.errors import Invalid
from yolonews.core.http.paths import path_to
from yolonews.core.languages import catalogs
from yolonews.core.languages import current as current_locale
from yolonews.core.site import Site
from yolonews.core.store.manager import Manager, once
from yolonews.core.store.scripts import Script
from yolonews.core.text import formats, markup
from yolonews.core.text.stylesheets import clean_css
from yolonews.core.text.validation import (
    Unacceptable,
    Validation,
    checked_reason,
    clean_choice,
    clean_line,
    validated,
)

from . import keys

SIGN_UP_POLICIES = ("open", "invitation", "application", "closed")
TAG_POLICIES = ("open", "listed")
SWITCHES = ("probation", "proof_of_work", "confirmed_address")
PARTS = ("boards", "newsroom", "polls")
ALL_SWITCHES = (*SWITCHES, *PARTS, "read_only", "remote_votes")
ACCESS = ("public", "members")
FEDERATION = ("off", "listed", "open")


@dataclass(frozen=True)
class SiteSettings:
    """All that admins set without a restart."""

    objects: ClassVar[SiteSettingsManager]

    site: Site
    about: str
    css: str
    headline_id: int | None
    texts: dict[str, str] = field(default_factory=dict)

    @property
    def rules(self) -> str:
        return self.texts.get("rules", "")

    @property
    def translations(self) -> dict[str, dict[str, str]]:
        """By language, and then by field."""
        found: dict[str, dict[str, str]] = {}
        for name, text in sorted((self.site.translations | self.texts).items()):
            part, _colon, language = name.partition(":")
            if language and text:
                found.setdefault(language, {})[part] = text
        return found

    @property
    def switches(self) -> SimpleNamespace:
        return SimpleNamespace(**{name: bool(getattr(self.site, name)) for name in ALL_SWITCHES})

    @property
    def rule_names(self) -> list[str]:
        """The first sentence of each rule, to offer as a reason. Rules are list items, or else paragraphs."""
        html = str(markup.render(self.translated("rules")))
        html = re.sub(
            r"(<li>(?:(?!</li>).)*?)<([uo]l)>.*?</\2>", r"\1", html, flags=re.DOTALL
        )  # without sub-lists
        rules = re.findall("<li>(.*?)</li>", html, re.DOTALL) or re.findall(
            "<p>(.*?)</p>", html, re.DOTALL
        )
        # "e.g." and "z. B." end no sentence.
        return [
            re.split(r"(?:(?<=\w\w\.)|(?<=[!?])) (?![a-z])", markup.summary(Markup(rule), 120))[0]
            for rule in rules[:30]
        ]

    def translated(self, part: str) -> str:
        """`about` or `rules`, in the reader's language if admins have given it."""
        return self.texts.get(f"{part}:{current_locale().language}") or getattr(self, part)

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
LOOPBACK = re.compile(r"localhost|127(\.\d+){3}")
MAX_NAME_LENGTH = 40
MAX_DESCRIPTION_LENGTH = 300


def _checked_words(
    check: Validation, words: Mapping[str, str | None], suffix: str = ""
) -> tuple[dict[str, str], dict[str, Any]]:
    """The short ones that every page needs, and the long ones."""
    lines = {
        "name": (_("name"), MAX_NAME_LENGTH, not suffix),
        "description": (_("description"), MAX_DESCRIPTION_LENGTH, False),
    }
    pages = {"about": _("about page"), "rules": _("text of the rules")}
    fields, texts = {}, {}
    for part, text in words.items():
        if text is not None and part in lines:
            fields[part + suffix] = check(part, clean_line, text, *lines[part])
        elif text is not None:
            writing = check(part, clean_writing, text, pages[part], settings.MAX_TEXT_LENGTH, False)
            texts[part + suffix] = writing and writing.as_argument()
    return fields, texts


def _clean_offered(codes: Iterable[str]) -> str:
    """With all of them picked, it is empty, so that one which the operator adds later is offered too."""
    available = catalogs.available()
    picked = {settings.LANGUAGE, *(clean_choice(code, _("language"), available) for code in codes)}
    return "" if len(picked) == len(available) else " ".join(sorted(picked))


def _clean_federation(choice: str) -> str:
    address = urlsplit(settings.SITE_URL)
    if (
        choice != "off"
        and address.scheme != "https"
        and not LOOPBACK.fullmatch(address.hostname or "")
    ):
        raise Unacceptable(_("Other servers talk only to a site that is served over HTTPS."))
    return clean_choice(choice, _("choice"), FEDERATION)


class SiteSettingsManager(Manager[SiteSettings]):
    noun = "logo"

    def get(self) -> SiteSettings:
        pipeline = self.pipeline().hgetall(core_keys.site_settings())
        pipeline.mget(
            core_keys.logo(), keys.about_page(), keys.site_stylesheet(), front_keys.headline()
        )
        fields, (logo, about, css, headline), texts = pipeline.hgetall(keys.site_texts()).execute()
        return SiteSettings(
            Site.from_record(fields | {"logo": logo or ""}),
            about or "",
            css or "",
            headline and int(headline),
            texts,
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
        rules: str | None = None,
        languages: Iterable[str] | None = None,
        translations: Mapping[str, Mapping[str, str | None]] | None = None,
        tag_policy: str | None = None,
        question: str | None = None,
        access: str | None = None,
        notice: str | None = None,
        federation: str | None = None,
        federation_group: str | None = None,
        reason: str = "",
        **switches: bool,
    ) -> SiteSettings:
        """An empty translation is dropped, so that its readers get the general text."""
        admin.require(Role.ADMIN)
        general = {"name": name, "description": description, "about": about, "rules": rules}
        with Validation() as check:
            fields, texts = _checked_words(check, general)
            for code, words in (translations or {}).items():
                check("translations", clean_choice, code, _("language"), catalogs.available())
                their_fields, their_texts = _checked_words(check, words, f":{code}")
                fields, texts = fields | their_fields, texts | their_texts
            if sign_up is not None:
                fields["sign_up"] = check(
                    "sign_up", clean_choice, sign_up, _("sign-up policy"), SIGN_UP_POLICIES
                )
            if tag_policy is not None:
                fields["tag_policy"] = check(
                    "tag_policy", clean_choice, tag_policy, _("choice"), TAG_POLICIES
                )
            if question is not None:
                fields["question"] = check(
                    "question", clean_line, question, _("question"), MAX_DESCRIPTION_LENGTH, False
                )
            if access is not None:
                fields["access"] = check("access", clean_choice, access, _("choice"), ACCESS)
            if federation is not None:
                fields["federation"] = check("federation", _clean_federation, federation)
            if federation_group is not None:
                fields["federation_group"] = check("federation_group", clean_name, federation_group)
            if notice is not None:
                fields["notice"] = check(
                    "notice", clean_line, notice, _("text"), MAX_DESCRIPTION_LENGTH, False
                )
            fields |= {
                name: "1" if switches[name] else "" for name in ALL_SWITCHES if name in switches
            }
            if languages is not None:
                fields["languages"] = check("languages", _clean_offered, languages)
            css = None if css is None else check("css", clean_css, css)
        UPDATE(
            actor=admin.id,
            fields=fields,
            defaults=Site(),
            about=texts.pop("about", None),
            texts=texts,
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
            raise Invalid.of(
                logo=_("The logo can be at most %(size)s.")
                % {"size": formats.size(settings.MAX_LOGO_SIZE)}
            )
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
        writing = validated("text", clean_writing, text, _("banner"), settings.MAX_BANNER_LENGTH)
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
