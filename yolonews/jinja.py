"""What every template can use."""

import secrets
from functools import cache
from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.http import HttpRequest
from django.templatetags.static import static
from django.utils.text import capfirst
from markupsafe import Markup

from accounts.tokens.models import Visit
from moderation.site.models import SiteSettings
from notifications.conversations.appeals import has_unread_case
from posts.comments.rendering import COMMENTS_GO_HERE, comment_html, comment_rows
from posts.links.models import Language
from posts.lists.rendering import post_heading, post_rows, reader_kind, similar_stories
from posts.newsroom.contents import with_contents
from posts.sections.models import NO_SECTIONS, Section
from yolonews.core import clock, languages, wording
from yolonews.core.caching.fragments import fragment
from yolonews.core.http import query_of, with_query
from yolonews.core.http.csrf import csrf_field
from yolonews.core.http.lean_jinja import Environment
from yolonews.core.http.paths import path_to
from yolonews.core.languages import catalogs, codes, sentences
from yolonews.core.text import formats, markup

TABS = frozenset(
    ("top", "sections", "latest", "timeline", "comments", "public_board", "newsroom", "polls")
)
# These belong to Top.
ORDERS = frozenset(("active", "best", "best_of_the_week", "ask", "show", "yesterday", "day"))


def masthead(request: HttpRequest, visit: Visit) -> Markup:
    site, user = visit.site, visit.user
    route = request.resolver_match and request.resolver_match.url_name
    current = request.path if route in TABS else path_to("top") if route in ORDERS else ""
    account = (user.username, user.karma, user.has_a_desk) if user else ()
    directory = Section.objects.directory(visit.versions) if visit.stored_versions else NO_SECTIONS
    has_sections = directory.has_public or (
        bool(directory.sections) and bool(directory.known_to(user))
    )
    return fragment(
        "layout.html",
        "masthead",
        site,
        has_sections,
        current,
        visit.unread_notifications,
        *account,
    )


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


@cache
def _language_attributes(language: str) -> Markup:
    is_mirrored = formats.babel_locale(language).text_direction == "rtl"
    return Markup('lang="{}" dir="{}"').format(language, "rtl" if is_mirrored else "ltr")


def words_path() -> str:
    """Of the scripts' translated sentences, if there are any."""
    language = languages.current().language
    return f"{path_to('words', language)}?{catalogs.prepare()}" if catalogs.script(language) else ""


def language_query(request: HttpRequest) -> str:
    wanted = query_of(request).get("language")
    return f"?{urlencode({'language': wanted})}" if wanted else ""


def environment(**options: Any) -> Environment:
    env = Environment(**options, trim_blocks=True, lstrip_blocks=True, cache_size=-1)
    env.globals.update(
        _=sentences.html_gettext,
        ngettext=sentences.html_ngettext,
        pgettext=sentences.html_pgettext,
        gettext=sentences.plain_gettext,
        current_language=lambda: languages.current().language,
        current_time_zone=lambda: languages.current().time_zone,
        language_attributes=lambda: _language_attributes(languages.current().language),
        language_query=language_query,
        post_languages=Language.objects.choices,
        rule_names=lambda: SiteSettings.objects.get().rule_names,
        words_path=words_path,
        has_unread_case=has_unread_case,
        settings=settings,
        static=cache(static),
        path_to=path_to,
        with_query=with_query,
        csrf_field=csrf_field,
        new_idempotency_key=lambda: secrets.token_hex(12),
        fragment=fragment,
        masthead=masthead,
        section_heading=section_heading,
        markdown=markup.render,
        with_contents=with_contents,
        post_heading=post_heading,
        post_rows=post_rows,
        reader_kind=reader_kind,
        similar_stories=similar_stories,
        comment_html=comment_html,
        comment_rows=comment_rows,
        comments_go_here=COMMENTS_GO_HERE,
    )
    env.filters.update(
        zip=zip,
        ago=formats.ago,
        as_text=formats.as_text,
        as_datetime=clock.as_datetime,
        duration=formats.duration,
        number=formats.number,
        percent=formats.percent,
        period=formats.period,
        size=formats.size,
        listed=formats.listed_html,
        label=wording.label,
        capfirst=capfirst,
        language_name=codes.name_of,
        own_name=codes.own_name,
        stored_sentence=sentences.stored_sentence,
    )
    return env
