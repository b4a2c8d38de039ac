import json

import pytest

from tests.support.hacker_news import every_item
from transfer.sources import json_stream
from transfer.sources.files import read_rows

TIME = 1_600_000_000
HITS = [
    {
        "objectID": "2",
        "_tags": ["comment"],
        "author": "dang",
        "created_at_i": TIME + 9,
        "created_at": "2020",
        "comment_text": "<p>So <i>true</i>",
        "parent_id": 1,
        "story_id": 1,
        "points": None,
    },
    {
        "objectID": "1",
        "_tags": ["story", "author_x"],
        "author": "x",
        "created_at_i": TIME,
        "title": "Q&amp;A on R&D",
        "story_text": "Words",
        "points": 42,
        "children": [2],
    },
]
NESTED = {
    "id": 1,
    "type": "story",
    "author": "x",
    "created_at_i": TIME,
    "title": "Q&A on R&D",
    "text": "Words",
    "points": 42,
    "options": [],
    "children": [
        {
            "id": 2,
            "type": "comment",
            "author": "dang",
            "created_at_i": TIME + 9,
            "text": "<p>So <i>true</i>",
            "children": [],
        }
    ],
}
OLDER_LOBSTERS = {
    "short_id": "abc123",
    "title": "Q&A on R&D",
    "url": "",
    "score": 42,
    "created_at": "2020-09-13T07:26:40.000-05:00",
    "description": "<p>Words</p>",
    "submitter_user": {"username": "x"},
    "tags": ["ask"],
    "comments": [
        {
            "short_id": "def456",
            "comment": "<p>So <em>true</em></p>",
            "indent_level": 1,
            "commenting_user": {"username": "dang"},
        }
    ],
}
FILES = {
    "search results": json.dumps({"nbHits": 2, "hits": HITS, "page": 0}),
    "pretty": json.dumps({"exhaustive": {"typo": True}, "hits": HITS}, indent=2),
    "a page on each line": "\n".join(json.dumps({"hits": [hit]}) for hit in HITS),
    "pretty pages": "\n".join(json.dumps({"hits": [hit]}, indent=1) for hit in HITS),
    "bare hits": json.dumps(HITS),
    "an item with its replies": json.dumps(NESTED, indent=4),
    "an older Lobsters story": json.dumps(OLDER_LOBSTERS),
}


@pytest.mark.parametrize("content", FILES.values(), ids=FILES)
def test_a_known_shape_is_read_whole(bring_in, content):
    assert bring_in(content) == ("Added 1 post, 1 comment; 0 already there.", [], "")

    story, comment = every_item()
    assert (story["title"], story["by"], story["score"], story["time"]) == (
        "Q&A on R&D",
        "x",
        42,
        TIME,
    )
    assert (story["text"], comment["by"], comment["text"]) == (
        "<p>Words</p>",
        "dang",
        "<p>So <em>true</em></p>",
    )


def test_code_keeps_its_language_and_an_item_its_tags(bring_in, visitor):
    text = '<pre><code class="language-rust">fn main() {}</code></pre>'

    bring_in(
        [{"id": 1, "type": "story", "title": "It&#x27;s here", "text": text, "tags": ["Rust"]}]
    )

    post = visitor.api("GET", "posts/1/")
    assert (post["title"], post["text"], post["tags"]) == (
        "It's here",
        "```rust\nfn main() {}\n```",
        ["rust"],
    )


def test_a_row_marked_deleted_is_not_published(bring_in, visitor):
    outcome = bring_in("title,deleted\nGone,TRUE\nHere,no\nAlso gone,1\nUnclear,maybe\n")

    assert [post["title"] for post in visitor.results("posts/?sort=latest")] == ["Here"]
    assert outcome.problems == ["Line 5: `deleted` must be true or false, not 'maybe'."]


def test_a_changed_name_is_told(bring_in):
    assert (
        "'José' can't be used here, and becomes 'Jose'"
        in bring_in([{"title": "A", "author": "José"}]).said
    )


def test_errors_are_grouped(bring_in):
    outcome = bring_in([{"title": "A", "score": f"x{n}"} for n in range(500)] + [{"title": ""}])

    assert len(outcome.problems) == 7
    assert outcome.problems[5:] == [
        "  … and 495 more like it.",
        "Line 501: The title can't be empty.",
    ]
    assert outcome.failure.startswith("Left out 501 rows")


@pytest.mark.parametrize("indent", [None, 1])
def test_json_is_read_the_same_in_pieces_of_any_size(tmp_path, monkeypatch, indent):
    stories = [{"title": f"Tides {n}", "score": 10**n} for n in range(5)]
    (path := tmp_path / "file").write_text(
        json.dumps({"total": 12345, "stories": stories}, indent=indent)
    )
    whole = list(read_rows(path))

    for size in range(1, 12):
        monkeypatch.setattr(json_stream, "READ_AT_ONCE", size)
        assert list(read_rows(path)) == whole
    assert [row.fields for row in whole] == stories
