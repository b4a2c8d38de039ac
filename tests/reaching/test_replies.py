"""Answering by mail."""

import re
from email.message import EmailMessage
from itertools import count
from urllib.parse import quote

import pytest
from hypothesis import HealthCheck, given
from hypothesis import settings as trying
from hypothesis import strategies as st

from notifications.mail_drafts.models import MailDraft
from notifications.replies.receiving import receive
from posts.comments.models import Comment
from tests.support.mail import text_of
from tests.support.mail_programs import PROGRAMS, laid_out, quoted, wrapped
from tests.support.people import PASSWORD
from yolonews.core.errors import Refusal

from .test_conversations import said, start

pytestmark = pytest.mark.usefixtures("reply_address")
numbers = count()
many = trying(
    max_examples=150, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck)
)


def reply_to(mail, text, subtype="plain", **headers):
    reply = EmailMessage()
    usual = {"From": "Dora <DORA@example.org>", "To": mail["Reply-To"], "Message-ID": "<1@x>"}
    for name, value in (usual | headers).items():
        reply[name] = value
    reply.set_content(text, subtype)
    return receive(bytes(reply))


def raw_reply(mail, rest):
    start = f"From: dora@example.org\nTo: {mail['Reply-To']}\n".encode()
    return receive(start + (rest.encode() if isinstance(rest, str) else rest))


def posted(outcome):
    return Comment.objects.get(int(re.fullmatch(r"Added comment (\d+)\.", outcome)[1])).text


def outcome_of(dora, mail, *body):
    """What was published, and else the draft."""
    outcome = reply_to(mail, *body, **{"Message-ID": f"<{next(numbers)}@x>"})
    if outcome.startswith("Added"):
        return posted(outcome), None
    (draft,) = MailDraft.objects.of(dora.user)
    MailDraft.objects.discard(dora.user, draft.id)
    return "", draft


@pytest.mark.parametrize("program", PROGRAMS)
def test_a_reply_becomes_one_comment_without_the_sites_mail(mail, dora, program):
    for _ in range(2):
        reply_to(mail, *laid_out(program, "Très *haut*.\n\nÀ midi.", mail))

    _, answer = dora.results("posts/1/comments/")
    assert (answer["author"], answer["parent_id"]) == ("dora", 2)
    assert answer["text"] == "Très *haut*.\n\nÀ midi."


def test_the_mail_is_known_in_the_language_that_it_was_sent_in(mail, dora):
    dora.api("PATCH", "me/preferences/", {"language": "de"})

    assert posted(reply_to(mail, *laid_out("Outlook", "Ja.", mail))) == "Ja."


OWN_WORDS = [
    "The notes for 3.12 are clear on this:\n\n> The old flag is gone.\n\nSo we have to move.",
    "My favourite line:\n\n> Nobody had read the manual.",
    "It fails.\n\n--- server log ---\nport already in use\n\nRestarting did not help.",
    "Ich habe nachgefragt.\n\nVon meinem Vermieter kam keine Antwort",
    "Sent it from my iPhone, and it never came",
    "In 2026 YOLONews had this rule:\n\n> Be kind.",
    "Note: it leaks\nDeadline: 4 January 2027",
    "```sql\nselect 1\n--\nselect 2\n```",
    "| a | b |\n|---|---|\n| 1 | 2 |",
    "Ask harbour@example.com about it.",
]


@pytest.mark.parametrize("words", OWN_WORDS)
def test_words_that_look_like_a_programs_stay(mail, dora, words):
    for body in (words, *(laid_out(name, words, mail)[0] for name in ("Gmail", "Outlook"))):
        assert outcome_of(dora, mail, body) == (words, None)


def test_answers_between_quoted_lines_keep_what_they_answer(dora, bob, inbox):
    bob.comment(dora.submit(), "Is it high?\n\nIs it cold?")
    (mail,) = inbox.collect()
    copy = (
        quoted(text_of(mail))
        .replace("high?\n", "high?\nVery.\n")
        .replace("cold?\n", "cold?\nNo.\n")
    )

    text = posted(reply_to(mail, f"On 4 Jan 2027, YOLONews wrote:\n{copy}"))

    assert re.sub(r"(?m)^> ?\n", "", text) == "> Is it high?\n\nVery.\n> Is it cold?\n\nNo."


PIECES = st.sampled_from(
    [
        "{}",
        "{}:",
        "> {}",
        "--- {} ---",
        "Note: {}",
        "3.12 {}:",
        "--\n{} too.",
        "_" * 30 + "\n{}",
        "Sent from my {}",
    ]
)


