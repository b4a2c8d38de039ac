from tests.support.articles import Draft
from tests.support.concurrency import at_once
from tests.support.reading import texts
from yolonews.core import clock
from yolonews.core.background import events


def test_an_article_enters_the_lists_as_of_its_publication(visitor, alice, bob, carol, ada):
    bob.api("PUT", "users/alice/follow/")
    with clock.at(clock.now() - 30 * clock.DAY):
        draft = Draft(alice, tags=["sea"])
    with clock.at(clock.now() - 3600):
        story = alice.submit()
    bob.ids("feed/")

    article = draft.publish(ada)
    events.drain()

    for route in ("posts/?sort=latest", "posts/?sort=top", "feed/", "users/alice/posts/"):
        assert bob.ids(route) == [draft.id, story["id"]], route
    assert visitor.ids("tags/sea/posts/") == visitor.ids("news/") == [draft.id]
    assert (draft.read()["my_vote"], carol.vote(article)["score"]) == (1, 2)


def test_it_is_published_once_when_moderators_click_together(redis, candidate, alice, mona, ada):
    candidate.vote(mona)
    karma, route = alice.user.karma, f"moderation/{candidate.route}accept/"

    statuses = at_once(6, lambda n: (mona, ada)[n % 2].request("POST", route).status_code)

    assert sorted(statuses) == [200] + [409] * 5
    assert (alice.user.karma, candidate.read()["upvotes"]) == (karma + 50, 1)
    assert redis.xlen("audit.log") == 1


def test_all_who_wrote_it_are_credited(draft, visitor, alice, bob, carol, erin, ada):
    alice.api("PUT", f"{draft.route}invited/bob/")
    draft.edit(carol)
    draft.add_link(erin)

    page = visitor.page(draft.publish(ada)["path"])

    assert texts(page, ".credits") == ["Written by alice, carol, and erin."]


def test_only_a_long_article_gets_a_table_of_contents(visitor, alice, ada):
    outline = "# Sun & *moon*\n\n{}\n\n## Neap\n\n```\n# a comment\n```"
    short, long = (Draft(alice, text=outline.format("Words. " * n)).publish(ada) for n in (1, 300))

    page = visitor.page(long["path"])

    assert texts(page, ".contents a") == ["Sun & moon", "Neap"]
    targets = [page.css_first(entry.attrs["href"]).text() for entry in page.css(".contents a")]
    assert targets == ["Sun & moon", "Neap"]
    assert not visitor.page(short["path"]).css(".contents")


def test_a_correction_by_staff_reaches_the_public_page(draft, visitor, mona, ada):
    path = draft.publish(ada)["path"]
    visitor.page(path)

    draft.edit(mona, "Corrected.")

    assert "Corrected." in visitor.page(path).text()


def test_a_co_writer_is_credited_everywhere_but_not_once_reverted(alice, carol, erin, ada, visitor):
    draft = Draft(alice, text="The moon puls the sea towards it.")
    carol.api("POST", f"{draft.route}paragraphs/", {"text": "So does the sun, less."})
    draft.edit(erin, "The moon is made of cheese.")
    draft.edit(alice, "The moon puls the sea towards it.")

    draft.publish(ada)

    assert texts(visitor.page("/"), ".byline .author") == ["alice", "carol"]
    assert b"carol" in visitor.browser.get("/atom").content
    assert (visitor.ids("users/carol/posts/"), visitor.ids("users/erin/posts/")) == ([draft.id], [])
