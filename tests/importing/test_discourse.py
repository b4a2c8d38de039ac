import gzip
import hashlib
from datetime import datetime

import pyotp
import pytest

from tests.importing.conftest import contents, signed_in
from tests.importing.test_export import start_afresh
from tests.importing.test_lobsters import CACHE_STAMPS
from tests.support.dumps import as_backup, as_dump
from tests.support.people import PASSWORD, Person
from tests.support.village import picture
from transfer.sources.discourse.text import Converter
from yolonews.core.text import markup

THEN, FOR_EVER, SECRET = datetime(2020, 5, 1, 12), datetime(3020, 1, 1), "jbswy3dpehpk3pxp"  # noqa: DTZ001
NAMES = {
    1: "root",
    2: "ann",
    3: "ben",
    4: "cat",
    5: "unsure",
    6: "mailer",
    7: "troll",
    8: "loud",
    -1: "system",
}
FILES = {
    "uploads/default/original/1X/" + "0" * 39 + name: content
    for name, content in {
        "1.png": picture(),
        "2.html": b"<b>",
        "3.png": picture(colour="red"),
    }.items()
}


def topic(id_, title, category=5, **more):
    return {
        "id": id_,
        "title": title,
        "category_id": category,
        "archetype": "regular",
        "visible": True,
        "created_at": THEN,
        "deleted_at": None,
    } | more


def post(id_, topic_id, number, user, raw, **more):
    usual = {
        "post_type": 1,
        "hidden": False,
        "deleted_at": None,
        "created_at": THEN.replace(minute=number),
    }
    return (
        {"id": id_, "topic_id": topic_id, "post_number": number, "user_id": user, "raw": raw}
        | usual
        | more
    )


@pytest.fixture
def forum():
    hashed = hashlib.pbkdf2_hmac("sha256", PASSWORD.encode(), b"5a17", 10).hex()
    changes = {
        1: {"admin": True},
        2: {"uploaded_avatar_id": 3},
        6: {"staged": True},
        7: {"suspended_till": FOR_EVER},
        8: {"silenced_till": FOR_EVER},
    }
    return {
        "site_settings": [{"name": "enable_category_group_moderation", "value": "t"}],
        "users": [
            {"id": id_, "username": name, "active": id_ != 5, "created_at": THEN}
            | changes.get(id_, {})
            for id_, name in NAMES.items()
        ],
        "user_emails": [
            {"user_id": id_, "email": f"{name}@example.org", "primary": True}
            for id_, name in NAMES.items()
        ],
        "user_passwords": [
            {
                "user_id": id_,
                "password_hash": hashed,
                "password_salt": "5a17",
                "password_algorithm": "$pbkdf2-sha256$i=10,l=32$",
            }
            for id_ in NAMES
        ],
        "user_second_factors": [
            {"id": 1, "user_id": 1, "method": 1, "enabled": True, "data": SECRET}
        ],
        "group_users": [{"group_id": 41, "user_id": 2}, {"group_id": 42, "user_id": 3}],
        "categories": [
            {
                "id": 5,
                "name": "Support",
                "slug": "support",
                "read_restricted": False,
                "reviewable_by_group_id": 42,
            },
            {"id": 6, "name": "Board", "slug": "board", "read_restricted": True},
            {"id": 7, "name": "Lounge", "slug": "lounge", "read_restricted": True},
            {
                "id": 8,
                "name": "Minutes",
                "slug": "minutes",
                "read_restricted": False,
                "parent_category_id": 6,
            },
        ],
        "category_groups": [
            {"category_id": 6, "group_id": 41, "permission_type": 1},
            {"category_id": 7, "group_id": 10, "permission_type": 1},
        ],
        "topics": [
            topic(10, "Tides", closed=True, pinned_at=THEN),
            topic(11, "Secret budget", 6),
            topic(12, "Secret chat", 7),
            topic(13, "Secret draft", visible=False),
            topic(14, "Secret letter", None, archetype="private_message"),
            topic(15, "Secret minutes", 8),
            topic(16, "Secret spam", deleted_at=THEN),
            topic(17, "Tea?"),
        ],
        "topic_allowed_users": [{"topic_id": 14, "user_id": id_} for id_ in (2, 3, 4)],
        "topic_links": [{"domain": "old.example", "internal": True}],
        "posts": [
            post(
                100,
                10,
                1,
                2,
                "![A|690x388](upload://1.png) [notes.html|attachment](upload://2.html)\nhttps://old.example/t/secret/11",
            ),
            post(101, 10, 2, 3, "First"),
            post(102, 10, 3, 6, "By mail", reply_to_post_number=2),
            post(103, 10, 4, 1, "Secret whisper", post_type=4),
            post(104, 10, 5, 7, "Secret insult", hidden=True),
            post(105, 10, 6, 1, "", post_type=3),
            *(post(id_ * 10, id_, 1, 2, "Secret ![B](upload://3.png)") for id_ in range(11, 17)),
            post(161, 16, 2, 3, "Secret reply"),
            post(170, 17, 1, 2, "Well?\n[poll]\n* Yes\n* No\n[/poll]"),
        ],
        "post_actions": [
            {"post_id": id_, "user_id": 4, "post_action_type_id": 2, "created_at": THEN}
            for id_ in (100, 101)
        ],
        "bookmarks": [
            {"user_id": 4, "bookmarkable_type": "Post", "bookmarkable_id": 101, "created_at": THEN}
        ],
        "tags": [{"id": 1, "name": "sea"}, {"id": 2, "name": "secret-tag"}],
        "topic_tags": [{"topic_id": 10, "tag_id": id_} for id_ in (1, 2)],
        "tag_group_memberships": [{"tag_id": 2, "tag_group_id": 1}],
        "tag_group_permissions": [{"tag_group_id": 1, "group_id": 3}],
        "polls": [{"id": 1, "post_id": 170, "name": "poll", "type": 0, "results": 0, "status": 0}],
        "poll_options": [
            {"id": 1, "poll_id": 1, "html": "Yes &amp; milk"},
            {"id": 2, "poll_id": 1, "html": "No"},
        ],
        "poll_votes": [{"poll_option_id": 1, "user_id": 3}],
        "uploads": [
            {
                "id": number,
                "sha1": f"{number:040}",
                "url": f"/{path}",
                "original_filename": "notes" + path[path.index(".") :],
            }
            for number, path in enumerate(FILES, 1)
        ],
        "permalinks": [{"url": "viewtopic.php?t=3", "topic_id": 10}],
    }


