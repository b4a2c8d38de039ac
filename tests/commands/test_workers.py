"""Each web worker has caches of its own."""

import re

from django.conf import settings

from tests.support.processes import client

# Each is a new connection, which either worker may take.
VISITS = 12


def test_every_worker_shows_a_vote_a_comment_and_a_removal_on_the_next_request(
    new_site, alice, bob, mona
):
    site = new_site(REDIS_URL=settings.REDIS_URL, PAGE_CACHE_LIFETIME=3600).serve(
        "--only", "web", "--workers", "2"
    )
    post = alice.submit("Tides explained")

    def seen(text, person=None):
        cookie = {"Cookie": f"auth={person.token}"} if person else {}
        with client(site) as http:
            pages = (
                http.get(
                    post["path"], headers={"Connection": "close", **cookie}, follow_redirects=True
                )
                for _ in range(VISITS)
            )
            return {text in page.raise_for_status().text for page in pages}

    assert seen("High water") == seen('aria-pressed="true"', bob) == {False}

    bob.vote(post)
    comment = bob.comment(post, "High water")
    assert (
        seen("High water") == seen("High water", bob) == seen('aria-pressed="true"', bob) == {True}
    )

    mona.api("POST", f"moderation/comments/{comment['id']}/remove/", {})
    mona.api("POST", f"moderation/posts/{post['id']}/remove/", {})
    for text in ("High water", "Tides explained"):
        assert seen(text) == seen(text, bob) == {False}

    with client(site) as http:
        stylesheet = re.search(r"/static/css/base\.\w+\.css", http.get("/").text)[0]
        answer = http.get(stylesheet)
    assert "immutable" in answer.headers["Cache-Control"]
    assert answer.headers["Content-Encoding"] == "gzip"


def test_a_body_sent_in_chunks_is_read_and_held_to_the_limit(new_site, alice):
    site = new_site(REDIS_URL=settings.REDIS_URL, MAX_BODY_SIZE=100).serve("--only", "web")
    headers = {"Authorization": f"Bearer {alice.token}", "Content-Type": "application/json"}

    with client(site) as http:
        small, large = (
            http.post("/api/posts/", content=iter([b'{"title": "', title, b'"}']), headers=headers)
            for title in (b"In chunks", b"x" * 100)
        )

    assert (small.json()["title"], large.status_code) == ("In chunks", 413)
