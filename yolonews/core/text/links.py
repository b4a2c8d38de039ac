"""Web addresses: what is accepted, and when two are the same story."""

import re

from ada_url import URL
from django.conf import settings
from django.utils.translation import gettext as _

from ..http.paths import path_to
from . import formats
from .validation import Unacceptable, shortened

HAS_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*:(?!\d+(/|$))", re.IGNORECASE)
TRACKING_PARAMETER = re.compile(
    r"((utm|mtm|pk|hsa)_\w+|_hs(enc|mi)|__hs(tc|sc|fp)|mc_[ce]id|mkt_tok|vero_(id|conv)|ck_subscriber_id"
    r"|(fb|g|d|y|tw|tt)clid|msclkid|[gw]braid|gclsrc|gad_(source|campaignid)|srsltid|_g[al]|igsh(id)?|li_fat_id"
    r"|oly_(anon|enc)_id|s_cid|ref_(src|url|type))(=|$)",
    re.IGNORECASE,
)
# `si` says who shared a link on these sites, and may mean anything on others.
SHARING_SITES = re.compile(r"(.+\.)?(spotify\.com|youtube\.com|youtu\.be|soundcloud\.com)")
# `ref` names a branch or tag within a repository. Anywhere else, it says who sent the reader.
IN_A_REPOSITORY = re.compile(
    r"((.+\.)?(github\.com|codeberg\.org|bitbucket\.org|sr\.ht)|(git|gitlab|gitea|forgejo)\.[^/]+)"
    r"(/[^/]+){3}|.*/(-|repository)/"
)
PAGE_ENDING = re.compile(r"(/(index|default)\.(html?|php|aspx?)|\.html?)?/*$", re.IGNORECASE)
PROXY_PATH = re.compile(r"/img/(68747470(?:[0-9a-f]{2})+)/")  # "http", in hex
UPLOAD_PATH = re.compile(r"/uploads/[0-9a-f]{32}\.(?:webp|file)")
HOST = re.compile(r"[a-z0-9_-]+(\.[a-z0-9_-]+)*|\[[0-9a-f:]+\]")
AUTHORITY = re.compile(r"(?:https?:/*|(?:[a-z][a-z0-9+.-]*:)?//+)([^/?#\\]*)", re.IGNORECASE)
MAX_DOMAINS_AT_ONCE = 100
SEPARATORS = re.compile(r"[\s,;，、]+")
# A route of a single-page site, or one release on a page that lists them all.
MEANINGFUL_FRAGMENT = re.compile(r"#[/!].|#.*\d\.\d")
PERCENT_ESCAPE = re.compile(r"%[0-9a-fA-F]{2}")
ARXIV_PAPER = re.compile(r"/(?:abs|pdf|html)/(.+?)(?:v\d+)?(?:\.pdf)?/?")
YOUTUBE_VIDEO = re.compile(
    r"(?:youtu\.be/|(?:m\.)?youtube\.com/(?:embed/|shorts/|live/|watch\?(?:.*&)?v=))([\w-]{11})(?![\w-])"
)


def _parse(text: str) -> URL | None:
    if len(text) > settings.MAX_URL_LENGTH:  # a long host name takes quadratic time to encode
        return None
    has_scheme = HAS_SCHEME.match(text)
    try:
        url = URL(text if has_scheme else f"https://{text.lstrip('/')}")
    except ValueError:
        return None
    # Without a scheme, a lone word or an email address would parse too.
    host = url.hostname.strip(".")
    looks_like_a_site = host and (has_scheme or ("." in host and not url.username))
    return url if url.protocol in ("http:", "https:") and looks_like_a_site else None


def clean_url(text: str) -> str:
    """The address as a browser would send it. Empty stays empty."""
    if not (text := text.strip()):
        return ""
    too_long = Unacceptable(
        _("A link can have at most %(limit)s characters.")
        % {"limit": formats.number(settings.MAX_URL_LENGTH)}
    )
    if len(text) > settings.MAX_URL_LENGTH:
        raise too_long
    if not (url := _parse(text)):
        raise Unacceptable(
            _("That isn't a web address. It should look like https://example.org/page.")
        )
    if url.username or url.password:
        raise Unacceptable(_("A link can't contain a username or password."))
    if len(url.href) > settings.MAX_URL_LENGTH:
        raise too_long
    return url.href