@pytest.fixture
def moved(bring_in, forum):
    outcome = bring_in(as_backup(forum, FILES))
    assert not outcome.failure, outcome
    return outcome


def landing(person, path):
    response = person.browser.get(path)
    return response.get("Location", response.status_code)


def tides(person):
    return next(each for each in person.results("posts/?sort=latest") if each["title"] == "Tides")


def test_members_come_as_they_stood(moved, visitor):
    assert signed_in("root", code=pyotp.TOTP(SECRET).now()).api("GET", "me/")["role"] == "admin"
    assert [signed_in(name).api("GET", "me/")["email_confirmed"] for name in ("ann", "unsure")] == [
        True,
        False,
    ]
    visitor.api("GET", "users/mailer/", status=404)
    visitor.api("POST", "auth/login/", {"username": "troll", "password": PASSWORD}, status=403)
    visitor.api("POST", "auth/login/", {"username": "system", "password": PASSWORD}, status=401)
    signed_in("loud").api("POST", "posts/", {"title": "Hear me"}, status=403)
    assert (
        visitor.browser.get(visitor.api("GET", "users/ann/")["avatar_url"])["Content-Type"]
        == "image/webp"
    )


def test_a_topic_keeps_its_replies_likes_tags_pin_and_files(moved, visitor):
    story = tides(visitor)
    comments = visitor.results(f"posts/{story['id']}/comments/")
    page = visitor.page(story["path"])
    download = visitor.browser.get(page.css_first("a[href$='.file']").attrs["href"])

    assert [story[n] for n in ("section", "tags", "score", "locked", "pinned")] == [
        "support",
        ["sea"],
        2,
        True,
        True,
    ]
    assert [(c["text"], c["depth"], c["score"]) for c in comments][:2] == [
        ("First", 0, 1),
        ("By mail", 1, 0),
    ]
    assert (
        visitor.browser.get(page.css_first(".prose img").attrs["src"])["Content-Type"]
        == "image/webp"
    )
    assert download["Content-Disposition"] == 'attachment; filename="notes.html"'
    assert (download["Content-Type"], b"".join(download)) == ("application/octet-stream", b"<b>")
    assert signed_in("cat").ids("me/saved-comments/") == [comments[0]["id"]]
    assert [(a["text"], a["votes"]) for a in visitor.results("polls/")[0]["answers"]] == [
        ("Yes & milk", 1),
        ("No", 0),
    ]
    signed_in("ben").api("DELETE", f"moderation/posts/{story['id']}/lock/", status=403)


