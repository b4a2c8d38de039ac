from email.message import EmailMessage

from tests.support.faults import OPTIONS, kill, private_url
from tests.support.mail import smtp_server
from tests.support.people import Person
from tests.support.sites import eventually
from yolonews.core import store
from yolonews.core.background import queues


def test_no_mail_is_lost_when_the_worker_dies_and_a_repeat_has_the_same_id(new_site, look_at):
    with smtp_server() as inbox:
        mail = {"EMAIL_URL": inbox.url, "MAIL_DELAY": 0, "REPLY_ADDRESS": "reply@example.org"}
        site = new_site(**OPTIONS, **mail).serve()
        look_at(private_url(site))
        dora, bob = (
            Person.join("dora", email="dora@example.org", confirmed=True),
            Person.join("bob"),
        )
        questions = [dora.comment(bob.submit()) for _ in range(6)]

        # The server gets the mail, and the worker dies before it hears so.
        inbox.may_answer.clear()
        replies = [bob.comment({"id": each["post_id"]}, "Yes.", each) for each in questions]
        eventually(lambda: inbox.offered)
        kill(site, "worker")
        inbox.may_answer.set()
        outbox = queues.mail.key
        eventually(lambda: len(inbox.mails) >= 4)
        # Rather than wait for the dead worker's hold on them to lapse.
        store.client().zadd(
            outbox, dict.fromkeys(store.client().zrange(outbox, 0, -1), 0) or {"": 0}, xx=True
        )
        wanted = {f"<comment-{reply['id']}@127.0.0.1>" for reply in replies}
        eventually(
            lambda: (
                {m["Message-ID"] for m in inbox.mails} == wanted
                and not store.client().zcard(outbox)
            )
        )

    assert set(inbox.offered) == wanted
    assert len(inbox.offered) > len(wanted)

    answer = EmailMessage()
    answer["From"], answer["To"] = "dora@example.org", inbox.mails[0]["Reply-To"]
    answer.set_content("By mail.")
    assert site.command("receivemail", stdin=str(answer)).returncode == 0
    assert site.command("receivemail", stdin="To: reply@example.org\n\nHello").returncode == 65
    assert dora.results("users/dora/comments/")[0]["text"] == "By mail."
