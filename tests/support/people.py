import httpx
import orjson
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from selectolax.lexbor import LexborHTMLParser

from accounts.models import User
from accounts.tokens.models import Token

PASSWORD = "correct horse"


class Person:
    """Someone with a browser and an API client."""

    def __init__(self, user=None):
        self.browser = Client()
        self.id = self.name = self.token = None
        if user:
            self.id, self.name, self.token = user.id, user.username, Token.objects.issue(user).token
            self.browser.cookies["auth"] = self.token

    @classmethod
    def join(cls, name, **account):
        return cls(User.objects.create(name, PASSWORD, **account))

    @property
    def user(self):
        return User.objects.get(self.id)

    def request(self, method, route, body=None, **headers):
        if self.token:
            headers = {"Authorization": f"Bearer {self.token}", **headers}
        if isinstance(body, bytes):
            file = SimpleUploadedFile("picture", body)
            content, kind = encode_multipart(BOUNDARY, {"file": file}), MULTIPART_CONTENT
        else:
            content, kind = b"" if body is None else orjson.dumps(body), "application/json"
        client = Client(enforce_csrf_checks=True)
        return client.generic(method, f"/api/{route}", content, kind, headers=headers)

    def api(self, method, route, body=None, *, status=None, **headers):
        """The answer's JSON, once its status is the one given, or else a success."""
        response = self.request(method, route, body, **headers)
        assert response.status_code in ([status] if status else (200, 201, 204)), response.content
        return response.json() if response.content else None

    def results(self, route):
        return self.api("GET", route)["results"]

    def ids(self, route):
        return [item["id"] for item in self.results(route)]

    def page(self, path, *, status=200):
        """The parsed page, after any redirects."""
        return self._parsed(self.browser.get(path, follow=True), status)

    def send(self, path, *, status=200, **fields):
        """Sends a form, and gives the page that it leads to."""
        return self._parsed(self.browser.post(path, fields, follow=True), status)

    def _parsed(self, response, status):
        assert response.status_code == status, response.content[-2000:]
        return LexborHTMLParser(response.content)

    def submit(self, title="A story", **fields):
        return self.api("POST", "posts/", {"title": title, **fields})

    def comment(self, post, text="A remark", parent=None):
        body = {"text": text, "parent_id": parent and parent["id"]}
        return self.api("POST", f"posts/{post['id']}/comments/", body)

    def set_email(self, email, **options):
        return self.api("PATCH", "me/", {"email": email, "password": PASSWORD}, **options)

    def close(self, erase=False, **options):
        return self.api("DELETE", "me/", {"erase": erase, "password": PASSWORD}, **options)

    def upload(self, content, **options):
        return self.api("POST", "uploads/", content, **options)

    def vote(self, item, value=1, **options):
        noun = "comments" if "post_id" in item else "posts"
        return self.api("PUT", f"{noun}/{item['id']}/vote/", {"value": value}, **options)


class Caller(Person):
    """Someone whose API client calls a real `serve`."""

    def __init__(self, site, person=None):
        self.url = site.url
        self.id, self.name, self.token = (
            (person.id, person.name, person.token) if person else (None, None, None)
        )

    def request(self, method, route, body=None, **headers):
        if self.token:
            headers = {"Authorization": f"Bearer {self.token}", **headers}
        # It is plain HTTP, and loading the certificates for each call would be slow.
        with httpx.Client(trust_env=False, timeout=60, verify=False) as http:
            return http.request(method, f"{self.url}/api/{route}", json=body, headers=headers)
