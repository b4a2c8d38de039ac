"""Where sections and scheduled posts meet other features."""

import re
from dataclasses import replace
from datetime import UTC, datetime

from accounts.models import User
from moderation.curation.models import MAX_PINS
from moderation.sanctions.models import Dossier
from moderation.schedules.models import Schedule
from posts.models import Post
from posts.sections.models import Section, Visibility, is_wider
from tests.importing.test_export import start_afresh
from tests.support import polls
from tests.support.moderating import remove, restore
from tests.support.people import PASSWORD, Person
from yolonews.core import clock
from yolonews.core.background import events

LINK = "https://example.org/berths"


def tomorrow(days=1):
    return clock.as_datetime(clock.now() + days * clock.DAY)


def publish(days=1):
    with clock.at(clock.now() + days * clock.DAY + 5):
        Post.objects.publish_due()
        Schedule.objects.publish_due()


def move(who, post, section):
    who.api("PATCH", f"moderation/posts/{post['id']}/", {"section": section})


def test_staff_off_the_list_read_no_conversation_about_a_removal(vault, alice, carol, mona):
    post = alice.submit("Berths", section="vault")
    carol.api(
        "POST",
        f"moderation/posts/{post['id']}/remove/",
        {"reason": "SECRETREASON", "explanation": "SECRETWORDS"},
    )
    found = mona.ids("moderation/conversations/")
    text = str([mona.results(f"conversations/{i}/messages/") for i in found])
    assert [w for w in ("SECRETREASON", "SECRETWORDS") if w in text] == []


def test_a_cursor_does_not_count_hits_in_another_closed_section(make, vault, alice, bob):
    make("club", visibility="members")
    for _ in range(2):
        bob.submit("Plain", section="club")

    def ask(w):
        return bob.api("GET", f"search/?q={w} OR section:club&sort=date&limit=1")

    for _ in range(3):
        alice.submit("Zeppelin", section="vault")
    a, b = ask("zeppelin"), ask("nothing")
    assert a["next"].split("cursor=")[1][:1] == b["next"].split("cursor=")[1][:1], (
        a["next"],
        b["next"],
    )


def test_an_applicant_is_mailed_no_mention(ada, carol, inbox):
    ada.api("PATCH", "site/", {"sign_up": "application", "access": "members"})
    body = {
        "username": "frank",
        "password": PASSWORD,
        "email": "frank@example.org",
        "answer": "Please let me in.",
    }
    Person().api("POST", "users/", body)
    events.drain()
    [mail] = [m for m in inbox.collect() if "frank" in m["To"]]
    link = re.search(r"/confirm/[\w.:-]+", mail.get_body(("plain",)).get_content())[0]
    Person().browser.post(link)
    carol.submit("Secret plans", text="SECRETWORDS @frank")
    events.drain()
    assert [
        m["Subject"]
        for m in inbox.collect()
        if "SECRETWORDS" in m.get_body(("plain",)).get_content()
    ] == []


def test_a_draft_follows_its_diary_from_a_tag(make, ada, alice, bob):
    diary = alice.submit("Secret", text="SECRETWORDS", tags=["staff"])
    draft = alice.api("POST", f"posts/{diary['id']}/convert/")
    make("vault", alice, visibility="private", from_tag="staff")
    bob.api("GET", f"posts/{diary['id']}/", status=404)
    bob.api("GET", f"news/{draft['id']}/", status=404)


def test_a_draft_follows_a_moved_duplicate(vault, ada, alice, bob):
    main, diary = alice.submit("Main"), alice.submit("Secret", text="SECRETWORDS")
    draft = alice.api("POST", f"posts/{diary['id']}/convert/")
    ada.api("PUT", f"moderation/posts/{diary['id']}/merge/", {"into": main["id"]})
    move(ada, main, "vault")
    bob.api("GET", f"news/{draft['id']}/", status=404)


def test_a_scheduled_post_follows_its_tag(make, alice, visitor):
    alice.submit("Now", tags=["staff"])
    alice.submit("Later", tags=["staff"], publish_at=tomorrow())
    make("vault", alice, visibility="private", from_tag="staff")
    publish()
    assert [p["title"] for p in visitor.results("posts/?sort=latest")] == []


