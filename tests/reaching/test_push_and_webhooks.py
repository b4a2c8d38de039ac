import json
from base64 import b64encode

import pytest
from django.utils.http import http_date
from py_vapid import Vapid
from standardwebhooks import Webhook

from tests.support.people import PASSWORD, Person
from tests.support.push import Device
from yolonews.core import clock
from yolonews.core.background import events, push


def subscribe(person, endpoint):
    device = Device(endpoint)
    person.api("POST", "me/push-subscriptions/", device.subscription)
    return device


def hook(admin, url, events=("post.created",), **more):
    return admin.api("POST", "site/webhooks/", {"url": url, "events": events, **more})


def test_a_device_can_read_its_push_which_the_sites_key_has_signed(alice, bob, post, origin):
    device = subscribe(alice, origin.serve("/push", status=201))
    bob.comment(post, "High water")
    events.drain()

    (request,) = origin.requests

    assert (
        device.read(request.body).items()
        >= {"title": "bob replied to you.", "body": "Tides\nHigh water"}.items()
    )
    assert Vapid.verify(request.headers["Authorization"])
    assert request.headers["Authorization"].endswith(
        alice.api("GET", "site/push-key/")["public_key"]
    )


def test_a_dead_subscription_is_dropped_and_one_ends_with_its_sign_in(alice, bob, post, origin):
    subscribe(alice, origin.serve("/dead", status=410))
    elsewhere = Person(alice.user)
    subscribe(elsewhere, origin.serve("/left", status=201))
    elsewhere.api("POST", "auth/logout/")
    bob.comment(post)

    events.drain()

    assert ([r.path for r in origin.requests], alice.results("me/push-subscriptions/")) == (
        ["/dead"],
        [],
    )


def test_wrong_keys_are_refused(alice):
    body = {"endpoint": "https://push.example/1", "keys": {"p256dh": "AAAA", "auth": "é"}}

    assert "keys" in alice.api("POST", "me/push-subscriptions/", body, status=400)["fields"]


def test_neither_goes_to_an_address_that_is_not_public(alice, bob, ada, post, origin, settings):
    subscribe(alice, origin.serve("/push"))
    webhook = hook(ada, origin.serve("/hook"))
    settings.FETCH_ALLOW = []
    bob.comment(post)
    events.drain()

    assert (
        ada.api("POST", f"site/webhooks/{webhook['id']}/test/")["error"]
        == "Its address is not public."
    )
    assert origin.requests == []


def test_each_event_is_signed(alice, bob, ada, origin):
    wanted = ["post.created", "comment.created", "user.created", "report.created"]
    verifier = Webhook(hook(ada, origin.serve("/hook"), wanted)["secret"])
    comment = bob.comment(alice.submit("Marées"))
    Person().api("POST", "users/", {"username": "dave", "password": PASSWORD})
    alice.api("POST", "reports/", {"kind": "comment", "id": comment["id"], "reason": "Rude."})

    events.drain()

    sent = {
        p["type"]: p["data"]
        for p in (verifier.verify(r.body, dict(r.headers)) for r in origin.requests)
    }
    assert (sorted(sent), sent["post.created"]["title"]) == (sorted(wanted), "Marées")


def test_a_failure_is_logged_and_retried_under_the_same_id_unless_the_post_has_gone(
    alice, ada, origin
):
    webhook = hook(ada, origin.serve("/hook", status=500), tags=["sea"])
    alice.submit("Elsewhere")
    _, deleted = (alice.submit(title, tags=["sea"]) for title in ("Kept", "Deleted"))
    events.drain()
    origin.serve("/hook", status=204)
    alice.api("DELETE", f"posts/{deleted['id']}/")

    with clock.at(clock.now() + 61):
        events.drain()

    assert [d["status"] for d in ada.results(f"site/webhooks/{webhook['id']}/deliveries/")] == [
        204,
        500,
        500,
    ]
    assert origin.requests[2].headers["webhook-id"] in [
        r.headers["webhook-id"] for r in origin.requests[:2]
    ]


