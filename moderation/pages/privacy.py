"""A start for the privacy page: what this site stores and for how long, as it is set up now."""

from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from yolonews.core import languages
from yolonews.core.errors import Invalid
from yolonews.core.site import Site
from yolonews.core.text.formats import duration

PLACEHOLDER = gettext_noop("[Give the operator’s name and address.]")


def refuse_placeholder(text: str, language: str) -> None:
    with languages.speaking(language or settings.LANGUAGE):
        placeholder = _(PLACEHOLDER)
    if placeholder in text:
        raise Invalid.of(text=_("Replace %(placeholder)s first.") % {"placeholder": placeholder})


def _lasting(sentence: str, seconds: int) -> str:
    return sentence % {"duration": duration(seconds)}


def _stored(site: Site) -> list[str]:
    lines = [
        _(
            "Your name, profile, settings, any email address, and a hash of your password: until you close your account."
        ),
        _(
            "What you write and upload, and your votes: until you close your account and ask for erasure. A "
            "text that you delete is hidden until then."
        ),
        _(
            "Private messages: until both of you have left. Staff read one only if it is reported, or addressed to them."
        ),
        _(
            "What you follow, mute, save and subscribe to, and your notifications: until you close your account."
        ),
        _lasting(
            _(
                "The kind of browser that you signed in with: until it has gone unused for %(duration)s."
            ),
            settings.TOKEN_LIFETIME,
        ),
        _lasting(_("When you last read each thread: for %(duration)s."), settings.READING_LIFETIME),
        _lasting(
            _("A keyed hash of the network that you joined from: for %(duration)s."),
            settings.NETWORK_LIFETIME,
        ),
        _("Reports, with a copy of what was reported: until staff have decided them."),
        _(
            "Staff’s notes about you: until you close your account. The public moderation log keeps your "
            "name until you ask for erasure."
        ),
    ]
    if settings.RATE_LIMITS:
        lines.append(
            _(
                "Your IP address, to count requests: for up to a day. The site keeps no log of visits."
            )
        )
    if site.polls:
        lines.append(
            _lasting(
                _("The IP address of a visitor who answers a poll: for %(duration)s."),
                settings.POLL_ADDRESS_INTERVAL,
            )
        )
    if site.boards:
        lines.append(
            _("Messages on a board, with your browser’s name: until %(count)s newer ones follow.")
            % {"count": settings.BOARD_SIZE}
        )
    if settings.REPLY_ADDRESS:
        lines.append(_("A reply by mail that waits for your confirmation: for 30 days."))
    if settings.PRIVATE_REDIS and settings.BACKUPS_KEPT:
        lines.append(
            _lasting(
                _("Nightly backups of all this: for %(duration)s."), settings.BACKUPS_KEPT * 86400
            )
        )
    return lines


def _passed_on() -> list[str]:
    lines = [
        _(
            "If you turn on notifications in your browser, they go through its maker’s service, encrypted."
        )
    ]
    if settings.EMAIL_BACKEND.endswith("smtp.EmailBackend"):
        lines.append(_("Mail to you goes through %(host)s.") % {"host": settings.EMAIL_HOST})
    if settings.GRAVATAR:
        lines.append(
            _("The site asks Gravatar for your picture, with a hash of your email address.")
        )
    for provider in settings.SIGN_IN_PROVIDERS.values():
        lines.append(
            _(
                "If you sign in with %(provider)s, it knows that, and the site keeps your id and name there."
            )
            % {"provider": provider["label"]}
        )
    lines.append(
        _(
            "The operator can have public posts, new members’ names and reports announced to other services."
        )
    )
    return lines


def draft(site: Site) -> str:
    """In the present language, as Markdown."""
    readers = (
        _("What you post can be read by members only.")
        if site.is_for_members
        else _("What you post is public, unless its section is not.")
    )
    if site.federates:
        readers += " " + _(
            "Your public posts, comments, profile and votes are copied to other servers, which may keep them. "
            "In your settings you can keep your votes here."
        )
    parts = {
        _("Who runs this site"): _(PLACEHOLDER),
        _("What is stored, and for how long"): "\n".join(f"- {line}" for line in _stored(site)),
        _("Who else gets it"): "\n".join(f"- {line}" for line in [readers, *_passed_on()]),
        _("Cookies"): _(
            "They keep you signed in, protect forms, and remember your language. Drafts stay in your "
            "browser. There is no tracking, and pictures from other sites come through this one."
        ),
        _("Your choices"): _(
            "In your settings you can download your data, and close or erase your account. For anything "
            "else, write to the operator."
        ),
    }
    return "\n\n".join(f"## {heading}\n\n{text}" for heading, text in parts.items())
