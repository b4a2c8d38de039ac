"""The Python calls that the main pages take. Unlike a time, the count is the same on every machine."""

import sys

import pytest

from tests.core.test_round_trips import fill

# The path, whether a member reads it, and the calls. After a change that is worth its cost, put in the new count.
PAGES = [
    ("/", False, 113),
    ("/", True, 521),
    ("/posts/1/a-story", True, 770),
    ("/timeline", True, 597),
    ("/api/posts/", True, 874),
]
LEEWAY = 0.1  # for other versions of Python and of the libraries


def calls_for(reader, path):
    """From the request's arrival, without the test client's own work."""
    handler, calls = reader.browser.handler, 0
    get_response = handler.get_response

    def count(_frame, event, _argument):
        nonlocal calls
        calls += event == "call"

    def counted(request):
        sys.setprofile(count)
        try:
            return get_response(request)
        finally:
            sys.setprofile(None)

    handler.get_response = counted
    reader.page(path)
    del handler.get_response
    return calls


def test_the_main_pages_take_their_pinned_number_of_calls(alice, bob, visitor):
    fill(alice, bob, 35)

    # The least of a few, since the first fills caches.
    counts = [
        min(calls_for(bob if is_member else visitor, path) for _ in range(4))
        for path, is_member, _pinned in PAGES
    ]

    assert counts == pytest.approx([pinned for *_page, pinned in PAGES], rel=LEEWAY), counts
