from email.message import EmailMessage
from urllib.parse import urlsplit

import pytest
from django.test import Client

from accounts.outbox import models as outbox
from posts.mailings.quotations import own_words
from posts.mailings.receiving import receive
from tests.support.people import Person
from yolonews.core import clock
from yolonews.core.background import events, jobs, queues
from yolonews.core.errors import Refusal

from .test_conversations import said, start

REPORT = """From: MAILER-DAEMON@example.org
To: {to}
Content-Type: multipart/report; report-type=delivery-status; boundary=b

--b

It could not be delivered.
--b
Content-Type: message/delivery-status

Reporting-MTA: dns; mail.example.org

Final-Recipient: rfc822; dora@example.org
Action: failed
Status: {status}
--b--
"""


@pytest.fixture(autouse=True)
def reply_address(settings):
    settings.REPLY_ADDRESS = "reply@news.example.org"


@pytest.fixture
def mail(dora, bob, inbox):
    """About bob's reply to dora."""
    post = dora.submit("Tides")
    bob.comment(post, "High *water*.")
    (sent,) = inbox.collect()
    return sent


def text_of(mail, kind="plain"):
    return mail.get_body((kind,)).get_content()


def reply_to(mail, text, subtype="plain", charset="utf-8", **headers):
    reply = EmailMessage()
    for name, value in (
        {"From": "Dora <DORA@example.org>", "To": mail["Reply-To"], "Message-ID": "<1@x>"} | headers
    ).items():
        reply[name] = value
    reply.set_content(text, subtype, charset)
    return receive(bytes(reply))


def test_it_has_text_and_html_and_belongs_to_its_thread(mail):
    assert (mail["Subject"], mail["To"]) == ("[YOLONews] Tides", "dora@example.org")
    assert (mail["Message-ID"], mail["References"]) == (
        "<comment-2@127.0.0.1>",
        "<post-1@127.0.0.1>",
    )
    assert "bob replied to you.\n\nHigh *water*." in text_of(mail).replace("\r", "")
    assert "<em>water</em>" in text_of(mail, "html")


def test_it_is_in_the_members_language(dora, bob, inbox):
    dora.api("PATCH", "me/preferences/", {"language": "fr"})
    start(bob, "dora")

    assert "bob vous a envoyé un message." in text_of(inbox.collect()[0])


@pytest.mark.parametrize("meanwhile", ["nothing", "read", "deleted", "unwanted"])
def test_it_waits_and_goes_only_if_it_still_should(dora, bob, inbox, settings, meanwhile):
    settings.MAIL_DELAY = 300
    comment = bob.comment(post := dora.submit())
    assert inbox.collect() == []

    {
        "nothing": lambda: None,
        "read": lambda: dora.page(post["path"]),
        "deleted": lambda: bob.api("DELETE", f"comments/{comment['id']}/"),
        "unwanted": lambda: dora.api("PATCH", "me/preferences/", {"mail_replies": False}),
    }[meanwhile]()

    with clock.at(clock.now() + 301):
        assert len(inbox.collect()) == (meanwhile == "nothing")


def test_an_earlier_member_hears_only_from_moderators_and_an_unconfirmed_one_nothing(
    dora, bob, mona, inbox, redis
):
    redis.hdel(f"user:{dora.id}", "mail")
    eve = Person.join("eve", email="eve@example.org")
    inbox.collect()

    for member in (dora, eve):
        bob.comment(post := member.submit())
        mona.api("POST", f"moderation/posts/{post['id']}/remove/", {"reason": "No."})

    (sent,) = inbox.collect()
    assert "Your post was removed." in text_of(sent)
    assert "mona" not in str(sent)


