from tests.support.hacker_news import v0
from yolonews.core import clock


def test_top_new_and_best_each_have_their_order(alice, bob, carol, visitor):
    with clock.at(clock.now() - 3 * clock.DAY):
        old = alice.submit("Old and liked")
    liked, new = alice.submit("Liked"), alice.submit("New")
    for person, post in ((bob, old), (carol, old), (bob, liked)):
        person.vote(post)

    assert v0("topstories") == visitor.ids("posts/?sort=top")
    assert v0("newstories") == [new["id"], liked["id"], old["id"]]
    assert v0("beststories") == [old["id"], liked["id"], new["id"]]


def test_ask_show_and_job_go_by_tag_or_by_title(alice):
    ask = {alice.submit("Ask HN: Why?")["id"], alice.submit("Why?", tags=["ask"])["id"]}
    show = {alice.submit("Show: A toy")["id"], alice.submit("Show YOLONews: A tool")["id"]}
    job = alice.submit("We are hiring", tags=["jobs"])["id"]
    for title in ("Show notes: episode 4", "Job Control: a guide", "Asking: an art"):
        alice.submit(title)

    assert (set(v0("askstories")), set(v0("showstories"))) == (ask, show)
    assert v0("jobstories") == [job]
    assert v0(f"item/{job}")["type"] == "job"


def test_updates_name_what_changed_last(alice, bob):
    first, second = alice.submit(), alice.submit()
    bob.vote(first)
    bob.api("PATCH", "me/", {"about": "Hello"})

    assert v0("updates") == {"items": [first["id"], second["id"]], "profiles": ["bob"]}
