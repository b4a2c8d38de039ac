import gzip
import json

import pytest

from tests.support.hacker_news import every_item, v0
from tests.support.polls import accept, answer, propose
from yolonews.core import clock
from yolonews.core.store import schema

TIME = 1_600_000_000


def item(item_id, kind="story", **fields):
    content = {"title": "Tides"} if kind in ("story", "job", "poll") else {"text": "Words"}
    return {"id": item_id, "type": kind, "by": "pg", "time": TIME + item_id, **content, **fields}


CHILDREN_FIRST = [
    item(503, "comment", parent=502, by="dang"),
    item(502, "comment", parent=501, score=7),
    None,
    item(501, url="https://example.org/", score=42, kids=[502]),
]


@pytest.mark.parametrize(
    "content",
    [
        CHILDREN_FIRST,
        json.dumps(CHILDREN_FIRST, indent=2),
        gzip.compress(json.dumps(CHILDREN_FIRST).encode(), mtime=0),
    ],
    ids=["lines", "array", "gzipped"],
)
def test_items_get_new_ids_and_keep_times_threads_and_scores(bring_in, alice, content):
    alice.submit()

    assert bring_in(content) == ("Added 1 post, 2 comments; 0 already there.", [], "")

    assert [(i["by"], i["time"] - TIME, i["score"], i.get("parent")) for i in every_item()[1:]] == [
        ("pg", 501, 42, None),
        ("pg", 502, 7, 2),
        ("dang", 503, 0, 3),
    ]


def test_a_second_run_adds_nothing_and_a_later_file_joins_the_thread(bring_in, redis):
    bring_in(CHILDREN_FIRST)
    before = every_item(), redis.keys("user:*")

    assert bring_in(CHILDREN_FIRST).said == "Added nothing; 3 already there."
    assert (every_item(), redis.keys("user:*")) == before

    bring_in([item(600, "comment", parent=503)])
    assert (v0("item/3")["kids"], v0("item/1")["descendants"]) == ([4], 3)


def test_another_sites_ids_need_a_source(bring_in):
    bring_in([item(1)])
    other = [item(1, time=TIME + clock.DAY)]

    assert "--source" in bring_in(other).problems[0]
    assert "Added 1 post" in bring_in(other, "--source", "other").said


def test_html_becomes_the_same_text_and_nothing_more(bring_in):
    html = (
        "It&#x27;s <i>2*3*4</i> &lt;b&gt;<p># One<script>alert(1)</script>"
        '<p><a href="https:&#x2F;&#x2F;example.org&#x2F;a_b">this</a>'
    )

    bring_in([item(1, text=html), item(2, text="Again<p>" * 1500)])

    text = v0("item/1")["text"]
    assert text.startswith("<p>It's <em>2*3*4</em> &lt;b&gt;</p>\n<p># One</p>")
    assert '<a href="https://example.org/a_b"' in text
    assert v0("item/2")["text"].count("<p>") == 1500


def test_deleted_and_dead_items_hold_their_replies_but_show_no_words(bring_in):
    outcome = bring_in(
        [
            {"id": 1, "deleted": True, "time": TIME},
            item(2, "comment", parent=1, dead=True),
            item(3, "comment", parent=2),
        ]
    )

    assert outcome.problems == []
    assert [(i.get("deleted"), i.get("text")) for i in every_item()] == [
        (True, None),
        (True, None),
        (None, "<p>Words</p>"),
    ]
    assert v0("newstories") == []


def test_a_polls_options_keep_their_order_and_votes(bring_in, visitor):
    options = [item(n, "pollopt", poll=1, text=f"Q&amp;A {n}", score=n) for n in (2, 3)]

    bring_in([*options, item(1, "poll", parts=[3, 2])])

    answers = visitor.api("GET", "polls/1/")["answers"]
    assert [(a["text"], a["votes"]) for a in answers] == [("Q&A 3", 3), ("Q&A 2", 2)]


def test_bad_rows_are_reported_by_line_while_the_rest_goes_in(bring_in):
    rows = [
        ("{cut off", "not valid JSON"),
        ("[1]", "not a JSON object"),
        (item(2, title=" "), "title can't be empty"),
        (item(3, "essay"), "`type` must be"),
        (item(4, "comment"), "no `parent`"),
        (item(5, "comment", parent=99), "Item 99"),
        (item(6, "comment", parent=7), "Item 7"),
        (item(7, "comment", parent=6), "Item 6"),
        (item(8, "pollopt", poll=1), "poll"),
        (item(9, url="javascript:alert(1)"), "web address"),
        (item(10, score=10**9), "score"),
        (item(11, title=["a"]), "must be text"),
        (item(12, text="<b>" * 3000 + "deep"), "nested too deeply"),
    ]
    lines = [row if isinstance(row, str) else json.dumps(row) for row, _ in rows]

    outcome = bring_in("\n".join([*lines, json.dumps(item(1, "Story", title="Tides"))]))

    assert outcome.said == "Added 1 post; 0 already there."
    assert outcome.failure.startswith(f"Left out {len(rows)} rows")
    for number, (problem, (_, cause)) in enumerate(zip(outcome.problems, rows, strict=True), 1):
        assert problem.startswith(f"Line {number}: ")
        assert cause in problem


def test_half_a_character_stops_nothing(bring_in):
    broken = item(1, by="p\ud83dg", title="Tides\ud83d", text="Moon\ud83d")

    assert bring_in(json.dumps([broken])).said.startswith("Added 1 post")


def test_this_sites_own_items_come_back_the_same(bring_in, redis, alice, bob, carol, mona):
    text = "*One* & `a<b` [link](https://example.org/a_b)\n\n> Quoted\n\n- x\n- y\n\n```\nif a:\n    b\n```"
    post = alice.submit("Q&A <now>", url="https://example.org/", text=text)
    bob.vote(post)
    regret, liked = bob.comment(post), bob.comment(post, r"2\*3\*4, \_a\_ and 東京")
    alice.comment(post, parent=regret)
    carol.vote(liked)
    bob.api("DELETE", f"comments/{regret['id']}/")
    bob.submit("Hiring", tags=["job"])
    answer(bob, accept(mona, propose(alice, answers=("<Tabs>", "Spaces"))))

    def tree(item_id):
        found = v0(f"item/{item_id}")
        below = {name: list(map(tree, found.get(name, ()))) for name in ("kids", "parts")}
        return found | below | dict.fromkeys(("id", "parent", "poll"))

    exported, before = every_item(), list(map(tree, sorted(v0("newstories"))))
    redis.flushall()
    schema.migrate()

    assert bring_in(exported).problems == []
    assert list(map(tree, sorted(v0("newstories")))) == before


@pytest.mark.parametrize("step", [1, -1])
def test_comments_keep_the_order_of_their_parents_kids(bring_in, visitor, step):
    comments = [item(n, "comment", parent=1, text=f"Number {n}") for n in (2, 3, 4)]
    bring_in([item(1, kids=[3, 4, 2]), *comments][::step])

    [post] = visitor.ids("posts/")

    assert [c["text"][-1] for c in visitor.results(f"posts/{post}/comments/")] == ["3", "4", "2"]
