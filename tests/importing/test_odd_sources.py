"""Rare and awkward contents of Discourse, Lemmy and Reddit sources."""

import re
from zipfile import ZipFile

import pytest

from tests.importing import test_discourse, test_reddit
from tests.importing.conftest import signed_in
from tests.importing.test_discourse import FILES, THEN, landing, post, tides
from tests.importing.test_lemmy import actor, version_0_19
from tests.support.dumps import as_backup, as_dump
from tests.support.people import PASSWORD
from tests.support.village import picture
from transfer.sources.discourse.text import Converter
from yolonews.core.background import events
from yolonews.core.http.paths import path_to
from yolonews.core.text import markup

forum = test_discourse.forum
PICTURE, NOTES, RED_PICTURE = (f"/{path}" for path in FILES)
PROOF = {"password": PASSWORD, "reason": "On request"}

STORED = f"/uploads/{'a' * 32}.webp"


@pytest.fixture
def run(bring_in, forum):
    return lambda *options, files=FILES: bring_in(as_backup(forum, files), *options)


def row(rows, id_):
    return next(each for each in rows if each["id"] == id_)


def messages_of(person):
    return [
        message["text"]
        for id_ in person.ids("conversations/")
        for message in person.results(f"conversations/{id_}/messages/")
    ]


def shown(raw):
    converter = Converter(
        lambda address: (STORED, True) if address.startswith("upload:") else None,
        lambda _: "",
        lambda _: None,
    )
    return markup.render_uncached(converter.convert(raw), ())


@pytest.fixture
def file_in_a_message(forum, run):
    row(forum["posts"], 100)["raw"] = "Nothing attached"
    row(forum["posts"], 140)["raw"] = "[notes.html|attachment](upload://2.html)"
    run()


def test_a_personal_messages_file_is_not_served_to_a_visitor(file_in_a_message, visitor):
    assert visitor.browser.get(NOTES, follow=True).status_code == 404


def test_a_personal_messages_file_is_not_listed_for_moderators(file_in_a_message, mona):
    assert mona.page("/moderation/images").css("a[href$='.file']") == []


def test_a_public_pictures_old_address_works_though_a_private_topic_has_it_too(forum, run, visitor):
    row(forum["posts"], 110).update(user_id=3, raw="![A](upload://1.png)")
    run()

    assert visitor.browser.get(PICTURE, follow=True).status_code == 200


def test_a_topic_made_a_personal_message_is_withdrawn(forum, run, visitor):
    run()
    path = tides(visitor)["path"]
    row(forum["topics"], 10).update(archetype="private_message", category_id=None)
    run()

    assert b"Tides" not in visitor.browser.get(path, follow=True).content
    assert visitor.browser.get(NOTES, follow=True).status_code == 404


def test_a_public_export_does_not_name_a_private_topics_permalink(forum, run, yolonews, tmp_path):
    forum["permalinks"].append({"url": "merger-with-acme", "topic_id": 11})
    run()
    yolonews("export", tmp_path / "public.zip", "--public")

    assert b"merger-with-acme" not in ZipFile(tmp_path / "public.zip").read("community.jsonl")


def test_someone_anonymized_since_is_not_found_by_their_old_name(forum, run, visitor):
    run()
    row(forum["users"], 3)["username"] = "anon12345678"
    row_of_address = next(each for each in forum["user_emails"] if each["user_id"] == 3)
    row_of_address["email"] = "anon12345678@anonymized.invalid"
    run()

    assert [
        path for path in ("/u/ben", "/users/ben") if "anon1" in str(landing(visitor, path))
    ] == []


def test_someone_approved_between_two_runs_can_sign_in(forum, run):
    forum["site_settings"].append({"name": "must_approve_users", "value": "t"})
    run()
    row(forum["users"], 3)["approved"] = True
    run()

    signed_in("ben")


def test_a_remote_author_who_has_since_deleted_their_account_is_closed(bring_in, visitor):
    bring_in(as_dump(tables := version_0_19()))
    row(tables["person"], 3)["deleted"] = True
    bring_in(as_dump(tables))

    visitor.api("GET", "users/far@far.example/", status=404)


def test_erasure_reaches_messages_of_someone_who_had_left_the_conversation(forum, run, ada):
    forum["topic_allowed_users"] = [{"topic_id": 14, "user_id": id_} for id_ in (3, 4)]
    row(forum["posts"], 140)["raw"] = "Ann's address"
    run()
    ada.api("POST", "moderation/users/ann/erase/", PROOF)
    events.drain()

    assert "Ann's address" not in messages_of(signed_in("cat"))


