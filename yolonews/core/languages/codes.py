"""Language codes and their names. A post can be in any language, whether or not the site speaks it."""

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache

from django.utils.text import capfirst
from django.utils.translation import get_language_info, to_locale
from django.utils.translation import gettext as _

from ..text import formats
from ..text.validation import Unacceptable, shortened
from .catalogs import CODE, available

MAX_AT_ONCE = 30


@lru_cache(maxsize=256)
def _is_known(code: str) -> bool:
    from babel.localedata import exists

    return bool(CODE.fullmatch(code)) and (code in available() or exists(to_locale(code)))


def clean_language(text: str) -> str:
    code = text.strip().lower().replace("_", "-")
    if len(code) > 12 or not _is_known(code):
        raise Unacceptable(
            _("“%(text)s” is not a language's code, such as en or pt-br.")
            % {"text": shortened(text, 20)}
        )
    return code


def clean_languages(typed: str | Iterable[str]) -> tuple[str, ...]:
    """From a list, or from one string with commas or spaces between the codes."""
    codes = (typed if isinstance(typed, str) else " ".join(typed)).replace(",", " ").split()
    if len(codes) > MAX_AT_ONCE:
        raise Unacceptable(_("That is too many languages."))
    return tuple(sorted(set(map(clean_language, codes))))


def name_of(code: str) -> str:
    """In the reader's language."""
    names = formats.babel_locale().languages
    return str(capfirst(names.get(to_locale(code)) or names.get(code.partition("-")[0], code)))


def own_name(code: str) -> str:
    """As its speakers call it. Django's table is asked first, since Babel would load the whole language."""
    with suppress(KeyError):
        return str(capfirst(get_language_info(code)["name_local"]))
    return str(capfirst(formats.babel_locale(code).languages.get(code, code)))
