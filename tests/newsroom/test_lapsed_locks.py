import pytest

from tests.support.reading import texts


@pytest.fixture
def lapsed(redis, draft, carol):
    draft.lock(carol)
    redis.delete(f"locks/{draft.id}/p/1")
    return draft


def test_a_late_save_goes_through_if_nobody_touched_the_paragraph(lapsed, alice, carol):
    lapsed.edit(alice, "Elsewhere.", 2)

    lapsed.edit(carol, "Late.")

    assert lapsed.texts == ["Late.", "Elsewhere."]


def test_it_is_refused_with_the_other_version_if_someone_did(lapsed, alice, carol):
    lapsed.edit(alice, "Hers.")

    refusal = lapsed.edit(carol, "Late.", status=409)

    assert (refusal["code"], refusal["current"]) == ("edit_conflict", {"text": "Hers."})
    assert lapsed.edit(carol, "Both.", version=refusal["version"])["text"] == "Both."


def test_the_page_shows_both_versions_and_then_lets_me_save(lapsed, alice, carol):
    lapsed.edit(alice, "Hers.")
    path = f"{lapsed.path}/edit/p/1"

    page = carol.send(path, text="Late.", version=1, status=409)

    assert texts(page, ".theirs pre, textarea") == ["Hers.", "Late."]
    carol.send(path, text="Both.", version=page.css_first("[name=version]").attrs["value"])
    assert lapsed.texts[0] == "Both."


def test_my_words_are_kept_if_the_paragraph_is_gone(lapsed, alice, carol):
    alice.api("DELETE", f"{lapsed.route}paragraphs/1/")

    page = carol.send(f"{lapsed.path}/edit/p/1", text="Late.", version=1, status=409)

    assert texts(page, "textarea") == ["Late."]
    assert page.css_first(".editor").attributes["action"].endswith("/edit/p/new")


def test_a_broken_reorganize_lock_does_not_overwrite_what_came_since(draft, alice, carol):
    draft.lock(carol, "")
    draft.unlock(alice, "")
    draft.edit(alice, "Hers.")

    refusal = carol.api("PATCH", draft.route, {"text": "All new."}, status=409)

    assert refusal["current"] == {"text": "Hers.\n\nSecond."}


def test_titles_and_links_are_guarded_by_their_versions(draft, alice, carol):
    link = draft.add_link()

    for route in (draft.route, f"{draft.route}links/{link['id']}/"):
        alice.api("PATCH", route, {"title": "Hers", "version": 2})
        refusal = carol.api("PATCH", route, {"title": "Late", "version": 2}, status=409)
        assert refusal["current"]["title"] == "Hers"
