from __future__ import annotations

from dataclasses import dataclass
from typing import ClassVar

from django.utils.translation import gettext as _

from yolonews.core.store.manager import Manager
from yolonews.core.store.scripts import Script
from yolonews.core.text.stylesheets import clean_css
from yolonews.core.text.validation import Validation, clean_choice

from ..models import User
from . import keys

THEMES = ("auto", "light", "dark")


@dataclass(frozen=True)
class Appearance:
    objects: ClassVar[AppearanceManager]

    theme: str
    css: str


UPDATE = Script("accounts/appearance/update")


class AppearanceManager(Manager[Appearance]):
    def of(self, user: User) -> Appearance:
        return Appearance(user.theme, self.redis.get(keys.user_stylesheet(user.id)) or "")

    def update(self, user: User, theme: str | None = None, css: str | None = None) -> Appearance:
        with Validation() as check:
            theme = (
                None if theme is None else check("theme", clean_choice, theme, _("theme"), THEMES)
            )
            css = None if css is None else check("css", clean_css, css)
        UPDATE(actor=user.id, theme=theme, css=css)
        return self.of(User.objects.get(user.id))


Appearance.objects = AppearanceManager()
