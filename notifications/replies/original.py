"""What the site knows of the mail that a reply answers, since it wrote that mail itself."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from django.conf import settings

from yolonews.core.text.validation import normalize

ADDRESS = re.compile(r"(?<![\w.+=%-])[\w.+=%-]{1,100}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,8}")
# Mail programs rewrite links and break long ones, renumber lists, and put words in place of pictures.
NOT_WORDS = re.compile(
    r"(?:https?://|mailto:)[^\s>)]*|^\W*\d{1,3}\. |\[(?:image|cid):[^]]{0,200}]|^\W*[0-9a-f-]{6,}\W*$",
    re.MULTILINE,
)
LINK, HOST = re.compile(r"https?://(\S+)"), re.compile(r"https?://([\w.-]+)")
OWN_PAGE = re.compile(r"/(?:comments|posts|messages|unsubscribe)/\d")  # at a former address too
EMOJI = re.compile("[\u2600-\u27bf\U0001f300-\U0001faff]")
# Chinese and Japanese lines are broken anywhere, so there each character is a word.
WORD = re.compile(r"[\u2e80-\u9fff]|[^\W_\u2e80-\u9fff]+")


def words_of(text: str) -> str:
    """The text as it is in any layout: its words alone, with a space before and after each."""
    words = WORD.findall(normalize("NFKC", NOT_WORDS.sub(" ", text)).casefold())
    return f" {' '.join(words)} " if words else ""


@dataclass(frozen=True)
class Original:
    names: Sequence[str]  # of its sender
    addresses: Sequence[str]  # its sender's, its recipient's and the one for replies, in lower case
    openings: Sequence[str]  # sentences that may come before the member's text that it shows
    closings: Sequence[str]  # and after it
    title: str
    texts: Sequence[str]  # that member's text, as typed and as shown

    @cached_property
    def _sentences(self) -> list[str]:
        """Those too long for a member to write by chance."""
        sentences = map(words_of, (*self.openings, *self.closings))
        return [words for words in sentences if words.count(" ") > 3]

    def has_own_sentence(self, text: str) -> bool:
        words = words_of(text)
        return any(sentence in words for sentence in self._sentences)

    def is_named_in(self, text: str) -> bool:
        return self.has_address_in(text) or any(name in text for name in self.names)

    def has_address_in(self, text: str) -> bool:
        return any(address.lower() in self.addresses for address in ADDRESS.findall(text))

    @cached_property
    def _shown(self) -> list[str]:
        return list(map(words_of, self.texts))

    def shows(self, line: str) -> bool:
        """Whether the line is from the member's text in it."""
        return bool(words := words_of(line)) and any(words in text for text in self._shown)

    @cached_property
    def _versions(self) -> list[str]:
        def joined(parts: Iterable[str]) -> str:
            return " ".join(words_of(part).strip() for part in parts)

        # The title follows whichever opening was used.
        top = [self.title, *(f"{opening} {self.title}" for opening in self.openings)]
        return [f" {joined([*top, text, *self.closings])} " for text in self.texts or [""]]

    def _has_other_links_or_emoji(self, text: str) -> bool:
        """A link is known by its host, which stays in it however it was broken or wrapped by a scanner."""
        own = " ".join((settings.SITE_URL, self.title, *self.names, *self.texts))
        hosts = set(HOST.findall(own))
        return not set(EMOJI.findall(text)) <= set(own) or any(
            not any(host in link or host.startswith(link) for host in hosts)
            for link in LINK.findall(text)
            if not OWN_PAGE.search(link)
        )

    def accounts_for(self, lines: Iterable[str]) -> bool:
        """Whether they have no words but the mail's, in the mail's order."""
        if self._has_other_links_or_emoji("\n".join(lines := list(lines))):
            return False
        wanted = list(filter(None, map(words_of, lines)))

        def is_in(version: str) -> bool:
            position = 0
            for words in wanted:
                if (position := version.find(words, position)) < 0:
                    return False
                position += len(words) - 1
            return True

        return any(map(is_in, self._versions))
