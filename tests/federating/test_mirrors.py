import orjson
import pytest

from federation.hosts.models import BYTES
from tests.support.fediverse import TYPE, Remote, Server, fetch, id_of, ours
from yolonews.core import clock
from yolonews.core.background import events, jobs

from .conftest import comments, latest, read, texts

WHY = {"reason": "Here."}


@pytest.fixture
def page(fay, community):
    community.announce(fay.activity("Create", page := fay.page(community.id)))
    return page


def test_a_new_mirror_has_its_communitys_latest_posts_and_pins_at_once(
    ada, visitor, fay, far, settings
):
    settings.SUBMIT_INTERVAL = 900
    ada.api("PATCH", "site/", {"probation": True})
    group = Remote(
        far, "tides", "Group", outbox=f"{far.url}/outbox", featured=f"{far.url}/featured"
    )
    link = [{"type": "Link", "href": "https://example.org/"}]
    old, new = (
        fay.page(group.id, "Old", published="2020-01-01T00:00:00Z", attachment=link),
        fay.page(group.id, "New", attachment=link),
    )
    far.publish(
        {
            "id": f"{far.url}/outbox",
            "orderedItems": [
                group.activity("Announce", fay.activity("Create", p)) for p in (new, old)
            ],
        }
    )
    far.publish({"id": f"{far.url}/featured", "orderedItems": [old]})
    ada.api("POST", "sections/", {"name": "tides", "title": "Tides"})

    assert (
        "hasn't answered"
        in ada.send("/in/tides/federation", mirror_of=group.id, federated="1").text()
    )

    [follow] = far.received()
    posts = latest(visitor)
    assert [(post["title"], post["pinned"]) for post in posts] == [("New", False), ("Old", True)]
    assert posts[1]["created_at"].startswith("2020")
    group.send("Accept", follow)
    assert visitor.api("GET", "sections/tides/")["mirror_state"] == "following"
    assert f"mirrors {group.handle}" in visitor.page("/in/tides").text()
    assert fetch(ours("section", 1)).status_code == 404


def test_a_poll_without_a_name_is_titled_by_its_question(visitor, fay, community):
    poll = fay.page(community.id) | {
        "type": "Question",
        "name": None,
        "content": "<p>Tea?</p><p>Be honest.</p>",
        "source": {"content": "Be honest.", "mediaType": "text/markdown"},
        "oneOf": [{"type": "Note", "name": "Yes"}],
    }

    community.announce(fay.activity("Create", poll))

    [post] = latest(visitor)
    assert (post["title"], read(visitor, post)["text"]) == ("Tea?", "Be honest.\n\n- Yes")


def test_a_mirror_that_cannot_be_is_refused_with_the_reason(ada, fay, far, sea, community):
    reasons = {
        "no such thing": "name@host",
        fay.id: "isn't a community",
        f"{far.url}/nothing": "404",
        community.id: "already",
    }
    for typed, reason in reasons.items():
        assert (
            reason in ada.api("PATCH", "sections/sea/", {"mirror_of": typed}, status=400)["detail"]
        )
    other = Remote(far, "other", "Group")
    ada.api("PATCH", "sections/sea/", {"mirror_of": other.id, "visibility": "private"}, status=400)


@pytest.mark.parametrize(
    "change", [{"mirror_of": ""}, {"visibility": "members"}, {"federated": False}]
)
def test_a_mirror_that_ends_unfollows_and_takes_no_more(ada, fay, far, community, change):
    assert ada.api("PATCH", "sections/tides/", change)["mirror_of"] == ""
    community.announce(fay.activity("Create", fay.page(community.id)))

    assert (far.summary(), ada.results("sections/tides/posts/")) == (["Undo Follow"], [])


def test_members_posts_replies_and_votes_go_to_the_community(alice, far, community, page):
    [theirs] = latest(alice)
    mine = alice.submit(section="tides")
    alice.comment(theirs)
    alice.vote(theirs)

    post, reply, like = sent = far.received()
    assert {each["audience"] for each in sent} == {community.id}
    assert (post["object"]["id"], reply["object"]["inReplyTo"], like["object"]) == (
        id_of(mine),
        page["id"],
        page["id"],
    )
    community.announce(*sent)
    assert (len(latest(alice)), len(comments(alice, theirs)), read(alice, theirs)["score"]) == (
        2,
        1,
        2,
    )


def test_the_communitys_comments_and_votes_arrive_from_any_host_and_in_a_list(
    alice, fay, mike, far, community, page
):
    note = mike.note(page["id"])

    community.send(
        "Announce", [mike.activity("Like", page["id"]), fay.activity("Dislike", note["id"])]
    )
    community.announce(page["id"], mike.note(page["id"], "By its id")["id"])

    [post] = latest(alice)
    assert (post["score"], [(each["text"], each["score"]) for each in comments(alice, post)]) == (
        2,
        [("By its id", 0), ("Hello", -1)],
    )
    assert far.received() == []


