from yolonews.core.manager import Manager
from yolonews.core.scripts import Script
from yolonews.core.stylesheets import clean_css
from yolonews.core.validation import Validation, clean_choice

from ..models import User
from . import keys
from .models import THEMES, Appearance

UPDATE = Script("accounts/appearance/update")


class AppearanceManager(Manager[Appearance]):
    def of(self, user: User) -> Appearance:
        return Appearance(user.theme, self.redis.get(keys.user_stylesheet(user.id)) or "")

    def update(self, user: User, theme: str | None = None, css: str | None = None) -> Appearance:
        with Validation() as check:
            theme = None if theme is None else check("theme", clean_choice, theme, "theme", THEMES)
            css = None if css is None else check("css", clean_css, css)
        UPDATE(actor=user.id, theme=theme, css=css)
        return self.of(User.objects.get(user.id))
