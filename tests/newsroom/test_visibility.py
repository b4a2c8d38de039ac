import pytest

from gateways.hackernews.models import LISTS as STORY_LISTS
from tests.support.articles import Draft
from tests.support.boards import said, say
from tests.support.hacker_news import v0
from yolonews.core.background import events

PAGES = """
    / /latest /news /newsroom /comments /tags /modlog /stats /users/alice
    /search?q=bob /search?q=by:alice /sitemap.xml /sitemap-0.xml /v0/item/1.json
    /rss /atom /latest/rss /latest/atom /users/alice/rss /users/alice/atom
"""
LISTS = """
    posts/?sort=top posts/?sort=latest users/alice/posts/ tags/ tags/secret/posts/
    search/?q=secret search/?q=A+secret&sort=date search/?q=tag:secret search/?q=by:alice
"""


def bring_to(state, draft, admin):
    if state == "discarded":
        draft.author.api("POST", f"{draft.route}discard/")
    elif state != "draft":
        draft.submit()
    if state == "refused":
        draft.decide(admin, "refuse")


@pytest.mark.parametrize("state", ["draft", "candidate", "refused", "discarded"])
def test_nothing_of_an_unpublished_article_is_public(visitor, alice, bob, ada, state):
    bob.api("PUT", "users/alice/follow/")
    bob.ids("feed/")
    draft = Draft(alice, "A secret", "A secret for @bob.", tags=["secret"])
    link = draft.add_link()
    bring_to(state, draft, ada)
    events.drain()

    for path in PAGES.split():
        assert "secret" not in visitor.page(path).html, path
    for route in [*LISTS.split(), f"feed/{alice.id}/", "news/"]:
        assert visitor.results(route) == [], route
    assert bob.ids("feed/") == bob.ids("me/dashboard/") == []
    for route in (draft.route, f"posts/{draft.id}/", f"posts/{draft.id}/comments/"):
        visitor.api("GET", route, status=404)
    visitor.api("GET", f"boards/{draft.route}messages/", status=404)
    visitor.api("GET", f"{draft.route}revisions/", status=401)
    visitor.api("GET", "news/?state=draft", status=401)
    visitor.page(f"/posts/{draft.id}", status=404)
    visitor.page(f"/links/{link['id']}", status=404)
    assert "secret" not in visitor.page(draft.path).html
    visitor.page(f"/posts/{draft.id}/-/rss", status=404)
    for path in ("/tags/secret/rss", bob.api("PUT", "me/feed-address/")["rss_url"]):
        assert not visitor.page(path).css("item"), path
    assert v0(f"item/{draft.id}") is None
    assert v0("user/alice")["submitted"] == v0("updates")["items"] == []
    for name in STORY_LISTS:
        assert v0(f"{name}stories") == [], name


@pytest.mark.parametrize("state", ["draft", "candidate"])
def test_it_takes_no_vote_or_comment_even_from_those_who_see_it(draft, ada, state):
    bring_to(state, draft, ada)

    ada.vote({"id": draft.id}, status=404)
    ada.api("POST", f"posts/{draft.id}/comments/", {"text": "Early"}, status=404)


def test_any_member_reads_a_draft_and_talks_on_its_board(draft, bob):
    say(bob, "May I help?", f"news/{draft.id}")

    assert bob.ids("news/") == [draft.id]
    assert "Tides" in bob.page("/newsroom").text()
    page = bob.page(draft.path)
    assert all(words in page.text() for words in ("Second.", "May I help?", "takes 5 karma"))
    assert not page.css(".opens-editor")


def test_only_staff_and_its_writers_read_a_candidate(draft, alice, bob, carol, erin, mona):
    draft.edit(carol)
    draft.submit()

    for person in (alice, carol, mona):
        assert person.ids("news/?state=candidate") == [draft.read(person)["id"]]
    for person in (bob, erin):
        assert person.ids("news/?state=candidate") == []
        for route in (draft.route, f"{draft.route}revisions/1/", f"boards/{draft.route}messages/"):
            person.api("GET", route, status=404)
        for path in ("", "/history", "/edit/p/1"):
            person.page(draft.path + path, status=404)


def test_publication_opens_the_text_but_not_the_workshop(candidate, visitor, alice, bob, mona):
    candidate.vote(mona)
    candidate.decide(mona, "accept")

    public = candidate.read(visitor)
    assert (public["text"], public["votes_for"]) == ("First.\n\nSecond.", [])
    bob.api("GET", f"{candidate.route}revisions/", status=403)
    bob.api("GET", f"boards/{candidate.route}messages/", status=403)
    assert not bob.page(candidate.path).css(".workshop")
    assert said(alice, f"news/{candidate.id}")[-1] == "mona published the article."


def test_an_articles_board_leads_back_to_it(draft, alice):
    page = alice.send(f"/board/news/{draft.id}", message="", status=400)

    assert page.css(f"main a[href='{draft.path}']")
