"""HTTP signatures. The site sends draft-cavage's, and takes RFC 9421's too."""

import hashlib
import re
from base64 import b64decode, b64encode
from functools import lru_cache
from types import SimpleNamespace
from typing import Any

import httpx
from cryptography.exceptions import InvalidSignature, UnsupportedAlgorithm
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import padding, rsa
from django.conf import settings
from django.http import HttpRequest
from django.utils.http import http_date, parse_http_date_safe
from django.utils.translation import gettext as _
from http_message_signatures import (
    HTTPMessageSignaturesException,
    HTTPMessageVerifier,
    HTTPSignatureKeyResolver,
    algorithms,
)

from yolonews.core import clock
from yolonews.core.errors import NotSignedIn

from .documents import CONTENT_TYPE

MAX_AGE = clock.HOUR  # either way, as Lemmy allows
SMALLEST_KEY = 2048
PARAMETER = re.compile(r'(\w+)=(?:"([^"]*)"|(\d{1,12}))')


class BadSignature(NotSignedIn):
    code = "bad_signature"

    def __init__(self, part: str) -> None:
        super().__init__(_("Its signature can't be accepted: %(part)s.") % {"part": part})


def new_key_pair() -> dict[str, str]:
    key, pem = rsa.generate_private_key(65537, SMALLEST_KEY), serialization.Encoding.PEM
    private = key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    public = key.public_key().public_bytes(pem, serialization.PublicFormat.SubjectPublicKeyInfo)
    return {"private_key": private.decode(), "public_key": public.decode()}


@lru_cache(maxsize=200)
def _private(pem: str) -> Any:
    # Validating takes 50 ms, and the key is the site's own.
    return serialization.load_pem_private_key(
        pem.encode(), None, unsafe_skip_rsa_key_validation=True
    )


@lru_cache(maxsize=1000)
def _public(pem: str) -> rsa.RSAPublicKey:
    try:
        key = serialization.load_pem_public_key(pem.encode())
    except (ValueError, UnsupportedAlgorithm):
        raise BadSignature("publicKey") from None
    if not isinstance(key, rsa.RSAPublicKey) or key.key_size < SMALLEST_KEY:
        raise BadSignature("publicKey")
    return key


def _digest(body: bytes) -> str:
    return b64encode(hashlib.sha256(body).digest()).decode()


def _signed_text(values: dict[str, str]) -> bytes:
    return "\n".join(f"{name}: {value}" for name, value in values.items()).encode()


def signed_headers(
    url: httpx.URL, key_id: str, private_key: str, body: bytes | None = None
) -> dict[str, str]:
    """For a GET, or with a body for a POST."""
    headers = {"date": http_date(clock.now())}
    if body is not None:
        headers |= {"digest": f"SHA-256={_digest(body)}", "content-type": CONTENT_TYPE}
    target = f"{'get' if body is None else 'post'} {url.raw_path.decode()}"
    covered = {"(request-target)": target, "host": url.netloc.decode(), **headers}
    signature = _private(private_key).sign(
        _signed_text(covered), padding.PKCS1v15(), hashes.SHA256()
    )
    parameters = {
        "keyId": key_id,
        "algorithm": "rsa-sha256",
        "headers": " ".join(covered),
        "signature": b64encode(signature).decode(),
    }
    return headers | {
        "signature": ",".join(f'{name}="{value}"' for name, value in parameters.items())
    }


def _check_times(created: float | None, expires: str = "") -> None:
    if (
        not created
        or abs(clock.now() - created) > MAX_AGE
        or (expires.isdecimal() and int(expires) < clock.now())
    ):
        raise BadSignature("date")


def _parameters(header: str) -> dict[str, str]:
    return {name: text or number for name, text, number in PARAMETER.findall(header[:4000])}


class Cavage:
    """Making one checks all that needs no key."""

    def __init__(self, request: HttpRequest) -> None:
        headers, self.parameters = (
            request.headers,
            _parameters(request.headers.get("Signature", "")),
        )
        self.key_id = self.parameters.get("keyId", "")
        names = self.parameters.get("headers", "").lower().split()
        if not {"(request-target)", "host", "digest"} <= set(names) or {
            "date",
            "(created)",
        }.isdisjoint(names):
            raise BadSignature("headers")
        digests = (each.strip().partition("=") for each in headers.get("Digest", "").split(","))
        if [value for name, _equals, value in digests if name.lower() == "sha-256"] != [
            _digest(request.body)
        ]:
            raise BadSignature("digest")
        created, expires = self.parameters.get("created", ""), self.parameters.get("expires", "")
        if "date" in names:
            _check_times(parse_http_date_safe(headers.get("Date", "")), expires)
        else:
            _check_times(float(created) if created.isdecimal() else None, expires)
        special = {
            "(request-target)": f"post {request.get_full_path()}",
            "(created)": created,
            "(expires)": expires,
        }
        self.text = _signed_text(
            {name: special.get(name) or headers.get(name, "") for name in names}
        )

    def verify(self, public_key: str) -> None:
        try:
            signature = b64decode(self.parameters.get("signature", ""))
            _public(public_key).verify(signature, self.text, padding.PKCS1v15(), hashes.SHA256())
        except (InvalidSignature, ValueError):
            raise BadSignature("signature") from None


class _OneKey(HTTPSignatureKeyResolver):
    def __init__(self, key_id: str, key: rsa.RSAPublicKey) -> None:
        self.keys = {key_id: key}

    def resolve_public_key(self, key_id: str) -> Any:
        return self.keys.get(key_id)


class _Verifier(HTTPMessageVerifier):
    def validate_created_and_expires(self, sig_input: Any, max_age: Any = None) -> None:
        """The library's allows a clock to be five seconds off."""
        _check_times(sig_input.params.get("created"), str(sig_input.params.get("expires", "")))


class Rfc9421:
    def __init__(self, request: HttpRequest) -> None:
        self.request = request
        self.key_id = _parameters(request.headers["Signature-Input"]).get("keyid", "")

    def verify(self, public_key: str) -> None:
        request, key = self.request, _OneKey(self.key_id, _public(public_key))
        url = f"{settings.SITE_URL}{request.get_full_path()}"
        try:
            [result] = _Verifier(
                signature_algorithm=algorithms.RSA_V1_5_SHA256, key_resolver=key
            ).verify(
                SimpleNamespace(method="POST", url=url, headers=dict(request.headers)),
                require_components=("@method", "content-digest"),
                body=request.body,
            )
        except HTTPMessageSignaturesException:
            raise BadSignature("signature") from None
        covered = result.covered_components.keys()
        if '"@target-uri"' not in covered and not {'"@authority"', '"@path"'} <= covered:
            raise BadSignature("headers")


def signature_of(request: HttpRequest) -> Cavage | Rfc9421:
    return Rfc9421(request) if "Signature-Input" in request.headers else Cavage(request)
