import json

import pytest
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
    settings.FETCH_ALLOW = []
    subscribe(alice, origin.serve("/push"))
    webhook = hook(ada, origin.serve("/hook"))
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
