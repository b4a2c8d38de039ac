"""GitHub's web application flow, as docs.github.com has it under "Authorizing OAuth apps"."""

import hashlib
import secrets
import threading
from base64 import urlsafe_b64encode
from contextlib import contextmanager
from urllib.parse import urlencode

from django.conf import settings
from flask import Flask, redirect, request
from werkzeug.serving import make_server

CLIENT_ID, CLIENT_SECRET = "Ov23liExample", "a-secret"
OCTOCAT = {"id": 583231, "login": "octocat", "name": "The Octocat", "email": "octo@example.org"}


class GitHub:
    def __init__(self):
        self.app = Flask(__name__)
        self.app.get("/login/oauth/authorize")(self.authorize)
        self.app.post("/login/oauth/access_token")(self.access_token)
        self.app.get("/api/v3/user")(self.read_user)
        self.user, self.consents, self.api_is_down = OCTOCAT, True, False
        self.grants, self.tokens = {}, {}

    def authorize(self):
        asked = request.args
        if asked["client_id"] != CLIENT_ID:
            return "Not Found", 404
        answer = {"code": secrets.token_hex(10)} if self.consents else {"error": "access_denied"}
        self.grants[answer.get("code")] = asked.to_dict(), self.user
        return redirect(f"{asked['redirect_uri']}?{urlencode(answer | {'state': asked['state']})}")

    def access_token(self):
        """Errors too have the status 200, and JSON comes only when it is asked for."""
        answer = self._exchange(request.form)
        return answer if "application/json" in request.headers["Accept"] else urlencode(answer)

    def _exchange(self, sent):
        if (sent.get("client_id"), sent.get("client_secret")) != (CLIENT_ID, CLIENT_SECRET):
            return {"error": "incorrect_client_credentials"}
        asked, user = self.grants.pop(sent["code"], ({}, None))
        proof = urlsafe_b64encode(hashlib.sha256(sent["code_verifier"].encode()).digest())
        if asked.get("code_challenge") != proof.decode().rstrip("="):
            return {"error": "bad_verification_code"}
        if sent["redirect_uri"] != asked["redirect_uri"]:
            return {"error": "redirect_uri_mismatch"}
        self.tokens[token := f"gho_{secrets.token_hex(18)}"] = user
        return {"access_token": token, "scope": asked.get("scope", ""), "token_type": "bearer"}

    def read_user(self):
        if self.api_is_down:
            return "Unicorn!", 503
        user = self.tokens.get(request.headers["Authorization"].removeprefix("Bearer "))
        return user or ({"message": "Bad credentials"}, 401)

    @property
    def options(self):
        return {
            "GITHUB_CLIENT_ID": CLIENT_ID,
            "GITHUB_CLIENT_SECRET": CLIENT_SECRET,
            "GITHUB_URL": self.url,
            "GITHUB_API_URL": f"{self.url}/api/v3",
        }

    def callback_for(self, person, query=""):
        """Where GitHub sends the person back to."""
        there = person.browser.get(f"/login/with/github{query}")["Location"]
        back = self.app.test_client().get(there).headers["Location"]
        return back.removeprefix(settings.SITE_URL)

    def visit(self, person, query="", **options):
        """The page on which the round ends."""
        return person.page(self.callback_for(person, query), **options)


@contextmanager
def github_server():
    github = GitHub()
    server = make_server("127.0.0.1", 0, github.app)
    github.url = f"http://127.0.0.1:{server.server_port}"
    threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
    yield github
    server.shutdown()
