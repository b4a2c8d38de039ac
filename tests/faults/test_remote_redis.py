from tests.support.audit import audit
from tests.support.board_reader import BoardReader
from tests.support.faults import OPTIONS, in_full, wait_for_a_scheduled_job
from tests.support.load import Load
from tests.support.processes import client, one_line
from tests.support.redis_servers import REDIS_PASSWORD, Replicated
from tests.support.sites import eventually

THROTTLED = {"RATE_LIMITS": "on", "WRITE_RATE": "100000/minute"}


def databases_in_use(server):
    return set(server.client.info("keyspace"))


def test_store_cache_celery_and_live_all_take_tls_and_a_password(
    new_redis, new_site, look_at, certificate
):
    server = new_redis(certificate=certificate)
    site = new_site(**OPTIONS, **THROTTLED, REDIS_URL=server.url()).serve()
    look_at(server.url())
    load = Load(site)

    with BoardReader(site, load.writers[0]) as reader:
        with load, client(site) as http:
            wait_for_a_scheduled_job()
            eventually(lambda: http.get(load.posts[0]["path"]).status_code == 200)
        assert reader.has_each_message_once(load)

    audit(load, "TLS")
    assert databases_in_use(server) == {"db0", "db1", "db2"}
    assert "Warning" not in site.output
    assert "Traceback" not in site.output


def test_a_certificate_that_is_not_trusted_is_refused(new_redis, new_site, certificate):
    url = new_redis(certificate=certificate).url().partition("?")[0]

    line = one_line(new_site(REDIS_URL=url).command("fsck"))

    assert "certificate verify failed" in line
    assert REDIS_PASSWORD not in line


@in_full
def test_cache_and_broker_can_be_on_another_redis_which_may_lose_everything(
    new_redis, new_site, look_at
):
    main, other = new_redis(), new_redis("appendonly no")
    urls = {"REDIS_URL": main.url(), "CACHE_URL": other.url(3), "BROKER_URL": other.url(4)}
    site = new_site(**OPTIONS, **THROTTLED, **urls).serve("--only", "web,worker,beat")
    look_at(main.url())

    with Load(site) as load, client(site) as http:
        wait_for_a_scheduled_job()
        other.kill()
        load.wait_for_503s()  # writes that can't be throttled aren't let through
        eventually(lambda: http.get(load.posts[0]["path"]).status_code == 200)
        other.start()
        wait_for_a_scheduled_job()
        load.wait_for_writes()

    audit(load, "The Redis of cache and broker killed")
    assert databases_in_use(main) == {"db0"}
    assert databases_in_use(other) == {"db3", "db4"}


def refusal_of(site):
    result = site.command("serve", "--port", site.port)
    assert result.returncode == 1
    return result.stderr


def test_serve_refuses_a_redis_that_can_lose_a_write_and_prints_the_lines_to_add(
    new_redis, new_site
):
    stock = ("appendonly no", "appendfsync everysec", "aof-load-truncated yes")
    server = new_redis(*stock)

    lines = refusal_of(new_site(REDIS_URL=server.url())).split("\n\n")[1].splitlines()

    assert lines == ["appendonly yes", "appendfsync always", "aof-load-truncated no"]
    site = new_site(REDIS_URL=new_redis(*stock, *lines).url()).serve("--only", "web")
    assert "Warning" not in site.output


def test_a_managed_redis_is_left_to_its_provider_unless_it_evicts(new_redis, new_site):
    hidden = 'rename-command CONFIG ""'
    managed, evicting = (
        new_redis("appendonly no", hidden),
        new_redis(hidden, "maxmemory-policy allkeys-lru"),
    )

    assert "YOLONEWS_REDIS_DURABILITY=provider" in refusal_of(new_site(REDIS_URL=managed.url()))
    assert "noeviction" in refusal_of(
        new_site(REDIS_URL=evicting.url(), REDIS_DURABILITY="provider")
    )
    site = new_site(REDIS_URL=managed.url(), REDIS_DURABILITY="provider").serve("--only", "web")
    assert "Warning" not in site.output


def test_under_sentinel_the_replicas_are_checked_too(new_redis, new_site):
    redis = Replicated(new_redis)
    redis.wait_until_watched()
    redis.replicas[1].client.config_set("appendfsync", "everysec")

    assert f"The replica at 127.0.0.1:{redis.replicas[1].port} can lose" in refusal_of(
        new_site(**redis.options)
    )
