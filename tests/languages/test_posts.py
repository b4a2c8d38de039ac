import pytest

from tests.support import polls
from tests.support.articles import Draft
from tests.support.reading import texts


@pytest.fixture
def mixed(alice):
    return {
        code: alice.submit(code, tags=["sea"], language=code)["id"] for code in ("en", "fr", "ja")
    }


def test_a_post_is_in_its_writers_language_until_they_change_it(alice):
    alice.api("PATCH", "me/preferences/", {"language": "fr"})
    post, draft, poll = alice.submit(), Draft(alice), polls.propose(alice)
    routes = (f"posts/{post['id']}/", draft.route, f"polls/{poll['id']}/")

    assert [alice.api("GET", route)["language"] for route in routes] == ["fr"] * 3
    assert [alice.api("PATCH", r, {"language": "pt_BR"})["language"] for r in routes] == [
        "pt-br"
    ] * 3
    assert "language" in alice.api("PATCH", routes[0], {"language": "../x"}, status=400)["fields"]


def test_it_is_marked_up_and_labelled_unless_it_is_the_sites(mixed, visitor):
    page = visitor.page("/latest")

    assert [title.attributes["lang"] for title in page.css(".title")] == ["ja", "fr", "en"]
    assert texts(page, ".post .language") == ["ja", "fr"]


@pytest.mark.parametrize(
    "route", ["posts/?", "posts/?sort=latest&", "posts/?sort=best&", "tags/sea/posts/?", "feed/?"]
)
def test_lists_follow_the_members_choice_or_the_query(mixed, alice, bob, route):
    bob.api("PUT", "users/alice/follow/")
    for member in (alice, bob):
        member.api("PATCH", "me/preferences/", {"content_languages": ["fr", "en"]})

    assert sorted(bob.ids(route)) == [mixed["en"], mixed["fr"]]
    assert len(alice.ids(route)) == 3  # her own
    assert bob.ids(f"{route}language=ja") == alice.ids(f"{route}language=JA") == [mixed["ja"]]


def test_feeds_take_a_language_and_state_it(mixed, visitor):
    assert (
        visitor.page("/?language=fr").css_first("a.feed").attributes["href"] == "/rss?language=fr"
    )
    rss, atom = (
        visitor.browser.get(f"/{kind}?language=fr").content.decode() for kind in ("rss", "atom")
    )

    assert (rss.count("<item>"), rss.count(">fr</dc:language>"), rss.count("<language>fr<")) == (
        1,
        1,
        1,
    )
    assert atom.count('<entry xml:lang="fr">') == atom.count("<entry") == 1


def test_preferences_are_checked_saved_from_their_page_and_exported(alice):
    alice.send("/settings/language", time_zone="Mars/Olympus", status=400)
    page = alice.send(
        "/settings/language", language="fr", time_zone="Europe/Paris", content_languages=["", "de"]
    )

    assert texts(page, ".notice") == ["Enregistré."]
    assert (
        alice.api("GET", "me/export/")["preferences"].items()
        >= {"language": "fr", "content_languages": ["de"], "time_zone": "Europe/Paris"}.items()
    )
