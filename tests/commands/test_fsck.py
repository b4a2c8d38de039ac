from tests.support.processes import one_line


def test_a_sound_site_is_clean(yolonews, alice):
    alice.submit(text="Words")

    assert yolonews("fsck") == yolonews("fsck", "--repair") == "Clean.\n"


def test_a_mismatch_is_named_and_exits_1_until_it_is_repaired(
    yolonews, new_site, settings, redis, alice
):
    site = new_site(REDIS_URL=settings.REDIS_URL, SECRET_KEY=settings.SECRET_KEY)
    post = alice.submit(text="Words")
    redis.zrem("posts.latest", post["id"])

    result = site.command("fsck")

    assert "posts.latest" in result.stdout
    assert "--repair" in one_line(result)
    assert alice.ids("posts/?sort=latest") == []

    assert "clean now" in yolonews("fsck", "--repair")
    assert alice.ids("posts/?sort=latest") == [post["id"]]