@pytest.mark.parametrize(
    "title", ["@everyone @channel", "<!here> <@123>", "[click](https://evil.example)"]
)
def test_a_title_can_ping_nobody_in_a_chat(alice, ada, origin, title):
    hook(ada, origin.serve("/hook"), format="chat")
    post = alice.submit(title)
    events.drain()

    sent = json.loads(origin.requests[0].body)

    assert sent["text"] == sent["content"]
    assert sent["text"].endswith(post["path"])
    assert (set("@<>[]") & set(sent["text"]), sent["allowed_mentions"]) == (set(), {"parse": []})


def test_bots_hear_of_new_posts(visitor, post):
    assert "grant=" in visitor.api("GET", "stream/?channels=posts")["url"]
    assert [(e.event, e.data) for e in push.since(0).events if e.channel == "posts"] == [
        ("post", {"id": post["id"]})
    ]


def test_pushes_within_an_hour_share_a_token(alice, bob, origin):
    subscribe(alice, origin.serve("/push", status=201))
    hour = (clock.now() // clock.HOUR + 1) * clock.HOUR

    for minutes in (30, 89, 91):
        bob.comment(alice.submit())
        with clock.at(hour + 60 * minutes):
            events.drain()

    first, second, third = (request.headers["Authorization"] for request in origin.requests)
    assert first == second != third


def test_the_site_installs_as_an_app_that_ios_lets_push(visitor):
    assert visitor.browser.get("/manifest.webmanifest").json()["display"] == "standalone"


def test_a_webhook_that_is_gone_is_disabled_until_a_test_succeeds(ada, alice, origin):
    webhook = hook(ada, origin.serve("/hook", status=410))
    for _ in range(2):
        alice.submit()
        events.drain()
    assert (len(origin.requests), ada.results("site/webhooks/")[0]["disabled"]) == (1, True)
    assert "gets nothing more" in ada.page("/moderation/site/webhooks").text()

    origin.serve("/hook")
    ada.api("POST", f"site/webhooks/{webhook['id']}/test/")
    alice.submit()
    events.drain()

    assert len(origin.requests) == 3


@pytest.mark.parametrize("as_date", [False, True])
def test_a_webhook_gets_nothing_for_as_long_as_it_asks(ada, alice, origin, as_date):
    hook(
        ada,
        origin.serve(
            "/hook", status=429, Retry_After=http_date(clock.now() + 7200) if as_date else "7200"
        ),
    )
    alice.submit()
    events.drain()
    origin.serve("/hook")
    alice.submit()

    for seconds, requests in ((0, 1), (7000, 1), (11_000, 3)):
        with clock.at(clock.now() + seconds):
            events.drain()
        assert len(origin.requests) == requests


@pytest.mark.parametrize(
    "url", ["https://", "http://[::1", "https://example.org:99999/", "http://127.0.0.2/hook"]
)
def test_an_address_that_no_webhook_could_reach_is_refused(ada, url):
    body = {"url": url, "events": ["post.created"]}

    assert list(ada.api("POST", "site/webhooks/", body, status=400)["fields"]) == ["url"]


def test_a_name_and_password_in_a_webhooks_address_are_sent(ada, origin):
    webhook = hook(ada, origin.serve("/hook").replace("//", "//bot:p%40ss@"))

    ada.api("POST", f"site/webhooks/{webhook['id']}/test/")

    assert origin.requests[0].headers["Authorization"] == f"Basic {b64encode(b'bot:p@ss').decode()}"


def test_a_token_without_the_scope_gets_no_private_words_by_push(alice, bob, origin):
    wanted = {"name": "Bot", "scopes": ["account"]}
    script = Person()
    script.token = alice.api("POST", "me/tokens/", wanted)["token"]
    device = subscribe(script, origin.serve("/push", status=201))

    bob.api("POST", "conversations/", {"to": "alice", "subject": "Plan", "text": "At five."})
    events.drain()

    assert device.read(origin.requests[0].body)["body"] == ""
