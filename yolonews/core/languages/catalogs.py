"""Compiles the `.po` files, shipped ones and the operator's, into what Django and the scripts load.

The results are a cache in the data folder, so neither a clone nor the wheel has a compile step.
"""

import gettext
import hashlib
import logging
import re
import tempfile
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Any

import orjson
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.utils.translation import to_language, to_locale

if TYPE_CHECKING:
    from babel.messages import Catalog, Message

SHIPPED = Path(__file__).parents[2] / "locale"
TEMPLATE = SHIPPED / "messages.pot"
CODE = re.compile(r"[a-z]{2,3}(-[a-z0-9]{2,8})?")
PLACEHOLDER = re.compile(r"%\(\w+\)s|%%|%|</?\w+>")

logger = logging.getLogger(__name__)


def _files() -> list[Path]:
    """Later ones overrule earlier ones."""
    return [*sorted(SHIPPED.glob("*.po")), *sorted(Path(settings.OWN_LOCALE_DIR).glob("*.po"))]


@cache
def available() -> tuple[str, ...]:
    codes = {"en", *(to_language(file.stem) for file in _files())}
    return tuple(sorted(filter(CODE.fullmatch, codes)))


def read(file: Path) -> "Catalog":
    from babel.messages.pofile import (
        PoFileError,
        read_po,
    )  # here, since most starts compile nothing

    try:
        with file.open(encoding="utf-8-sig") as lines:
            return read_po(lines, abort_invalid=True)
    except (PoFileError, ValueError) as error:
        raise ImproperlyConfigured(f"{file} is not a .po file in UTF-8: {error}") from None


def forms(text: Any) -> list[str]:
    return [text] if isinstance(text, str) else list(text)


def has_wrong_placeholders(message: "Message") -> bool:
    """A plural form may leave its number out, as in "one comment"."""
    wanted = set(PLACEHOLDER.findall(forms(message.id)[-1]))
    optional = {"%(num)s"} if message.pluralizable else set()
    found = (set(PLACEHOLDER.findall(form)) for form in forms(message.string))
    return any(not wanted - optional <= used <= wanted for used in found)


def _merged(code: str) -> "Catalog":
    from babel.messages import Catalog

    catalogs = {file: read(file) for file in _files() if to_language(file.stem) == code}
    merged = Catalog(fuzzy=False)
    for file, catalog in catalogs.items():
        if not merged.locale:  # the first one has the rule for plurals
            merged.mime_headers = [("Language", to_locale(code)), *catalog.mime_headers]
            merged.locale = merged.locale or "en"  # without one, Babel would write no rule
        for message in catalog:
            if not message.id or message.fuzzy or not all(forms(message.string)):
                continue
            if has_wrong_placeholders(message):
                logger.warning("%s: skipped for its placeholders: %s", file, message.string)
                continue
            merged.delete(message.id, message.context)
            merged[message.id] = message
    return merged


def _for_scripts(catalog: "Catalog", template: "Catalog") -> dict[str, Any]:
    """Browsers know plural forms by name, such as `few`, where gettext numbers them."""
    number_of = gettext.c2py(catalog.plural_expr)
    numbers = (
        {catalog.locale.plural_form(n): number_of(n) for n in (10**6, *range(200))}
        if catalog.locale
        else {}
    )
    words: dict[str, Any] = {}
    for source in template:
        is_in_a_script = any(name.endswith(".js") for name, _ in source.locations)
        if is_in_a_script and (message := catalog.get(source.id)):
            texts = forms(message.string)
            by_name = {name: texts[min(n, len(texts) - 1)] for name, n in numbers.items()}
            words[forms(source.id)[0]] = by_name if source.pluralizable else texts[0]
    return words


def _write(file: Path, content: bytes) -> None:
    """Whole or not at all, since other processes may be starting too."""
    file.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=file.parent, delete=False) as draft:
        draft.write(content)
    Path(draft.name).replace(file)


def _folder(code: str) -> Path:
    return Path(settings.COMPILED_LOCALE_DIR, to_locale(code))


def _compile() -> None:
    from babel.messages.mofile import write_mo

    template = read(TEMPLATE)
    for code in available():
        write_mo(compiled := BytesIO(), catalog := _merged(code))
        _write(_folder(code) / "LC_MESSAGES/django.mo", compiled.getvalue())
        words = _for_scripts(catalog, template)
        script = b"globalThis.catalog = %s;" % orjson.dumps(words) if words else b""
        _write(_folder(code) / "words.js", script)


@cache
def prepare() -> str:
    """Compiles them if any has changed, and gives their fingerprint."""
    if settings.LANGUAGE not in available():
        raise ImproperlyConfigured(
            f"YOLONEWS_LANGUAGE is {settings.LANGUAGE}, but the site has only {', '.join(available())}. "
            f"Add {settings.LANGUAGE}.po to {settings.OWN_LOCALE_DIR}."
        )
    sources = b"".join(file.name.encode() + file.read_bytes() for file in (TEMPLATE, *_files()))
    fingerprint = hashlib.sha256(sources).hexdigest()[:12]
    stamp = Path(settings.COMPILED_LOCALE_DIR, "fingerprint")
    if not stamp.exists() or stamp.read_text() != fingerprint:
        _compile()
        _write(stamp, fingerprint.encode())
    return fingerprint


@cache
def script(code: str) -> bytes:
    """The scripts' sentences; empty where they need no translating."""
    prepare()
    return (_folder(code) / "words.js").read_bytes()
