"""The round with a provider, through Authlib."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from authlib.common.errors import AuthlibBaseError
from authlib.integrations.django_client import OAuth
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from joserfc.errors import JoseError
from requests import RequestException

from yolonews.core.errors import Forbidden, NotFound, with_status
from yolonews.core.manager import digest

from .models import Identity

TIMEOUT = 5
MAX_NAME_LENGTH = 100

logger = logging.getLogger(__name__)


@contextmanager
def _client(name: str) -> Iterator[Any]:
    if name not in settings.SIGN_IN_PROVIDERS:
        raise NotFound("This site doesn't sign people in that way.")
    options = dict(settings.SIGN_IN_PROVIDERS[name])
    label = options.pop("label")
    particular = (
        {"scope": "openid profile"}
        if "server_metadata_url" in options
        else {"token_endpoint_auth_method": "client_secret_post"}
    )
    try:
        yield OAuth().register(
            name,
            **options,
            client_kwargs={
                "code_challenge_method": "S256",
                "default_timeout": TIMEOUT,
                **particular,
            },
        )
    except (AuthlibBaseError, JoseError) as error:
        logger.warning("Signing in with %s failed: %r", name, error.error)
        raise Forbidden(
            f"Signing in with {label} was cancelled, or didn't go through. Try again.",
            "provider_refused",
        ) from None
    except (RequestException, KeyError) as error:
        logger.warning("Signing in with %s failed: %r", name, error)
        raise with_status(
            502, f"{label} can't be reached. Try again in a moment.", "provider_away"
        ) from None


def send_to(request: HttpRequest, name: str) -> HttpResponse:
    with _client(name) as client:
        response: HttpResponse = client.authorize_redirect(
            request, f"{settings.SITE_URL}/login/with/{name}/callback"
        )
        return response


def identify(request: HttpRequest, name: str) -> Identity:
    with _client(name) as client:
        token = client.authorize_access_token(request)
        if name == "github":
            answer = client.get("user", token=token)
            answer.raise_for_status()
            subject, known_as = (
                f"{client.api_base_url} {answer.json()['id']}",
                answer.json()["login"],
            )
        else:
            claims = token["userinfo"]
            issuer = settings.SIGN_IN_PROVIDERS[name]["server_metadata_url"]
            subject, known_as = (
                f"{issuer} {claims['sub']}",
                claims.get("preferred_username") or claims.get("name") or claims["sub"],
            )
        return Identity(name, digest(subject), str(known_as)[:MAX_NAME_LENGTH])
