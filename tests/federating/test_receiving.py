from itertools import permutations

import pytest

from tests.support import polls
from tests.support.fediverse import Remote, id_of, ours
from tests.support.people import Person
from tests.support.village import rewinder
from yolonews.core import clock
from yolonews.core.background import events

from .conftest import comments, latest, read, texts

WHY = {"reason": "Spam."}


def at(seconds):
    return clock.as_datetime(clock.now() + seconds).isoformat()


def test_a_remote_post_lands_in_its_section_and_is_passed_on(visitor, mike, far, followed):
    source = {"content": "It *rises*.", "mediaType": "text/markdown"}
    link = [{"type": "Link", "href": "https://example.org/tides"}]
    page = mike.page(
        followed,
        "Tides",
        source=source,
        content="<p>x</p>",
        attachment=link,
        language={"identifier": "fr"},
    )

    create = mike.send("Create", page)

    [post] = latest(visitor)
    wanted = {
        "title": "Tides",
        "text": "It *rises*.",
        "url": "https://example.org/tides",
        "author": mike.handle,
        "section": "sea",
        "language": "fr",
    }
    assert {name: post[name] for name in wanted} == wanted
    [passed_on] = (each["object"] for each in far.received())
    assert (passed_on["id"], passed_on["actor"], passed_on["object"]["id"]) == (
        create["id"],
        mike.id,
        page["id"],
    )
    assert visitor.page(post["path"]).css_first(f'a[href="{page["id"]}"]')
    assert visitor.browser.get(f"/users/{mike.handle}/original")["Location"] == mike.id


def test_a_note_that_mentions_a_group_becomes_a_post(visitor, mike, sea):
    mention = f'<span class="h-card"><a href="{sea}" class="mention">@<span>sea</span></a></span>'
    mike.create(
        mike.item(
            content=f"<p>{mention} Is it high?</p><p>Asking for a <b>friend</b>.</p>", cc=[sea]
        )
    )

    assert [(post["title"], post["text"]) for post in latest(visitor)] == [
        ("Is it high?", "Asking for a **friend**.")
    ]


def test_a_reply_notifies_only_the_members_whom_it_really_mentions(alice, bob, carol, mike):
    post = alice.submit()
    tag = [{"type": "Mention", "href": ours("user", bob.id)}]

    mike.create(
        mike.note(
            id_of(post),
            f'<p><a href="{ours("user", bob.id)}">@bob</a>, and our @carol</p>',
            tag=tag,
        )
    )

    assert texts(alice, post) == ["@bob, and our @carol"]
    assert [len(each.results("me/notifications/")) for each in (alice, bob, carol)] == [1, 1, 0]


def test_a_remote_author_edits_deletes_and_brings_back(alice, mike, far, followed):
    post = alice.submit(section="sea")
    note = mike.create(mike.note(id_of(post)))
    far.received()

    with clock.at(clock.now() + 3 * clock.DAY):
        mike.send("Update", note | {"content": "Later", "updated": at(0)})
    assert texts(alice, post) == ["Later"]
    deletion = mike.send("Delete", {"id": note["id"], "type": "Tombstone"})
    assert read(alice, post)["comment_count"] == 0
    mike.send("Undo", deletion)

    assert texts(alice, post) == ["Later"]
    assert far.summary() == [
        "Announce Update Note",
        "Announce Delete",
        "Announce Undo Delete",
        "Announce Create Note",
    ]


def test_an_edit_leaves_what_staff_corrected(mona, fay, sea):
    page = fay.create(fay.page(sea, "SHOUTING"))
    [post] = latest(mona)
    mona.api("PATCH", f"moderation/posts/{post['id']}/", {"title": "Calm"})

    fay.send("Update", page | {"content": "More"})

    assert (read(mona, post)["title"], read(mona, post)["text"]) == ("Calm", "More")


def test_remote_votes_count_only_where_a_section_says_so_and_never_give_karma(
    ada, alice, fay, mike, far, followed, redis
):
    post = alice.submit(section="sea")
    comment = alice.comment(post)
    fay.send("Like", id_of(post))
    assert read(alice, post)["score"] == 1
    ada.api("PATCH", "sections/sea/", {"remote_votes": True})
    far.received()

    like = mike.send("Like", id_of(post))
    mike.send("Dislike", id_of(comment))
    assert [read(alice, each)["score"] for each in (post, comment)] == [2, -1]
    assert redis.keys("*karma*") == []
    mike.send("Undo", like)

    assert read(alice, post)["score"] == 1
    assert far.summary() == ["Announce Like", "Announce Dislike", "Announce Undo Like"]


