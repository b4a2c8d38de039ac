from tests.support import polls
from tests.support.articles import Draft
from tests.support.authenticator import Authenticator
from tests.support.boards import say
from tests.support.people import PASSWORD


def export(person):
    return person.api("GET", "me/export/")


def test_it_holds_all_that_a_member_wrote_and_nothing_of_others(alice, bob, mona):
    theirs = bob.submit("Theirs")
    story = alice.submit("Tides é", url="https://example.org/", text="*Why*", tags=["sea"])
    remark, removed = alice.comment(theirs, "First"), alice.comment(theirs, "Rude")
    bob.comment(story)
    mona.api("POST", f"moderation/comments/{removed['id']}/remove/", {"reason": "Rude"})
    draft, joint = Draft(alice), Draft(bob)
    bob.api("PUT", f"{joint.route}invited/alice/")
    polls.propose(alice)
    say(alice, "Hello")
    say(bob, "Hi")
    say(alice, "A typo", f"news/{joint.id}")

    data = export(alice)

    link, article, poll = data["posts"]
    assert [link[field] for field in ("title", "url", "text", "tags")] == [
        "Tides é",
        "https://example.org/",
        "*Why*",
        ["sea"],
    ]
    assert (article["state"], article["text"]) == ("draft", "First.\n\nSecond.")
    assert poll["answers"] == ["Tabs", "Spaces"]
    assert [(c["id"], c["text"], c["removed"]) for c in data["comments"]] == [
        (remark["id"], "First", False),
        (removed["id"], "Rude", True),
    ]
    assert sorted(data["articles"]) == [draft.id, joint.id]
    assert [(m["board"], m["text"]) for m in data["messages"]] == [
        ("free", "Hello"),
        (f"news/{joint.id}", "A typo"),
    ]


def test_it_holds_settings_and_choices(alice, bob, carol, mona):
    post, poll = bob.submit(), polls.propose(bob)
    polls.accept(mona, poll)
    polls.answer(alice, poll, 1)
    alice.vote(post)
    alice.api(
        "PATCH", "me/", {"about": "Sailor", "email": "alice@example.org", "password": PASSWORD}
    )
    alice.api("PATCH", "me/appearance/", {"theme": "dark", "css": "a {}"})
    alice.api("PUT", "users/bob/follow/")
    carol.api("PUT", "users/alice/follow/")
    alice.send("/settings/mutes", kind="word", value="crypto")

    data = export(alice)

    assert (data["account"]["about"], data["account"]["email"]) == ("Sailor", "alice@example.org")
    assert data["appearance"] == {"theme": "dark", "css": "a {}"}
    assert (data["following"], data["followers"]) == (["bob"], ["carol"])
    assert data["mutes"] == [{"kind": "word", "value": "crypto"}]
    assert data["votes"] == [{"id": post["id"], "value": 1}]
    assert data["poll_answers"] == [{"poll_id": poll["id"], "answer": "Spaces"}]


def test_it_holds_no_way_into_the_account(alice):
    app = Authenticator(alice)

    text = str(export(alice))

    for secret in (alice.token, alice.user.password_hash, app.totp.secret, *app.recovery_codes):
        assert secret not in text


def test_it_is_for_members_and_throttled(alice, visitor, settings):
    settings.RATE_LIMITS, settings.EXPORT_RATE = True, "1/hour"

    visitor.api("GET", "me/export/", status=401)
    export(alice)
    alice.api("GET", "me/export/", status=429)


def test_it_holds_paragraphs_in_others_articles_reports_and_invitees(alice, carol, visitor):
    draft = Draft(alice)
    carol.api("POST", f"{draft.route}paragraphs/", {"text": "Third, by Carol."})
    alice.api("POST", f"{draft.route}paragraphs/", {"text": "Fourth."})
    post = alice.submit()
    carol.api("POST", "reports/", {"kind": "post", "id": post["id"], "reason": "Off topic."})
    code = carol.api("POST", "me/invitations/")["code"]
    visitor.api(
        "POST", "users/", {"username": "dora", "password": "long enough", "invitation": code}
    )

    data = export(carol)

    assert [(c["article_id"], c["paragraphs"]) for c in data["contributions"]] == [
        (draft.id, ["Third, by Carol."])
    ]
    assert [(r["kind"], r["id"], r["reason"]) for r in data["reports"]] == [
        ("post", post["id"], "Off topic.")
    ]
    assert data["invitees"] == ["dora"]
    assert export(alice)["reports"] == export(alice)["contributions"] == []
