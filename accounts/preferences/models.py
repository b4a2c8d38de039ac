from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import ClassVar
from zoneinfo import available_timezones

from django.conf import settings
from django.utils.translation import gettext as _

from yolonews.core.languages.codes import clean_languages
from yolonews.core.site import Site
from yolonews.core.store import fsck
from yolonews.core.store.manager import Manager
from yolonews.core.store.scripts import Script
from yolonews.core.text import formats
from yolonews.core.text.validation import Unacceptable, Validation, clean_choice

from ..models import MAIL_TOPICS, User


@dataclass(frozen=True)
class Preferences:
    objects: ClassVar[PreferencesManager]

    language: str
    content_languages: tuple[str, ...]
    time_zone: str
    mail_replies: bool
    mail_mentions: bool
    mail_messages: bool
    mail_moderation: bool
    mail_desk: bool
    digest: str
    messages_from: str
    mail_bounced: bool


# The first of each is the default.
DIGESTS = ("off", "daily", "weekly")
SENDERS = ("anyone", "following", "nobody")


UPDATE = Script("accounts/preferences/update")
fsck.register("accounts/preferences/fsck")


@cache
def time_zones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


@cache
def cities(language: str) -> list[tuple[str, str]]:
    """Zones with labels that start with the city, so that typing one finds it."""
    from babel.core import get_global  # here, since its tables are large

    def city(known_as: str, language: str) -> str:
        names = formats.babel_locale(language).time_zones.get(known_as, {})
        return str(names.get("city") or known_as.rpartition("/")[2].replace("_", " "))

    countries, by_label = formats.babel_locale(language).territories, {}
    for zone in time_zones():
        known_as = get_global("zone_aliases").get(zone, zone)
        country = get_global("zone_territories").get(known_as, "001")
        if country != "001" and country in countries:
            label = f"{city(known_as, language)} ({countries[country]})"
            # Of a zone's several names, the one that is its city's today.
            if label not in by_label or zone.replace("_", " ").endswith(f"/{city(known_as, 'en')}"):
                by_label[label] = zone
    return [("UTC", "UTC"), *((by_label[label], label) for label in sorted(by_label))]


def _clean_time_zone(name: str) -> str:
    if name and name not in time_zones():
        raise Unacceptable(_("That is not a time zone, such as Europe/Paris."))
    return name


class PreferencesManager(Manager[Preferences]):
    def of(self, user: User) -> Preferences:
        time_zone = user.time_zone or settings.DEFAULT_TIME_ZONE
        return Preferences(
            user.language,
            user.content_languages,
            time_zone,
            digest=user.digest,
            messages_from=user.messages_from,
            mail_bounced=user.has_bounced,
            **{f"mail_{topic}": topic in user.mail for topic in MAIL_TOPICS},
        )

    def update(
        self,
        user: User,
        language: str | None = None,
        content_languages: Iterable[str] | None = None,
        time_zone: str | None = None,
        digest: str | None = None,
        messages_from: str | None = None,
        mail_bounced: bool = True,
        **mail: bool,
    ) -> Preferences:
        """`mail` has such as `mail_replies`. With `mail_bounced` false, an address that bounced is tried again."""
        fields = {} if mail_bounced else {"bouncedEmail": ""}
        with Validation() as check:
            if language is not None:
                offered = Site.read().offered_languages
                fields["language"] = language and check(
                    "language", clean_choice, language, _("language"), offered
                )
            if content_languages is not None:
                codes = check("content_languages", clean_languages, content_languages)
                fields["contentLanguages"] = " ".join(codes or ())
            if time_zone is not None:
                fields["timeZone"] = check("time_zone", _clean_time_zone, time_zone)
            if digest is not None:
                check("digest", clean_choice, digest, _("digest"), DIGESTS)
                fields["digest"] = "" if digest == DIGESTS[0] else digest
            if messages_from is not None:
                check("messages_from", clean_choice, messages_from, _("choice"), SENDERS)
                fields["messagesFrom"] = "" if messages_from == SENDERS[0] else messages_from
        topics = {topic: mail[f"mail_{topic}"] for topic in MAIL_TOPICS if f"mail_{topic}" in mail}
        return self.of(User.from_record(UPDATE(actor=user.id, fields=fields, mail=topics)))

    def note_browser_language(self, user: User, language: str) -> None:
        UPDATE(actor=user.id, fields={"browserLanguage": language})


Preferences.objects = PreferencesManager()