def test_a_private_article_gives_no_karma(vault, ada, alice, visitor):
    diary = alice.submit("Secret", text="Words")
    draft = alice.api("POST", f"posts/{diary['id']}/convert/")
    move(ada, diary, "vault")
    before = alice.user.karma
    alice.api("POST", f"news/{draft['id']}/submit/", {})
    ada.api("POST", f"moderation/news/{draft['id']}/accept/", {})
    assert alice.user.karma == before


def test_a_dossier_counts_no_private_text(vault, ada, alice, carol, mona):
    ada.api("PATCH", "site/filters/", {"hold_words": ["casino"]})
    post = alice.submit(section="vault")
    alice.submit(section="vault")
    alice.comment(post, "casino")
    alice.vote(carol.submit(section="vault"))
    assert Dossier.objects.activity(mona.user, alice.user)[:2] == (0, 0)


def test_a_message_that_staff_removed_stays_removed(pier, alice, carol, mona):
    m = alice.api("POST", "boards/section/1/messages/", {"text": "Rude"})
    remove(mona, "message", m)
    restore(carol, "message", m, status=403)


def test_staff_can_confirm_a_removal(pier, alice, carol, mona):
    post = alice.submit(section="pier")
    remove(carol, "post", post)
    remove(mona, "post", post)
    restore(carol, "post", post, status=403)


def test_a_purge_stands(pier, alice, carol, mona):
    post = alice.submit(section="pier")
    remove(carol, "post", post)
    mona.request("POST", "moderation/users/alice/purge/", {"reason": "Spam."})
    events.drain()
    assert alice.user.is_banned
    restore(carol, "post", post, status=403)


def test_a_merge_does_not_undo_a_staff_lock(pier, alice, bob, carol, mona):
    post, other = alice.submit(section="pier"), alice.submit(section="pier")
    c = alice.comment(post)
    mona.api("PUT", f"moderation/posts/{post['id']}/lock/", {})
    carol.request("PUT", f"moderation/posts/{post['id']}/merge/", {"into": other["id"]})
    assert (
        bob.request(
            "POST", f"posts/{post['id']}/comments/", {"text": "x", "parent_id": c["id"]}
        ).status_code
        >= 400
    )


def test_only_staff_approve_a_banned_members_post(pier, bob, carol, mona, visitor):
    post = bob.submit(section="pier", publish_at=tomorrow())
    mona.api("PUT", "moderation/users/bob/ban/", {"reason": "Spam."})
    publish()
    with clock.at(clock.now() + clock.DAY + 60):
        carol.request("POST", f"moderation/posts/{post['id']}/approve/", {})
    assert visitor.ids("posts/?sort=latest") == []


def test_a_sections_removal_blocks_no_link(pier, alice, bob, carol):
    remove(carol, "post", carol.submit(url=LINK, section="pier"))
    assert bob.submit(url=LINK)["url"] == LINK


def test_nobody_is_made_to_follow_a_public_section(pier, bob, carol):
    carol.api("PUT", "sections/pier/members/bob/")
    assert not bob.api("GET", "sections/pier/")["followed"]


def test_a_scheduled_duplicate_is_held(alice, bob, visitor):
    alice.submit(url=LINK, publish_at=clock.as_datetime(clock.now() + 600))
    bob.request("POST", "posts/", {"title": "Now", "url": LINK})
    with clock.at(clock.now() + 700):
        Post.objects.publish_due()
    assert len(visitor.ids("posts/?sort=latest")) == 1


def test_a_scheduled_link_to_a_banned_domain_is_held(alice, mona, visitor):
    alice.submit(url="https://spam.example/x", publish_at=tomorrow())
    mona.api("PUT", "moderation/domains/spam.example/", {"reason": "Spam."})
    publish()
    assert visitor.ids("posts/?sort=latest") == []


def test_a_time_can_be_changed_at_the_limit(alice, settings):
    settings.MAX_SCHEDULED = 1
    post = alice.submit(publish_at=tomorrow())
    assert (
        alice.api("PATCH", f"posts/{post['id']}/", {"publish_at": tomorrow(2)})["publish_at"]
        > post["publish_at"]
    )


