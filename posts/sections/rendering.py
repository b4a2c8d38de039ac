from markupsafe import Markup

from accounts.tokens.models import Visit
from yolonews.core.caching.fragments import fragment

from .models import Section


def section_heading(
    visit: Visit, section: Section, current: str, is_followed: object, is_muted: object
) -> Markup:
    user = visit.user
    rights = (
        bool(user and section.takes_posts_from(user)),
        section.is_moderated_by(user),
        bool(user and user.is_admin),
    )
    choices = (user is not None and is_followed is not None, bool(is_followed), bool(is_muted))
    return fragment(
        "posts/sections/macros.html",
        "heading",
        section,
        visit.site.version,
        current,
        *choices,
        *rights,
        visit.site.boards,
    )
