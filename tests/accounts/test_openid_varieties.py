"""Providers that keep to OpenID Connect Core and Discovery, each in its own way."""

import threading
import time
from urllib.parse import parse_qsl, urlsplit

import pytest
from flask import Flask, request
from joserfc import jwt
from joserfc.jwk import KeySet, OctKey, RSAKey
from werkzeug.serving import make_server

from tests.support.reading import texts
from tests.support.services import use_providers

SECRET = "a secret of at least thirty-two characters"
KEY = RSAKey.generate_key(2048, auto_kid=True)


class Provider:
    def __init__(self, url):
        self.url, self.issuer, self.claims = url, url, {}
        self.method, self.algorithm, self.key = "client_secret_basic", "RS256", KEY
        self.profile, self.token_answer = {"sub": "d1", "preferred_username": "dora"}, None

    def discovery(self):
        return {
            "issuer": self.issuer,
            **{
                f"{name}_endpoint": f"{self.url}/{name}"
                for name in ("authorization", "token", "userinfo")
            },
            "jwks_uri": f"{self.url}/keys",
            "token_endpoint_auth_methods_supported": [self.method],
            "id_token_signing_alg_values_supported": ["RS256", "HS256"],
        }

    def keys(self):
        return KeySet([KEY]).as_dict(private=False)

    def token(self):
        basic, posted = request.authorization, request.form.get("client_secret")
        if (posted if self.method == "client_secret_post" else basic and basic.password) is None:
            return {"error": "invalid_client"}, 401
        now = int(time.time())
        claims = {"iss": self.issuer, "sub": "d1", "aud": "site", "iat": now, "exp": now + 60}
        claims |= {"nonce": request.form["code"], **self.claims}
        signed = jwt.encode({"alg": self.algorithm}, claims, self.key)
        return self.token_answer or {
            "access_token": "a",
            "token_type": "Bearer",
            "id_token": signed,
        }

    def userinfo(self):
        return self.profile


@pytest.fixture
def provider(settings, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    server = make_server("127.0.0.1", 0, app := Flask(__name__))
    provider = Provider(f"http://127.0.0.1:{server.server_port}")
    app.get("/.well-known/openid-configuration")(provider.discovery)
    for view in (provider.keys, provider.token, provider.userinfo):
        app.route(f"/{view.__name__}", methods=["GET", "POST"])(view)
    threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
    use_providers(
        settings, OIDC_ISSUER=provider.url, OIDC_CLIENT_ID="site", OIDC_CLIENT_SECRET=SECRET
    )
    yield provider
    server.shutdown()


def go_round(visitor, status=200):
    asked = dict(parse_qsl(urlsplit(visitor.browser.get("/login/with/oidc")["Location"]).query))
    back = f"/login/with/oidc/callback?state={asked['state']}&code={asked['nonce']}"
    return visitor.page(back, status=status)


ENTRA = "https://login.example/{tenantid}/v2.0"


@pytest.mark.parametrize(
    "ways",
    [
        {},
        {"method": "client_secret_post"},
        {"algorithm": "HS256", "key": OctKey.import_key(SECRET)},
        {"issuer": ENTRA, "claims": {"iss": ENTRA.format(tenantid="t1"), "tid": "t1"}},
    ],
    ids=["name only in UserInfo", "secret in the body", "HS256", "Entra's /common"],
)
def test_each_kind_signs_a_newcomer_in_under_their_name(provider, visitor, ways):
    vars(provider).update(ways)

    assert texts(go_round(visitor), "main strong") == ["dora"]


@pytest.mark.parametrize("profile", [{"sub": "other", "name": "Eve"}, ("Down", 500), "<html>"])
def test_a_userinfo_that_is_no_use_is_passed_over(provider, visitor, profile):
    provider.profile = profile

    assert texts(go_round(visitor), "main strong") == ["d1"]


@pytest.mark.parametrize(
    "ways",
    [
        {"token_answer": "<html>Please sign in to the proxy</html>"},
        {"token_answer": ["not", "an", "object"]},
        {"token_answer": {"access_token": "a", "token_type": "Bearer"}},
        {"token_answer": {"access_token": "a", "token_type": "Bearer", "id_token": 7}},
        {"algorithm": "HS256", "key": OctKey.import_key("another secret" * 3)},
        {"claims": {"iss": "https://elsewhere.example"}},
        {"issuer": ENTRA, "claims": {"iss": ENTRA.format(tenantid="t1"), "tid": "t2"}},
    ],
)
def test_an_unusable_answer_is_not_blamed_on_the_member(provider, visitor, caplog, ways):
    vars(provider).update(ways)

    assert "gave an answer that this site can't use" in go_round(visitor, 502).text()
    assert "Signing in with oidc failed" in caplog.text


def test_the_log_names_the_issuer_to_set(provider, visitor, caplog):
    provider.issuer = "https://login.example/8f2e/v2.0"

    visitor.page("/login/with/oidc", status=502)

    assert f"calls itself {provider.issuer}" in caplog.text
