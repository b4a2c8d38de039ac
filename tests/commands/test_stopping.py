import os
import signal
import subprocess

from tests.support.people import PASSWORD
from tests.support.processes import admin_link, answers, client, living_groups, send_form
from tests.support.sites import eventually


def groups_of(site):
    return {site.pid_of(name) for name in ("redis", "web", "worker", "beat")}


def stop_with(site, number):
    groups = groups_of(site)
    site.process.send_signal(number)
    assert site.process.wait(60) == 0
    eventually(lambda: living_groups().isdisjoint(groups), 10)
    assert not answers(site)
    assert "Traceback" not in site.output


def test_ctrl_c_and_sigterm_stop_everything_and_the_site_resumes_as_it_was(new_site):
    site = new_site().serve()
    key = (site.data / "secret_key").read_text()
    with client(site) as http:
        send_form(http, eventually(lambda: admin_link(site)), username="ada", password=PASSWORD)
        stop_with(site, signal.SIGINT)

        site.serve()

        assert http.get("/api/me/").json()["username"] == "ada"
    stop_with(site, signal.SIGTERM)
    assert not admin_link(site)
    assert len(key) >= 50
    assert (site.data / "secret_key").read_text() == key


def test_sigterm_while_the_demo_is_being_made_leaves_nothing_running(new_site):
    site = new_site()
    command = [*site.program, "serve", "--demo", "--only", "beat"]
    with site.log.open("w") as log:
        site.process = subprocess.Popen(
            command, env=site.env, cwd=site.folder, stdout=log, stderr=log, start_new_session=True
        )
    eventually(lambda: "Users" in site.output)
    groups = {site.process.pid, site.pid_of("redis")}

    site.stop()

    left = living_groups() & groups
    for group in left:
        os.killpg(group, signal.SIGKILL)
    assert left == set()
    assert "Traceback" not in site.output
