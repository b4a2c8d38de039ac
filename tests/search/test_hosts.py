import shutil

import httpx
from django.conf import settings

from tests.support.sites import eventually


def test_each_web_host_follows_the_changes_and_replaces_a_lost_index(new_site, alice):
    shared = {"REDIS_URL": settings.REDIS_URL, "SECRET_KEY": settings.SECRET_KEY}
    alice.submit("Old tides")
    hosts = [new_site(**shared).serve("--only", "web") for _ in range(2)]

    def titles(host):
        answer = httpx.get(f"{host.url}/api/search/?q=tides&sort=date", trust_env=False)
        return [post["title"] for post in answer.json()["results"]]

    eventually(lambda: all(titles(host) == ["Old tides"] for host in hosts))
    shutil.rmtree(hosts[0].data / "search")
    alice.submit("New tides")

    eventually(lambda: all(titles(host) == ["New tides", "Old tides"] for host in hosts))
    assert hosts[1].command("reindex").stdout == "Rebuilt the search index.\n"
