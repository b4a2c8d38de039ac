from moderation.curation.models import Curation
from tests.support.reading import texts
from yolonews.core import clock


def test_a_merge_loses_nothing_counts_a_voter_once_and_can_be_undone(
    mona, alice, bob, carol, ada, visitor
):
    main, copy = (
        alice.submit("First", url="https://a.example/"),
        bob.submit("Second", url="https://b.example/"),
    )
    here, there = carol.comment(main, "Here"), carol.comment(copy, "There")
    carol.vote(main), carol.vote(copy), ada.vote(copy)

    mona.api("PUT", f"moderation/posts/{copy['id']}/merge/", {"into": main["id"]})
    answer = alice.comment(main, "An answer", there)

    (row,) = visitor.results("posts/")
    assert (row["id"], row["score"], row["comment_count"]) == (main["id"], 4, 3)
    assert visitor.ids(f"posts/{main['id']}/comments/") == [here["id"], there["id"], answer["id"]]
    assert texts(visitor.page(copy["path"]), "main .title") == ["First", "Second"]
    assert "There" in visitor.page(there["path"]).text()
    assert all(
        "moderation" in [note["kind"] for note in each.results("me/notifications/")]
        for each in (alice, bob)
    )
    ada.api("POST", "posts/", {"title": "Third", "url": "https://b.example/"}, status=409)

    mona.api("DELETE", f"moderation/posts/{copy['id']}/merge/")

    rows = {
        post["id"]: (post["score"], post["comment_count"]) for post in visitor.results("posts/")
    }
    assert rows == {main["id"]: (2, 1), copy["id"]: (3, 2)}


def test_a_report_of_a_duplicate_leads_to_the_merge_in_one_click(mona, alice, bob):
    main, copy = alice.submit(text="x"), alice.submit(text="y")
    bob.send(f"/report/post/{copy['id']}", duplicate_of=f"https://site.example{main['path']}")

    button = mona.page("/moderation").css_first("button[value=merge]")
    mona.send(button.attributes["formaction"], value="merge", into=main["id"])

    assert (bob.ids("posts/"), mona.results("moderation/queue/")) == ([main["id"]], [])


def test_three_who_agree_change_a_title_and_the_log_shows_both_values(
    alice, bob, carol, ada, mona, visitor
):
    post = alice.submit("Shocking", text="x")
    route = f"posts/{post['id']}/suggestions/"
    for member in (bob, bob, carol):
        assert member.api("POST", route, {"title": "Calm", "tags": [member.name]}) == {
            "applied": False
        }

    assert ada.api("POST", route, {"title": "Calm"}) == {"applied": True}

    assert [item["kind"] for item in mona.results("moderation/queue/")] == ["suggestion"]
    assert texts(visitor.page("/modlog"), "del, ins") == ["Shocking", "Calm"]
    alice.api("DELETE", f"posts/{post['id']}/")
    assert visitor.results("moderation/log/")[0]["changes"] == []
    assert mona.results("moderation/queue/") == []


def test_pins_stand_first_until_their_end(mona, alice, visitor, redis):
    old, tagged, _new = (
        alice.submit(title, text="x", tags=["sea"]) for title in ("Old", "Tagged", "New")
    )
    until = clock.as_datetime(clock.now() + 60).isoformat()
    mona.api("PUT", f"moderation/posts/{old['id']}/pin/", {"label": "Read me", "until": until})
    mona.api("PUT", f"moderation/posts/{tagged['id']}/pin/", {"tag": "sea"})

    assert texts(visitor.page("/"), "main .title") == ["Old", "New", "Tagged"]
    assert texts(visitor.page("/tags/sea"), "main .title") == ["Tagged", "New", "Old"]
    redis.zadd("pins.ends", {old["id"]: 1})
    Curation.objects.end_pins()
    assert not visitor.api("GET", f"posts/{old['id']}/")["pinned"]


def test_slow_mode_official_comments_and_reasons_for_removal(mona, alice, visitor):
    post = alice.submit(text="x")
    mona.api("PUT", f"moderation/posts/{post['id']}/slow-mode/")
    rude = alice.comment(post)
    alice.api("POST", f"posts/{post['id']}/comments/", {"text": "More"}, status=429)
    word = mona.comment(post, "Calm down", rude)

    mona.api("PUT", f"moderation/comments/{word['id']}/official/")
    mona.api("POST", f"moderation/comments/{rude['id']}/remove/", {"reason": "Be kind."})
    mona.api("PUT", f"moderation/posts/{post['id']}/lock/")

    page = visitor.page(post["path"])
    assert (texts(page, ".official"), texts(page, ".comment bdi")) == (
        ["official"],
        ["Reason: Be kind."],
    )
    entry = visitor.page(page.css_first(".comment a[href^='/modlog']").attributes["href"])
    assert "removed comment" in texts(entry, ".log li")[0]


def test_a_duplicate_comes_back_when_the_other_post_goes(mona, alice, bob, visitor):
    main, copy = alice.submit(text="x"), bob.submit(url="https://b.example/")
    mona.api("PUT", f"moderation/posts/{copy['id']}/merge/", {"into": main["id"]})
    bob.api("PATCH", f"posts/{copy['id']}/", {"url": "https://c.example/"})
    alice.api("POST", "posts/", {"title": "Again", "url": "https://c.example/"}, status=409)

    alice.api("DELETE", f"posts/{main['id']}/")

    assert visitor.ids("posts/") == [copy["id"]]


def test_the_first_sentence_of_each_rule_is_offered(ada, visitor):
    ada.api(
        "PATCH",
        "site/",
        {
            "rules": "- No ads, e.g. Shops. Really.\n- Stay on topic\n  - a detail\n- Be kind! Always."
        },
    )

    assert texts(visitor.page("/signup"), ".rules li") == [
        "No ads, e.g. Shops.",
        "Stay on topic",
        "Be kind!",
    ]
