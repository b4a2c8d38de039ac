"""A form acts on the version that it showed."""

import pytest
from selectolax.lexbor import LexborHTMLParser

from tests.support import polls
from tests.support.articles import Draft
from tests.support.moderating import logged, report
from tests.support.people import Person
from tests.support.reading import fields_of, filled_in, refusal_on, texts
from tests.support.village import IMAGE, Village
from tests.test_permissions import COLUMNS, rows
from yolonews.core.background import events


@pytest.fixture
def held(ada, alice):
    ada.api("PATCH", "site/filters/", {"hold_words": ["casino"]})
    return alice.submit(text="A casino")


def test_changes_to_different_fields_both_stand(alice):
    post = alice.submit("Tieds", text="Old")
    form = filled_in(alice.page(path := f"/posts/{post['id']}/-/edit"), "title")
    alice.api("PATCH", f"posts/{post['id']}/", {"text": "New"})

    alice.send(path, **form | {"title": "Tides"})

    saved = alice.api("GET", f"posts/{post['id']}/")
    assert (saved["title"], saved["text"]) == ("Tides", "New")


def test_two_changes_to_one_field_are_shown_side_by_side_and_then_saved(ada):
    form = filled_in(ada.page(path := "/moderation/site"), "name")
    ada.api("PATCH", "site/", {"name": "Theirs"})

    page = ada.send(path, status=409, **form | {"name": "Mine"})

    assert texts(page, ".theirs pre") == ["Theirs"]
    ada.send(path, **filled_in(page, "name"))
    assert ada.api("GET", "site/")["name"] == "Mine"


def test_the_queue_does_not_approve_words_that_it_never_showed(held, alice, mona, visitor):
    form = filled_in(mona.page("/moderation/queue"), "items")
    alice.api("PATCH", f"posts/{held['id']}/", {"text": "A casino, and pills"})

    page = mona.send(
        "/moderation/queue", **form, items=f"post-{held['id']}", action="accept", status=409
    )

    assert visitor.ids("posts/") == []
    assert "pills" in page.css_first(".as-shown").text()


def test_the_queue_shows_a_link_far_down(held, alice, mona):
    alice.api(
        "PATCH",
        f"posts/{held['id']}/",
        {"text": f"Casino {'words ' * 90}[x](https://far.example/)"},
    )

    assert mona.page("/moderation/queue").css(".as-shown a[href='https://far.example/']")


def test_a_swapped_suggestion_is_not_accepted(alice, bob, mona):
    post = alice.submit("Tieds")
    bob.send(path := f"/suggest/{post['id']}", title="Tides", tags="")
    [item] = mona.results("moderation/queue/")
    bob.send(path, title="Buy watches", tags="")

    body = {"items": [item["key"]], "action": "accept", "seen": {item["key"]: item["seen"]}}
    mona.api("POST", "moderation/queue/", body)

    assert "bob" in item["notes"][0]
    assert alice.api("GET", f"posts/{post['id']}/")["title"] == "Tieds"


def test_a_reported_item_says_that_it_has_changed(alice, bob, mona):
    post = alice.submit(text="Rude")
    report(bob, "post", post)
    alice.api("PATCH", f"posts/{post['id']}/", {"text": "Polite"})

    [item] = mona.results("moderation/queue/")

    assert item["has_changed"]
    assert "Polite" in item["html"]


def test_a_purge_asks_first_and_names_whom(ada, mona, visitor):
    ada.api("PATCH", "site/", {"probation": True})
    visitor.send("/signup", username="nina", password="a long password")
    visitor.send("/submit", title="Pills", url="https://pills.example/")
    [item] = mona.results("moderation/queue/")

    page = mona.send("/moderation/queue", items=item["key"], action="purge", reason="Spam")
    events.drain()

    assert "nina (posts: 1," in page.css_first("main").text()
    assert len(mona.results("moderation/queue/")) == 1
    mona.send("/moderation/queue", **filled_in(page, "confirmed"), confirmed="1")
    events.drain()
    assert mona.results("moderation/queue/") == []


def test_a_synonym_that_would_merge_a_tag_in_use_asks_first(alice, bob, mona):
    alice.submit(tags=["db"]), bob.submit(tags=["databases"])
    form = filled_in(mona.page(path := "/moderation/tags/databases"), "synonyms")

    page = mona.send(path, **form | {"synonyms": "db"})
    events.drain()

    assert "1 post is tagged db." in page.text()
    assert len(alice.ids("tags/databases/posts/")) == 1


def test_rewording_one_answer_while_adding_another_keeps_its_votes(alice, bob, mona):
    polls.accept(mona, poll := polls.propose(alice))
    polls.answer(bob, poll)
    page = mona.page(path := f"/polls/{poll['id']}")
    form, log = filled_in(page, "more_answers"), logged(mona)
    mona.send(path, **form)
    assert logged(mona) == log

    tabs = next(
        name for name, value in form.items() if name.startswith("answer_") and value == "Tabs"
    )
    changes = {tabs: "Real tabs", "more_answers": "Both", "changed_answers": "reworded"}
    mona.send(path, **form | changes | {"idempotency_key": "again"})

    assert polls.votes(bob, poll) == {"Real tabs": 1, "Spaces": 0, "Both": 0}


