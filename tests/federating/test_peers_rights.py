"""What a peer may do to what staff or another host have decided, and with pictures."""

from tests.support.fediverse import Remote, id_of, ours

from .conftest import comments, latest, read
from .steps import WHY, block, markdown, mirrored


def test_deleting_and_bringing_back_does_not_get_a_post_out_of_the_queue(ada, visitor, mike, sea):
    ada.api("PATCH", "site/filters/", {"hold_words": ["casino"]})
    page = mike.create(mike.page(sea))
    mike.send("Update", page | {"name": "A casino"})
    assert latest(visitor) == []

    mike.send("Undo", mike.send("Delete", page["id"]))

    assert latest(visitor) == []


def test_a_banned_author_brings_nothing_back(mona, visitor, mike, sea):
    deletion = mike.send("Delete", mike.create(mike.page(sea))["id"])
    mona.api("PUT", f"moderation/users/{mike.handle}/ban/", WHY)

    mike.send("Undo", deletion)

    assert latest(visitor) == []


def test_a_host_cannot_undo_a_removal_by_staff_outside_sections(mona, visitor, mike):
    page = mike.create(mike.page(ours("section", 0)))
    [post] = latest(visitor)
    mike.send("Undo", mike.send("Delete", page["id"], summary=""))
    mona.api("POST", f"moderation/posts/{post['id']}/remove/", WHY)

    mike.send("Undo", mike.activity("Delete", page["id"], summary=""))

    assert latest(visitor) == []


def test_a_host_cannot_write_into_the_public_log(ada, visitor, mike, micro, sea):
    ada.api("PATCH", "site/filters/", {"hold_words": ["casino"]})

    mike.send("Delete", mike.create(mike.page(sea))["id"], summary="Visit our casino")

    before = "casino" in visitor.page("/modlog").text()
    block(ada, micro)
    assert (before, "casino" in visitor.page("/modlog").text()) == (False, False)


def test_a_community_cannot_bring_back_what_an_author_on_a_third_host_deleted(
    visitor, mike, micro, community
):
    page, _post = mirrored(community, mike, visitor)
    deletion = mike.send("Delete", micro.withdraw(page, 410)["id"])

    community.announce(mike.activity("Undo", deletion))

    assert latest(visitor) == []


def test_a_community_cannot_take_down_a_pin_of_staffs(mona, fay, far, community):
    page, post = mirrored(community, fay, mona)
    mona.api("PUT", f"moderation/posts/{post['id']}/pin/", {"in_section": True})

    community.announce(fay.activity("Remove", page["id"], target=f"{far.url}/featured"))

    assert read(mona, post)["pinned"]


def test_an_authors_deletion_applies_to_a_mirrored_post_that_was_moved(mona, fay, sea, community):
    page, post = mirrored(community, fay, mona)
    mona.api("PATCH", f"moderation/posts/{post['id']}/", {"section": "sea"})

    community.announce(fay.activity("Delete", page["id"]))

    assert latest(mona) == []


def test_cleaning_a_text_does_not_make_a_picture_of_it(alice, mike, micro):
    post = alice.submit()

    mike.create(mike.note(id_of(post), source=markdown(f"![A\r\r\nB]({micro.url}/a.png)")))

    assert "<img" not in comments(alice, post)[0]["html"]


def test_cutting_a_profile_does_not_make_a_picture_of_its_code(alice, micro, settings):
    settings.MAX_ABOUT_LENGTH = 60
    mike = Remote(micro, "mike", summary=f"<code>![A]({micro.url}/a.png) {'x' * 60}</code>")

    mike.create(mike.note(id_of(alice.submit())))

    assert not alice.page(f"/users/{mike.handle}").css("img[src^='/img/']")
