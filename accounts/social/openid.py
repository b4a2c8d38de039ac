"""What OpenID Connect allows a provider, and Authlib doesn't do by itself."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import requests
from authlib.common.errors import AuthlibBaseError
from authlib.integrations.django_client import DjangoOAuth2App
from joserfc.jwk import OctKey
from joserfc.jws import extract_compact

WELL_KNOWN = "/.well-known/openid-configuration"
# Microsoft Entra's shared addresses, such as /common, name no one issuer.
TENANT = "{tenantid}"


def discover(url: str, timeout: float) -> dict[str, Any]:
    answer = requests.get(url, timeout=timeout)
    answer.raise_for_status()
    metadata = dict(answer.json())
    issuer = str(metadata["issuer"])
    if issuer.rstrip("/") + WELL_KNOWN != url and TENANT not in issuer:
        raise ValueError(f"The provider calls itself {issuer}. Set YOLONEWS_OIDC_ISSUER to that.")
    return metadata


def token_auth_method(metadata: dict[str, Any]) -> str:
    offered = metadata.get("token_endpoint_auth_methods_supported") or ["client_secret_basic"]
    return "client_secret_basic" if "client_secret_basic" in offered else "client_secret_post"


class OpenIDClient(DjangoOAuth2App):
    def parse_id_token(
        self, token: Mapping[str, Any], nonce: str | None, *_: Any, **options: Any
    ) -> Any:
        header = extract_compact(token["id_token"].encode()).headers()
        if header["alg"].startswith("HS"):  # Core 10.1: the key is then the client's secret
            key = OctKey.import_key(self.client_secret, {"kid": header.get("kid", "secret")})
            self.server_metadata["jwks"] = {"keys": [key.as_dict(private=True)]}
        options["claims_options"] = {"iss": {"essential": True, "validate": self._is_issuer}}
        return super().parse_id_token(token, nonce, **options)

    def _is_issuer(self, claims: dict[str, Any], issuer: str) -> bool:
        return issuer == str(self.server_metadata["issuer"]).replace(TENANT, str(claims.get("tid")))

    def subject_and_name(self, token: dict[str, Any]) -> tuple[str, str]:
        claims = profile = token["userinfo"]
        if not claims.get("preferred_username") and "userinfo_endpoint" in self.server_metadata:
            # Core 5.4: the profile may be only there. It suggests a name, and is worth no failure.
            with suppress(AuthlibBaseError, requests.RequestException, ValueError, TypeError):
                if (asked := self.userinfo(token=token)).get("sub") == claims["sub"]:
                    profile = {**claims, **asked}
        is_shared = TENANT in self.server_metadata["issuer"]
        subject = f"{claims['tid']} {claims['sub']}" if is_shared else claims["sub"]
        return subject, profile.get("preferred_username") or profile.get("name") or claims["sub"]
