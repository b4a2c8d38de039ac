import pyotp
import pytest
from django.core import mail

from accounts.models import User
from tests.support import lobsters
from tests.support.lobsters import LONG_PASSWORD, TOTP_SECRET, at
from tests.support.mail import link_in
from tests.support.people import PASSWORD, Person
from transfer.importing import models
from yolonews.core.background import events, jobs

from .conftest import contents, signed_in

CACHE_STAMPS = (
    "site_version",
    "posts_version",
    "top_version",
    "users_version",
    "sections_version",
    "rank_instant",
    "top",
)


def thread(person, post_id=1):
    return [
        (c["author"], c["text"][:20], c["depth"], c["score"])
        for c in person.results(f"posts/{post_id}/comments/")
    ]


def table_of(outcome):
    return {line.split()[0]: line.split()[1:3] for line in outcome.said.splitlines()}


def check_the_content(visitor):
    post = visitor.api("GET", "posts/1/")
    assert (post["title"], post["author"], post["tags"], post["score"]) == (
        "Tides 🌊",
        "x",
        ["sea"],
        7,
    )
    assert (post["upvotes"], post["downvotes"], post["merged_ids"]) == (2, 1, [5])
    assert post["created_at"] == f"{at(1).replace(' ', 'T')}Z"
    assert thread(visitor) == [
        ("Erik", "High water.", 0, 2),
        (None, "", 1, 1),
        ("leaver", "word word word word ", 2, 1),
        (None, "", 0, 1),
        ("root", "On the duplicate.", 0, 1),
    ]
    assert visitor.results("posts/1/comments/")[2]["text"].endswith("word end")
    assert visitor.ids("posts/?sort=latest") == [2, 1]
    regretted, advert = (visitor.api("GET", f"posts/{n}/") for n in (3, 4))
    assert (regretted["deleted"], regretted["removed"]) == (True, False)
    assert (advert["removed"], advert["removal_reason"]) == (True, "Advert")
    assert signed_in("x", LONG_PASSWORD).api("GET", "me/")["karma"] == 20


def test_content_comes_as_it_was_and_the_tables_are_compared(move_in, visitor, tmp_path):
    outcome = move_in()

    assert (outcome.problems, outcome.failure) == ([], "")
    check_the_content(visitor)
    html = visitor.api("GET", "posts/1/")["html"]
    assert (
        'href="/users/eric"' in html,
        'href="/users/lurker"' in html,
        "<s>this</s>" in html,
    ) == (True,) * 3
    compared = table_of(outcome)
    assert [compared[name] for name in ("users", "votes", "messages", "hats")] == [
        ["6", "6"],
        ["9", "7"],
        ["3", "3"],
        ["1", "-"],
    ]
    assert [path.name for path in tmp_path.iterdir()] == ["lobsters.sqlite3"]


@pytest.mark.slow
@pytest.mark.parametrize("year", [2018, 2023])
def test_from_mariadb(command, tables, tmp_path_factory, visitor, year):
    with lobsters.mariadb(
        tmp_path_factory.mktemp("db"), lobsters.as_in_2018(tables) if year == 2018 else tables
    ) as address:
        assert "Access denied" in command("import", address.replace("%40", "")).failure
        assert command("import", address)[1:] == ([], "")

    check_the_content(visitor)


def test_members_sign_in_as_they_did(move_in, visitor):
    move_in()

    wrong = {"username": "x", "password": "é" * 35}
    visitor.api("POST", "auth/login/", wrong, status=401)
    signed_in("x@example.org", "é" * 36 + "only 72 bytes count")
    assert not User.objects.named("x").password_hash.startswith("bcrypt")
    visitor.api("POST", "auth/login/", {"username": "erik", "password": PASSWORD}, status=401)
    erik = signed_in("erik", code=pyotp.TOTP(TOTP_SECRET).now())
    assert erik.api("GET", "me/preferences/")["mail_replies"]
    user = User.objects.named("erik")
    assert (user.role, user.invited_by, user.theme, user.is_new, user.email_confirmed) == (
        "moderator",
        1,
        "dark",
        False,
        True,
    )
    assert User.objects.named("lurker").mail == {"mentions", "moderation"}
    assert 'href="/users/Erik"' in User.objects.named("x").about_html
    assert (
        "Spam"
        in visitor.api(
            "POST", "auth/login/", {"username": "spammer", "password": PASSWORD}, status=403
        )["detail"]
    )
    for name in ("leaver", "lurker", "eric"):
        visitor.api("POST", "users/", {"username": name, "password": PASSWORD}, status=409)


