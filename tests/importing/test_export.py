import json
import shutil
from zipfile import ZipFile

import jsonschema
import pytest
from django.conf import settings

from accounts.models import User
from moderation.stats.models import Statistics
from posts.models import Post
from tests.support.people import PASSWORD, Person
from tests.support.village import Village
from transfer import stored_keys
from yolonews.core import caching
from yolonews.core.background import events
from yolonews.core.store import keyspace, schema

from .conftest import contents, signed_in

# Stamps for caches and forms.
UNSTEADY_FIELDS = ("version", "threadVersion", "modifiedTime")


@pytest.fixture
def village():
    village = Village()
    alice, bob, carol, _dave, _erin, mona, _ada = village.people.values()
    duplicate = bob.submit("Tide tables again")
    carol.comment(duplicate)
    mona.vote(duplicate)
    mona.api("PUT", f"moderation/posts/{duplicate['id']}/merge/", {"into": village.ids["post"]})
    mona.api(
        "PUT",
        "moderation/tags/sea/",
        {"description": "Salt", "synonyms": ["ocean"], "rank_weight": 1},
    )
    mona.api("PUT", f"moderation/posts/{village.ids['post']}/pin/", {"label": "Read"})
    regret = alice.comment({"id": village.ids["post"]}, "Regretted words")
    alice.api("DELETE", f"comments/{regret['id']}/")
    bob.api("DELETE", "me/", {"password": PASSWORD})
    events.drain()
    return village


@pytest.fixture
def file(tmp_path):
    return tmp_path / "community.zip"


def start_afresh(redis):
    redis.flushall()
    caching.clear_all()
    shutil.rmtree(settings.UPLOAD_DIR, ignore_errors=True)
    schema.migrate()


def comparable(redis):
    Statistics.objects.roll_up()
    Post.objects.rerank()
    found = contents(
        redis,
        *stored_keys.TEMPORARY.split(),
        "imported_items",
        "imported_authors",
        "top",
        "rank_instant",
    )
    for key, value in found.items():
        name = keyspace.identify(key)[0].name
        if name == "section_members":
            found[key] = [member for member, _time in value]
        elif name in ("post", "comment", "user", "section", "section_rules"):
            value = (
                {"mail": "moderation"} if name == "user" else {}
            ) | value  # which is what none means
            found[key] = {
                f: v for f, v in value.items() if f not in UNSTEADY_FIELDS and v not in ("", "0")
            }
        elif name in ("uploads", "tag_details"):
            found[key] = {field: json.loads(stored) for field, stored in value.items()}
        elif name == "daily_counts":
            found[key] = {day: count for day, count in value.items() if count != "0"}
    return {key: value for key, value in found.items() if value not in ({}, "0")}


def lines_of(file):
    with ZipFile(file) as archive:
        return archive.read("community.jsonl").decode()


def test_a_round_trip_gives_the_same_site(village, command, file, redis):
    before = comparable(redis)
    assert command("export", file).said.startswith("Wrote 7 members")
    assert "twice" in command("import", file).failure
    start_afresh(redis)

    assert command("import", file)[1:] == ([], "")

    after = comparable(redis)
    assert {
        k: (before.get(k), after.get(k)) for k in before | after if before.get(k) != after.get(k)
    } == {}
    assert (
        village.people["alice"].browser.get(f"/uploads/{village.ids['upload']}").status_code == 200
    )
    assert command("import", file).said.splitlines()[-1].startswith("Added nothing;")
    assert comparable(redis) == after


def test_a_lobsters_site_that_moved_in_can_move_on(move_in, command, file, redis):
    move_in()
    before = comparable(redis)
    command("export", file)
    start_afresh(redis)

    assert command("import", file)[1:] == ([], "")

    assert comparable(redis) == before
    assert "Added nothing" in move_in().said


