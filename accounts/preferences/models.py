from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import ClassVar
from zoneinfo import available_timezones

from django.conf import settings
from django.utils.translation import gettext as _

from yolonews.core.languages.codes import clean_languages
from yolonews.core.store.manager import Manager
from yolonews.core.store.scripts import Script
from yolonews.core.text.validation import Unacceptable, Validation, clean_choice

from ..models import User
from ..tokens.models import Token


@dataclass(frozen=True)
class Preferences:
    objects: ClassVar[PreferencesManager]

    language: str
    content_languages: tuple[str, ...]
    time_zone: str


UPDATE = Script("accounts/preferences/update")


@cache
def time_zones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


def _clean_time_zone(name: str) -> str:
    if name and name not in time_zones():
        raise Unacceptable(_("That is not a time zone, such as Europe/Paris."))
    return name


class PreferencesManager(Manager[Preferences]):
    def of(self, user: User) -> Preferences:
        time_zone = user.time_zone or settings.DEFAULT_TIME_ZONE
        return Preferences(user.language, user.content_languages, time_zone)

    def update(
        self,
        user: User,
        language: str | None = None,
        content_languages: Iterable[str] | None = None,
        time_zone: str | None = None,
    ) -> Preferences:
        fields = {}
        with Validation() as check:
            if language is not None:
                offered = Token.objects.identify(None).site.offered_languages
                fields["language"] = language and check(
                    "language", clean_choice, language, _("language"), offered
                )
            if content_languages is not None:
                codes = check("content_languages", clean_languages, content_languages)
                fields["contentLanguages"] = " ".join(codes or ())
            if time_zone is not None:
                fields["timeZone"] = check("time_zone", _clean_time_zone, time_zone)
        return self.of(User.from_record(UPDATE(actor=user.id, fields=fields)))

    def note_browser_language(self, user: User, language: str) -> None:
        UPDATE(actor=user.id, fields={"browserLanguage": language})


Preferences.objects = PreferencesManager()
