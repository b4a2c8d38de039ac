import re
from statistics import median

import pytest
from django.core.management import CommandError

from posts.comments.models import Comment
from yolonews.core.store import schema

SMALL = ["--users", 8, "--posts", 10, "--comments", 20]


def test_the_community_has_skewed_votes_deep_threads_and_deletions(yolonews, visitor, capsys):
    yolonews("demo", "--users", 40, "--posts", 200, "--comments", 1500)

    # On an empty site the posts take the first ids. Lists would leave the deleted ones out.
    posts = [visitor.api("GET", f"posts/{n}/") for n in range(1, 201)]
    threads = [visitor.results(f"posts/{post['id']}/comments/?limit=100") for post in posts]
    comments = [comment for thread in threads for comment in thread]
    scores = [post["score"] for post in posts]
    assert max(scores) >= 4 * median(scores)
    assert max(comment["depth"] for comment in comments) >= 5
    assert any(post["deleted"] for post in posts)
    assert any(comment["deleted"] for comment in comments)
    assert len(visitor.page("/").css(".post")) == 30
    assert "Comments" in capsys.readouterr().out


def test_the_printed_password_signs_in(yolonews, visitor):
    said = yolonews("demo", *SMALL)

    name, password = re.search(r"Sign in as (\S+),.* password (\S+)", said).groups()

    visitor.api("POST", "auth/login/", {"username": name, "password": password}, status=200)


def test_newcomers_are_shown_rules(yolonews, visitor):
    yolonews("demo", *SMALL)

    assert len(visitor.page("/signup").css(".rules li")) == 3


def test_the_seed_decides_the_community(yolonews, visitor, redis):
    def made_with(seed):
        redis.flushall()
        schema.migrate()
        yolonews("demo", *SMALL, "--seed", seed)
        return [(p["title"], p["author"], p["score"]) for p in visitor.results("posts/")]

    assert made_with(7) == made_with(7) != made_with(8)


def test_the_smallest_community_can_be_made(yolonews, visitor):
    yolonews("demo", "--users", 2, "--posts", 1, "--comments", 0)

    assert 1 in visitor.ids("posts/?sort=latest&limit=100")


def test_a_site_with_accounts_is_left_alone(yolonews, alice):
    with pytest.raises(CommandError, match="only an empty one"):
        yolonews("demo", *SMALL)

    assert alice.ids("posts/") == []


@pytest.mark.parametrize("size", [("--users", 1), ("--posts", 0), ("--comments", -1)])
def test_an_impossible_size_is_refused(yolonews, size):
    with pytest.raises(CommandError, match="at least"):
        yolonews("demo", *size)


def test_its_talk_can_come_from_a_file(yolonews, visitor, tmp_path):
    (file := tmp_path / "texts").write_text(
        '\ufeff{"text": "High tide", "by": 1}\r\n{"text": " "}\r\n'
    )

    yolonews("demo", "--users", "5", "--posts", "5", "--comments", "30", "--texts", str(file))

    assert any(
        each and each.text == "High tide" for each in map(Comment.objects.fetch, range(6, 36))
    )


@pytest.mark.parametrize("content", ["High tide", '{"title": "High tide"}', ""])
def test_a_file_without_texts_is_refused(yolonews, tmp_path, content):
    (file := tmp_path / "texts").write_text(content)

    with pytest.raises(CommandError, match="text"):
        yolonews("demo", "--texts", str(file))
