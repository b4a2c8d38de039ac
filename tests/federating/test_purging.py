"""What a block of a host, an erasure, and dropping a mirrored thread leave behind."""

import pytest

from tests.support import polls
from tests.support.fediverse import Remote, id_of, ours
from tests.support.origins import picture
from tests.support.people import PASSWORD
from yolonews.core.background import events

from .conftest import comments, latest
from .steps import WHY, block, markdown, mirrored
from .test_mirrors import drop_after


def test_a_block_purges_the_words_of_an_account_that_was_closed(ada, visitor, mike, micro, sea):
    mike.create(mike.page(sea))
    mike.send("Delete", mike.id, removeData=False)
    events.drain()

    block(ada, micro)

    assert latest(visitor) == []


def test_a_block_ends_the_bars_that_its_community_set(ada, alice, fay, far, community):
    community.announce(fay.activity("Block", ours("user", alice.id), target=community.id))

    block(ada, far)

    alice.submit(section="tides")


def test_a_block_takes_back_answers_to_a_poll(ada, alice, mona, mike, micro):
    ada.api("PATCH", "site/", {"remote_votes": True})
    polls.accept(mona, poll := polls.propose(alice, "Tea?", ("Yes", "No")))
    mike.create(mike.item(name="No", inReplyTo=id_of(poll)))

    block(ada, micro)

    assert [each["votes"] for each in alice.api("GET", f"polls/{poll['id']}/")["answers"]] == [0, 0]


def test_a_block_does_not_scan_the_whole_site_for_each_account(ada, alice, micro, redis):
    post = alice.submit()
    for n in range(20):
        Remote(micro, f"mike{n}").send("Like", id_of(post))
    redis.config_resetstat()

    block(ada, micro)

    assert redis.info("commandstats").get("cmdstat_scan", {"calls": 0})["calls"] < 20


def test_an_erasure_leaves_no_address_with_the_authors_name(alice, mike, micro, redis):
    mike.create(mike.note(id_of(post := alice.submit()), id=f"{micro.url}/users/mike/statuses/1"))
    [comment] = comments(alice, post)

    mike.send("Delete", mike.id)
    events.drain()

    assert "mike" not in str(redis.hgetall(f"comment:{comment['id']}"))


def touch(part, post, comment, ada, carol, mona):
    route, sure = f"moderation/posts/{post['id']}", WHY | {"password": PASSWORD}
    {
        "hidden": lambda: carol.api("PUT", f"posts/{post['id']}/hidden/"),
        "read": lambda: carol.api("PUT", f"posts/{post['id']}/read/"),
        "suggested": lambda: carol.api("POST", f"posts/{post['id']}/suggestions/", {"title": "B"}),
        "reported": lambda: carol.api("POST", "reports/", WHY | {"kind": "post", "id": post["id"]}),
        "removed": lambda: mona.api("POST", f"{route}/remove/", WHY),
        "pruned": lambda: mona.api("POST", f"moderation/comments/{comment['id']}/remove/", WHY),
        "erased": lambda: ada.api("POST", f"moderation/comments/{comment['id']}/erase/", sure),
        "corrected": lambda: mona.api("PATCH", f"{route}/", {"title": "B", "tags": ["sea"]}),
        "locked": lambda: mona.api("PUT", f"{route}/lock/", WHY),
        "purged": lambda: mona.api("POST", f"moderation/users/{post['author']}/purge/", WHY),
        "converted": lambda: mona.api("POST", f"posts/{post['id']}/convert/"),
        "followed": lambda: (carol.api("PUT", "sections/tides/follow/"), carol.ids("feed/")),
    }[part]()


PAGES = (
    "/ /latest /active /best /comments /modlog /stats /timeline /hidden /inbox /dashboard /tags "
    "/moderation /moderation/reports /moderation/messages /moderation/images /newsroom /in/tides "
    "/sitemap-0.xml /v0/updates.json /newest.json /comments.rss /api/moderation/queue/"
)


@pytest.mark.parametrize(
    "part",
    [
        "hidden",
        "read",
        "suggested",
        "reported",
        "removed",
        "pruned",
        "erased",
        "corrected",
        "locked",
        "purged",
        "converted",
        "followed",
    ],
)
def test_a_dropped_thread_leaves_nothing_dangling(
    ada, carol, mona, fay, mike, community, redis, part
):
    page, post = mirrored(community, fay, carol, content="Words")
    community.announce(mike.activity("Create", note := mike.note(page["id"])))
    community.announce(mike.activity("Like", page["id"]), fay.activity("Like", note["id"]))
    touch(part, post, comments(carol, post)[0], ada, carol, mona)

    drop_after(91)

    for path in PAGES.split():
        for person in (carol, ada):
            assert person.browser.get(path).status_code < 500, path
    carol.api("GET", "me/export/")
    assert redis.keys(f"post[:.]*{post['id']}*") == []


def test_a_dropped_threads_pictures_go_with_it(mona, fay, far, community, redis):
    mirrored(community, fay, mona)
    mona.api("PUT", f"moderation/users/{fay.handle}/vouch/", {})
    address = far.serve("/a.png", picture(), Content_Type="image/png")
    _page, post = mirrored(community, fay, mona, source=markdown(f"![A]({address})"))
    assert mona.browser.get(mona.page(post["path"]).css_first(".prose img").attrs["src"]).content

    drop_after(91)

    assert redis.keys("img*") == []
