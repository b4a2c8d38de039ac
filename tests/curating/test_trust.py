import base64
import hashlib
import json

from moderation.sanctions.models import Dossier
from tests.support.people import PASSWORD, Person
from tests.support.reading import texts
from yolonews.core.background import events


def report(member, post):
    member.api("POST", "reports/", {"kind": "post", "id": post["id"], "reason": "Bad"})


def queue(moderator):
    return moderator.results("moderation/queue/?limit=100")


def test_a_spam_wave_reaches_nobody_and_is_cleared_at_once(
    probation, newcomer, mona, alice, bob, visitor
):
    honest = alice.submit("An honest story", text="Words")
    bob.comment(honest)
    alice.api("PUT", "me/notifications/read/")
    wave = [newcomer(f"spammer{n}") for n in range(50)]
    nina = newcomer("nina", "198.51.100.7")
    hers = nina.submit("My first post", text="Hello")
    spam = [
        each.submit(f"Pills {each.name}", url=f"https://pills.example/{each.name}", text="@bob")
        for each in wave
    ]
    for n, spammer in enumerate(wave):
        spammer.comment(honest, "Pills for @bob at https://pills.example/")
        report(spammer, honest)
        spammer.vote(honest)
        spammer.vote(spam[n - 1], status=404)
        spammer.api("POST", "me/invitations/", status=403)
        spammer.api(
            "POST", "conversations/", {"to": "bob", "subject": "Pills", "text": "Pills"}, status=403
        )
        spammer.api("POST", "news/", {"title": "Pills"}, status=403)
    events.drain()

    for path in (
        "/",
        "/latest",
        "/active",
        "/comments",
        "/rss",
        honest["path"],
        "/search?q=story",
        "/users/spammer3",
        "/users/spammer3/comments",
    ):
        assert "pills" not in visitor.browser.get(path, follow=True).content.decode().lower(), path
    assert [(p["id"], p["score"], p["comment_count"]) for p in visitor.results("posts/")] == [
        (honest["id"], 1, 1)
    ]
    assert alice.results("me/notifications/?unread=true") == bob.results("me/notifications/") == []

    mona.api("POST", f"moderation/posts/{hers['id']}/approve/")
    ticked = [box.attributes["value"] for box in mona.page("/moderation/queue").css("[name=items]")]
    mona.send("/moderation/queue", items=ticked, action="purge", reason="Spam", confirmed="1")
    events.drain()

    assert queue(mona) == []
    assert set(visitor.ids("posts/")) == {honest["id"], hers["id"]}
    assert not nina.submit("My second", text="Again")["held"]


def test_a_held_comment_shows_to_its_author_and_notifies_once_approved(
    probation, newcomer, mona, alice, visitor
):
    post, nina = alice.submit(text="x"), newcomer("nina")
    held = nina.comment(post, "See https://a.example/")

    assert "waits for approval" in nina.page(post["path"]).text()
    assert "Votes still needed" in nina.page("/submit").text()
    visitor.api("GET", f"comments/{held['id']}/", status=404)
    mona.api("POST", f"moderation/comments/{held['id']}/approve/")
    assert visitor.ids(f"posts/{post['id']}/comments/") == [held["id"]]
    assert len(alice.results("me/notifications/")) == 1


def test_vouching_ends_probation(probation, newcomer, mona, alice):
    post, nina = alice.submit(text="x"), newcomer("nina")

    mona.api("PUT", "moderation/users/nina/vouch/")
    nina.vote(post)

    assert not nina.api("GET", "me/standing/")["on_probation"]
    assert alice.results("posts/")[0]["score"] == 2


def test_reports_hide_a_post_until_staff_look_and_wrong_reporters_lose_weight(mona, alice, visitor):
    reporters = [Person.join(f"member{n}") for n in range(4)]
    hidden = []
    for n in range(4):
        post = alice.submit(f"Post {n}", text="x")
        for member in reporters:
            report(member, post)
        hidden.append(post["id"] not in visitor.ids("posts/"))
        mona.api(
            "POST", "moderation/queue/", {"items": [queue(mona)[0]["key"]], "action": "accept"}
        )

    assert hidden == [True, True, True, False]
    assert len(visitor.ids("posts/")) == 4


def test_repeats_and_watched_words_are_held_or_refused(ada, alice, bob):
    ada.api("PATCH", "site/filters/", {"hold_words": ["Casino"], "refuse_words": ["slur"]})
    posts = [alice.submit(f"Post {n}", text="x") for n in range(4)]

    assert [bob.comment(post, "https://a.example/")["held"] for post in posts] == [
        False,
        False,
        False,
        True,
    ]
    assert bob.comment(posts[0], "A CASINO!")["held"]
    bob.api("POST", f"posts/{posts[0]['id']}/comments/", {"text": "a slur"}, status=400)


def test_a_ring_is_pointed_out_and_its_votes_undone(newcomer, mona, alice):
    ring = [newcomer(f"ring{n}", f"192.0.2.{n}") for n in range(3)]
    for n, post in enumerate([each.submit(text=each.name) for each in ring]):
        ring[n - 1].vote(post), alice.vote(post)

    (found,) = mona.results("moderation/rings/")
    mona.api("POST", "moderation/rings/", {"usernames": found["usernames"]})

    assert [post["score"] for post in alice.results("posts/")] == [2, 2, 2]
    assert mona.results("moderation/rings/") == []


