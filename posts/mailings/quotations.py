"""Takes the quoted mail and the signature out of a reply, whether it is written above, below or between."""

import re

from .tokens import TOKEN

QUOTATION = r"(?:^>.*\n\s*)+"
# "On Monday at 10:00, X wrote:" in any language, maybe wrapped: a time or an address, then a colon.
ATTRIBUTION = re.compile(
    r"^(?!>).{0,200}(?:\d[:h.]\d\d|\w@\w).{0,200}(?:\n(?!>).{0,80})?:[ \t]*\n\s*(?=>)", re.M
)
# A signature, or Outlook's copy of the mail, which has headers in place of ">".
END = re.compile(
    r"^(?:-- |-{3,} ?\w[\w ']+ ?-{3,}|_{20,}|\**\w{2,6} ?:\** .*@.*\n\**\w{4,10} ?:\** .*\d.*)$",
    re.M,
)
SENT_FROM = re.compile(
    r"^(?:Sent from my|Envoyé de(?:puis)? mon|Von meinem) [\w ]{1,30}\s*\Z", re.M
)
WORD_WITH_TOKEN = re.compile(rf"(?<!\S)\S{{0,300}}{TOKEN.pattern}\S*", re.I)


def own_words(text: str) -> str:
    """A quotation that is answered stays, unless it is the site's whole mail."""
    text = "\n".join(text.splitlines()) + "\n"
    text = ATTRIBUTION.sub("", END.split(text, maxsplit=1)[0])
    text = SENT_FROM.sub("", text)
    whole = len(text)
    text = re.sub(
        QUOTATION,
        lambda quoted: "" if quoted.end() == whole or TOKEN.search(quoted[0]) else quoted[0],
        text,
        flags=re.M,
    )
    # A token works without a sign-in, so none is ever published.
    return WORD_WITH_TOKEN.sub("", SENT_FROM.sub("", text)).strip()