def test_every_line_fits_the_schema_in_the_zip(village, command, file):
    command("export", file)
    with ZipFile(file) as archive:
        validator = jsonschema.Draft202012Validator(json.loads(archive.read("schema.json")))

    lines = list(map(json.loads, lines_of(file).splitlines()))

    assert [line for line in lines if not validator.is_valid(line)] == []
    assert len({line["type"] for line in lines}) == 15
    assert not validator.is_valid({"type": "post", "id": 1})


def test_a_public_export_has_nothing_private_and_makes_a_site(
    village, command, file, redis, visitor
):
    paths = [
        "/",
        "/posts/1",
        f"/posts/{village.ids['news']}",
        "/polls",
        "/about",
        "/modlog",
        "/users/alice",
    ]
    before = [visitor.page(path).css_first("main").text() for path in paths]

    command("export", file, "--public")

    text = lines_of(file)
    private = [
        'example.org"',
        "pbkdf2",
        "At five",
        "Warned twice",
        "Too rude",
        "Regretted",
        "Ebb",
        "Flow",
        "Tea?",
    ]
    private += [
        "muted.example",
        "/hook",
        '"votes":[{',
        "voters",
        "auth:",
        village.ids["upload"],
        "Good morning",
    ]
    assert [word for word in private if word in text] == []
    start_afresh(redis)
    assert command("import", file)[1:] == ([], "")
    assert [visitor.page(path).css_first("main").text() for path in paths] == before


def test_a_site_with_members_gives_new_ids_and_names_what_it_leaves(village, command, file, redis):
    command("export", file)
    start_afresh(redis)
    Post.objects.submit(User.objects.create("first", PASSWORD), "Here first")

    outcome = command("import", file, "--source", "old")

    carol = signed_in("carol")
    post = carol.results("me/upvoted/")[-1]
    assert (post["id"], post["title"], post["comment_count"], post["score"]) == (
        2,
        "Tide tables",
        3,
        4,
    )
    assert all(
        "empty site" in line or "more like it" in line or "belongs to" in line
        for line in outcome.problems
    )
    assert "becomes a diary" in outcome.said


def test_every_key_that_an_export_leaves_to_the_records_exists():
    assert keyspace.declarations().keys() >= stored_keys.NOT_STORED
    streams = [d.name for d in keyspace.declarations().values() if d.key.type == "stream"]
    assert stored_keys.NOT_STORED.issuperset(streams)


def test_a_wrong_line_is_named_and_deletes_nothing(bring_in, visitor):
    header = {"type": "community", "format": 1, "source": "old", "complete": True}
    post = {"type": "post", "id": 1, "title": "Tides"}
    bring_in([header, post])

    outcome = bring_in([header, post | {"score": "many"}, post | {"id": 2, "body": "x"}])

    assert [("score" in outcome.problems[0]), ("body" in outcome.problems[1])] == [True, True]
    assert visitor.ids("posts/?sort=latest") == [1]
    assert "newer YOLONews" in bring_in([header | {"format": 2}]).failure


@pytest.mark.parametrize("someone_joins", [False, True])
def test_a_later_export_never_gives_one_members_keys_to_another(
    alice, ada, command, file, redis, someone_joins
):
    command("export", earlier := file.with_name("earlier.zip"))
    newbie = Person.join("newbie")
    ada.api("PATCH", "site/", {"name": "Renamed"})
    command("export", file)
    start_afresh(redis)
    command("import", earlier)
    if someone_joins:
        Person.join("local")

    outcome = command("import", file)

    if someone_joins:
        assert "empty site" in outcome.problems[0]
        newbie.api("GET", "me/", status=401)
    else:
        assert newbie.api("GET", "me/")["username"] == "newbie"
        assert newbie.api("GET", "site/")["name"] == "Renamed"
    assert alice.api("GET", "me/")["username"] == "alice"


def test_a_time_in_milliseconds_is_refused(bring_in):
    header = {"type": "community", "format": 1, "source": "old"}
    post = {"type": "post", "id": 1, "title": "Tides", "votes": [{"member": 1, "time": 1.6e12}]}

    assert "in seconds" in bring_in([header, post]).problems[0]
