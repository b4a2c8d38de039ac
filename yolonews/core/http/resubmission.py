"""Middleware that gives a form which is sent twice the answer that it got the first time.

A browser drops the first answer of a double click, and shows the second. That one must not be
"this link has been used", nor lack the recovery codes.
"""

import time
from base64 import urlsafe_b64encode
from collections.abc import Callable
from typing import TYPE_CHECKING

import orjson
from django.conf import settings
from django.core.cache import cache
from django.core.exceptions import SuspiciousOperation
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.http.multipartparser import MultiPartParserError
from django.utils.crypto import salted_hmac

from ..store.outages import best_effort

if TYPE_CHECKING:
    from cryptography.fernet import Fernet

View = Callable[[HttpRequest], HttpResponse]

REMEMBERED_SECONDS = 30
LONGEST_WAIT, POLL_INTERVAL = 5, 0.05
IN_PROGRESS = "in progress"
# `forms.js` reads this cookie, and then drops its copy of what was typed.
RECEIPT_COOKIE = "received"


def _form_key(request: HttpRequest) -> str:
    if request.method != "POST" or request.path.startswith("/api/"):
        return ""
    try:
        return "" if "preview" in request.POST else request.POST.get("idempotency_key", "")[:64]
    except (SuspiciousOperation, MultiPartParserError):
        return ""  # the view's own reading of it gives the error


def _cipher(request: HttpRequest) -> "Fernet":
    """Only the same browser, sending the same fields, can read the answer: it may hold a token."""
    from cryptography.fernet import Fernet  # here, since most requests send no form

    fields = sorted(field for field in request.POST.lists() if field[0] != "csrfmiddlewaretoken")
    files = [(file.name, file.size) for file in request.FILES.values()]  # type: ignore[union-attr]
    browser = [request.COOKIES.get(name) for name in ("auth", settings.CSRF_COOKIE_NAME)]
    sent = repr((request.get_full_path(), fields, files, browser))
    return Fernet(urlsafe_b64encode(salted_hmac("form", sent, algorithm="sha256").digest()))


def _seal(response: HttpResponse, cipher: "Fernet") -> str:
    cookies = [cookie.OutputString() for cookie in response.cookies.values()]
    answer = (response.status_code, dict(response.headers), cookies, response.content.decode())
    return cipher.encrypt(orjson.dumps(answer)).decode()


def _earlier_answer(key: str, cipher: "Fernet") -> HttpResponse | None:
    from cryptography.fernet import InvalidToken

    deadline = time.monotonic() + LONGEST_WAIT
    while not cache.add(key, IN_PROGRESS, REMEMBERED_SECONDS) and time.monotonic() < deadline:
        if (sealed := cache.get(key, IN_PROGRESS)) == IN_PROGRESS:
            time.sleep(POLL_INTERVAL)
            continue
        try:
            status, headers, cookies, content = orjson.loads(cipher.decrypt(sealed))
        except InvalidToken:  # the form was changed, so this is no repeat
            cache.set(key, IN_PROGRESS, REMEMBERED_SECONDS)
            return None
        response = HttpResponse(content, status=status, headers=headers)
        if location := headers.get("Location"):
            response = HttpResponseRedirect(location, status=status, headers=headers)
        for cookie in cookies:
            response.cookies.load(cookie)
        return response
    return None


def answer_once(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        if not (form_key := _form_key(request)):
            return get_response(request)
        key, cipher = f"form:{salted_hmac('form key', form_key).hexdigest()}", _cipher(request)
        with best_effort():
            if earlier := _earlier_answer(key, cipher):
                return earlier

        response = get_response(request)
        is_accepted = response.status_code < 400 and not getattr(response, "saved_nothing", False)
        if is_accepted and form_key.isascii() and form_key.isalnum():
            response.set_cookie(
                RECEIPT_COOKIE,
                form_key,
                REMEMBERED_SECONDS,
                secure=settings.CSRF_COOKIE_SECURE,
                samesite="Lax",
            )
        with best_effort():
            if is_accepted:
                cache.set(key, _seal(response, cipher), REMEMBERED_SECONDS)
            else:
                cache.delete(key)
        return response

    return middleware