def test_a_later_run_does_not_bring_back_messages_that_their_author_erased(forum, run):
    row(forum["posts"], 140)["raw"] = "Ann's address"
    run()
    signed_in("ann").close(erase=True)
    events.drain()
    assert "Ann's address" not in messages_of(signed_in("cat"))
    forum["topic_allowed_users"].append({"topic_id": 14, "user_id": 5})
    run()

    assert "Ann's address" not in messages_of(signed_in("cat"))


def test_a_later_run_does_not_put_erased_files_back_on_the_disk(run, ada, settings):
    run()
    ada.api("POST", "moderation/users/ann/erase/", PROOF)
    events.drain()
    assert list(settings.UPLOAD_DIR.glob("*/*")) == []
    run()

    assert list(settings.UPLOAD_DIR.glob("*/*")) == []


def test_a_conversation_that_gains_a_participant_stays_one(forum, run):
    run()
    forum["topic_allowed_users"].append({"topic_id": 14, "user_id": 5})
    run()

    assert len(signed_in("cat").ids("conversations/")) == 1


def test_a_later_run_without_uploads_keeps_the_pictures_and_avatars(run, visitor):
    run()
    before = tides(visitor)["text"], visitor.api("GET", "users/ann/")["avatar_url"]
    run(files={})

    assert (tides(visitor)["text"], visitor.api("GET", "users/ann/")["avatar_url"]) == before


def test_a_later_run_brings_a_polls_new_votes(forum, run, visitor):
    run()
    forum["poll_votes"].append({"poll_option_id": 2, "user_id": 4})
    run()

    assert [each["votes"] for each in visitor.results("polls/")[0]["answers"]] == [1, 1]


def test_a_poll_added_between_two_runs_is_not_lost(forum, run, visitor):
    polls, forum["polls"] = forum["polls"], "id post_id"
    run()
    forum["polls"] = polls

    assert run().problems == []


def test_a_mute_follows_a_name_that_had_to_change(forum, run, visitor):
    row(forum["users"], 2)["username"] = "ann.lee"
    forum["ignored_users"] = [{"user_id": 4, "ignored_user_id": 2}]
    run()

    assert [m["value"] for m in signed_in("cat").results("me/mutes/")] == [tides(visitor)["author"]]


def test_a_long_chain_of_replies_comes_whole(forum, run, visitor):
    forum["posts"] += [
        post(1000 + n, 17, 2, 3, "Re") | {"post_number": n, "reply_to_post_number": n - 1}
        for n in range(2, 400)
    ]

    assert run().problems[:1] == []
    visitor.page("/t/x/17/399")


def test_rows_that_point_at_missing_rows_do_no_harm(forum, run):
    forum["posts"] += [post(900, 99, 2, 3, "Lost"), post(901, 10, 9, 99, "No author")]
    forum["bookmarks"].append({"user_id": 4, "bookmarkable_type": "Topic", "bookmarkable_id": 99})
    forum["category_users"] = [{"user_id": 4, "category_id": 99, "notification_level": 3}]
    forum["poll_votes"].append({"poll_option_id": 1, "user_id": 99})
    forum["topic_allowed_users"].append({"topic_id": 14, "user_id": 99})
    forum["permalinks"].append({"url": "a", "topic_id": 99})
    forum["users"][2]["uploaded_avatar_id"] = 99

    assert (run("--dry-run").failure, run().failure) == ("", "")


@pytest.mark.parametrize(
    "raw",
    ['<img alt="&#xe000;7&#xe000;" src="/a.png">', "<ul><li>" * 400 + "a</ul>"],
    ids=["entity of the mark", "deep list"],
)
def test_one_odd_post_does_not_stop_the_import(forum, run, visitor, raw):
    row(forum["posts"], 101)["raw"] = raw
    run()

    assert tides(visitor)


def test_one_odd_permalink_does_not_stop_the_import(forum, run, visitor):
    forum["permalinks"].append({"url": "a", "external_url": "https://[your-site]/a"})
    run()

    assert tides(visitor)


@pytest.mark.parametrize("raw", ["dist[u] is in buf[size]", "Press [left] or [right]"])
def test_brackets_that_are_no_bbcode_keep_their_words(raw):
    assert raw in shown(raw)


