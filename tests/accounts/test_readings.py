import pytest

from notifications.dashboard.models import Dashboard
from tests.support.reading import pages_of, texts
from yolonews.core import clock


@pytest.fixture
def post(alice, bob):
    """With one comment, which bob has read."""
    post = alice.submit()
    alice.comment(post, "Old")
    bob.page(post["path"])
    return post


def new_on(page):
    return texts(page, ".comment.new > details > .own-part .prose")


def test_nothing_is_new_on_a_first_visit(carol, post):
    assert texts(carol.page("/"), ".fresh") == new_on(carol.page(post["path"])) == []


def test_comments_since_the_last_visit_are_marked_once_and_for_that_reader(alice, bob, carol, post):
    alice.comment(post, "Fresh")

    assert new_on(bob.page(post["path"])) == ["Fresh"]
    assert new_on(bob.page(post["path"])) == new_on(carol.page(post["path"])) == []


def test_lists_count_the_new_comments_that_still_stand(alice, bob, visitor, post):
    comments = [alice.comment(post) for _ in range(4)]
    alice.api("DELETE", f"comments/{comments[0]['id']}/")

    assert texts(bob.page("/"), ".fresh") == ["3 new"]
    assert bob.results("posts/")[0]["new_comments"] == 3
    assert texts(visitor.page("/"), ".fresh") == []


def test_my_own_comment_is_not_new_to_me(bob, post):
    bob.comment(post)

    assert texts(bob.page("/"), ".fresh") == new_on(bob.page(post["path"])) == []


def test_neither_commenting_nor_a_permalink_marks_the_rest_as_read(alice, bob, post):
    alice.comment(post, "Fresh")

    bob.page(bob.comment(post)["path"])

    assert new_on(bob.page(post["path"])) == ["Fresh"]


def test_later_pages_of_a_thread_keep_their_marks(settings, alice, bob, post):
    settings.THREAD_PAGE_SIZE = 1
    alice.comment(post, "Fresh")

    following = bob.page(post["path"]).css_first("[rel=next]").attributes["href"]

    assert new_on(bob.page(following)) == ["Fresh"]


def test_later_pages_of_the_api_keep_their_marks(alice, bob, post):
    alice.comment(post), alice.comment(post)

    pages = pages_of(bob, f"posts/{post['id']}/comments/?limit=1")

    assert [comment["is_new"] for (comment,) in pages] == [False, True, True]


def test_an_answer_that_arrives_while_the_page_is_made_stays_unread(alice, bob, post):
    page_read_at = clock.now()
    with clock.at(page_read_at + 1):
        bob.comment(post)

    Dashboard.objects.mark_read(alice.user, [post["id"]], page_read_at)

    assert [p["new_comments"] for p in alice.results("me/dashboard/")] == [1]
