"""Reads a mail as it arrives: who it is from and for, whether a machine sent it, and its text."""

import re
from collections.abc import Iterator
from email import message_from_bytes
from email.message import Message
from email.utils import getaddresses

from django.utils.translation import gettext as _
from markdownify import markdownify
from selectolax.lexbor import LexborHTMLParser
from w3lib.encoding import to_unicode

from yolonews.core.errors import Invalid, TooLarge
from yolonews.core.text import formats

from . import signatures

MAX_MAIL_SIZE = 30 * 1024**2
MAX_TEXT_SIZE = 512 * 1024
MAX_CONTAINERS = 30
MAX_HTML_TAGS = 20_000
MAX_HTML_DEPTH = 60  # markdownify recurses, so what lies deeper loses its markup

RECIPIENT_HEADERS = ("To", "Cc", "Delivered-To", "X-Original-To", "Envelope-To")
# RFC 3834's header, and those of the servers that predate or ignore it.
AUTOMATIC_HEADERS = {
    "Auto-Submitted": r"(?!no\b).+",
    "Precedence": "bulk|junk|list|auto_reply",
    "X-Apple-Action": "vacation",
    "X-Autoreply": ".*",
    "X-Autorespond": ".*",
    "X-MS-Exchange-Inbox-Rules-Loop": ".*",
    # The null sender, which Postfix's pipe writes as MAILER-DAEMON.
    "Return-Path": r"<?\s*(mailer-daemon(@.*)?)?\s*>?",
}
SIGNATURE_MARKUP = (
    ".gmail_signature, .moz-signature, .protonmail_signature_block, [data-signatureblock], "
    "#Signature, #ms-outlook-mobile-signature"
)
CONTAINER = re.compile(rb"(?i)\bcontent-type\s*:\s*(?:multipart|message)/")
FLOWED_LINE = re.compile("(>*) ?(.*)")


def parse(raw: bytes) -> Message:
    if len(raw) > MAX_MAIL_SIZE:
        raise TooLarge(_("A mail can be at most %(size)s.") % {"size": formats.size(MAX_MAIL_SIZE)})
    # The parser recurses into each, and tries every line against all the boundaries around it.
    if len(CONTAINER.findall(raw)) > MAX_CONTAINERS:
        raise Invalid.of(text=_("This mail's parts are nested too deeply."))
    # The older policy leaves headers as they are; the newer one raises on malformed ones.
    return message_from_bytes(raw)


def header(mail: Message, name: str) -> str:
    return " ".join(" ".join(map(str, mail.get_all(name, ()))).split())


def sender(mail: Message) -> str:
    # Comments in an address nest, and the parser recurses into them.
    return next(
        (address for _name, address in getaddresses([header(mail, "From")[:400]])), ""
    ).lower()


def recipients(mail: Message) -> str:
    return " ".join(header(mail, name) for name in RECIPIENT_HEADERS)


def is_automatic(mail: Message) -> bool:
    return any(
        re.fullmatch(value, " ".join(str(mail[name]).split()), re.IGNORECASE)
        for name, value in AUTOMATIC_HEADERS.items()
        if name in mail
    )


def content_of(part: Message) -> bytes:
    content = part.get_payload(decode=True)
    return content if isinstance(content, bytes) else b""


def _decoded(part: Message) -> str:
    if len(content := content_of(part)) > MAX_TEXT_SIZE:
        raise TooLarge(
            _("A mail's text can be at most %(size)s.") % {"size": formats.size(MAX_TEXT_SIZE)}
        )
    try:
        return to_unicode(content, part.get_content_charset() or "utf-8")
    except (LookupError, ValueError):
        raise Invalid.of(
            text=_("This mail is in a character set that the site doesn't know.")
        ) from None


def _unflowed(text: str, deletes_space: bool) -> str:
    """Joins the lines that the sender's program broke (RFC 3676)."""
    pieces, open_quote = [], None
    for line in text.splitlines():
        quote, words = FLOWED_LINE.findall(line)[0]
        if quote != open_quote or words == "-- ":
            pieces.append(f"\n{quote} " if quote else "\n")
        open_quote = quote if words.endswith(" ") and words != "-- " else None
        pieces.append(words[:-1] if deletes_space and open_quote is not None else words)
    return "".join(pieces)[1:]


def _page_of(part: Message) -> LexborHTMLParser:
    if (html := _decoded(part)).count("<") > MAX_HTML_TAGS:
        raise TooLarge(_("This mail's HTML is too complex. Send it as plain text."))
    return LexborHTMLParser(html)


def _as_markdown(page: LexborHTMLParser) -> str:
    page.strip_tags(["head", "style", "script", "img"])
    for signature in page.css(SIGNATURE_MARKUP):
        if signatures.is_one((words := signature.text(separator="\n").strip()).splitlines()):
            signature.attrs["hidden"] = "signature"
        elif not words.startswith("--"):
            signature.insert_before(LexborHTMLParser("<p>--</p>").css("p")[0])
    for signature in reversed(page.css("[hidden=signature], .gmail_signature_prefix")):
        signature.decompose()
    level = [page.body] if page.body else []
    for _depth in range(MAX_HTML_DEPTH):
        level = [child for node in level for child in node.iter()]
    for node in level:
        node.replace_with(node.text(separator=" "))
    # Unescaped, since Markdown that was typed into a mail is meant as Markdown.
    return markdownify(page.html or "", escape_asterisks=False, escape_underscores=False)


def _has_marked_signature(part: Message) -> bool:
    return part.get_content_type() == "text/html" and any(
        signature.text(strip=True) for signature in _page_of(part).css(SIGNATURE_MARKUP)
    )


def _texts(part: Message) -> Iterator[str]:
    kind, inner = part.get_content_type(), part.get_payload()
    if part.get_content_maintype() == "multipart" and isinstance(inner, list):
        parts = [each for each in inner if isinstance(each, Message)]
        if kind == "multipart/alternative":
            # Plain text comes first and is nearest to what was typed, but only HTML marks a signature.
            parts.sort(key=lambda each: not _has_marked_signature(each))
            yield next(filter(str.strip, map(text_of, parts)), "")
        else:
            yield from map(text_of, parts)
    elif part.get_content_disposition() == "attachment":
        return
    elif kind == "text/html":
        yield _as_markdown(_page_of(part))
    elif kind == "text/plain" and str(part.get_param("format")).lower() == "flowed":
        yield _unflowed(_decoded(part), str(part.get_param("delsp")).lower() == "yes")
    elif kind == "text/plain":
        yield _decoded(part)


def text_of(mail: Message) -> str:
    """All of it, also where pictures divide it into several parts."""
    return "\n\n".join(filter(None, (text.strip("\r\n") for text in _texts(mail))))