def test_a_poll_takes_remote_answers_where_remote_votes_count(ada, alice, mona, mike, fay):
    poll = polls.propose(alice, "Tea?", ("Yes", "No"))
    polls.accept(mona, poll)
    fay.create(fay.item(name="Yes", inReplyTo=id_of(poll), to=[ours("user", alice.id)]))
    ada.api("PATCH", "site/", {"remote_votes": True})

    for _twice in range(2):
        mike.create(mike.item(name="No", inReplyTo=id_of(poll), to=[ours("user", alice.id)]))

    assert [each["votes"] for each in alice.api("GET", f"polls/{poll['id']}/")["answers"]] == [0, 1]
    assert comments(alice, poll) == []


def test_a_poll_takes_piefeds_form_of_an_answer(ada, alice, mona, fay):
    poll = polls.propose(alice, "Tea?", ("Yes", "No"))
    polls.accept(mona, poll)
    ada.api("PATCH", "site/", {"remote_votes": True})

    for chosen in ("Perhaps", "No", "No"):
        fay.send("PollVote", id_of(poll), choice_text=chosen)

    assert [each["votes"] for each in alice.api("GET", f"polls/{poll['id']}/")["answers"]] == [0, 1]


@pytest.mark.parametrize("field", ["summary", "content"])
def test_a_report_reaches_the_moderators_and_hides_nothing(alice, mona, mike, settings, field):
    settings.REPORTS_TO_HIDE = 1
    post = alice.submit()
    mike.create(mike.note(id_of(post)))
    mona.api("PUT", f"moderation/users/{mike.handle}/vouch/", {})

    mike.send("Flag", [ours("user", alice.id), id_of(post)], **{field: "Rude"})

    [case] = mona.results("moderation/reports/")
    assert [(each["reporter"], each["reason"]) for each in case["reports"]] == [
        (mike.handle, "Rude")
    ]
    assert len(latest(Person())) == 1


def test_on_probation_a_post_waits_with_what_refers_to_it(
    ada, mona, visitor, mike, fay, far, followed
):
    ada.api("PATCH", "site/", {"probation": True, "confirmed_address": True})
    page = mike.create(mike.page(followed))
    fay.create(fay.note(page["id"]))
    assert latest(visitor) == far.received() == []

    mona.api("POST", "moderation/posts/1/approve/", {})

    assert far.summary() == ["Announce Create Page", "Announce Create Note"]
    assert texts(visitor, latest(visitor)[0]) == ["Hello"]


def test_remote_words_pass_the_same_rules_as_a_members(ada, alice, mona, mike, fay):
    ada.api("PATCH", "site/filters/", {"hold_words": ["casino"], "refuse_words": ["viagra"]})
    mona.api("PUT", "moderation/domains/spam.example/", WHY)
    post, locked = alice.submit(), alice.submit()
    mona.api("PUT", f"moderation/posts/{locked['id']}/lock/", WHY)
    for content in (
        "A casino",
        "Via<b>gra</b>",
        '<a href="https://spam.example/">Look</a>',
        "Fine",
    ):
        note = mike.create(mike.note(id_of(post), content))
    mike.create(mike.note(id_of(locked)))
    assert (texts(alice, post), texts(alice, locked)) == (["Fine"], [])

    mike.send("Update", note | {"content": "Now a casino"})
    fay.create(fay.note(id_of(post), "Before"))
    mona.api("PUT", f"moderation/users/{fay.handle}/ban/", WHY)
    fay.create(fay.note(id_of(post), "After"))

    assert set(texts(alice, post)) <= {"Before", ""}


def test_a_post_that_comes_too_soon_after_another_waits_its_turn(
    visitor, mike, sea, settings, redis
):
    settings.SUBMIT_INTERVAL = 900
    for title in ("One", "Two"):
        mike.create(mike.page(sea, title))
    assert len(latest(visitor)) == 1

    redis.delete(*redis.keys("*submitted_recently"))
    with clock.at(clock.now() + 901):
        events.drain()

    assert len(latest(visitor)) == 2


def test_a_picture_is_a_link_until_its_author_is_established(alice, mona, mike, micro, redis):
    post = alice.submit()
    file = [
        {"type": "Document", "mediaType": "image/png", "url": f"{micro.url}/b.png", "name": "B"}
    ]
    source = {
        "content": f"![A]({micro.url}/a.png) ![]({micro.url}/c.png) `vec![1]`",
        "mediaType": "text/markdown",
    }

    mike.create(mike.note(id_of(post), source=source, attachment=file))
    [comment] = comments(alice, post)
    assert (
        comment["html"].count("<a "),
        "<img" in comment["html"],
        "vec![1]" in comment["html"],
    ) == (3, False, True)
    assert redis.keys("img*") == [r for r in micro.requests if ".png" in r.path] == []

    mona.api("PUT", f"moderation/users/{mike.handle}/vouch/", {})
    mike.create(mike.note(id_of(post), source=source, attachment=file))
    assert comments(alice, post)[1]["html"].count('<img src="/img/') == 3