def test_restoring_does_not_drop_what_was_saved_since(alice, carol):
    draft = Draft(alice, text="One.")
    draft.edit(alice, "Two.")
    form = alice.page(f"{draft.path}/history/1").css_first(
        "[formaction*=restore], [action*=restore]"
    )
    carol.api("POST", f"{draft.route}paragraphs/", {"text": "Mine."})

    address = form.attributes.get("formaction") or form.attributes["action"]

    assert "changed" in refusal_on(alice.send(address, page=draft.path, status=409))
    assert "Mine." in alice.page(draft.path).text()


def test_small_contributions_are_credited_and_the_author_can_correct_that(
    alice, carol, erin, ada, visitor
):
    draft = Draft(alice, text="The moon puls the sea.")
    carol.api("POST", f"{draft.route}paragraphs/", {"text": "月は海を引く。"})
    draft.edit(erin, "The moon pulls the sea.")
    assert alice.api("GET", f"{draft.route}byline/") == {"names": ["carol", "erin"]}

    form = filled_in(alice.page(f"{draft.path}/byline"), "names")
    alice.send(f"{draft.path}/byline", **form | {"names": "carol"})
    draft.publish(ada)

    assert texts(visitor.page("/"), ".byline .author") == ["alice", "carol"]


def test_every_form_that_is_filled_in_says_what_it_showed(village_pages):
    for path, page in village_pages:
        if path.startswith("/inbox/drafts/"):  # it makes something new
            continue
        for form in page.css("form[method=post]"):
            typed = [
                f
                for f in form.css("textarea[name], input[type=text][name]")
                if "readonly" not in f.attributes
            ]
            sent = fields_of(form)
            for name in (each.attributes["name"] for each in typed):
                assert not sent[name].strip() or {f"was_{name}", "version", "seen"} & sent.keys(), (
                    path,
                    name,
                )


@pytest.fixture
def village_pages():
    village = Village()
    ids = village.ids | {"image": IMAGE, "image_hex": ""}
    people = village.people | {"visitor": Person()}

    def pages():
        for method, path, _fields, expected in rows():
            if method == "GET" and not path.startswith("/api/") and "ok" in expected:
                response = people[COLUMNS[expected.index("ok")]].browser.get(path.format(**ids))
                if not response.streaming and "html" in response.get("Content-Type", ""):
                    yield path, LexborHTMLParser(response.content.decode())

    return pages()


def test_a_refused_decision_shows_the_other_version_and_keeps_an_emptied_field(alice, mona):
    poll = polls.propose(alice, answers=("Tea", "Coffee", "Milk"))
    form = filled_in(mona.page(path := f"/polls/{poll['id']}"), "seen")
    milk = next(name for name, text in form.items() if text == "Milk" and "was_" not in name)
    alice.api("PATCH", f"polls/{poll['id']}/", {"title": "Theirs?"})

    page = mona.send(
        f"/moderation{path}", value="accept", status=409, **form | {"title": "Mine?", milk: ""}
    )

    assert texts(page, ".theirs pre") == ["Theirs?"]
    assert filled_in(page, "seen")[milk] == ""


def test_a_paragraph_that_was_taken_out_earns_no_credit(alice, carol):
    draft = Draft(
        alice,
        text="The harbour is the best place on the coast to watch the boats come in at the end of the day.",
    )
    carol.api(
        "POST", f"{draft.route}paragraphs/", {"text": "Buy watches at the best store on the net."}
    )
    alice.api("DELETE", f"{draft.route}paragraphs/2/")

    assert alice.api("GET", f"{draft.route}byline/") == {"names": []}


def test_saving_a_link_that_was_removed_says_so(alice):
    draft = Draft(alice)
    link = {"title": "Tables", "url": "https://example.org/", "lang": "en"}
    alice.api("POST", f"{draft.route}links/", link)
    [made] = alice.api("GET", draft.route)["links"]
    alice.api("DELETE", f"{draft.route}links/{made['id']}/")

    page = alice.send(f"{draft.path}/edit/l/{made['id']}", **link, status=409)

    assert "removed this link" in refusal_on(page)


def test_sending_back_notices_others_changes_but_not_ones_own(alice, mona, ada):
    draft = Draft(alice)
    draft.submit()
    route = f"moderation/news/{draft.id}/rewrite/"
    body = {"reason": "Too short.", "seen": ada.api("GET", draft.route)["modified_time"]}
    draft.edit(mona, "Mona's words.")

    assert ada.api("POST", route, body, status=409)["code"] == "changed_meanwhile"
    body["seen"] = ada.api("GET", draft.route)["modified_time"]
    draft.edit(ada, "Ada's words.")
    ada.api("POST", route, body)
