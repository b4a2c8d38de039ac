"""Mail, and the providers that people can sign in with."""

from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

from .deployment import SITE_URL
from .environment import option

_mail_url = option(
    "EMAIL_URL",
    "",
    "Such as `smtp+tls://name:password@mail.example.org:587`, `smtp+ssl://…` or `smtp://…`. Unset: mail is printed.",
)
if _mail_url and urlsplit(_mail_url).scheme not in ("smtp", "smtp+tls", "smtp+ssl"):
    raise ImproperlyConfigured(
        "YOLONEWS_EMAIL_URL must look like smtp+tls://name:password@mail.example.org:587."
    )
globals().update(
    {
        name: value
        for name, value in environ.Env.email_url_config(_mail_url or "consolemail://").items()
        if value
    }
)
EMAIL_TIMEOUT = 10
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
    return issuer and f"{issuer.rstrip('/')}/.well-known/openid-configuration"


_github = option("GITHUB_URL", "https://github.com", "Differs for GitHub Enterprise.").rstrip("/")
_github_api = option(
    "GITHUB_API_URL", "https://api.github.com", "Differs for GitHub Enterprise."
).rstrip("/")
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
            option("OIDC_ISSUER", "", "The OpenID Connect provider's address.")
        ),
    ),
}