def test_what_is_not_public_or_not_for_this_site_is_not_stored(ada, alice, mike, sea, redis):
    ada.api("POST", "sections/", {"name": "lounge", "title": "Lounge", "visibility": "members"})
    post, closed = alice.submit(), alice.submit(section="lounge")

    mike.create(mike.note(id_of(post), to=[ours("user", alice.id)]))
    mike.create(mike.note(id_of(closed)))
    mike.create(mike.page(ours("section", 2)))
    mike.create(mike.item(content="To nobody here", cc=[ours("user", alice.id)]))
    mike.send("Like", id_of(closed))
    mike.send("Follow", ours("section", 2))

    assert (redis.get("items.last_id"), redis.get("users.last_id"), mike.server.received()) == (
        "2",
        "2",
        [],
    )


def test_a_remote_person_can_be_muted_but_not_written_to_or_handed_over(ada, alice, mike):
    post = alice.submit()
    mike.create(mike.note(id_of(post)))

    alice.api("PUT", f"me/mutes/user/{mike.handle}/")

    assert alice.results("comments/") == []
    assert (
        alice.request(
            "POST", "conversations/", {"to": mike.handle, "subject": "Hi", "text": "Hi"}
        ).status_code
        >= 400
    )
    ada.api(
        "PATCH",
        f"moderation/users/{mike.handle}/",
        {"username": "mike", "password": "correct horse"},
        status=409,
    )
    assert "first seen here" in alice.page(f"/users/{mike.handle}").text()


def test_a_profile_follows_its_server_and_goes_with_it(alice, visitor, micro):
    post, mike = alice.submit(), Remote(micro, "mike", summary="<p>A <script>x</script>sailor</p>")
    mike.create(mike.note(id_of(post)))
    assert visitor.api("GET", f"users/{mike.handle}/")["about"] == "A sailor"
    mike.send("Update", micro.publish(mike.document | {"summary": "Ashore"}))
    assert visitor.api("GET", f"users/{mike.handle}/")["about"] == "Ashore"

    mike.send("Delete", mike.id)
    mike.create(mike.note(id_of(post), "Back"))

    visitor.api("GET", f"users/{mike.handle}/", status=404)
    assert read(alice, post)["comment_count"] == 0


def test_pasting_a_remote_address_into_search_finds_the_copy(visitor, mona, mike, micro, sea):
    page = mike.create(mike.page(sea, url=f"{micro.url}/@mike/1"))
    note = mike.create(mike.note(page["id"]))
    [post] = latest(visitor)

    for address in (page["id"], page["url"], note["id"]):
        assert visitor.ids(f"search/?q={address}") == [post["id"]]
        assert "From afar" in visitor.page(f"/search?q={address}").text()
    mona.api("POST", f"moderation/posts/{post['id']}/remove/", WHY)
    assert visitor.ids(f"search/?q={page['id']}") == visitor.ids(f"search/?q={note['id']}") == []


def test_a_missing_parent_is_fetched(alice, mike, fay):
    post = alice.submit()

    mike.create(mike.note(fay.note(id_of(post), "First")["id"], "Second"))

    assert [(each["text"], each["depth"]) for each in comments(alice, post)] == [
        ("First", 0),
        ("Second", 1),
    ]


def test_repeats_and_disorder_end_in_the_same_state(ada, alice, mike, micro, redis):
    ada.api("PATCH", "site/", {"remote_votes": True})
    post = alice.submit()
    first, doomed = (micro.withdraw(mike.note(id_of(post), words)) for words in ("First", "Doomed"))
    reply = micro.withdraw(mike.note(first["id"], "Reply"))
    like = mike.activity("Like", id_of(post))
    groups = [
        ([like, mike.activity("Undo", like)], []),
        ([mike.activity("Create", doomed), mike.activity("Delete", doomed["id"])], []),
        (
            [
                mike.activity("Create", first),
                mike.activity("Create", reply),
                mike.activity("Update", first | {"content": "Older", "updated": at(-20)}),
                mike.activity("Update", first | {"content": "Newer", "updated": at(-10)}),
            ],
            ["Newer", "Reply"],
        ),
    ]
    rewind = rewinder(redis)

    for activities, wanted in groups:
        for order in permutations(activities):
            rewind()
            mike.deliver(*order, order[0])
            assert (read(alice, post)["score"], list(filter(None, texts(alice, post)))) == (
                1,
                wanted,
            )


def test_an_activity_is_stored_before_it_is_acknowledged(alice, mike, redis):
    post = alice.submit()

    assert mike.post(mike.activity("Create", mike.note(id_of(post)))).status_code == 202

    assert redis.llen(f"federation.lane:in/{mike.server.host}") == 1


def test_a_nodebb_vote_that_is_cast_again_under_the_same_id_counts(ada, alice, mike):
    ada.api("PATCH", "site/", {"remote_votes": True})
    post = alice.submit()
    like = mike.send("Like", id_of(post), id=f"{mike.id}#activity/like/1")
    mike.send("Undo", like)

    mike.deliver(like)

    assert read(alice, post)["score"] == 2
