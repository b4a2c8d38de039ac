"""Lists and threads are filled into frames that readers share."""

import re

import pytest
from django.template import engines
from jinja2 import UndefinedError

from posts.layout import UNKNOWN_IN_A_FRAME
from tests.support.people import Person
from tests.support.reading import texts
from yolonews.core import caching
from yolonews.core.caching.frames import Frame, slot

RANDOM_FIELD = re.compile(r'name="(csrfmiddlewaretoken|idempotency_key)" value="\w+"')
PATHS = (
    "/ /latest /timeline /saved /hidden /dashboard /comments /tags/sea /in/pier /in/pier/latest "
    "/users/alice /users/alice/comments /users/alice/followers /posts/1 /comments/2"
)


def test_a_part_is_escaped_unless_it_is_html_already():
    frame = Frame(f"<p>{slot('a')} {slot('b')} {slot('c')} {slot('a')}</p>")

    filled = frame.filled({"a": "<é>", "b": b"<hr>", "c": [b"<br>", b"<br>"]})

    assert filled.decode() == "<p>&lt;é&gt; <hr> <br><br> &lt;é&gt;</p>"


@pytest.mark.parametrize("use", ["viewer.username", "1 if viewer", "request.path", "visit.user"])
def test_a_frame_cannot_ask_who_is_reading(use):
    with pytest.raises(UndefinedError):
        engines["jinja2"].from_string("{{ " + use + " }}").render(dict(UNKNOWN_IN_A_FRAME))


def test_no_framed_template_names_the_reader(settings):
    """`viewer is not none` would pass the guard above, and be true."""
    folder = settings.BASE_DIR / "templates"
    framed = "posts/lists/*.html posts/profiles/*.html posts/thread.html posts/sections/list.html"
    others = "posts/comments/latest.html posts/comments/saved.html notifications/dashboard.html"
    files = [file for each in f"{framed} {others}".split() for file in folder.glob(each)]

    assert len(files) > 15
    assert [f.name for f in files if re.search(r"\b(viewer|request|visit)\b", f.read_text())] == []


def test_each_reader_gets_the_page_that_they_would_get_alone(alice, bob, carol, mona, ada):
    ada.api("POST", "sections/", {"name": "pier", "title": "Pier"})
    post = alice.submit(tags=["sea"], section="pier", text="Ebb")
    comment = bob.comment(post, "Flow, @alice")
    carol.vote(post), carol.vote(comment, -1), carol.api("PUT", "users/alice/follow/")
    bob.api("PUT", "me/mutes/tag/sea/")
    bob.send("/settings/appearance", theme="dark", stylesheet="body { color: red }")
    mona.api("PUT", "moderation/users/carol/block/", {"days": 1, "reason": "Loud"})
    readers = (alice, bob, carol, mona, ada, Person.join("dave"))

    def read(reader, path):
        return RANDOM_FIELD.sub("", reader.page(path).html)

    for path in PATHS.split():
        together = [[read(reader, path) for reader in readers] for _ in range(2)][-1]
        for reader, page in zip(readers, together, strict=True):
            caching.clear_all()
            assert page == read(reader, path), (path, reader.name)


def test_each_reader_gets_their_own_token_and_form_key(alice, bob):
    post = alice.submit()

    pages = [reader.page(post["path"]) for reader in (alice, bob, bob)]

    for name in ("csrfmiddlewaretoken", "idempotency_key"):
        assert len({page.css_first(f"[name={name}]").attributes["value"] for page in pages}) == 3


def test_a_notice_is_shown_once_and_to_its_reader_alone(alice, bob, carol):
    post = alice.submit()

    after = bob.send(f"/posts/{post['id']}/-/hide", next="/")

    assert len(texts(after, ".notice")) == 1
    assert texts(carol.page("/"), ".notice") == texts(bob.page("/"), ".notice") == []