def test_one_click_unsubscribes_but_a_scanners_visit_does_not(mail, dora):
    path, stranger = (
        urlsplit(mail["List-Unsubscribe"].strip("<> ")).path,
        Client(enforce_csrf_checks=True),
    )
    assert mail["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"

    assert stranger.get(path).status_code == 200
    assert dora.api("GET", "me/preferences/")["mail_replies"]
    assert stranger.post(path, {"List-Unsubscribe": "One-Click"}).status_code == 200

    wanted = dora.api("GET", "me/preferences/")
    assert (wanted["mail_replies"], wanted["mail_mentions"]) == (False, True)
    assert stranger.post(path.replace("replies", "mentions")).status_code == 404


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (
            "Très haut.\n\nOn Mon, 1 Jan 2027 at 10:00, YOLONews <a@b.example> wrote:\n> High water.\n",
            {},
        ),
        (
            "Très haut.\n\n-- \nDora\n\nLe 01/01/2027 à 10:00, YOLONews a écrit :\n> High water.\n",
            {"charset": "iso-8859-1"},
        ),
        (
            "<p>Très haut.</p><p>Am 01.01.27 um 10:00 schrieb YOLONews:</p><blockquote>High</blockquote>",
            {"subtype": "html"},
        ),
        (
            "Très haut.\n\nLe dim. 27 déc. à 14:22, YOLONews <a@b.example> a\nécrit :\n\n> High\n",
            {},
        ),
        ("Très haut.\n\nVon meinem iPhone gesendet\n\n> Am 1.1. um 10:00 schrieb Y:\n> High\n", {}),
        ("Très haut.\n\nFrom: YOLONews <a@b.example>\nSent: 1 January\n\nHigh water.\n", {}),
        (
            "Le 27/12/2026 à 14:22, Y a écrit :\n> High\n> /unsubscribe/1-replies-0123456789abcdef0123\n\n"
            "Très haut. https://a.example/unsubscribe/1-replies-0123456789abcdef0123\n\n-- \nDora",
            {},
        ),
    ],
)
def test_a_reply_becomes_one_comment_without_its_quotation(mail, dora, text, options):
    for _ in range(2):
        reply_to(mail, text, **options)

    _, answer = dora.results("posts/1/comments/")
    assert (answer["author"], answer["parent_id"], answer["text"]) == ("dora", 2, "Très haut.")


def test_a_private_message_is_answered_too(dora, bob, inbox):
    talk = start(bob, "dora")

    reply_to(inbox.collect()[0], "Gladly.")

    assert said(bob, talk)[-1] == ("dora", "Gladly.")


def test_only_its_member_can_use_a_reply_address_and_no_machine(mail, dora):
    assert reply_to(mail, "Away.", **{"Auto-Submitted": "auto-replied"}).startswith("Ignored")
    for headers in ({"From": "eve@example.org"}, {"To": mail["Reply-To"].replace("-c2-", "-p1-")}):
        with pytest.raises(Refusal):
            reply_to(mail, "Forged.", **headers)

    assert len(dora.results("posts/1/comments/")) == 1


@pytest.mark.parametrize(("status", "stops"), [("5.1.1", True), ("4.4.1", False), ("5.2.2", False)])
def test_a_hard_bounce_stops_mail_and_tells_the_member(mail, dora, bob, inbox, status, stops):
    receive(REPORT.format(to=mail.sender, status=status).encode())
    start(bob, "dora")

    assert len(inbox.collect()) == (not stops)
    assert ("came back" in dora.page("/inbox").text()) == stops
    assert not dora.api("PATCH", "me/preferences/", {"mail_bounced": False})["mail_bounced"]


def test_a_report_about_no_mail_of_the_sites_stops_nothing(mail, dora):
    receive(REPORT.format(to="reply@news.example.org", status="5.1.1").encode())

    assert not dora.api("GET", "me/preferences/")["mail_bounced"]


@pytest.mark.parametrize(
    ("answer", "stops"),
    [("550 5.1.1 No such user", True), ("554 5.7.1 Relay access denied", False)],
)
def test_so_does_a_refusal_of_the_address_at_once(dora, bob, inbox, answer, stops):
    inbox.recipient_reply = answer
    start(bob, "dora")

    inbox.collect()

    assert dora.api("GET", "me/preferences/")["mail_bounced"] == stops


