"""What each thing takes in Redis, indexes included, and what the idle site takes in all."""

import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import mean

from accounts.models import Role, User
from posts.comments import ready
from posts.comments.archive import seal
from posts.comments.models import Comment
from posts.models import Post
from posts.validation import title_fields, url_fields
from posts.votes.models import Vote
from yolonews.core import store
from yolonews.core.text.writing import Writing

from . import servers
from .audience import Audience

COMMENT_LENGTH = 350
OLD_LENGTH = 300
PASSWORD_HASH_LENGTH = 89
START_UP_SECONDS = 10


def bytes_each(count: int, add: Callable[[], object]) -> float:
    def used() -> int:
        """Without buffers, which come and go."""
        memory = store.client().info("memory")
        return int(memory["used_memory"] - memory["mem_clients_normal"] - memory["mem_aof_buffer"])

    before = used()
    add()
    return (used() - before) / count


def wait_for_ready_threads() -> str:
    """They are made beside the search index, and no figure must be measured meanwhile."""
    servers.wait_until(lambda: any(ready.home().glob("*/done")), seconds=3600, pause=0.5)
    [stamp] = ready.home().glob("*/done")
    seconds = stamp.stat().st_mtime - float(stamp.read_text())
    sizes = [512 * file.stat().st_blocks for file in stamp.parent.glob("*/*")]
    return f"{len(sizes):,} old threads took {seconds:,.0f} s to prepare, and {sum(sizes) / 1e6:,.0f} MB of disk."


def bytes_per_item(audience: Audience, site: servers.Server) -> Iterator[str]:
    count, choose, words = audience.size.samples, audience.random.choice, audience.words
    account = {"password": "p" * PASSWORD_HASH_LENGTH, "email": "", "role": Role.MEMBER}
    users = [{**account, "username": f"measured_{n}"} for n in range(count)]
    posts = [
        {
            "actor": choose(audience.authors).id,
            "fields": title_fields(title)
            | url_fields(words.url(10**9 + n))
            | {"tags": " ".join(tags)},
            "writing": Writing("").as_argument(),
        }
        for n, (title, tags) in enumerate(words.headline(is_link=True) for _ in range(count))
    ]
    # Threads of eight, in which every second comment answers the one before.
    ids, writing = Post.objects.reserve_ids(count), Writing("x" * COMMENT_LENGTH).as_argument()
    comments = [
        {
            "id": ids[n],
            "actor": choose(audience.authors).id,
            "post": audience.archive[n // 8].id,
            "parent": ids[n - 1] if n % 2 else None,
            "writing": writing,
        }
        for n in range(count)
    ]
    post_votes = [
        {"actor": choose(audience.authors).id, "id": choose(audience.archive).id, "value": 1}
        for _ in range(count)
    ]
    comment_votes = [
        {"actor": choose(audience.authors).id, "id": choose(ids), "value": 1} for _ in range(count)
    ]

    additions: dict[str, Callable[[], object]] = {
        f"comment of {COMMENT_LENGTH} bytes": lambda: Comment.objects.load(comments),
        "link": lambda: Post.objects.load(posts),
        "user": lambda: User.objects.load(users),
        "vote on a post": lambda: Vote.objects.load(post_votes, []),
        "vote on a comment": lambda: Vote.objects.load([], comment_votes),
    }
    for name, add in additions.items():
        yield f"| In Redis, a {name} | {bytes_each(count, add):,.0f} bytes |"


def old_comments(audience: Audience, site: servers.Server) -> Iterator[str]:
    """In threads of eight, with the texts whose length is nearest."""
    count = audience.size.samples
    texts = sorted(audience.words.texts, key=lambda text: abs(len(text.encode()) - OLD_LENGTH))[
        : count // 5
    ]
    ids, posts = Post.objects.reserve_ids(count), audience.archive[-(count // 8 + 1) :]
    comments = [
        {
            "id": ids[n],
            "actor": audience.random.choice(audience.authors).id,
            "post": posts[n // 8].id,
            "parent": ids[n - 1] if n % 2 else None,
            "writing": Writing(texts[n % len(texts)]).as_argument(),
        }
        for n in range(count)
    ]

    def seal_all() -> None:
        for post in posts:
            seal(str(post.id))

    def add() -> None:
        Comment.objects.load(comments)
        seal_all()

    seal_all()
    length = mean(len(text.encode()) for text in texts)
    yield f"| In Redis, an old comment of {length:.0f} bytes | {bytes_each(count, add):,.0f} bytes |"


def idle_site() -> str:
    with servers.site("--demo", YOLONEWS_DATA_DIR=str(Path("idle").resolve())) as server:
        with server.client() as http:
            for path in ("/", "/latest", "/comments", "/board", "/posts/1"):
                http.get(path, follow_redirects=True).raise_for_status()
        time.sleep(START_UP_SECONDS)
        return f"| The idle demo site, all processes (PSS) | {servers.megabytes_used(server.pid):.0f} MB |"
