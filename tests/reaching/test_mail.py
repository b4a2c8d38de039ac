from datetime import datetime
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

import pytest
from django.test import Client

from accounts.outbox import models as outbox
from accounts.preferences.keys import digests_due
from tests.support.mail import text_of
from tests.support.people import PASSWORD, Person
from yolonews.core import clock
from yolonews.core.background import events, jobs, queues

from .test_conversations import start

pytestmark = pytest.mark.usefixtures("reply_address")


def test_it_has_text_and_html_and_belongs_to_its_thread(mail):
    assert (mail["Subject"], mail["To"]) == ("[YOLONews] Tides", "dora@example.org")
    assert (mail["Message-ID"], mail["References"]) == (
        "<comment-2@127.0.0.1>",
        "<post-1@127.0.0.1>",
    )
    assert "bob replied to you.\n\nHigh *water*." in text_of(mail)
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
    assert "- 1 report\n- 1 member waits for an answer" in text_of(sent)


@pytest.mark.parametrize(
    ("answer", "sent"), [("250 Queued as 7", True), ("554 Not from there", False)]
)
def test_an_admin_reads_the_servers_answer_to_a_test(ada, inbox, answer, sent):
    inbox.reply = answer

    assert ada.api("POST", "site/test-mail/", {"to": "ada@example.org"}) == {
        "sent": sent,
        "answer": answer,
    }


def test_a_spoiler_is_not_in_the_mail(dora, bob, inbox):
    bob.comment(dora.submit(), "Saw it.\n\n::: spoiler The ending\nThe gardener did it\n:::\n\nGo!")

    (sent,) = inbox.collect()

    assert "Saw it.\n\n[Spoiler: The ending]\n\nGo!" in text_of(sent)
    assert "gardener" not in text_of(sent) + text_of(sent, "html")


def test_replies_in_an_unread_thread_make_one_mail(dora, bob, inbox):
    post = dora.submit()
    for text in ("One", "Two", "Three"):
        bob.comment(post, text)

    assert len(inbox.collect()) == 1
    dora.page(post["path"])
    bob.comment(post, "Four")
    assert len(inbox.collect()) == 1


def test_a_mail_offers_to_silence_its_thread(dora, bob, inbox, visitor):
    bob.comment(post := dora.submit())
    [line] = [
        line for line in text_of(inbox.collect()[0]).splitlines() if line.startswith("Silence")
    ]

    visitor.send(urlsplit(line.split()[-1]).path)
    dora.page(post["path"])
    bob.comment(post, "Again")
    bob.comment(dora.submit("Another"))

    assert [mail["Subject"] for mail in inbox.collect()] == ["[YOLONews] Another"]


def test_a_digest_keeps_its_hour_when_the_clocks_change(dora, redis):
    zone = ZoneInfo("Europe/Berlin")
    dora.api("PATCH", "me/preferences/", {"digest": "daily", "time_zone": "Europe/Berlin"})
    redis.zadd(digests_due(), {dora.id: datetime(2026, 7, 1, 8, tzinfo=zone).timestamp()})

    with clock.at(datetime(2026, 12, 1, 12, tzinfo=zone).timestamp()):
        jobs.all_jobs()["digest"].run()

    due = datetime.fromtimestamp(redis.zscore(digests_due(), dora.id), zone)
    assert due == datetime(2026, 12, 2, 8, tzinfo=zone)


@pytest.mark.parametrize(
    "title", ["=?utf-8?b?U3BhbQ==?=", "Été =?utf-8?q?spam?= " + "long " * 20 + "."]
)
def test_a_title_is_not_decoded_in_the_subject(dora, bob, inbox, title):
    bob.comment(dora.submit(title))

    assert inbox.collect()[0]["Subject"] == f"[YOLONews] {title}"


@pytest.mark.parametrize(
    ("step", "answer"),
    [
        (
            "recipient_reply",
            "553 5.7.1 <reply@news.example.org>: Sender address rejected: not owned by user",
        ),
        ("recipient_reply", "554 5.7.1 <dora@example.org>: Relay access denied"),
        ("reply", "550 5.4.5 Daily user sending limit exceeded"),
        ("reply", "554 5.2.0 STOREDRV.Submission.Exception:SendAsDeniedException"),
        ("recipient_reply", "550 5.7.1 This account has been disabled"),
    ],
)
def test_a_refusal_of_the_site_waits_and_shows_on_the_health_page(
    dora, visitor, ada, inbox, step, answer
):
    setattr(inbox, step, answer)
    visitor.api("POST", "auth/password-reset/", {"email": "dora"})
    events.drain()
    setattr(inbox, step, "250 OK")
    ada.api("PATCH", "me/", {"email": "ada@example.org", "password": PASSWORD})
    assert [mail["To"] for mail in inbox.collect()] == ["ada@example.org"]

    shown = ada.page("/moderation/health").text()
    assert (answer[:9] in shown, "dora@" in shown) == (True, False)
    with clock.at(clock.now() + 61):
        assert [mail["To"] for mail in inbox.collect()] == ["dora@example.org"]
    assert ada.api("GET", "health/")["mail_error"] == ""


def test_the_test_mail_tries_the_sender_of_notifications_too(ada, inbox):
    inbox.refused_senders = "reply+"

    assert ada.api("POST", "site/test-mail/", {"to": "ada@example.org"})["answer"].startswith("553")
