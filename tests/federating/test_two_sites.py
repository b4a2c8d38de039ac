"""Two real sites. `home` has the section `sea`, with alice; `away` mirrors it as `tides`, with bob."""

from contextlib import ExitStack
from itertools import count

import pytest

from tests.support.moderating import cases, remove, report, restore
from tests.support.peers import FederatingSite
from tests.support.sites import eventually

from .conftest import comments, latest

numbers = count(1)


@pytest.fixture(scope="module")
def running_site(tmp_path_factory):
    with ExitStack() as stack:
        sites = []
        for name in ("home", "away"):
            sites.append(site := FederatingSite(tmp_path_factory.mktemp(name)))
            stack.callback(site.stop)
        home, away = sites
        [home.member], [away.member] = home.open("alice"), away.open("bob")
        home.ada.api("POST", "sections/", {"name": "sea", "title": "The sea", "remote_votes": True})
        pinned, _ = (home.member.submit(title, section="sea") for title in ("Rules", "Old news"))
        home.ada.api("PUT", f"moderation/posts/{pinned['id']}/pin/")
        mirror = {"name": "tides", "title": "Tides", "mirror_of": f"sea@{home.host}"}
        away.ada.api("POST", "sections/", mirror)
        eventually(lambda: away.ada.api("GET", "sections/tides/")["mirror_state"] == "following")
        home.section, away.section = "sea", "tides"
        yield home, away


@pytest.fixture
def sites(running_site):
    yield running_site
    for site in running_site:
        site.settle()


@pytest.fixture(params=["from home", "from away"])
def either_way(request, sites):
    return sites if request.param == "from home" else sites[::-1]


def find(items, **wanted):
    return next((item for item in items if wanted.items() <= item.items()), None)


def post_on(site, **wanted):
    return eventually(lambda: find(latest(site.member), **wanted))


def comment_on(site, post, **wanted):
    return eventually(lambda: find(comments(site.member, post), **wanted))


def shared_post(here, there):
    """As each site has it."""
    post = here.member.submit(f"Story {next(numbers)}", text="*Low* tide", section=here.section)
    return post, post_on(there, title=post["title"])


def test_a_new_mirror_has_the_earlier_posts_and_the_pin(sites):
    home, away = sites

    post_on(away, title="Old news", pinned=False, author=f"alice@{home.host}")
    post_on(away, title="Rules", pinned=True)


def test_posts_and_replies_arrive_once_and_so_do_their_edits_and_deletions(either_way):
    here, there = either_way
    post, copy = shared_post(here, there)
    assert (copy["author"], copy["text"]) == (f"{here.member.name}@{here.host}", "*Low* tide")

    question = there.member.comment(copy, "When?")
    answer = here.member.comment(post, "At six.", comment_on(here, post, text="When?"))
    comment_on(there, copy, text="At six.", parent_id=question["id"])

    here.member.api("PATCH", f"comments/{answer['id']}/", {"text": "At seven."})
    here.member.api("PATCH", f"posts/{post['id']}/", {"text": "High tide"})
    post_on(there, id=copy["id"], text="High tide")
    for site, thread in ((here, post), (there, copy)):
        assert [each["text"] for each in comments(site.member, thread)] == ["When?", "At seven."]

    here.member.api("DELETE", f"comments/{answer['id']}/")
    post_on(there, id=copy["id"], comment_count=1)
    here.member.api("DELETE", f"posts/{post['id']}/")
    eventually(lambda: not find(latest(there.member), id=copy["id"]))


def test_votes_are_cast_and_taken_back(either_way):
    here, there = either_way
    post, copy = shared_post(here, there)
    comment = here.member.comment(post, "At six.")
    copied_comment = comment_on(there, copy, text="At six.")

    there.member.vote(copy)
    there.member.vote(copied_comment, -1)
    post_on(here, id=post["id"], score=post["score"] + 1)
    comment_on(here, post, score=comment["score"] - 1)

    there.member.vote(copied_comment, 0)
    comment_on(here, post, score=comment["score"])


def test_the_sections_moderators_remove_lock_and_pin_on_both(either_way, sites):
    (here, there), (home, away) = either_way, sites
    on = dict(zip(either_way, shared_post(here, there), strict=True))
    here.member.comment(on[here], "Rude")
    comment = comment_on(home, on[home], text="Rude")
    post_on(away, id=on[away]["id"], comment_count=1)

    for method, moderate, is_on in (("PUT", remove, True), ("DELETE", restore, False)):
        moderate(home.ada, "comment", comment)
        for switch in ("lock", "pin"):
            home.ada.api(method, f"moderation/posts/{on[home]['id']}/{switch}/")
        post_on(away, id=on[away]["id"], locked=is_on, pinned=is_on, comment_count=int(not is_on))

    remove(home.ada, "post", on[home])
    eventually(lambda: not find(latest(away.member), id=on[away]["id"]))
    restore(home.ada, "post", on[home])
    post_on(away, id=on[away]["id"])


def test_what_the_mirrors_staff_do_stays_there_and_so_do_reports(sites):
    home, away = sites
    post, copy = shared_post(home, away)

    report(away.member, "post", copy)
    assert cases(away.ada) == [("post", copy["id"], 1)]
    for switch in ("lock", "pin"):
        away.ada.api("PUT", f"moderation/posts/{copy['id']}/{switch}/")
    remove(away.ada, "post", copy)
    shared_post(away, home)  # which comes after all that was sent before it

    assert find(latest(home.member), id=post["id"], locked=False, pinned=False)
    assert cases(home.ada) == []


def test_the_mirrors_staff_take_their_own_members_words_back_from_both(sites):
    home, away = sites
    post, copy = shared_post(away, home)

    remove(away.ada, "post", post)
    eventually(lambda: not find(latest(home.member), id=copy["id"]))
    restore(away.ada, "post", post)
    post_on(home, id=copy["id"])
