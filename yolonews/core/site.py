from dataclasses import dataclass, field, replace
from functools import lru_cache

import orjson
from django.conf import settings
from django.utils.translation import gettext, gettext_noop

from . import keys, languages, store
from .languages import catalogs
from .store.manager import as_record

LEGAL_PAGES = ("privacy", "terms", "imprint")
DEFAULT_DESCRIPTION = gettext_noop("Links and conversation, picked by the people who read them.")


@lru_cache(maxsize=8)
def _offered(chosen: str, default: str, available: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(code for code in available if not chosen or code in (default, *chosen.split()))


@lru_cache(maxsize=32)
def _links(pages: str, language: str, only_legal: bool) -> tuple[tuple[str, str], ...]:
    return tuple(
        (slug, page["titles"].get(language) or page["titles"][""])
        for slug, page in sorted(orjson.loads(pages or "{}").items())
        if (slug in LEGAL_PAGES if only_legal else page["in_footer"] or slug in LEGAL_PAGES)
    )


@dataclass(frozen=True)
class Site:
    """What the layout needs of the `site.settings` hash."""

    name: str = "YOLONews"
    description: str = DEFAULT_DESCRIPTION

    sign_up: str = "open"
    logo: str = ""
    stylesheet: str = ""  # its version
    version: str = ""  # changes with any of the above
    languages: str = ""  # those that admins have picked, with spaces between; none means all
    tag_policy: str = "open"
    question: str = ""  # for those who apply to join
    access: str = "public"
    notice: str = ""  # shown while it is read-only
    pages: str = ""  # JSON: by slug, whether it is `in_footer`, and its `titles` by language
    terms_version: str = ""
    old_starts: str = ""  # the first parts of old addresses, each between slashes; or `*` for any
    federation: str = "off"
    federation_group: str = ""  # the name under which posts without a section are followed
    # These are "1" or empty.
    remote_votes: str = ""  # whether they count, on posts without a section
    probation: str = ""
    proof_of_work: str = ""
    confirmed_address: str = ""
    read_only: str = ""
    boards: str = "1"
    newsroom: str = "1"
    polls: str = "1"
    translations: dict[str, str] = field(default_factory=dict, compare=False)  # such as `name:fr`

    @classmethod
    def from_record(cls, record: dict[str, str]) -> "Site":
        plain = {name: text for name, text in record.items() if name in cls.__annotations__}
        return cls(
            **plain, translations={name: text for name, text in record.items() if ":" in name}
        )

    @classmethod
    def read(cls) -> "Site":
        """Outside a request, which has it in `visit.site`. It has no `logo` and no `version`."""
        [fields] = store.pipelined(("HGETALL", keys.site_settings()))
        return cls.from_record(as_record(fields))

    @property
    def is_for_members(self) -> bool:
        return self.access == "members"

    @property
    def federates(self) -> bool:
        return self.federation != "off" and not self.is_for_members

    @property
    def footer_pages(self) -> tuple[tuple[str, str], ...]:
        """Each one's slug, and its title in the reader's language."""
        return _links(self.pages, languages.current().language, False) if self.pages else ()

    @property
    def legal_pages(self) -> tuple[tuple[str, str], ...]:
        return _links(self.pages, languages.current().language, True)

    @property
    def offered_languages(self) -> tuple[str, ...]:
        return _offered(self.languages, settings.LANGUAGE, catalogs.available())

    @property
    def translated_languages(self) -> set[str]:
        return {name.partition(":")[2] for name in self.translations}

    def translated(self) -> "Site":
        """With its name and description in the reader's language."""
        language = languages.current().language
        if language == "en" and not self.translations:
            return self
        general = (
            gettext(self.description)
            if self.description == DEFAULT_DESCRIPTION
            else self.description
        )
        return replace(
            self,
            name=self.translations.get(f"name:{language}") or self.name,
            description=self.translations.get(f"description:{language}") or general,
        )
