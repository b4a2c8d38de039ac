"""The round with a provider, through Authlib."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import requests
from authlib.common.errors import AuthlibBaseError
from authlib.integrations.django_client import OAuth
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from joserfc.errors import JoseError

from yolonews.core.errors import Forbidden, NotFound, Refusal, with_status
from yolonews.core.http.concurrency import Limiter
from yolonews.core.http.paths import path_to
from yolonews.core.store.manager import digest
from yolonews.core.text.validation import clean_line

from . import openid
from .models import Identity, label_of

TIMEOUT = 5
MAX_NAME_LENGTH = 100
# The member said no, or came back late or twice. Any other error is for the operator to mend.
WORTH_ANOTHER_TRY = {
    "access_denied",
    "bad_verification_code",
    "consent_required",
    "interaction_required",
    "invalid_grant",
    "login_required",
    "mismatching_state",
}
# What a malformed answer raises, in the libraries or here.
UNUSABLE = (
    AuthlibBaseError,
    JoseError,
    AttributeError,
    KeyError,
    RuntimeError,
    TypeError,
    ValueError,
)
logger = logging.getLogger(__name__)
_waiting = Limiter(
    2, gettext_lazy("Many people are signing in right now. Reload this page in a moment.")
)


def _refusal_for(error: Exception, label: str) -> Refusal:
    if getattr(error, "error", None) in WORTH_ANOTHER_TRY:
        detail = _(
            "Signing in with %(provider)s was cancelled, or didn't go through. Try again."
        ) % {"provider": label}
        return Forbidden(detail, "provider_refused")
    if isinstance(error, UNUSABLE):
        detail = _(
            "%(provider)s gave an answer that this site can't use. The site's log tells its operator why."
        ) % {"provider": label}
        return with_status(502, detail, "provider_unusable")
    return with_status(
        502,
        _("%(provider)s can't be reached. Try again in a moment.") % {"provider": label},
        "provider_away",
    )


def _register(name: str) -> Any:
    options = {
        key: value for key, value in settings.SIGN_IN_PROVIDERS[name].items() if key != "label"
    }
    session = {
        "code_challenge_method": "S256",
        "default_timeout": TIMEOUT,
        "token_endpoint_auth_method": "client_secret_post",
    }
    if not (url := options.pop("server_metadata_url", None)):
        return OAuth().register(name, **options, client_kwargs=session)
    metadata = openid.discover(url, TIMEOUT)
    session["scope"] = "openid profile"
    session["token_endpoint_auth_method"] = openid.token_auth_method(metadata)
    client = OAuth().register(
        name, **options, client_kwargs=session, client_cls=openid.OpenIDClient
    )
    client.server_metadata.update(metadata)
    return client


@contextmanager
def _client(name: str) -> Iterator[Any]:
    if name not in settings.SIGN_IN_PROVIDERS:
        raise NotFound(_("This site doesn't sign people in that way."))
    try:
        with _waiting:
            yield _register(name)
    except (requests.RequestException, *UNUSABLE) as error:
        logger.warning(
            "Signing in with %s failed: %s: %.300r", name, type(error).__name__, str(error)
        )
        raise _refusal_for(error, label_of(name)) from None


def send_to(request: HttpRequest, name: str, *, afresh: bool = False) -> HttpResponse:
    """With `afresh`, an OpenID provider asks who they are even if it knows."""
    with _client(name) as client:
        asks = {"max_age": "0"} if afresh and isinstance(client, openid.OpenIDClient) else {}
        response: HttpResponse = client.authorize_redirect(
            request, settings.SITE_URL + path_to("login_callback", name), **asks
        )
        return response


def identify(request: HttpRequest, name: str) -> Identity:
    with _client(name) as client:
        token = client.authorize_access_token(request)
        if isinstance(client, openid.OpenIDClient):
            issuer = settings.SIGN_IN_PROVIDERS[name]["server_metadata_url"]
            subject, known_as = client.subject_and_name(token)
        else:
            answer = client.get("user", token=token)
            answer.raise_for_status()
            issuer, subject, known_as = (
                client.api_base_url,
                answer.json()["id"],
                answer.json()["login"],
            )
    known_as = clean_line(str(known_as)[:MAX_NAME_LENGTH], _("name"), MAX_NAME_LENGTH, False)
    return Identity(name, digest(f"{issuer} {subject}"), known_as)
