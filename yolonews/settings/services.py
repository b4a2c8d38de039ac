"""Mail, and the providers that people can sign in with."""

from contextlib import suppress
from typing import Any
from urllib.parse import unquote, urlsplit

from django.core.exceptions import ImproperlyConfigured

from yolonews.core.environment import option

from .deployment import SITE_URL

_SMTP_PORTS = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}


def _mail_server(text: str) -> dict[str, Any]:
    with suppress(ValueError):  # its message could show part of the password
        url = urlsplit(text)
        if url.scheme in _SMTP_PORTS and url.hostname and text.endswith((url.netloc, "/")):
            return {
                "EMAIL_BACKEND": "django.core.mail.backends.smtp.EmailBackend",
                "EMAIL_HOST": url.hostname,
                "EMAIL_PORT": url.port or _SMTP_PORTS[url.scheme],
                "EMAIL_HOST_USER": unquote(url.username or ""),
                "EMAIL_HOST_PASSWORD": unquote(url.password or ""),
                "EMAIL_USE_TLS": url.scheme == "smtp+tls",
                "EMAIL_USE_SSL": url.scheme == "smtp+ssl",
            }
    raise ImproperlyConfigured(
        "YOLONEWS_EMAIL_URL must look like smtp+tls://name:password@mail.example.org:587, "
        "with any / ? # or % in the password percent-encoded."
    )


def _address_option(name: str, default: str, meaning: str) -> str:
    address = option(name, default, meaning).rstrip("/")
    if address and not address.startswith(("https://", "http://")):
        raise ImproperlyConfigured(f"YOLONEWS_{name} must start with https://.")
    return address


EMAIL_BACKEND = "django.core.mail.backends.console.EmailBackend"
if _mail_url := option(
    "EMAIL_URL",
    "",
    "Such as `smtp+tls://name:password@mail.example.org:587`, `smtp+ssl://…` or `smtp://…`. Unset: mail is printed.",
):
    globals().update(_mail_server(_mail_url))
# RFC 5321, 4.5.3.2: hanging up sooner on a slow server would send it the mail twice.
EMAIL_TIMEOUT = 600
DEFAULT_FROM_EMAIL = (
    option("EMAIL_FROM", "", "The sender of mail. Unset: `noreply@` the site's host.")
    or f"noreply@{urlsplit(SITE_URL).hostname}"
)


def _provider(name: str, label: str, **endpoints: Any) -> dict[str, dict[str, Any]]:
    client_id = option(
        f"{name.upper()}_CLIENT_ID",
        "",
        f"Turns this provider on. Its callback is `/login/with/{name}/callback`.",
    )
    secret = option(f"{name.upper()}_CLIENT_SECRET", "", "The secret that goes with it.")
    if client_id and not (secret and all(endpoints.values())):
        needed = "CLIENT_SECRET" if not secret else "ISSUER"
        raise ImproperlyConfigured(
            f"YOLONEWS_{name.upper()}_CLIENT_ID needs YOLONEWS_{name.upper()}_{needed} too."
        )
    return (
        {name: {"label": label, "client_id": client_id, "client_secret": secret, **endpoints}}
        if client_id
        else {}
    )


def _discovery(issuer: str) -> str:
    path = "/.well-known/openid-configuration"
    return issuer and issuer.removesuffix(path) + path


_github = _address_option("GITHUB_URL", "https://github.com", "Differs for GitHub Enterprise.")
_github_api = _address_option(
    "GITHUB_API_URL", "https://api.github.com", "Differs for GitHub Enterprise."
)
SIGN_IN_PROVIDERS = {
    **_provider(
        "github",
        "GitHub",
        authorize_url=f"{_github}/login/oauth/authorize",
        access_token_url=f"{_github}/login/oauth/access_token",
        api_base_url=f"{_github_api}/",
    ),
    **_provider("google", "Google", server_metadata_url=_discovery("https://accounts.google.com")),
    **_provider(
        "oidc",
        option("OIDC_NAME", "OpenID", "What the sign-in page calls the OpenID Connect provider."),
        server_metadata_url=_discovery(
            _address_option("OIDC_ISSUER", "", "The OpenID Connect provider's address.")
        ),
    ),
}
