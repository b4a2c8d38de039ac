from collections import Counter
from datetime import UTC, datetime
from random import Random

import pytest

from accounts.models import Role, User
from moderation.content.models import Content
from moderation.stats import models
from posts.comments.models import Comment
from posts.models import Post
from tests.support.articles import Draft
from tests.support.concurrency import at_once
from tests.support.people import Person
from tests.support.polls import accept, propose
from tests.support.reading import texts
from tests.support.round_trips import round_trips
from yolonews.core import clock
from yolonews.core.background.jobs import all_jobs
from yolonews.core.clock import DAY

NEW_YEAR = datetime(2025, 1, 1, tzinfo=UTC).timestamp()


def roll_up():
    all_jobs()["stats"].run()


def counts(reader):
    """By table, row and column, without the zeros."""
    return {
        (name, row["label"], column): value
        for name, table in reader.api("GET", "stats/").items()
        for row in table["rows"]
        for column, value in zip(table["columns"], row["values"], strict=True)
        if value
    }


def naive_counts(users, posts, comments, votes):
    counted = Counter()
    for name, moments in {
        "sign_ups": [user.created_time for user in users],
        "posts": [post.time for post in posts if not post.is_gone],
        "votes": votes,
    }.items():
        for moment in map(clock.as_datetime, moments):
            counted[f"{name}_by_day", f"{moment:%Y-%m-%d}", name.replace("_", "-")] += 1
    kinds = {post.id: post.kind.value for post in posts}
    for comment in (comment for comment in comments if comment.is_shown):
        moment, kind = comment.created_at, kinds[comment.post_id]
        counted["comments_by_year", f"{moment:%Y}", kind] += 1
        counted["comments_by_month", f"{moment:%Y-%m}", kind] += 1
        counted["comments_by_weekday", f"{moment:%A}", "comments"] += 1
    return dict(counted)


@pytest.mark.parametrize("rolled_up_every", [7, 1000])
def test_the_numbers_are_those_of_a_naive_count(visitor, rolled_up_every, monkeypatch):
    monkeypatch.setattr(models, "BATCH_SIZE", 5)
    random, start = Random(rolled_up_every), NEW_YEAR - 15 * DAY
    with clock.at(start):
        ada, author = Person.join("ada", role=Role.ADMIN), Person.join("author")
        article, poll = Draft(author), propose(author)
        article.publish(ada), accept(ada, poll)
    users, comments, votes = [ada.user, author.user], [], []
    posts = [Post.objects.get(article.id), Post.objects.get(poll["id"])]

    for step in range(120):
        # Every fourth step falls on midnight.
        with clock.at(moment := start + step * DAY / 4):
            post, act = Post.objects.get(random.choice(posts).id), random.random()
            if act < 0.15:
                url = random.choice(["", f"https://example.org/{step}"])
                posts.append(Post.objects.submit(users[1], "A story", url))
            elif act < 0.3 and not post.is_gone:
                voter = Person.join(f"voter{step}")
                voter.vote({"id": post.id})
                users.append(voter.user), votes.append(moment)
            elif act < 0.75 and not post.is_gone:
                comments.append(Comment.objects.add(users[1], post.id, "A remark"))
            elif act < 0.85 and comments:
                author.api("DELETE", f"comments/{random.choice(comments).id}/")
            else:
                kind, item = random.choice(
                    [("post", post), *(("comment", c) for c in comments[-2:])]
                )
                Content.objects.set_removed(users[0], kind, item.id, random.random() < 0.7)
            if step % rolled_up_every == 0:
                roll_up()

    expected = naive_counts(
        User.objects.fetch_many(user.id for user in users),
        Post.objects.fetch_many(post.id for post in posts),
        Comment.objects.fetch_many((comment.id for comment in comments), users[0]),
        votes,
    )
    assert {row for table, row, _ in expected if table == "comments_by_year"} == {"2024", "2025"}
    with clock.at(moment):
        for _ in range(2):
            roll_up()
            assert counts(visitor) == expected


def test_comments_are_counted_in_the_required_keys(alice, post, redis):
    diary = alice.submit()
    for moment, parent in (NEW_YEAR - 0.5, post), (NEW_YEAR, post), (NEW_YEAR + 5 * DAY, diary):
        with clock.at(moment):
            alice.comment(parent)

    roll_up()

    keys = redis.keys("stats/comments/*")
    assert {key.removeprefix("stats/comments/"): redis.get(key) for key in keys} == dict.fromkeys(
        [
            *["year/2024/link", "month/202412/link", "wday/1"],
            *["year/2025/link", "month/202501/link", "wday/2"],
            *["year/2025/diary", "month/202501/diary", "wday/0"],
        ],
        "1",
    )


def test_runs_at_the_same_time_count_once(alice, post, redis):
    alice.comment(post)

    at_once(4, lambda _: roll_up())

    assert [redis.get(key) for key in redis.keys("stats/comments/*")] == ["1"] * 3


def test_a_run_reads_only_what_is_new(alice, post):
    alice.comment(post), roll_up()

    with round_trips() as trips:
        roll_up()

    assert [trip.split()[0] for trip in trips] == ["HSCAN", "MULTI"]


def test_review_votes_are_counted_in_total_and_over_31_days(mona, max, alice, visitor):
    now = clock.now()
    for days_ago in (31, 30, 0):
        with clock.at(now - days_ago * DAY):
            draft = Draft(alice)
            draft.submit(), draft.vote(mona), draft.vote(mona, -1)

    with clock.at(now):
        rows = visitor.api("GET", "stats/")["review_votes"]["rows"]

    assert {row["label"]: row["values"] for row in rows} == {"mona": [3, 2], "max": [0, 0]}


def test_each_chart_has_its_table_on_an_empty_site_too(visitor):
    charts = visitor.page("/stats").css(".chart")

    assert [(len(c.css("svg")), len(c.css("rect")), len(c.css("table"))) for c in charts] == [
        (1, 0, 1)
    ] * 6


def test_a_chart_stacks_the_numbers_of_its_table(alice, post, visitor):
    with clock.at(NEW_YEAR):
        alice.comment(post), alice.comment(post), alice.comment(alice.submit())
        roll_up()
        chart = visitor.page("/stats").css(".chart")[5]

    assert texts(chart, "tbody :is(th, td)") == ["2025", "2", "1", "0", "0"]
    bars = [(bar.attributes["y"], bar.attributes["height"]) for bar in chart.css("rect")]
    assert bars == [("1", "2"), ("0", "1")]


def test_a_withdrawn_vote_no_longer_counts(alice, bob, carol, visitor):
    post = alice.submit()
    for value in (1, 0, 1, 0):
        bob.vote(post, value)
    carol.vote(post), carol.vote(post, -1)

    roll_up()

    assert visitor.api("GET", "stats/")["votes_by_day"]["rows"][-1]["values"] == [1]