@many
@given(
    program=st.sampled_from(PROGRAMS),
    above=st.lists(PIECES, min_size=1, max_size=4),
    inside=st.lists(
        st.tuples(st.floats(0, 1), st.sampled_from(["{} indeed.", "> {} indeed."])), max_size=2
    ),
)
def test_nothing_is_lost_silently(mail, dora, program, above, inside):
    words = [f"own{n}word" for n in range(len(above) + len(inside))]
    body, kind = laid_out(program, "\n\n".join(map(str.format, above, words)), mail)
    lines = body.split("\n")
    for (position, piece), word in zip(inside, words[len(above) :], strict=True):
        lines.insert(round(position * len(lines)), piece.format(word))

    published, draft = outcome_of(dora, mail, "\n".join(lines), kind)

    assert [word for word in words if word not in (draft.mail if draft else published)] == []


@many
@given(
    program=st.sampled_from(PROGRAMS),
    pasted=st.sampled_from(["nothing", "address", "reply address", "link", "scanned link", "mail"]),
    left_out=st.sets(st.integers(1, 25), max_size=4),
    width=st.sampled_from([20, 40, 72, 1000]),
)
def test_nothing_private_is_published(mail, dora, program, pasted, left_out, width):
    link = mail["List-Unsubscribe"].strip("<> ")
    words = {
        "nothing": "",
        "address": "Dora@Example.org",
        "reply address": mail["Reply-To"],
        "link": link,
        "scanned link": f"https://scanner.example/?url={quote(link, safe='')}",
        "mail": text_of(mail),
    }[pasted]
    body, kind = laid_out(program, f"Look. {words}", mail)
    lines = [line for n, line in enumerate(body.split("\n")) if n not in left_out]
    if kind == "plain":
        lines = [line[n : n + width] for line in lines for n in range(0, len(line) or 1, width)]

    try:
        published, draft = outcome_of(dora, mail, "\n".join([*lines, "", "Bye."]), kind)
    except Refusal:
        return

    for text in (published, draft.text if draft else ""):
        bare = re.sub(r"[\s>]", "", text).lower()
        assert [
            s for s in ("dora@example.org", link[-20:], mail["Reply-To"][11:31]) if s in bare
        ] == []
    assert "answerbyreplyingtothismail" not in re.sub(r"\s", "", published)


@pytest.fixture
def draft_path(mail, inbox):
    body = laid_out("Outlook", "See below.", mail)[0].replace("*water*.", "*water*.\nNot at noon.")
    for _ in range(2):
        assert reply_to(mail, body).startswith("Kept")
    (note,) = inbox.collect()
    assert note["To"] == "dora@example.org"
    return re.search(r"/inbox/drafts/\w+", text_of(note))[0]


def test_a_reply_in_doubt_waits_until_its_author_confirms_it(draft_path, dora, bob):
    page = dora.page(draft_path)
    assert page.css_first("textarea").text() == "See below."
    assert "To: […]" in page.text()
    assert "Not at noon." in page.text()
    assert dora.page("/inbox").css_first(f'a[href="{draft_path}"]')
    assert len(bob.results("posts/1/comments/")) == 1
    bob.page(draft_path, status=404)

    dora.send(draft_path, text="Not at noon.")

    assert bob.results("posts/1/comments/")[1]["text"] == "Not at noon."
    assert dora.results("me/mail-drafts/") == []


def test_a_draft_outlasts_a_refusal_and_takes_no_signed_link(draft_path, mail, dora, mona):
    assert "act in your name" in dora.send(draft_path, text=mail["Reply-To"], status=400).text()
    mona.api("PUT", "moderation/posts/1/lock/", {"reason": "Enough."})
    assert dora.send(draft_path, text="Mine", status=403).css_first("textarea").text() == "Mine"

    (draft,) = dora.api("GET", "me/export/")["mail_drafts"]
    dora.api("DELETE", f"me/mail-drafts/{draft['id']}/")
    dora.page(draft_path, status=404)


def test_drafts_are_few_and_go_with_the_account(mail, dora, redis):
    for n in range(10):
        reply_to(mail, f"Write to dora@example.org, {n}")
    with pytest.raises(Refusal, match="Send or discard those first"):
        reply_to(mail, "Write to dora@example.org")

    dora.api("DELETE", "me/", {"password": PASSWORD})

    assert redis.keys("*mail_drafts") == []