def test_a_digest_has_the_best_that_is_unread_and_wanted_and_comes_once(
    dora, alice, bob, inbox, yolonews
):
    posts = {
        title: alice.submit(title, tags=[title]) for title in ("plain", "liked", "read", "muted")
    }
    alice.submit("foreign", language="fr")
    bob.vote(posts["liked"])
    dora.page(posts["read"]["path"])
    dora.api("PUT", "me/mutes/tag/muted/")
    dora.api("PATCH", "me/preferences/", {"digest": "daily", "content_languages": ["en"]})

    for _ in range(2):
        yolonews("runjob", "digest")

    (digest,) = inbox.mails
    assert [line for line in text_of(digest).split() if line in (*posts, "foreign")] == [
        "liked",
        "plain",
    ]
    with clock.at(clock.now() + clock.DAY + 60):  # with nothing new, there is none
        yolonews("runjob", "digest")
    assert len(inbox.mails) == 1


def test_digests_share_a_connection_keep_to_the_rate_and_delay_no_reset(
    dora, alice, visitor, inbox, settings, monkeypatch
):
    alice.submit()
    for n in range(3):
        Person.join(f"reader{n}", email=f"r{n}@example.org", confirmed=True).api(
            "PATCH", "me/preferences/", {"digest": "weekly"}
        )
    jobs.all_jobs()["digest"].run()
    visitor.api("POST", "auth/password-reset/", {"email": "dora"})
    settings.MAILS_PER_MINUTE, waits = 1, []
    monkeypatch.setattr(outbox, "time", type("Clock", (), {"sleep": waits.append}))

    reset, *digests = inbox.collect()

    assert (reset["To"], len(digests), len({digest.peer for digest in digests})) == (
        "dora@example.org",
        3,
        1,
    )
    assert [round(wait / 60) for wait in waits] == [0, 1, 2, 3]


def test_mail_outlasts_a_days_outage_which_the_health_page_shows(dora, bob, ada, inbox):
    inbox.reply = "451 Later"
    bob.comment(dora.submit())
    events.drain()
    health = ada.api("GET", "health/")
    assert (health["waiting_mails"], "Later" in health["mail_error"]) == (1, True)

    with clock.at(clock.now() + clock.DAY):
        queues.drain()
    inbox.reply = "250 OK"
    with clock.at(clock.now() + clock.DAY + 3601):
        assert len(inbox.collect()) == 1


def test_staff_are_mailed_once_about_work_that_still_waits(alice, bob, inbox, post):
    Person.join("meg", email="meg@example.org", confirmed=True, role="moderator")
    bob.api("POST", "reports/", {"kind": "post", "id": post["id"], "reason": "Spam."})
    start(bob, None)

    for _ in range(2):
        jobs.all_jobs()["call_staff"].run()

    (sent,) = inbox.collect()
    assert "- 1 report\n- 1 member waits for an answer" in text_of(sent).replace("\r", "")


@pytest.mark.parametrize(
    ("answer", "sent"), [("250 Queued as 7", True), ("554 Not from there", False)]
)
def test_an_admin_reads_the_servers_answer_to_a_test(ada, inbox, answer, sent):
    inbox.reply = answer

    assert ada.api("POST", "site/test-mail/", {"to": "ada@example.org"}) == {
        "sent": sent,
        "answer": answer,
    }


@pytest.mark.parametrize(
    "text",
    [
        "Inline\n\n> first\n\nanswer one\n\n> second\n\nanswer two",
        "On the other hand, this is good.\nAs Knuth wrote:\nmeasure first.",
    ],
)
def test_a_reply_loses_none_of_its_own_words(text):
    assert own_words(f"{text}\n\n> the rest\n") == text