def test_nobody_votes_twice_and_karma_is_not_paid_again(move_in, tables, visitor):
    tables["stories"][4]["merged_story_id"] = None
    move_in()
    lurker = signed_in("lurker")

    assert lurker.vote({"id": 1})["score"] == 7
    assert lurker.vote(visitor.results("posts/1/comments/")[0])["score"] == 2
    assert lurker.vote({"id": 1}, 0)["score"] == 6
    assert lurker.vote({"id": 1})["score"] == 7
    jobs.all_jobs()["karma"].run()

    assert [User.objects.named(name).karma for name in ("x", "erik")] == [20, 30]


def test_lists_messages_and_what_staff_did(move_in):
    move_in()
    x, lurker, root = signed_in("x", LONG_PASSWORD), signed_in("lurker"), signed_in("root")

    def read(person):
        return {
            talk["subject"]: [
                m["text"] for m in person.results(f"conversations/{talk['id']}/messages/")
            ]
            for talk in person.results("conversations/")
        }

    assert (lurker.ids("me/saved/"), lurker.ids("me/upvoted/")) == ([5, 1, 2], [5, 1])
    lurker.send(lurker.page("/saved").css_first("[formaction$=unsave]").attributes["formaction"])
    assert lurker.ids("me/saved/") == [5, 1]
    assert (root.ids("me/hidden/"), x.ids("posts/?sort=latest")) == ([1], [1])
    assert read(x) == {"Your tone": ["Be kind."], "Tea": ["At six."], "Secret": ["Gone for one."]}
    assert read(lurker) == {"Tea": ["At five?", "At six."]}
    [secret] = set(x.ids("conversations/")[1:]) - set(lurker.ids("conversations/"))
    lurker.api("GET", f"conversations/{secret}/messages/", status=404)
    assert x.ids("me/notifications/") == []
    rant = root.api("GET", "moderation/tags/rant/")
    assert (rant["rank_weight"], rant["staff_only"], rant["retired"]) == (-1, True, True)
    assert root.api("GET", "moderation/tags/sea/")["category"] == "nature"
    assert "Warned." in root.page("/moderation/users/x").text()
    assert "Warned." not in x.page("/modlog").text()
    assert "root Banned spammer" in x.page("/modlog").css_first(".log li").text()
    assert [ban["domain"] for ban in root.results("moderation/domains/")] == ["spam.example"]


def test_a_dry_run_tells_the_same_and_changes_nothing(move_in, tables, redis, alice):
    tables["users"].append(lobsters.user(7, "alice"))
    tables["comments"] += [
        lobsters.comment(6, 1, "Lost", story_id=99),
        lobsters.comment(7, 1, "Too", parent_comment_id=6),
    ]
    before = contents(redis, *CACHE_STAMPS)

    rehearsal = move_in("--dry-run")
    assert contents(redis, *CACHE_STAMPS) == before
    real = move_in()

    assert "users, row 7: The name 'alice' is taken here, and becomes 'alice-2'." in rehearsal.said
    assert rehearsal.problems == real.problems
    assert [problem[:17] for problem in real.problems] == ["comments, row 6: ", "comments, row 7: "]
    assert (
        rehearsal.said.splitlines()[-1].replace("Would add", "Added") == real.said.splitlines()[-1]
    )


def test_attach_takes_a_member_here_for_the_one_there(move_in, tables, ada):
    tables["users"][1]["username"] = "Ada"
    Person.join("erik"), Person.join("spammer")

    move_in("--attach")

    erik = User.objects.named("erik")
    assert (erik.role, erik.karma, User.objects.named("spammer").is_banned) == (
        "moderator",
        31,
        True,
    )
    assert (ada.ids("users/ada/posts/"), signed_in("ada").api("GET", "me/")["role"]) == (
        [1],
        "admin",
    )


def test_a_second_run_brings_only_what_changed(move_in, tables, redis, visitor):
    move_in()
    before = contents(redis, *CACHE_STAMPS)
    assert move_in().said.splitlines()[-1].startswith("Added nothing; 28 already")
    assert contents(redis, *CACHE_STAMPS) == before

    tables["stories"][0] |= {"title": "Spring tides", "score": 8, "user_id": 1}
    tables["stories"][1]["is_deleted"] = 1
    tables["stories"][4]["merged_story_id"] = None
    tables["stories"].append(lobsters.story(6, 6, "New"))
    tables["comments"][0] |= {"comment": "Low water.", "score": 1}
    del tables["comments"][4], tables["votes"][-1], tables["messages"][2], tables["domains"][0]
    tables["votes"].append(lobsters.vote(1, 1))
    tables["saved_stories"][0]["story_id"] = 6
    tables["users"][2] |= {"username": "Erika", "karma": 35}
    assert "would update" in move_in("--dry-run").said
    assert contents(redis, *CACHE_STAMPS) == before
    outcome = move_in()
    events.drain()

    post = visitor.api("GET", "posts/1/")
    assert (post["title"], post["score"], post["upvotes"], post["author"]) == (
        "Spring tides",
        8,
        3,
        "root",
    )
    assert thread(visitor)[0] == ("Erika", "Low water.", 0, 1)
    assert [p["title"] for p in visitor.results("posts/?sort=latest")] == [
        "New",
        "Tides again",
        "Spring tides",
    ]
    assert thread(visitor, 5) == [(None, "", 0, 1)]
    assert [p["title"] for p in signed_in("lurker").results("me/saved/")] == [
        "Tides again",
        "Spring tides",
        "New",
    ]
    assert User.objects.named("erika").karma == 35
    assert visitor.browser.get("/~Erik").url == "/users/Erika"
    assert "deleted 1 comment, 1 merge, 1 private message, 1 banned domain" in outcome.said
    assert mail.outbox == []
    assert "updated" not in move_in().said


