import pytest

from notifications.replies.receiving import receive

from .test_conversations import start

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
Diagnostic-Code: smtp; {words}
--b
Content-Type: message/rfc822

Subject: What does "user unknown" mean?

550 5.1.1
--b--
"""
PLAIN = """From: Mail Delivery System <Mailer-Daemon@example.org>
To: {to}

Delivery has failed for good:

  dora@example.org
    {words}

Received: by mail.example.org
Subject: What does "user unknown" mean?
"""


@pytest.mark.parametrize("layout", [REPORT, PLAIN], ids=["report", "plain"])
@pytest.mark.parametrize(
    ("status", "words", "stops"),
    [
        ("5.1.1", "550 5.1.1 Sorry", True),
        ("5.0.0", "550 No such user here", True),
        ("5.4.4", "Host or domain name not found", True),
        ("5.2.1", "550 5.2.1 The account that you tried to reach is disabled", True),
        ("4.4.1", "Connection to 10.5.1.1 timed out", False),
        ("5.1.1", "550 5.1.1 <dora@rate.example>: User unknown", True),
        ("4.4.3", "Host not found, try again", False),
        ("5.2.2", "552 5.2.2 Mailbox full", False),
        ("5.1.1", "550 5.1.1 Over quota", False),
        ("5.2.1", "550 5.2.1 This user is receiving mail too quickly", False),
        ("5.1.8", "553 Sender address rejected: Domain not found", False),
        ("5.7.1", "554 Looks like spam", False),
    ],
)
def test_only_a_dead_address_stops_mail(mail, dora, layout, status, words, stops):
    receive(layout.format(to=mail.sender, status=status, words=words).encode())

    assert dora.api("GET", "me/preferences/")["mail_bounced"] == stops


def test_the_member_is_told_and_can_try_again(mail, dora, bob, inbox):
    receive(REPORT.format(to=mail.sender, status="5.1.1", words="").encode())
    start(bob, "dora")

    assert inbox.collect() == []
    assert "came back" in dora.page("/inbox").text()
    assert not dora.api("PATCH", "me/preferences/", {"mail_bounced": False})["mail_bounced"]


def test_a_report_about_no_mail_of_the_sites_stops_nothing(mail, dora):
    receive(REPORT.format(to="reply@news.example.org", status="5.1.1", words="").encode())

    assert not dora.api("GET", "me/preferences/")["mail_bounced"]
