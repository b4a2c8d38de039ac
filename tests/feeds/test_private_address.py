from tests.support.feeds import titles_in
from tests.support.people import PASSWORD
from yolonews.core.background import events

ROUTE = "me/feed-address/"


def test_it_gives_the_timeline_without_signing_in(alice, bob, carol, syntax):
    alice.api("PUT", "users/bob/follow/")
    bob.submit("Followed")
    carol.submit("Not followed")
    events.drain()

    assert titles_in(alice.api("PUT", ROUTE)[f"{syntax}_url"]) == ["Followed"]


def test_there_is_none_until_it_is_asked_for(alice, visitor):
    assert alice.api("GET", ROUTE) == {"rss_url": None, "atom_url": None}
    assert alice.api("PUT", ROUTE) == alice.api("GET", ROUTE)
    for method in ("GET", "PUT", "DELETE"):
        visitor.api(method, ROUTE, status=401)


def test_replacing_or_revoking_it_ends_it(alice, visitor):
    old, new = (alice.api("PUT", ROUTE)["rss_url"] for _ in range(2))

    visitor.page(old, status=404)
    visitor.page(new)
    alice.api("DELETE", ROUTE)
    visitor.page(new, status=404)


def test_a_secret_opens_no_other_timeline(alice, bob, visitor):
    bob.api("PUT", ROUTE)
    address = alice.api("PUT", ROUTE)["rss_url"]

    visitor.page(address.replace(f"/{alice.id}-", f"/{bob.id}-"), status=404)
    for secret in (alice.id, f"{alice.id}-", "é", "9" * 30):
        visitor.page(f"/timeline/{secret}/rss", status=404)


def test_a_ban_or_closing_the_account_ends_it(alice, bob, mona, visitor):
    addresses = [person.api("PUT", ROUTE)["rss_url"] for person in (alice, bob)]

    mona.api("PUT", "moderation/users/alice/ban/", {"reason": "Spam"})
    bob.api("DELETE", "me/", {"password": PASSWORD, "erase": False})
    events.drain()

    for address in addresses:
        visitor.page(address, status=404)


def test_it_is_made_and_revoked_in_settings(alice, visitor):
    address = alice.send("/settings/feed", value=1).css_first("code.secret").text()
    assert titles_in(address) == []

    assert not alice.send("/settings/feed", value=0).css("code.secret")
    visitor.page(address, status=404)
