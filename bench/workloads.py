"""The kinds of work whose rates are measured."""

from collections.abc import Callable
from itertools import accumulate
from typing import NamedTuple

from .audience import POPULAR_POSTS, Audience, Member
from .wrk import Request

ROWS = '<li class="post"'
COLD_SHARE = 0.1
# The post of rank n gets a share of 1/n.
POPULARITY = list(accumulate(1 / rank for rank in range(1, POPULAR_POSTS + 1)))


class Workload(NamedTuple):
    name: str
    target: float
    make: Callable[[Audience], Request]
    warm_up_runs: int = 1
    restarts: bool = False  # the web workers, before each run
    busy_board: bool = False


def page(path: str, member: Member | None, *holds: str) -> Request:
    if member is None:
        return Request(path, (*holds, 'href="/login"'))
    return Request(path, (*holds, f'data-user="{member.user.username}"'), member.token)


def reader(audience: Audience) -> Member:
    return audience.random.choice(audience.readers)


def _front_page(audience: Audience) -> Request:
    return page("/", reader(audience), ROWS, 'aria-pressed="false"', 'rel="next"')


def _thread(audience: Audience) -> Request:
    ends = (f'id="c{audience.thread_comments[n]}"' for n in (0, -1))
    return page(audience.thread.path, reader(audience), *ends, 'aria-pressed="true"')


def _own_thread(audience: Audience) -> Request:
    writer = audience.random.choice(audience.regulars)
    return page(audience.regulars_thread.path, writer, "/delete", 'id="thread"')


def _old_story(audience: Audience) -> Request:
    post = next(audience.unread)
    return page(post.path, None, f'id="p{post.id}"', 'id="thread"')


def _visitors_front_page(audience: Audience) -> Request:
    return page("/", None, ROWS, 'rel="next"')


def _vote(audience: Audience) -> Request:
    voter, post_id = next(audience.uncast)
    return Request(
        f"/api/posts/{post_id}/vote/", ('"my_vote":1',), voter.token, "PUT", {"value": 1}
    )


def _write(audience: Audience) -> Request:
    token, random = reader(audience).token, audience.random
    if random.random() < 0.2:
        title, tags = audience.words.headline(is_link=True)
        body = {"title": title, "tags": tags, "url": audience.words.url(random.getrandbits(60))}
        return Request("/api/posts/", ('"score":1',), token, "POST", body)
    post = random.choices(audience.popular, cum_weights=POPULARITY[: len(audience.popular)])[0]
    if post.slow_seconds or not post.takes_comments:  # the demo has such threads
        return _write(audience)
    return Request(
        f"/api/posts/{post.id}/comments/",
        ('"depth":0',),
        token,
        "POST",
        {"text": audience.words.text()},
    )


def _lobsters_mix(audience: Audience) -> Request:
    random = audience.random
    kind = random.choices(
        ("story", "front", "profile", "comments", "vote", "write"), (56, 30, 7, 5, 1.5, 0.5)
    )[0]
    member = reader(audience) if random.random() < 0.5 else None
    post = random.choices(audience.popular, cum_weights=POPULARITY[: len(audience.popular)])[0]
    if random.random() < COLD_SHARE:
        post = random.choice(audience.archive)
    match kind:
        case "story":
            return page(post.path, member, f'id="p{post.id}"', 'id="thread"')
        case "front":
            return page("/", member, ROWS)
        case "profile":
            return page(f"/users/{post.author}", member, ROWS)
        case "comments":
            return page("/comments", member, 'class="comment')
    return _vote(audience) if kind == "vote" else _write(audience)


MEMBERS_FRONT_PAGE = Workload("Front page, signed in", 0.34, _front_page)
VOTES = Workload("Votes through the API", 0.18, _vote)
OLD_STORIES = Workload("Old stories, each once, visitor", 0.12, _old_story, warm_up_runs=0)
# It takes that long for each worker to have seen the popular stories, and only the tail to be cold.
MIX = Workload("Lobsters' mix, warm", 0.12, _lobsters_mix, warm_up_runs=6)
WORKLOADS = (
    Workload("Front page, visitor", 0.90, _visitors_front_page),
    Workload("The same, with a busy board", 0.88, _visitors_front_page, busy_board=True),
    MEMBERS_FRONT_PAGE,
    Workload("Long thread, signed in", 0.10, _thread),
    Workload("Long thread, a tenth of it the reader's", 0.18, _own_thread),
    Workload(
        "Home timeline, warm", 0.15, lambda audience: page("/timeline", reader(audience), ROWS)
    ),
    Workload(
        "Top posts from the API, signed in",
        0.35,
        lambda a: Request("/api/posts/?sort=top", ('"my_vote":',), reader(a).token),
    ),
    OLD_STORIES,
    Workload(
        "Lobsters' mix, from a cold start", 0.11, _lobsters_mix, warm_up_runs=0, restarts=True
    ),
    MIX,
    VOTES,
)