def test_what_was_not_public_is_not_public(moved, visitor, yolonews, tmp_path):
    ann, cat = signed_in("ann"), signed_in("cat")
    pages = [
        "/",
        "/latest",
        "/comments",
        "/sections",
        "/tags",
        "/users/ann",
        "/users/ben/comments",
        "/search?q=budget",
        tides(visitor)["path"],
    ]
    budget = ann.results("sections/board/posts/")[0]

    assert [path for path in pages if "Secret" in visitor.page(path).text()] == []
    assert [[s["name"] for s in person.results("sections/")] for person in (visitor, cat)] == [
        ["support"],
        ["lounge", "support"],
    ]
    assert len(ann.results("sections/minutes/posts/")) == 1
    assert [
        p.browser.get(budget["text"].partition("(")[2][:-1]).status_code for p in (ann, visitor)
    ] == [200, 404]
    assert cat.results("conversations/")[0]["members"] == ["ann", "ben", "cat"]
    cat.api(
        "POST", f"conversations/{cat.ids('conversations/')[0]}/messages/", {"text": "Still here."}
    )
    assert ["posts", "2", "1", "4", "0"] in [line.split() for line in moved.said.splitlines()]


def test_old_addresses_land_and_tell_outsiders_nothing(moved, visitor):
    story, ann = tides(visitor), signed_in("ann")
    reply = visitor.results(f"posts/{story['id']}/comments/")[1]
    expected = {
        **dict.fromkeys(
            (
                "/t/slug/10",
                "/t/10",
                "/t/Slug/10/",
                "/t/slug/10/99",
                "/t/slug/10/4",
                "/viewtopic.php?t=3",
            ),
            story["path"],
        ),
        **dict.fromkeys(
            ("/t/slug/10/3", "/t/10/3?u=ann", "/p/102"), f"/comments/{reply['id']}/thread"
        ),
        **dict.fromkeys(("/c/support/5", "/c/support", "/c/5"), "/in/support"),
        **dict.fromkeys(("/u/Ann", "/u/ann/summary"), "/users/ann"),
        "/latest.rss": "/latest/rss",
        "/c/support/5.rss": "/in/support/rss",
    }

    assert {path: landing(visitor, path) for path in expected} == expected
    assert [landing(person, "/t/x/14") for person in (ann, visitor)] == [
        ann.results("conversations/")[0]["path"],
        404,
    ]
    assert "secret-budget" in landing(ann, "/t/x/11")
    for private, absent in (
        ("/t/x/11", "/t/x/99"),
        ("/c/board/6", "/c/board/99"),
        ("/p/110", "/p/999"),
    ):
        assert str(landing(visitor, private)).replace("11", "99") == str(landing(visitor, absent))


def test_a_rehearsal_and_a_second_run_change_nothing(bring_in, forum, redis, settings):
    before = contents(redis, *CACHE_STAMPS)
    rehearsal = bring_in(as_backup(forum, FILES), "--dry-run")
    assert (contents(redis, *CACHE_STAMPS), settings.UPLOAD_DIR.exists(), rehearsal.failure) == (
        before,
        False,
        "",
    )

    bring_in(as_backup(forum, FILES))
    assert "Added nothing;" in (again := bring_in(as_backup(forum, FILES)).said)
    assert "updated" not in again


