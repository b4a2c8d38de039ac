"""Another server, played on loopback. It signs and verifies by itself, with none of the site's code."""

import re
from base64 import b64decode, b64encode
from functools import cache
from hashlib import sha256
from itertools import count
from urllib.parse import urlsplit

import orjson
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import padding, rsa
from django.conf import settings
from django.test import Client
from django.utils.http import http_date

from yolonews.core import clock
from yolonews.core.background import events

from .origins import Origin

PUBLIC = "https://www.w3.org/ns/activitystreams#Public"
TYPE = "application/activity+json"
COVERED = ("(request-target)", "host", "date", "digest")
_numbers = count(1)


@cache
def key_pair(name):
    private = rsa.generate_private_key(65537, 2048)
    public = private.public_key().public_bytes(
        serialization.Encoding.PEM, serialization.PublicFormat.SubjectPublicKeyInfo
    )
    return private, public.decode()


def ours(kind, number):
    return f"{settings.SITE_URL}/ap/{kind}s/{number}"


def id_of(item):
    return ours("comment" if "post_id" in item else "post", item["id"])


def fetch(address, **headers):
    """From the site under test."""
    parts = urlsplit(address)
    return Client().get(
        parts._replace(scheme="", netloc="").geturl(), headers={"Accept": TYPE, **headers}
    )


def signed(body, key_id, inbox, key="usual", covered=COVERED, date=None):
    """The headers of a POST."""
    parts = urlsplit(inbox)
    headers = {
        "host": parts.netloc,
        "date": http_date(date or clock.now()),
        "digest": f"SHA-256={b64encode(sha256(body).digest()).decode()}",
    }
    values = headers | {"(request-target)": f"post {parts.path}"}
    text = "\n".join(f"{name}: {values[name]}" for name in covered)
    signature = b64encode(
        key_pair(key)[0].sign(text.encode(), padding.PKCS1v15(), hashes.SHA256())
    ).decode()
    return headers | {
        "signature": f'keyId="{key_id}",headers="{" ".join(covered)}",signature="{signature}"'
    }


class Remote:
    """A person or a group."""

    def __init__(self, server, name, type="Person", **more):
        self.server, self.handle = server, f"{name}@{server.host}"
        self.id = f"{server.url}/{type.lower()}/{name}"
        self.document = {
            "id": self.id,
            "type": type,
            "preferredUsername": name,
            "inbox": f"{server.url}/inbox",
            "publicKey": {
                "id": f"{self.id}#key",
                "owner": self.id,
                "publicKeyPem": key_pair("usual")[1],
            },
            **more,
        }
        server.publish(self.document)
        links = orjson.dumps({"links": [{"rel": "self", "href": self.id}]})
        server.serve(
            f"/.well-known/webfinger?resource=acct%3A{name}%40{server.host.replace(':', '%3A')}",
            links,
        )

    def activity(self, type, object, **more):
        return {
            "id": f"{self.server.url}/activity/{next(_numbers)}",
            "type": type,
            "actor": self.id,
            "object": object,
            **more,
        }

    def post(self, activity, path="/ap/inbox", **signing):
        body = orjson.dumps(activity)
        headers = signed(body, f"{self.id}#key", f"{settings.SITE_URL}{path}", **signing)
        return Client(enforce_csrf_checks=True).post(path, body, TYPE, headers=headers)

    def deliver(self, *activities):
        for activity in activities:
            response = self.post(activity)
            assert response.status_code == 202, response.content
        events.drain()
        return activities[0]

    def send(self, type, object, **more):
        return self.deliver(self.activity(type, object, **more))

    def announce(self, *activities):
        self.deliver(*(self.activity("Announce", each) for each in activities))

    def item(self, type="Note", **fields):
        """It can be fetched, but isn't sent."""
        document = {
            "id": f"{self.server.url}/item/{next(_numbers)}",
            "type": type,
            "attributedTo": self.id,
            "to": [PUBLIC],
            **fields,
        }
        return self.server.publish(document)

    def page(self, group, name="From afar", **fields):
        return self.item("Page", name=name, cc=[group], audience=group, **fields)

    def note(self, parent, content="<p>Hello</p>", **fields):
        return self.item(inReplyTo=parent, content=content, **fields)

    def create(self, document):
        self.send("Create", document)
        return document


class Server(Origin):
    def __init__(self, software=""):
        super().__init__()
        self.host, self.status, self.delivered = self.url.partition("://")[2], 202, []
        self.serve("/inbox", self._take)
        if software:
            link = {
                "rel": "http://nodeinfo.diaspora.software/ns/schema/2.1",
                "href": f"{self.url}/nodeinfo",
            }
            self.serve("/.well-known/nodeinfo", orjson.dumps({"links": [link]}))
            self.serve("/nodeinfo", orjson.dumps({"software": {"name": software}}))

    def _take(self, request):
        if self.status < 300:
            self.delivered.append(request)
        request.answer(status=self.status)

    def publish(self, document):
        self.serve(urlsplit(document["id"]).path, orjson.dumps(document), Content_Type=TYPE)
        return document

    def withdraw(self, document, status=404):
        self.serve(urlsplit(document["id"]).path, status=status)
        return document

    def received(self, verify=True):
        """What has arrived since the last call."""
        events.drain()
        requests, self.delivered = self.delivered, []
        for request in requests if verify else ():
            self._verify(request)
        return [orjson.loads(request.body) for request in requests]

    def summary(self, **options):
        """Such as `Announce Create Page`, for each."""

        def types(activity):
            return (
                [activity["type"], *types(activity.get("object"))]
                if isinstance(activity, dict)
                else []
            )

        return [" ".join(types(each)) for each in self.received(**options)]

    def _verify(self, request):
        said, headers = (
            dict(re.findall(r'(\w+)="([^"]*)"', request.headers["Signature"])),
            request.headers,
        )
        actor = fetch(orjson.loads(request.body)["actor"]).json()
        assert said["keyId"] == actor["publicKey"]["id"]
        assert set(COVERED) <= set(said["headers"].split())
        assert headers["Digest"] == f"SHA-256={b64encode(sha256(request.body).digest()).decode()}"
        text = "\n".join(
            f"{name}: {headers[name] or f'post {request.path}'}" for name in said["headers"].split()
        )
        key = serialization.load_pem_public_key(actor["publicKey"]["publicKeyPem"].encode())
        key.verify(b64decode(said["signature"]), text.encode(), padding.PKCS1v15(), hashes.SHA256())
