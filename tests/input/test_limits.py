"""Each documented limit, at it and just past it. Those of names and passwords are with sign-up."""

import pytest

from posts.comments.models import Comment
from tests.support.articles import Draft
from tests.support.reading import refusal_on


def words(count):
    """Limits count characters, however many bytes they take."""
    return ("é🎉" + "a" * 997 + "\n") * (count // 1000) + "a" * (count % 1000)


def line(count):
    return "🎉" * count


def link(count):
    return "https://example.org/".ljust(count, "a")


def tags(count):
    return [f"t{n}" for n in range(count)]


@pytest.fixture(autouse=True)
def no_hurry(settings):
    settings.RENDER_BUDGET = 60


@pytest.fixture
def site(alice):
    """Post 1, comment 2 and draft 3."""
    alice.comment(alice.submit(text="Words"))
    Draft(alice).add_link()


@pytest.mark.parametrize(
    ("method", "route", "field", "make", "limit"),
    [
        ("POST", "posts/", "title", line, 200),
        ("POST", "posts/", "url", link, 2048),
        ("POST", "posts/", "text", words, 200_000),
        ("POST", "posts/", "tags", tags, 12),
        ("PATCH", "posts/1/", "title", line, 200),
        ("PATCH", "posts/1/", "url", link, 2048),
        ("PATCH", "posts/1/", "text", words, 200_000),
        ("PATCH", "posts/1/", "tags", tags, 12),
        ("POST", "posts/1/comments/", "text", words, 20_000),
        ("PATCH", "comments/2/", "text", words, 20_000),
        ("POST", "news/", "title", line, 200),
        ("POST", "news/", "text", words, 200_000),
        ("POST", "news/", "tags", tags, 12),
        ("PATCH", "news/3/", "title", line, 200),
        ("PATCH", "news/3/", "text", words, 200_000),
        ("POST", "news/3/links/", "url", link, 2048),
        ("POST", "polls/", "title", line, 200),
        ("POST", "boards/free/messages/", "text", line, 500),
    ],
)
def test_a_value_is_taken_at_its_limit_and_told_the_limit_past_it(
    site, alice, method, route, field, make, limit
):
    body = {"title": "Words", "lang": "en", "answers": ["Yes", "No"]}
    unknown = alice.api(method, route, body | {"other": 1}, status=400)["fields"]
    body = {name: body[name] for name in body.keys() - unknown.keys()}

    error = alice.api(method, route, body | {field: make(limit + 1)}, status=400)
    answer = alice.api(method, route, body | {field: make(limit)})

    assert f"{limit:,}" in error["fields"][field][0]
    if field in answer and not route.startswith("news"):
        assert answer[field] == make(limit)


def test_an_article_cannot_grow_past_the_limit_by_paragraphs(alice):
    draft = Draft(alice, text=words(199_901))
    route = f"{draft.route}paragraphs/"

    assert "200,000" in alice.api("POST", route, {"text": "a" * 98}, status=400)["detail"]
    alice.api("POST", route, {"text": "a" * 97})


def test_a_link_is_measured_once_it_is_escaped(alice):
    error = alice.api("POST", "posts/", {"title": "A", "url": link(2047) + "é"}, status=400)

    assert "2,048" in error["detail"]


def test_a_browsers_line_break_counts_as_one_character(site, alice):
    path, text = "/posts/1/-/comment", words(20_000).replace("\n", "\r\n")

    assert "20,000" in refusal_on(alice.send(path, text=text + "a", status=400))
    alice.send(path, text=text)


def test_replies_go_200_deep(alice):
    post, author, parent_id = alice.submit(), alice.user, None
    for _ in range(200):
        parent_id = Comment.objects.add(author, post["id"], "Deeper", parent_id).id

    deepest = alice.comment(post, parent={"id": parent_id})
    body = {"text": "Too deep", "parent_id": deepest["id"]}
    error = alice.api("POST", f"posts/{post['id']}/comments/", body, status=400)

    assert deepest["depth"] == 200
    assert "200" in error["detail"]


@pytest.mark.parametrize(("size", "status"), [(2**21, 201), (2**21 + 1, 413)])
def test_a_body_can_have_two_megabytes(alice, size, status):
    body = {
        "title": "A story",
        "url": " " * (size - len('{"title":"A story","url":""}')),
    }

    answer = alice.api("POST", "posts/", body, status=status)

    assert status == 201 or "2 MB" in answer["detail"]


@pytest.mark.parametrize(("limit", "status"), [(0, 400), (1, 200), (100, 200), (101, 400)])
def test_a_list_has_1_to_100_results(visitor, limit, status):
    assert visitor.request("GET", f"posts/?limit={limit}").status_code == status