def test_a_week_goes_with_its_own_year():
    s = Schedule(1, 1, "Week {week}, {year}", "", "", "en", "weekly", "2027-01-01T09:00Z", False)
    assert s.next_title == "Week 53, 2026"


def test_a_start_in_the_repeated_hour_is_kept(mona, settings):
    settings.DEFAULT_TIME_ZONE = "Europe/Paris"
    start = datetime(2027, 10, 31, 1, 30, tzinfo=UTC)
    with clock.at(start.timestamp() - 600):
        made = Schedule.objects.add(mona.user, "T", "daily", start)
    assert made.next_at.timestamp() == start.timestamp()


def test_a_recurring_pin_always_has_room(mona, alice, visitor):
    mona.api(
        "POST",
        "site/schedules/",
        {"title": "T", "repeat": "daily", "starts_at": tomorrow(), "pinned": True},
    )
    for _ in range(MAX_PINS):
        mona.api("PUT", f"moderation/posts/{alice.submit()['id']}/pin/", {})
    publish()
    assert visitor.results("posts/?sort=latest")[0]["pinned"]


def test_a_later_import_brings_the_new_time(alice, yolonews, tmp_path, redis):
    post = alice.submit("Later", publish_at=tomorrow())
    yolonews("export", tmp_path / "a.zip")
    alice.api("PATCH", f"posts/{post['id']}/", {"publish_at": tomorrow(30)})
    yolonews("export", tmp_path / "b.zip")
    start_afresh(redis)
    yolonews("import", tmp_path / "a.zip")
    yolonews("import", tmp_path / "b.zip")
    publish()
    assert Person().ids("posts/?sort=latest") == []


def test_an_import_keeps_bars(pier, bob, carol, yolonews, tmp_path, redis):
    carol.api("PUT", "moderation/sections/pier/bars/bob/", {"days": 2, "reason": "x"})
    yolonews("export", tmp_path / "a.zip")
    start_afresh(redis)
    yolonews("import", tmp_path / "a.zip")
    assert redis.hlen("section:1:bars")


def test_closing_a_section_clears_unread_counts(make, ada, alice, bob):
    make("club", visibility="members")
    alice.comment(bob.submit(section="club"))
    ada.api("PATCH", "sections/club/", {"visibility": "private"})
    events.drain()
    assert set(bob.api("GET", "me/unread/").values()) == {0}


def test_a_merged_tag_finds_private_posts(vault, alice, mona):
    alice.submit(tags=["sea"])
    post = alice.submit("Zeppelin", tags=["sea"], section="vault")
    mona.api("POST", "moderation/tags/sea/merge/", {"into": "ocean"})
    events.drain()
    assert alice.ids("search/?q=section:vault tag:sea") == [post["id"]]


def test_an_archived_poll_takes_no_answer(make, ada, alice, bob):
    make("old", archived=True)
    polls.accept(ada, poll := polls.propose(alice))
    move(ada, poll, "old")
    polls.answer(bob, poll, status=403)


def test_private_votes_show_no_ring(vault, ada, mona, redis):
    ada.api("PATCH", "site/", {"probation": False})
    people = []
    for n in ("one", "two"):
        Person().request("POST", "users/", {"username": n, "password": PASSWORD})
        people.append(Person(User.objects.named(n)))
        ada.api("PUT", f"sections/vault/members/{n}/")
    a, b = people
    a.vote(b.submit(section="vault"))
    b.vote(a.submit(section="vault"))
    assert mona.results("moderation/rings/") == []


def test_closing_a_section_asks_nothing(pier, ada, alice):
    section = Section.objects.named("pier", ada.user)

    assert not is_wider(replace(section, visibility=Visibility.PRIVATE), section)


def test_an_answer_to_a_request_that_is_gone_changes_nothing(make, ada, bob):
    make("club", visibility="private", listed=True)
    bob.api("PUT", "sections/club/request/")
    ada.send("/in/club/people?action=accept&username=bob")
    ada.send("/in/club/people?action=reject&username=bob", status=409)

    assert bob.user.section_ids