@pytest.mark.parametrize(
    "raw",
    ["1. Open it\n\n    ![A](upload://1.png)", "![A][1]\n\n[1]: upload://1.png"],
    ids=["in a list", "by reference"],
)
def test_an_uploaded_picture_is_shown(raw):
    assert STORED in shown(raw)


def test_what_an_earlier_reddit_file_showed_as_removed_stays_so(bring_in, visitor):
    story = test_reddit.item("a1", title="Spam")
    bring_in([story | {"selftext": "[removed]", "retrieved_on": 2}])
    bring_in([story | {"selftext": "Buy now", "retrieved_on": 1}])

    assert visitor.results("posts/?sort=latest") == []


@pytest.mark.parametrize(("subreddit", "id_"), [("196", "a1"), ("tides", "100234")])
def test_a_reddit_address_lands_though_a_part_is_all_digits(bring_in, visitor, subreddit, id_):
    bring_in([test_reddit.item(id_, title="Tides", selftext="", subreddit=subreddit)])

    assert landing(visitor, f"/r/{subreddit}/comments/{id_}/tides/") == tides(visitor)["path"]


def test_a_bar_lifted_in_lemmy_is_lifted_by_a_later_run(bring_in, redis):
    bar = [{"community_id": 1, "person_id": 1, "published": THEN}]
    bring_in(as_dump(version_0_19() | {"community_person_ban": bar}))
    assert redis.keys("section:1:bar*")
    bring_in(as_dump(version_0_19()))

    assert redis.keys("section:1:bar*") == []


def test_a_remote_follower_who_has_gone_is_dropped_by_a_later_run(bring_in, redis):
    bring_in(as_dump(tables := version_0_19()))
    tables["community_follower"].pop()
    bring_in(as_dump(tables))

    assert redis.hgetall("actor.followers:section:1") == {}


def test_lemmys_pictures_come_once_wherever_their_folder_is(bring_in, tmp_path, settings):
    for name in ("monday", "friday"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "a-1.png").write_bytes(picture())
        bring_in(as_dump(version_0_19()), "--pictures", tmp_path / name)

    assert len(list(settings.UPLOAD_DIR.glob("*/*"))) == 1


def test_a_remote_name_that_is_taken_keeps_its_host(bring_in, visitor):
    tables, home = version_0_19(), "https://lemmy.far-away.example"
    tables["person"] += [actor(6, "Long_Name_Of_Theirs", "u", home)]
    tables["person"] += [actor(7, "long_name_of_theirs", "u", home)]
    tables["comment"][0]["creator_id"], tables["comment"][1]["creator_id"] = 6, 7
    bring_in(as_dump(tables))

    authors = [
        each["author"] for each in visitor.results(f"posts/{tides(visitor)['id']}/comments/")
    ]
    assert [name for name in authors if not name.endswith("@lemmy.far-away.example")] == []


def test_a_remote_authors_pages_all_answer(bring_in, ada, visitor):
    tables, name = version_0_19(), "far@far.example"
    tables["post"][0]["creator_id"] = 3
    tables["private_message"][0]["creator_id"] = 3
    bring_in(as_dump(tables))
    events.drain()
    starts = ["/", "/comments", f"/users/{name}", tides(visitor)["path"], path_to("dossier", name)]
    paths = {
        address.partition("#")[0]
        for start in starts
        for node in ada.page(start).css("a[href], img[src], link[href]")
        if "far.example" in (address := node.attrs.get("href") or node.attrs["src"])
        and address.startswith("/")
        and not address.endswith("/original")  # which leads to the other server
    }
    paths |= {f"/u/{name}", f"/v0/user/{name}.json", "/rss"}
    paths |= {"/hottest.json", "/sitemap.xml", "/comments/rss", f"/api/users/{name}/comments/"}
    paths |= {f"/search?q=author:{name}", f"/feeds/u/{name}.xml", f"/users/{name}/rss"}
    answers = {path: ada.browser.get(path, follow=True).status_code for path in paths}
    ben = signed_in("ben")
    ben.page(path_to("conversation", ben.ids("conversations/")[0]))
    ada.api("PUT", f"me/mutes/user/{name}/")

    assert {path: status for path, status in answers.items() if status != 200} == {}


def test_a_redirect_to_itself_with_a_query_is_refused(ada):
    ada.api("POST", "site/redirects/", {"path": "/best", "to": "/best?page=2"}, status=400)


def test_a_private_items_redirect_is_kept_out_of_shared_caches(run):
    run()

    assert re.search("private|no-store", signed_in("ann").browser.get("/t/x/11")["Cache-Control"])
