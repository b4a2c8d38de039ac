"""What leaves the site, and is taken back."""

import pytest

from tests.support.fediverse import Remote, ours

from .conftest import latest


@pytest.mark.parametrize("change", [{"visibility": "private"}, {"federated": False}])
def test_what_never_left_is_not_taken_back(ada, far, mike, micro, followed, change):
    mike.send("Follow", ours("user", ada.id))
    ada.api("PATCH", "sections/sea/", change)
    post = ada.submit(section="sea")
    comment = ada.comment(post)
    far.received(verify=False), micro.received()

    ada.api("DELETE", f"comments/{comment['id']}/")
    ada.api("DELETE", f"posts/{post['id']}/")

    assert far.summary(verify=False) + micro.summary(verify=False) == []


def test_a_comment_is_taken_back_though_its_post_was_moved_to_a_closed_section(
    ada, alice, mike, micro
):
    ada.api("POST", "sections/", {"name": "lounge", "title": "Lounge", "visibility": "members"})
    mike.send("Follow", ours("user", alice.id))
    comment = alice.comment(post := ada.submit())
    assert micro.summary()[-1] == "Create Note"

    ada.api("PATCH", f"moderation/posts/{post['id']}/", {"section": "lounge"})
    alice.api("DELETE", f"comments/{comment['id']}/")

    assert "Delete" in micro.summary()


@pytest.mark.parametrize("change", [{"mirror_of": ""}, {"visibility": "members"}])
def test_a_deletion_reaches_the_community_after_its_mirror_has_ended(
    ada, alice, far, community, change
):
    post = alice.submit(section="tides")
    assert far.summary() == ["Create Page"]

    ada.api("PATCH", "sections/tides/", change)
    alice.api("DELETE", f"posts/{post['id']}/")

    assert "Delete" in far.summary()


def test_a_deletion_reaches_those_who_followed_a_section_before_it_became_a_mirror(
    ada, alice, far, micro, followed
):
    post = alice.submit(section="sea")
    far.received()
    ada.api("PATCH", "sections/sea/", {"mirror_of": Remote(micro, "tides", "Group").id})

    alice.api("DELETE", f"posts/{post['id']}/")

    assert any("Delete" in each for each in far.summary(verify=False))


@pytest.mark.parametrize("how", ["by hand", "from a tag"])
def test_a_move_between_public_sections_deletes_nothing_for_the_authors_followers(
    ada, alice, mike, micro, sea, how
):
    mike.send("Follow", ours("user", alice.id))
    post = alice.submit(tags=["tides"])
    micro.received()

    if how == "by hand":
        ada.api("PATCH", f"moderation/posts/{post['id']}/", {"section": "sea"})
    else:
        ada.api("POST", "sections/", {"name": "tides", "title": "Tides", "from_tag": "tides"})

    assert "Delete" not in micro.summary()


def test_each_activity_that_is_passed_on_keeps_its_own_id(mike, far, followed):
    page = mike.create(mike.page(followed))
    far.received()
    deletion = mike.activity("Delete", page["id"])

    mike.deliver(deletion, undoing := mike.activity("Undo", deletion))

    sent = [each["object"] for each in far.received()]
    assert [each["id"] for each in sent[:2]] == [deletion["id"], undoing["id"]]
    assert len({each["id"] for each in sent}) == len(sent)


def test_a_correction_by_staff_is_not_sent_as_the_remote_authors_activity(
    mona, mike, far, followed
):
    creation = mike.send("Create", mike.page(followed))
    far.received()

    mona.api("PATCH", f"moderation/posts/{latest(mona)[0]['id']}/", {"title": "Corrected"})

    assert creation["id"] not in [each["object"]["id"] for each in far.received()]