@pytest.mark.parametrize(
    ("rest", "text"),
    [
        ("\nGrüße", "Grüße"),
        (
            b"Content-Type: text/plain; charset=iso-8859-8-i\n\n" + "תודה".encode("iso8859-8"),
            "תודה",
        ),
        (b"Content-Type: text/plain; charset=gb2312\n\n" + "這個問題".encode("gbk"), "這個問題"),
        (b"Content-Type: text/plain; charset=iso-8859-1\n\n\x93Yes\x94", "“Yes”"),
        (
            "Content-Type: text/plain; format=flowed\n\nOne \nline.\n From\n\n> a \n> b\n",
            "One line.\nFrom\n\n> a b",
        ),
        (
            "Content-Type: text/plain; format=flowed; delsp=yes\n\nhttps://a.example/ \nb.csv",
            "https://a.example/b.csv",
        ),
        ('Message-ID: <>\nCc: "\nDate: ?\n\nYes.', "Yes."),
        ("Content-Type: text/html\n\n" + "<div>" * 400 + "Deep.", "Deep."),
        (
            "Content-Type: multipart/mixed; boundary=B\n\n--B\n\nA chart.\n--B\nContent-Type: image/gif\n\nGIF\n"
            "--B\n\nNote May.\n--B\nContent-Disposition: attachment\n\nA log\n--B--\n",
            "A chart.\n\nNote May.",
        ),
        (
            "Content-Type: multipart/alternative; boundary=B\n\n--B\n\nYes.\n\nDora 0100\n--B\nContent-Type: text/html\n\n"
            "<p>Yes.<div class=gmail_signature>Dora 0100</div>\n--B--\n",
            "Yes.",
        ),
    ],
)
def test_it_is_read_however_it_is_encoded(mail, rest, text):
    assert posted(raw_reply(mail, rest)) == text


@pytest.mark.parametrize(
    ("rest", "reason"),
    [
        ("Content-Type: text/plain; charset=runes\n\nYes.", "character set"),
        ("Content-Type: image/gif\n\nGIF", "no text"),
        ("\n" + "word " * 200_000, "at most 512"),
        ("Content-Type: text/html\n\n" + "<b>" * 30_000, "too complex"),
        ("Content-Type: image/gif\n\n" + "x" * 31 * 1024**2, "at most 30"),
        (
            "".join(
                f"Content-Type: multipart/mixed; boundary={n}x\n\n--{n}x\n" for n in range(300)
            ),
            "nested",
        ),
    ],
    ids=lambda value: value[:20],
)
def test_what_cannot_be_read_is_refused_with_the_reason(mail, rest, reason):
    with pytest.raises(Refusal, match=reason):
        raw_reply(mail, rest)


@pytest.mark.parametrize("program", PROGRAMS)
def test_a_private_message_is_answered_in_any_program(dora, bob, inbox, program):
    talk = start(bob, "dora")
    (mail,) = inbox.collect()

    reply_to(mail, *laid_out(program, "Gladly.", mail))

    assert said(bob, talk)[-1] == ("dora", "Gladly.")


def test_a_private_message_is_answered_too(dora, bob, inbox):
    talk = start(bob, "dora")
    (mail,) = inbox.collect()

    reply_to(mail, wrapped(laid_out("GMX", "Gladly.", mail)[0], 70))

    assert said(bob, talk)[-1] == ("dora", "Gladly.")
    assert dora.results("me/notifications/?unread=true") == []


@pytest.mark.parametrize(
    "header",
    [
        "Auto-Submitted: auto-replied",
        "Return-Path: <>",
        "Return-Path: <MAILER-DAEMON>",
        "X-Apple-Action: VACATION",
    ],
)
def test_an_automatic_reply_is_ignored_whatever_it_says(mail, dora, header):
    assert raw_reply(mail, f"{header}\n\nAway. dora@example.org: user unknown").startswith(
        "Ignored"
    )

    assert not dora.api("GET", "me/preferences/")["mail_bounced"]


def test_only_its_member_can_use_a_reply_address(mail, dora):
    for headers in ({"From": "eve@example.org"}, {"To": mail["Reply-To"].replace("-c2-", "-p1-")}):
        with pytest.raises(Refusal):
            reply_to(mail, "Forged.", **headers)

    assert len(dora.results("posts/1/comments/")) == 1


@pytest.mark.parametrize(
    "words",
    [
        "Two things.\n--\nThe ferry is cancelled tomorrow, take the bus",
        "同意。\n--\n另外，明天的 ferry 取消了。",
        "Packing list\n--\n- rope\n- ferry",
        "Agreed.\n-- \nDora\n\nPS: no ferry (really)",
        "Agreed.\nNo ferry for YOLONews.\nOn Mon, 4 Jan 2027 at 09:12, YOLONews wrote:\n{quoted}",
        "Agreed.\nMeeting: ferry, 5 January 2027 at 10:30\n{header}\n\n{copy}",
        "See below.\n\n{header}\n\n{copy}\nhttps://tides.example/ferry",
        '<p>Agreed.</p><div class="gmail_signature">Dora</div><div>No ferry</div>',
    ],
)
def test_words_beside_a_signature_or_the_copy_are_not_taken_for_a_part_of_it(mail, dora, words):
    header = f"From: {mail['From']}\nSent: 4 January 2027 09:12\nTo: dora@example.org"
    body = words.format(header=header, copy=text_of(mail), quoted=quoted(text_of(mail)))

    published, draft = outcome_of(dora, mail, body, "html" if "<p>" in words else "plain")

    assert "ferry" in (draft.mail if draft else published)


def test_an_ordinary_link_is_not_taken_for_a_secret(mail, dora):
    words = "See https://docs.example.com/setup/installing-on-ubuntu-server for it."

    assert posted(reply_to(mail, words)) == words