def test_its_moderators_remove_lock_pin_and_bar_here(alice, visitor, fay, far, community):
    mine = alice.submit(section="tides")
    comment = alice.comment(mine)
    removal, lock = (
        fay.activity("Delete", id_of(comment), summary="Rude."),
        fay.activity("Lock", id_of(mine)),
    )
    bar = fay.activity("Block", ours("user", alice.id), target=community.id, summary="Rude.")

    community.announce(
        removal, lock, bar, fay.activity("Add", id_of(mine), target=f"{far.url}/featured")
    )
    assert [read(visitor, mine)[name] for name in ("comment_count", "locked", "pinned")] == [
        0,
        True,
        True,
    ]
    alice.api("POST", "posts/", {"title": "Again", "section": "tides"}, status=403)
    assert f"{community.handle} removed" in visitor.page("/modlog").text()
    assert "Your comment was removed" in alice.page("/inbox").text()

    community.announce(*(fay.activity("Undo", each) for each in (removal, lock, bar)))
    community.announce(fay.activity("Remove", id_of(mine), target=f"{far.url}/featured"))
    assert [read(visitor, mine)[name] for name in ("comment_count", "locked", "pinned")] == [
        1,
        False,
        False,
    ]
    alice.submit(section="tides")


def test_a_bar_can_take_the_authors_items_with_it(visitor, fay, community, page):
    community.announce(fay.activity("Block", fay.id, target=community.id, removeData=True))

    assert latest(visitor) == []


def test_they_cannot_undo_what_staff_here_decided(mona, visitor, fay, far, community, page):
    [post] = latest(visitor)
    mona.api("POST", f"moderation/posts/{post['id']}/remove/", WHY)
    community.announce(fay.activity("Undo", fay.activity("Delete", page["id"], summary="")))
    assert latest(visitor) == far.received() == []

    mona.api("POST", f"moderation/posts/{post['id']}/restore/", WHY)
    community.announce(fay.activity("Delete", page["id"], summary=""))

    assert len(latest(visitor)) == 1


def test_overruling_their_removal_restores_nothing_there(alice, mona, fay, far, community):
    mine = alice.submit(section="tides")
    assert far.summary() == ["Create Page"]

    community.announce(fay.activity("Delete", id_of(mine), summary="No."))
    assert far.summary() == []
    mona.api("POST", f"moderation/posts/{mine['id']}/restore/", WHY)

    assert (far.summary(), len(latest(mona))) == (["Create Page"], 1)


def drop_after(days):
    with clock.at(clock.now() + days * clock.DAY):
        jobs.all_jobs()["mirrors"].run()
        events.drain()


@pytest.fixture
def thread(ada, alice, fay, mike, community):
    ada.api("PATCH", "site/filters/", {"hold_words": ["casino"]})
    page = fay.page(
        community.id, "Tides", attachment=[{"type": "Link", "href": "https://example.org/"}]
    )
    note = mike.note(page["id"])
    written = [
        (fay, page),
        (mike, note),
        (fay, fay.note(note["id"], "A casino")),
        (fay, fay.note(note["id"])),
    ]
    community.announce(*(author.activity("Create", item) for author, item in written))
    community.announce(mike.activity("Like", page["id"]), fay.activity("Like", note["id"]))
    return page


def test_a_thread_that_no_member_took_part_in_is_dropped_whole(
    ada, alice, fay, mike, thread, redis
):
    [post] = latest(alice)
    alice.api("PUT", f"users/{fay.handle}/follow/")
    assert alice.ids("feed/") == alice.ids("search/?q=tides") == [post["id"]]
    drop_after(89)
    assert len(latest(alice)) == 1

    drop_after(91)

    alice.api("GET", f"posts/{post['id']}/", status=404)
    assert (
        alice.ids("feed/")
        == alice.ids("search/?q=tides")
        == alice.ids(f"search/?q={thread['id']}")
        == []
    )
    left = (
        "post[:.]*",
        "comment*",
        "replies:*",
        "held",
        "user:*:*vote*",
        "user:*:unlisted",
        "federation.mirrored*",
    )
    assert [key for pattern in left for key in redis.keys(pattern)] == []
    assert {host["bytes"] for host in ada.results("moderation/hosts/")} == {BYTES["account"]}


@pytest.mark.parametrize("part", ["comment", "vote", "save", "subscribe"])
def test_one_that_a_member_took_part_in_stays(alice, thread, part):
    [post] = latest(alice)
    comment = comments(alice, post)[0]
    {
        "comment": lambda: alice.comment(post),
        "vote": lambda: alice.vote(comment),
        "save": lambda: alice.api("PUT", f"comments/{comment['id']}/saved/"),
        "subscribe": lambda: alice.api(
            "PUT", f"posts/{post['id']}/subscription/", {"state": "subscribed"}
        ),
    }[part]()

    drop_after(91)

    assert texts(alice, post).count("Hello") == 2


def test_a_nodebb_outbox_has_no_id_and_is_read_from_its_end(ada, monkeypatch):
    monkeypatch.setattr("federation.incoming.handling.BACKFILL", 2)
    with Server("nodebb") as forum:
        group, nina = (
            Remote(forum, "tides", "Group", outbox=f"{forum.url}/0"),
            Remote(forum, "nina"),
        )
        for number, title in enumerate(("Oldest", "Older", "New")):
            page = {
                "orderedItems": [group.activity("Announce", nina.page(group.id, title)["id"])],
                "prev": f"{forum.url}/{number - 1}" if number else None,
                "last": f"{forum.url}/2",
            }
            forum.serve(f"/{number}", orjson.dumps(page), Content_Type=TYPE)

        ada.api("POST", "sections/", {"name": "tides", "title": "Tides", "mirror_of": group.id})
        events.drain()

    assert [post["title"] for post in latest(ada)] == ["New", "Older"]


def test_a_post_that_its_community_no_longer_announces_is_removed(alice, visitor, fay, community):
    post = alice.submit(section="tides")
    fay.send("Undo", fay.activity("Announce", id_of(post)))
    assert len(latest(visitor)) == 1

    community.send("Undo", community.activity("Announce", id_of(post)))

    assert latest(visitor) == []
