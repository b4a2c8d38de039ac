"""Remote people and items in gateways, statistics and merged threads."""

from moderation.newcomers import models as newcomers
from moderation.stats.models import Statistics
from tests.support.fediverse import Remote, id_of
from tests.support.people import Person

from .conftest import latest


def test_remote_items_show_in_every_gateway(visitor, mike, sea):
    mike.create(mike.note(mike.create(mike.page(sea))["id"]))
    [post] = latest(visitor)
    paths = (
        f"/newest.json /s/{post['id']}.json /comments.rss /rss /latest/atom /comments/rss /sitemap-0.xml "
        f"/v0/item/{post['id']}.json /v0/user/{mike.handle}.json /v0/updates.json /~{mike.handle}.json "
        f"/users/{mike.handle}/rss /avatars/{mike.handle}.svg /posts/{post['id']}/-/card.png"
    )

    answers = {path: visitor.browser.get(path, follow=True).status_code for path in paths.split()}

    assert {path: status for path, status in answers.items() if status != 200} == {}


def test_a_remote_voter_is_no_sign_up(alice, mike):
    post = alice.submit()
    Statistics.objects.roll_up()
    before = alice.api("GET", "stats/")["sign_ups_by_day"]

    mike.send("Like", id_of(post))
    Statistics.objects.roll_up()

    assert alice.api("GET", "stats/")["sign_ups_by_day"] == before


def test_remote_voters_do_not_crowd_a_ring_out_of_sight(mona, micro, monkeypatch, redis):
    monkeypatch.setattr(newcomers, "NEWEST_ACCOUNTS", 5)
    one, other = (Person.join(name) for name in ("one", "other"))
    for each in (one, other):
        redis.hset(f"user:{each.id}", "newcomer", 1)
        redis.set(f"user:{each.id}:network", "home", ex=1000)
    one.vote(post := other.submit())
    other.vote(one.submit())
    assert len(newcomers.Ring.objects.find(mona.user)) == 1

    for n in range(5):
        Remote(micro, f"mike{n}").send("Like", id_of(post))

    assert len(newcomers.Ring.objects.find(mona.user)) == 1


def test_a_reply_to_a_merged_duplicate_is_passed_on_under_its_own_parent(
    alice, mona, mike, far, followed
):
    main, duplicate = (alice.submit(title, section="sea") for title in ("Main", "Again"))
    mona.api("PUT", f"moderation/posts/{duplicate['id']}/merge/", {"into": main["id"]})
    far.received()

    note = mike.create(mike.note(id_of(duplicate)))

    assert [each["object"]["object"]["inReplyTo"] for each in far.received()] == [note["inReplyTo"]]
