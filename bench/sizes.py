from typing import NamedTuple


class Size(NamedTuple):
    users: int
    posts: int
    comments: int
    readers: int = 200
    thread: int = 500
    followers: int = 100_000
    followees: int = 1000
    streams: int = 5000
    samples: int = 5000
    seconds: int = 3
    rounds: int = 3
    # More requests than one run can get through, so that no write is sent twice.
    requests: int = 30_000
    # For a run that only shows that the benchmark works; its rates mean nothing.
    stop_after: int = 0


SIZES = {
    "tiny": Size(
        30,
        400,
        200,
        readers=60,
        thread=10,
        followers=50,
        followees=10,
        streams=10,
        samples=20,
        seconds=1,
        rounds=1,
        requests=100,
        stop_after=40,
    ),
    "usual": Size(9000, 40_000, 300_000),
    "large": Size(90_000, 400_000, 3_000_000),
}
