import pytest

from tests.support.articles import Draft
from tests.support.concurrency import at_once
from tests.support.reading import refusal_on, texts


@pytest.mark.parametrize(
    ("text", "paragraphs"),
    [
        ("a\nb\n\n \n\nc", ["a\nb", "c"]),
        ("a\r\n\r\nb", ["a", "b"]),
        ("a\n\n```\nx\n\ny\n```\n\nb", ["a", "```\nx\n\ny\n```", "b"]),
        ("~~~~\n```\n\n```\n~~~~\n\nb", ["~~~~\n```\n\n```\n~~~~", "b"]),
        ("a\n\n    x\n\n    y\n\nb", ["a", "    x\n\n    y", "b"]),
        ("- a\n\n  ```\n  x\n\n  y\n  ```\n\nb", ["- a\n\n  ```\n  x\n\n  y\n  ```", "b"]),
        ("```\nleft\n\nopen", ["```\nleft\n\nopen\n```"]),
    ],
)
def test_text_is_split_at_blank_lines_but_never_inside_code(alice, text, paragraphs):
    assert Draft(alice, text=text).texts == paragraphs


def test_an_indented_code_block_survives_being_edited(alice):
    draft = Draft(alice, text="a\n\n    x\n\n    y")

    draft.edit(alice, "    x\n\n    z", 2)

    assert draft.texts == ["a", "    x\n\n    z"]


def test_paragraphs_are_added_split_and_removed_in_place(draft, alice):
    route = f"{draft.route}paragraphs/"

    alice.api("POST", route, {"text": "Last."})
    added = alice.api("POST", route, {"text": "Between.", "after": 1})
    draft.edit(alice, "One.\n\nTwo.")
    alice.api("DELETE", f"{route}2/")

    assert added["text"] == "Between."
    assert draft.read()["text"] == "One.\n\nTwo.\n\nBetween.\n\nLast."
    draft.edit(alice, paragraph=2, status=404)
    draft.edit(alice, " ", status=400)


def test_reorganizing_keeps_the_paragraphs_that_it_leaves_alone(draft, alice):
    before = draft.read()["paragraphs"]

    after = alice.api("PATCH", draft.route, {"text": "New.\n\nFirst.\n\nSecond."})["paragraphs"]

    assert after[1:] == before


def test_title_and_tags_are_edited_apart(draft, alice):
    alice.api("PATCH", draft.route, {"tags": ["sea"]})
    article = alice.api("PATCH", draft.route, {"title": "Spring tides"})

    assert (article["title"], article["tags"]) == ("Spring tides", ["sea"])
    assert draft.texts == ["First.", "Second."]


def test_the_length_limit_is_on_the_whole_article(settings, draft, alice):
    settings.MAX_TEXT_LENGTH = 20

    alice.api("POST", f"{draft.route}paragraphs/", {"text": "Ten more.."}, status=400)


def test_simultaneous_additions_are_all_kept(draft, carol):
    at_once(8, lambda n: carol.api("POST", f"{draft.route}paragraphs/", {"text": f"No. {n}"}))

    assert sorted(draft.texts[2:]) == [f"No. {n}" for n in range(8)]


def test_a_repeated_request_adds_once(draft, alice):
    route, key = f"{draft.route}paragraphs/", {"Idempotency-Key": "k"}

    first, again = (alice.api("POST", route, {"text": "Third."}, **key) for _ in range(2))

    assert (again, len(draft.texts)) == (first, 3)


def test_the_forms_preview_refuse_and_save(alice):
    previewed = alice.send("/newsroom/new", title="Tides", text="*Moon*", preview=1)
    assert (texts(previewed, ".preview em"), alice.ids("news/")) == (["Moon"], [])
    alice.send("/newsroom/new", title="Tides", text="One.\n\nTwo.")

    previewed = alice.send("/newsroom/1/edit/p/1", text="*Sun*", version=1, preview=1)
    assert texts(previewed, ".preview em") == ["Sun"]
    assert "empty" in refusal_on(alice.send("/newsroom/1/edit/title", title="", status=400))
    alice.send("/newsroom/1/edit/p/new", text="Three.")
    page = alice.send("/newsroom/1/edit/p/2", action="remove", version=1)

    assert texts(page, ".part .prose") == ["One.", "Three."]