def test_a_later_run_withdraws_what_was_hidden_since(moved, bring_in, forum, visitor):
    story = tides(visitor)
    forum["posts"][1] |= {"topic_id": 11}
    forum["posts"][2] |= {"post_type": 4}
    forum["topics"][7] |= {"visible": False}
    bring_in(as_backup(forum, FILES))
    assert [each["title"] for each in visitor.results("posts/?sort=latest")] == ["Tides"]
    assert {c["text"] for c in visitor.results(f"posts/{story['id']}/comments/")} <= {""}

    forum["site_settings"] += [
        {"name": "login_required", "value": "t"},
        {"name": "invite_only", "value": "t"},
    ]
    bring_in(as_backup(forum, FILES))
    visitor.api("GET", "posts/", status=401)
    Person().api("POST", "users/", {"username": "frank", "password": PASSWORD}, status=403)
    assert landing(visitor, "/p/100") == "/login?next=/p/100"


def test_the_dump_alone_with_only_the_needed_tables_will_do(bring_in, forum, visitor):
    needed = {
        name: forum[name] for name in ("site_settings", "users", "categories", "topics", "posts")
    }

    assert not bring_in(gzip.compress(as_dump(needed).replace(b"\n", b"\r\n"))).failure
    assert len(visitor.results("posts/?sort=latest")) == 2


def test_what_came_survives_an_export(moved, yolonews, tmp_path, redis, settings, visitor):
    before = landing(visitor, "/t/slug/10/3")
    yolonews("export", tmp_path / "site.zip")
    start_afresh(redis)
    yolonews("import", tmp_path / "site.zip")

    assert landing(visitor, "/t/slug/10/3") == before
    assert len(list(settings.UPLOAD_DIR.glob("*/*.file"))) == 1
    signed_in("loud").api("POST", "posts/", {"title": "Hear me"}, status=403)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda forum: as_backup(forum, FILES)[:-40], "Can't read"),
        (lambda forum: as_dump(forum)[:-60], "cut short"),
        (lambda forum: as_dump(forum).partition(b"First")[0], "cut short"),
        (
            lambda forum: as_dump(forum).replace(b"read_restricted", b"other"),
            "categories.read_restricted",
        ),
        (lambda forum: as_dump({"wp_posts": [{"id": 1}]}), "neither Discourse nor Lemmy"),
        (lambda forum: b"PGDMP\x01", "pg_restore"),
        (lambda forum: b"-- MySQL dump 10.13", "MySQL"),
    ],
)
def test_a_file_is_never_half_read(bring_in, forum, redis, spoil, cause):
    assert cause in bring_in(spoil(forum)).failure
    assert not redis.exists("users.last_id")


@pytest.mark.parametrize(
    ("raw", "markdown"),
    [
        ("one\ntwo\n- three", "one  \ntwo\n- three"),
        (
            '[quote="ann, post:2, topic:10"]\nA\n[quote]B[/quote]\n[/quote]\nC',
            "> **[ann](/t/10/2):**\n>\n> A\n>\n> > B\n\nC",
        ),
        (
            '[details="More"]\n[spoiler]A[/spoiler]\n[/details]',
            ":::: spoiler More\n::: spoiler\nA\n:::\n::::",
        ),
        ("[code]a[i] :smile: <b>\nb[/code]", "```\na[i] :smile: <b>\nb\n```"),
        ("`[b]:+1:[/b]` and [b] bold [/b]", "`[b]:+1:[/b]` and  **bold**"),
        ("```c\n[quote]a[/quote]\n```\nafter", "```c\n[quote]a[/quote]\n```\nafter"),
        (":slight_smile: :+1:t3: std::map::at 10:30:15", "🙂 👍🏼 std::map::at 10:30:15"),
        (
            '<a href="https://example.org/?a=1&amp;b">A</a><br><kbd>F</kbd><!-- hidden -->',
            "[A](https://example.org/?a=1&b)  \n`F`",
        ),
        (
            "[url=https://example.org][img]https://example.org/a.png[/img][/url]",
            "[![](https://example.org/a.png)](https://example.org)",
        ),
        ("[list][*]A[*]B[/list]", "- A\n- B"),
    ],
)
def test_text_reads_as_it_did(raw, markdown):
    converted = Converter(lambda _: None, lambda _: "", lambda _: None).convert(raw)

    assert markup.render_uncached(converted, ()) == markup.render_uncached(markdown, ())