def test_a_second_run_undoes_nothing_done_here(move_in, tables, visitor):
    move_in()
    root, lurker = signed_in("root"), signed_in("lurker")
    root.api("PATCH", "moderation/posts/1/", {"title": "Ours", "reason": "Clearer"})
    root.api("POST", "moderation/posts/2/remove/", {"reason": "Rude"})
    root.api("POST", "moderation/posts/4/restore/", {"reason": "Fine"})
    root.api("DELETE", "moderation/domains/spam.example/")
    root.api("DELETE", "posts/1/hidden/")
    root.vote({"id": 1})
    lurker.vote({"id": 1}, 0)
    lurker.api("DELETE", "me/", {"password": PASSWORD, "erase": True})
    events.drain()
    tables["stories"][0] |= {"title": "Theirs", "description": "Also new.", "score": 8}
    tables["stories"][4]["title"] = "Back from erasure"
    tables["votes"].append(lobsters.vote(1, 1))

    outcome = move_in()

    post = visitor.api("GET", "posts/1/")
    assert (post["title"], post["text"], post["upvotes"]) == ("Ours", "Also new.", 2)
    assert (
        "stories, row 1: Changed both here and there, and left as it is here: title."
        in outcome.said
    )
    assert visitor.ids("posts/?sort=latest") == [4, 1]
    assert root.ids("me/hidden/") == root.results("moderation/domains/") == []
    assert User.objects.find("lurker") is None


def test_a_run_that_is_cut_off_anywhere_can_be_repeated(move_in, redis, monkeypatch, visitor):
    monkeypatch.setattr(models, "BATCH_SIZE", 1)
    note, allowed = models.Run._note, 0

    def note_then_die(*arguments, **options):
        nonlocal left
        if (left := left - 1) < 0:
            raise KeyboardInterrupt
        note(*arguments, **options)

    monkeypatch.setattr(models.Run, "_note", note_then_die)
    left = allowed
    while move_in().failure == "Interrupted.":
        left = (allowed := allowed + 3)

    assert allowed > 30
    check_the_content(visitor)
    assert (redis.xlen("audit.log"), User.objects.count()) == (3, 6)


def test_another_sites_database_is_not_taken_for_a_newer_copy(move_in, tables, visitor):
    move_in()
    tables["users"][0]["created_at"] = at(0)
    tables["users"].append(lobsters.user(7, "stranger"))
    del tables["stories"][1]

    assert "--source" in move_in().failure
    assert User.objects.count() == 6
    assert visitor.ids("posts/?sort=latest") == [2, 1]


def test_what_cannot_come_as_it_is_is_named(move_in, tables, visitor):
    tables["stories"][0]["url"] = "gopher://example.org/1"
    tables["users"][0]["settings"] = "totp_secret: [unclosed"
    tables["users"][5]["email"] = "not an address"

    said = move_in().said

    assert "gopher://example.org/1" in visitor.api("GET", "posts/1/")["text"]
    assert not User.objects.named("root").has_password
    for remark in (
        "stories, row 1: The link",
        "users, row 1: Their settings",
        "users, row 6: The email",
    ):
        assert remark in said


def test_a_database_of_something_else_is_refused(move_in, tables):
    del tables["stories"]

    assert "not a Lobsters database" in move_in().failure


def test_the_welcome_mail_is_a_command_of_its_own_and_goes_once(move_in, command, alice):
    move_in()
    events.drain()
    assert (command("welcome", "--dry-run").said, mail.outbox) == ("Would mail 4 members.", [])

    command("welcome")
    command("welcome")
    events.drain()

    assert sorted(sent.to[0].partition("@")[0] for sent in mail.outbox) == [
        "Erik",
        "lurker",
        "root",
        "x",
    ]
    assert "password that you had" in mail.outbox[0].body


