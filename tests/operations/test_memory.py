from yolonews.core import clock
from yolonews.core.background import jobs


def test_stats_names_what_uses_the_memory_and_the_days_that_are_left(command, alice, ada, redis):
    post = alice.submit()
    for number in range(20):
        alice.comment(post, f"{number} " + "word " * 3000)
    assert "two days" in command("stats").said
    today, used = clock.day_number(clock.now()), redis.info()["used_memory"]
    # One large import among days of a megabyte each.
    history = {today - 40: 0} | {today - n: used - (n + 500 * (n > 2)) * 2**20 for n in range(1, 6)}
    redis.hset("memory.daily", mapping=history)
    jobs.all_jobs()["memory"].run()

    redis.config_set("maxmemory", used + int(100.5 * 2**20))
    try:
        lines, page = command("stats").said.splitlines(), ada.page("/moderation/health").text()
    finally:
        redis.config_set("maxmemory", 0)

    assert lines[0].split()[2:] == ["20", "×", "comment:<id>", "posts.comments"]
    assert lines[-1] == "At 1.0 MB a day, it is full in 100 days."
    assert "3 months" in page
    assert redis.hlen("memory.daily") == 6
