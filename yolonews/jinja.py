"""What every template can use."""

import secrets
from functools import cache
from typing import Any

from django.conf import settings
from django.templatetags.static import static
from django.utils.text import capfirst
from markupsafe import Markup

from moderation.site.models import SiteSettings
from notifications.conversations.appeals import has_unread_case
from posts.comments.rendering import comment_rows
from posts.layout import layout_of, personal_parts
from posts.links.models import Language
from posts.lists.rendering import post_rows, reader_kind
from posts.newsroom.contents import with_contents
from posts.sections.rendering import section_heading
from yolonews.core import clock, languages, wording
from yolonews.core.caching.fragments import fragment
from yolonews.core.http import language_query, with_query
from yolonews.core.http.csrf import csrf_field
from yolonews.core.http.lean_jinja import Environment
from yolonews.core.http.paths import path_to
from yolonews.core.languages import catalogs, codes, sentences
from yolonews.core.text import formats, markup


@cache
def _language_attributes(language: str) -> Markup:
    is_mirrored = formats.babel_locale(language).text_direction == "rtl"
    return Markup('lang="{}" dir="{}"').format(language, "rtl" if is_mirrored else "ltr")


def words_path() -> str:
    """Of the scripts' translated sentences, if there are any."""
    language = languages.current().language
    return f"{path_to('words', language)}?{catalogs.prepare()}" if catalogs.script(language) else ""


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
        layout_of=layout_of,
        personal_parts=personal_parts,
        section_heading=section_heading,
        markdown=markup.render,
        with_contents=with_contents,
        post_rows=lambda posts, viewer: Markup(post_rows(posts, viewer).decode()),
        reader_kind=reader_kind,
        comment_rows=lambda comments, viewer: Markup(comment_rows(comments, viewer).decode()),
    )
    env.filters.update(
        zip=zip,
        ago=formats.ago,
        time_element=formats.time_element,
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