def test_an_older_copy_closes_nobody_and_the_newer_one_undoes_it(move_in, tables, visitor):
    move_in()
    user, story = tables["users"].pop(), tables["stories"].pop(0)

    assert "Member 6 is no longer in the source" in move_in().said
    tables["users"].append(user)
    tables["stories"].insert(0, story)
    move_in()

    check_the_content(visitor)
    assert signed_in("lurker")


def test_staff_cannot_read_a_message_to_oneself_or_from_a_lost_account(move_in, tables):
    tables["messages"] = [
        lobsters.message(6, 6, "Note", "To self"),
        lobsters.message(99, 6, "Hi", "Lost"),
    ]

    assert not move_in().failure

    root, ids = signed_in("root"), signed_in("lurker").ids("conversations/")
    assert [root.request("GET", f"conversations/{id_}/messages/").status_code for id_ in ids] == [
        404,
        404,
    ]


def test_a_merge_can_be_turned_round(move_in, tables, visitor):
    move_in()
    tables["stories"][0]["merged_story_id"], tables["stories"][4]["merged_story_id"] = 5, None

    assert not move_in().failure

    assert [
        (p["id"], p["merged_ids"], p["score"]) for p in visitor.results("posts/?sort=latest")
    ] == [(5, [1], 2), (2, [], 1)]


def test_nothing_more_comes_of_a_member_who_has_left_here(move_in, tables, redis, visitor):
    move_in()
    signed_in("lurker").api("DELETE", "me/", {"password": PASSWORD, "erase": True})
    events.drain()
    tables["stories"][4]["description"] = "Erased words"
    tables["comments"].append(lobsters.comment(6, 6, "Erased words"))
    tables["votes"].append(lobsters.vote(6, 2))

    assert not move_in().failure

    assert "Erased words" not in str(contents(redis))
    assert not redis.hexists("user:6:votes", 2)


def test_a_member_who_comes_back_there_comes_back_here(move_in, tables, visitor):
    move_in()
    tables["users"][4]["deleted_at"], tables["users"][5]["deleted_at"] = None, at(99)
    move_in()
    events.drain()
    tables["users"][5]["deleted_at"] = None

    assert not move_in().failure

    assert signed_in("leaver").ids("users/leaver/posts/") == [2]
    assert visitor.api("GET", "posts/2/")["author"] == "leaver"
    assert signed_in("lurker").ids("me/saved/") == [5, 1, 2]


def test_a_ban_needs_no_reason(move_in, tables):
    tables["users"][3]["banned_reason"] = None

    move_in()

    assert User.objects.named("spammer").is_banned


def test_a_member_who_left_keeps_their_bylines_gets_no_mail_and_returns_by_a_reset(
    move_in, command, visitor
):
    move_in()
    assert visitor.api("GET", "posts/2/")["author"] == "leaver"
    visitor.api("POST", "auth/login/", {"username": "leaver", "password": PASSWORD}, status=401)
    command("welcome")
    events.drain()
    assert "leaver" not in str([sent.to for sent in mail.outbox])

    visitor.send("/reset", email="leaver")
    events.drain()
    visitor.send(link_in(mail.outbox[-1].body), password="a new password")

    assert signed_in("leaver", "a new password").ids("users/leaver/posts/") == [2]


@pytest.mark.parametrize("story", [3, 4], ids=["deleted", "removed"])
@pytest.mark.parametrize("is_merged", [False, True])
def test_the_thread_of_a_story_that_is_gone_stays_hidden(
    move_in, tables, visitor, story, is_merged
):
    if is_merged:
        tables["stories"].append(lobsters.story(6, 6, "Zeppelin again", merged_story_id=story))
    tables["comments"].append(
        lobsters.comment(6, 6, "Zeppelin", story_id=6 if is_merged else story)
    )

    move_in()

    for path in (
        "/latest",
        "/comments",
        "/users/lurker/comments",
        "/api/search/comments/?q=zeppelin",
        f"/posts/{story}",
    ):
        assert "Zeppelin" not in visitor.browser.get(path, follow=True).text, path
    tables["stories"][story - 1]["is_deleted"] = 0
    move_in()
    assert "Zeppelin" in visitor.page("/comments").text()


def test_one_who_may_not_invite_there_may_not_here_until_staff_let_them(move_in, tables):
    tables["users"][5]["disabled_invite_at"] = at(9)
    move_in()
    lurker = signed_in("lurker")
    assert lurker.api("POST", "me/invitations/", status=403)["code"] == "may_not_invite"

    signed_in("root").send("/moderation/users/lurker/may-invite", value="1")
    move_in()

    lurker.api("POST", "me/invitations/")
