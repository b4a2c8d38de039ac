"""A real site, and a peer that shares no code with it: Fedify, which `bin/setup test` installs."""

import os
import shutil
import subprocess
from pathlib import Path

import orjson
import pytest

from tests.support.moderating import remove
from tests.support.peers import FederatingSite
from tests.support.sites import eventually

from .conftest import comments, read

ROOT = Path(__file__).parents[2]
INSTALLED = ROOT / ".venv/fedify/node_modules"


@pytest.fixture(scope="module")
def node():
    path = shutil.which("node", path=f"{ROOT}/.venv/node/bin:{os.environ['PATH']}")
    if not path or int(subprocess.check_output([path, "--version"])[1:].split(b".")[0]) < 22:
        pytest.skip("Fedify needs Node 22, which bin/setup can install only with micromamba.")
    assert INSTALLED.exists(), "Run bin/setup test."
    return path


@pytest.fixture(scope="module")
def running_site(node, tmp_path_factory):
    site = FederatingSite(tmp_path_factory.mktemp("site"))
    try:
        [site.member] = site.open("alice")
        yield site
    finally:
        site.stop()


class Peer:
    def __init__(self, process, signature):
        self.process, self.signature, self.read_so_far = process, signature, 0
        self.url = self._answer()

    def _answer(self):
        line = self.process.stdout.readline()
        assert line, "It has failed; see its errors."
        return orjson.loads(line)

    def do(self, *command):
        self.process.stdin.write(orjson.dumps(command) + b"\n")
        self.process.stdin.flush()
        return self._answer()

    def gets(self, summary):
        """Waits for the next activity such as `Announce Create Page`, and gives what is innermost."""

        def arrived():
            seen = self.do("seen")
            assert seen["refused"] == []
            for activity in seen["received"][self.read_so_far :]:
                self.read_so_far += 1
                nested = [activity]
                while isinstance(nested[-1].get("object"), dict):
                    nested.append(nested[-1]["object"])
                if " ".join(each["type"] for each in nested) == summary:
                    return nested[-1]
            return None

        return eventually(arrived)


@pytest.fixture(params=["rfc9421", "draft-cavage-http-signatures-12"])
def fedify(request, node, tmp_path):
    # Node looks for packages beside the script.
    script = shutil.copy(ROOT / "tests/support/fedify/peer.mjs", tmp_path)
    (tmp_path / "node_modules").symlink_to(INSTALLED)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([node, script, request.param], **pipes) as process:
        try:
            yield Peer(process, request.param)
        finally:
            process.kill()


def test_fedify_finds_and_follows_a_section_and_takes_part_in_it(running_site, fedify):
    site, name = running_site, fedify.signature[:5]
    ada, alice = site.ada, site.member
    ada.api("POST", "sections/", {"name": name, "title": f"On {name}", "remote_votes": True})
    alice.submit("Earlier", section=name)

    group = fedify.do("look_up", f"@{name}@{site.host}")
    assert (group["type"], group["name"]) == ("Group", f"On {name}")
    assert [each["object"]["object"]["name"] for each in fedify.do("outbox")] == ["Earlier"]
    follow = fedify.do("follow")
    assert fedify.gets("Accept Follow")["id"] == follow
    assert fedify.do("followers") == 1

    post = alice.submit("Tides", text="*Low* tide", section=name)
    page = fedify.gets("Announce Create Page")
    assert (page["name"], page["content"].strip()) == ("Tides", "<p><em>Low</em> tide</p>")
    assert fedify.gets("Announce")["object"] == page["id"]
    assert fedify.do("look_up", site.url + post["path"]) == page
    assert fedify.do("look_up", f"@alice@{site.host}")["id"] == page["author"]

    fedify.do("reply", page["id"], "<p><b>When?</b></p>")
    [reply] = eventually(lambda: comments(alice, post))
    assert (reply["author"], reply["text"]) == (f"fern@{fedify.url[7:]}", "**When?**")
    note = fedify.gets("Announce Create Note")
    answer = alice.comment(post, "At six.", reply)
    assert fedify.gets("Announce Create Note")["parent"] == note["id"]
    alice.vote(reply)
    assert fedify.gets("Announce Like")["object"] == note["id"]

    like = fedify.do("like", page["id"])
    eventually(lambda: read(alice, post)["score"] == post["score"] + 1)
    fedify.do("undo", like)
    eventually(lambda: read(alice, post)["score"] == post["score"])

    alice.api("PATCH", f"comments/{answer['id']}/", {"text": "At seven."})
    edited = fedify.gets("Update Note")
    assert "At seven." in edited["content"]
    alice.api("DELETE", f"comments/{answer['id']}/")
    assert fedify.gets("Delete")["object"] == edited["id"]
    remove(ada, "post", post)
    assert fedify.gets("Announce Delete")["object"] == page["id"]
    assert fedify.gets("Undo Announce")["object"] == page["id"]

    fedify.do("undo", follow)
    site.settle()
    assert fedify.do("followers") == 0
    # Had the site refused a signature, Fedify would have tried the other kind.
    assert fedify.do("seen")["sent"] == [[fedify.signature, 202]] * 5
