"""`oidc-provider-mock`, a real OpenID Connect provider."""

from contextlib import contextmanager
from operator import attrgetter

import pytest
from authlib.integrations.flask_oauth2.requests import FlaskOAuth2Request
from authlib.oidc.core import OpenIDCode
from oidc_provider_mock import User, _app, run_server_in_thread


def _adapt_to_authlib(patch):
    """Its last release for Python 3.11 uses hooks that Authlib has since renamed."""
    for name in ("redirect_uri", "data"):
        patch.setattr(FlaskOAuth2Request, name, property(attrgetter(f"payload.{name}")), False)
    code, user_info = _app.OpenIDCode, _app.OpenIDCode.generate_user_info
    if code.get_client_claims is not OpenIDCode.get_client_claims:
        return
    hooks = {
        "resolve_client_private_key": lambda self, _: self.get_jwt_config(None)["key"],
        "get_client_claims": lambda self, client: {
            "iss": self.get_jwt_config(None)["iss"],
            "aud": [client.get_client_id()],
        },
        "generate_user_info": lambda self, user, scope, claims=None: user_info(self, user, scope),
    }
    for name, hook in hooks.items():
        patch.setattr(code, name, hook)


@contextmanager
def openid_provider(subject, claims):
    """Gives the issuer, which is not on `localhost`, so that cookies treat it as another site."""
    users = [User(sub=subject, claims=claims)]
    with (
        pytest.MonkeyPatch.context() as patch,
        run_server_in_thread(
            require_client_registration=True, require_nonce=True, user_claims=users
        ) as server,
    ):
        _adapt_to_authlib(patch)
        yield f"http://127.0.0.1:{server.server_port}"