def test_the_invitation_tree(newcomer, mona):
    first = newcomer("first", invitation=mona.api("POST", "me/invitations/")["code"])
    for name in ("second", "third"):
        newcomer(name, invitation=first.api("POST", "me/invitations/")["code"])

    page = mona.page("/moderation/users/first/invitations")

    assert sorted(texts(page, ".tree ul ul a")) == ["second", "third"]


def test_an_applicant_waits_and_is_answered_by_mail(ada, visitor, mailoutbox):
    ada.api("PATCH", "site/", {"sign_up": "application"})
    account = {"username": "nina", "password": PASSWORD}
    visitor.send("/signup", **account, email="nina@example.org", answer="I like tides.")
    visitor.api("POST", "auth/login/", account, status=403)

    (waiting,) = queue(ada)
    ada.api("POST", "moderation/queue/", {"items": [waiting["key"]], "action": "accept"})
    events.drain()

    assert (waiting["kind"], waiting["text"]) == ("application", "I like tides.")
    assert any(
        "application" in mail.subject.lower()
        for mail in mailoutbox
        if mail.to == ["nina@example.org"]
    )
    assert visitor.api("POST", "auth/login/", account)["token"]


def test_a_proof_of_work_opens_the_door_once(ada, visitor, settings):
    settings.PROOF_OF_WORK_SIZE, settings.SIGNUP_RATE = 50, "100/hour"
    ada.api("PATCH", "site/", {"proof_of_work": True})
    task = visitor.api("GET", "auth/challenge/")
    number = next(
        n
        for n in range(51)
        if hashlib.sha256(f"{task['salt']}{n}".encode()).hexdigest() == task["challenge"]
    )
    del task["maxnumber"]
    proof = base64.b64encode(json.dumps(task | {"number": number}).encode()).decode()

    for name, altcha, status in (
        ("none", "", 400),
        ("list", "W10=", 400),
        ("nina", proof, 201),
        ("again", proof, 400),
    ):
        visitor.api(
            "POST",
            "users/",
            {"username": name, "password": PASSWORD, "altcha": altcha},
            status=status,
        )


def test_a_bot_is_labelled_cannot_vote_and_can_be_muted(ada, alice, bob):
    post, other = bob.submit(text="x"), ada.submit(text="y")
    ada.api("PUT", "moderation/users/bob/bot/")
    events.drain()

    bob.vote(other, status=403)
    assert alice.api("GET", f"posts/{post['id']}/")["is_bot"]
    alice.api("PUT", "me/mutes/bots/all/")
    assert alice.ids("posts/") == [other["id"]]


def test_what_reports_hid_never_stays_hidden_without_them(mona, alice, visitor):
    reporters = [Person.join(f"member{n}") for n in range(4)]
    removed, wronged = alice.submit(text="x"), alice.submit(text="y")
    for member in reporters:
        report(member, removed), report(member, wronged)
    mona.api("PATCH", f"moderation/posts/{wronged['id']}/", {"title": "Corrected"})
    assert alice.results("me/notifications/")[0]["kind"] == "moderation"

    mona.api("POST", f"moderation/posts/{removed['id']}/remove/", {"reason": "Rude."})
    for member in reporters:
        Dossier.objects.start_purge(mona.user, member.user, "A mob")
    events.drain()

    assert visitor.api("GET", f"posts/{removed['id']}/")["removal_reason"] == "Rude."
    assert visitor.ids("posts/") == [wronged["id"]]


def test_a_withdrawn_vote_no_longer_shortens_probation(probation, newcomer, alice, bob):
    nina = newcomer("nina")
    remark = nina.comment(alice.submit(text="x"), "Hello @bob")

    bob.vote(remark)
    assert nina.api("GET", "me/standing/")["votes_left"] == 2
    bob.vote(remark, 0)
    assert nina.api("GET", "me/standing/")["votes_left"] == 3
    assert bob.results("me/notifications/") == []


def test_an_approved_word_does_not_hold_a_later_edit(ada, alice):
    ada.api("PATCH", "site/filters/", {"hold_words": ["casino"]})
    post = alice.submit(text="A casino")
    ada.api("POST", f"moderation/posts/{post['id']}/approve/")

    assert not alice.api("PATCH", f"posts/{post['id']}/", {"text": "A casino."})["held"]


def test_purging_all_spares_those_who_were_approved_and_members(
    probation, newcomer, ada, alice, visitor
):
    ada.api("PATCH", "site/filters/", {"hold_words": ["casino"]})
    post, watched, nina = alice.submit(text="x"), alice.submit(text="A casino"), newcomer("nina")
    hers, link = nina.submit("Hello", text="y"), nina.comment(post, "https://a.example/")
    assert texts(nina.page("/users/nina"), "h2 + .posts .title") == ["Hello"]

    ada.api("POST", f"moderation/posts/{hers['id']}/approve/")
    outcome = ada.api(
        "POST",
        "moderation/queue/",
        {"items": [f"post-{watched['id']}"], "action": "purge", "reason": "Spam"},
    )

    assert visitor.ids(f"posts/{post['id']}/comments/") == [link["id"]]
    assert (outcome["done"], [item["id"] for item in queue(ada)]) == (0, [watched["id"]])