def image_uri(source: str) -> str:
    """The address under which an outside image or an upload is kept; empty for what can't be one."""
    own_path = source.removeprefix(settings.SITE_URL)
    if UPLOAD_PATH.fullmatch(own_path):
        return own_path
    if proxied := PROXY_PATH.match(own_path):  # someone copied the site's own address for it
        source = bytes.fromhex(proxied[1]).decode(errors="replace")
    if not source.lower().startswith(("http://", "https://", "//")):
        return ""
    try:
        return clean_url(source).partition("#")[0]
    except Unacceptable:
        return ""


def proxy_path(uri: str) -> str:
    if uri.startswith("/"):  # an upload
        return uri
    name = re.sub(r"[^\w.-]", "", uri.partition("?")[0].rpartition("/")[2]).lstrip(".")[-60:]
    return path_to("image", uri.encode().hex(), name or "image")


def _bare_host(url: URL) -> str:
    return url.hostname.rstrip(".").removeprefix("www.")


def domain_of(url: str) -> str:
    return _bare_host(URL(url)) if url else ""


def host_in(link: str) -> str:
    """For a link in a text, which may be relative, malformed or very long. Empty if it has none."""
    authority = AUTHORITY.match(link)
    url = _parse(f"https://{authority[1].rpartition('@')[2]}") if authority else None
    return _bare_host(url) if url else ""


def clean_domain(text: str) -> str:
    """A domain stands for its subdomains too, so `*.example.org` means `example.org`."""
    name = re.sub(r"^(https?://)?\*?\.", "https://", text.strip())
    url = _parse(name)
    if url is None or len(url.hostname) > 253 or not HOST.fullmatch(_bare_host(url)):
        raise Unacceptable(
            _("“%(text)s” isn't a domain. It should look like example.org.")
            % {"text": shortened(text, 50)}
        )
    return _bare_host(url)


def clean_domains(text: str) -> list[str]:
    """Several, with commas or spaces between them; or one pasted link, which may hold commas."""
    is_one_link = text.count("://") == 1 and len(text.split()) == 1 and text.count("/") > 2
    names = [text] if is_one_link else [name for name in SEPARATORS.split(text) if name] or [""]
    if len(names) > MAX_DOMAINS_AT_ONCE:
        raise Unacceptable(
            _("That is more than %(limit)s domains at once.") % {"limit": MAX_DOMAINS_AT_ONCE}
        )
    return list(dict.fromkeys(map(clean_domain, names)))


def with_parents(domain: str) -> list[str]:
    labels = domain.split(".")
    return [".".join(labels[n:]) for n in range(len(labels))]


def _is_tracking(parameter: str, host: str, path: str) -> bool:
    name = parameter.partition("=")[0].lower()
    if name == "ref":
        return not IN_A_REPOSITORY.match(host + path)
    return bool(SHARING_SITES.fullmatch(host) if name == "si" else TRACKING_PARAMETER.match(name))


def _plain_escape(escape: re.Match[str]) -> str:
    character = chr(int(escape[0][1:], 16))
    needless = character.isascii() and (character.isalnum() or character in "-._~")
    return character if needless else escape[0].upper()


def canonical(address: str) -> str:
    """One form for all the addresses of a story. It is stored, so a change takes a migration."""
    if not address:
        return ""
    url = URL(address)
    host = _bare_host(url) + (f":{url.port}" if url.port else "")
    if video := YOUTUBE_VIDEO.match(f"{host}{url.pathname}{url.search}"):
        return f"https://youtube.com/watch?v={video[1]}"
    if host == "arxiv.org" and (paper := ARXIV_PAPER.fullmatch(url.pathname)):
        return f"https://arxiv.org/abs/{paper[1]}"
    path = PAGE_ENDING.sub("", PERCENT_ESCAPE.sub(_plain_escape, url.pathname), count=1)
    query = "&".join(
        sorted(p for p in url.search[1:].split("&") if p and not _is_tracking(p, host, path))
    )
    fragment = url.hash if MEANINGFUL_FRAGMENT.match(url.hash) else ""
    return f"https://{host}{path}{'?' if query else ''}{query}{fragment}"
