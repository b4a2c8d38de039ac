"""What a new site's admin has yet to do."""

from typing import NamedTuple

from django.conf import settings
from django.utils.translation import gettext as _

from accounts.models import User
from posts.models import Post
from yolonews.core.http.paths import path_to
from yolonews.core.site import LEGAL_PAGES, Site

from .models import SiteSettings

FIRST_POSTS = 3


class Step(NamedTuple):
    name: str
    done: bool
    path: str
    title: str
    hint: str


def steps() -> list[Step]:
    stored = SiteSettings.objects.get()
    has_mail = not settings.EMAIL_BACKEND.endswith("console.EmailBackend")
    return [
        Step(
            "name",
            stored.site.name != Site().name,
            path_to("site_settings"),
            _("Name the site"),
            _("And say in a line what it is about."),
        ),
        Step(
            "rules",
            bool(stored.rules),
            path_to("site_settings") + "#field-rules",
            _("Write the rules"),
            _("Newcomers see them as they join."),
        ),
        Step(
            "legal",
            len(stored.site.legal_pages) == len(LEGAL_PAGES),
            path_to("site_pages"),
            _("Write the legal pages"),
            _("Privacy, terms and imprint. The first is started for you."),
        ),
        Step(
            "mail",
            has_mail,
            path_to("health"),
            _("Set up mail"),
            _("Set YOLONEWS_EMAIL_URL, restart, and send a test."),
        ),
        Step(
            "posts",
            Post.objects.count() >= FIRST_POSTS,
            path_to("submit"),
            _("Post a few links"),
            _("They show newcomers what belongs here."),
        ),
        Step(
            "members",
            User.objects.count() > 1,
            path_to("invitations"),
            _("Invite the first members"),
            _("With one link for many, or by mail."),
        ),
    ]
