import random

import pytest

from posts.comments.models import Comment
from posts.models import Post
from tests.support.reading import all_ids, ids_of, texts


@pytest.fixture
def post(alice):
    return alice.submit()


def load(author, post, parents):
    """One comment per entry of `parents`, which gives the position of its parent, or None."""
    ids = Post.objects.reserve_ids(len(parents))
    writing = {"text": "A remark", "mentions": "", "mentioned": []}
    common = {"actor": author.id, "post": post["id"], "writing": writing}
    Comment.objects.load(
        {**common, "id": own, "parent": None if parent is None else ids[parent]}
        for own, parent in zip(ids, parents, strict=True)
    )
    return list(ids)


def shown(page):
    return [int(comment.id.removeprefix("c")) for comment in page.css(".comment:not(.earlier)")]


def walk(reader, path):
    while path:
        page = reader.page(path)
        yield shown(page)
        path = (link := page.css_first("[rel=next]")) and link.attributes["href"]


def test_siblings_go_best_first_then_oldest_first_with_their_replies(alice, bob, carol, post):
    poor, plain, later, good = (alice.comment(post) for _ in range(4))
    first, better = alice.comment(post, parent=plain), alice.comment(post, parent=plain)
    bob.page(post["path"])

    carol.vote(poor, -1), carol.vote(good), carol.vote(better), bob.vote(better)

    order = ids_of([good, plain, better, first, later, poor])
    assert bob.ids(f"posts/{post['id']}/comments/") == shown(bob.page(post["path"])) == order


def test_a_permalink_shows_its_branch_and_the_way_up(settings, alice, post):
    top, branch, leaf, twig, _, _ = load(alice, post, [None, 0, 1, 1, 0, None])

    assert alice.page(f"/comments/{branch}").css(f".notice a[href='/comments/{top}']")
    settings.THREAD_PAGE_SIZE = 2
    assert list(walk(alice, f"/comments/{branch}")) == [[branch, leaf], [twig]]


@pytest.mark.parametrize("limit", [1, 7])
def test_pages_of_any_size_add_up_to_the_whole_tree(alice, post, limit):
    choose = random.Random(1).choice
    parents = [choose([None, *range(n)]) for n in range(40)]
    ids = load(alice, post, parents)

    def under(parent):
        return [i for n, p in enumerate(parents) if p == parent for i in (ids[n], *under(n))]

    assert all_ids(alice, f"posts/{post['id']}/comments/?limit={limit}") == under(None)


def test_a_deleted_comment_at_the_end_of_a_page_still_leads_to_its_replies(settings, alice, post):
    settings.THREAD_PAGE_SIZE = 2
    first, deleted, reply = load(alice, post, [None, None, 1])

    alice.api("DELETE", f"comments/{deleted}/")

    assert list(walk(alice, post["path"])) == [[first, deleted], [reply]]


def test_replies_go_two_hundred_deep_and_no_further(alice, visitor, post):
    chain = load(alice, post, [None, *range(199)])
    deepest = alice.comment(post, "The bottom", parent={"id": chain[-1]})

    body = {"text": "Below", "parent_id": deepest["id"]}
    error = alice.api("POST", f"posts/{post['id']}/comments/", body, status=400)

    assert (deepest["depth"], error["detail"]) == (200, "Replies go at most 200 deep.")
    assert texts(visitor.page(post["path"]), f"#c{chain[-1]} .comment .prose") == ["The bottom"]


@pytest.mark.leaves_damage  # none, but checking this many records would double the test's time
def test_a_thread_of_five_thousand_comments_opens_in_pages(alice, visitor, post):
    ids = load(alice, post, [n - 1 if n % 7 else None for n in range(5000)])

    pages = list(walk(visitor, post["path"]))

    assert [len(page) for page in pages] == [500] * 10
    assert [comment_id for page in pages for comment_id in page] == ids


def test_a_later_page_has_page_links_and_the_parents_of_its_first_comments(alice, post, settings):
    settings.THREAD_PAGE_SIZE = 2
    first, second, third, fourth, _ = load(alice, post, [None, 0, 1, None, None])

    page = alice.page(f"{post['path']}?page=2")

    assert [comment.id for comment in page.css(".earlier")] == [f"c{first}", f"c{second}"]
    assert shown(page) == [third, fourth]
    assert [link.text() for link in page.css_first(".pages").css("a")] == ["1", "2", "3"]
    found = alice.browser.get(f"/comments/{fourth}/thread")
    assert found.url == f"{post['path']}?page=2#c{fourth}"
