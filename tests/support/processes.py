"""Watching and visiting a real `serve`."""

import re
import subprocess
from urllib.parse import urlsplit

import httpx
from selectolax.lexbor import LexborHTMLParser


def client(site):
    return httpx.Client(base_url=site.url, trust_env=False, timeout=30)


def answers(site):
    try:
        with client(site) as http:
            return http.get("/healthz").status_code == 200
    except httpx.TransportError:
        return False


def living_groups():
    """Each child of `serve` leads a process group. The dead who await their parent don't count."""
    table = subprocess.check_output(["ps", "-A", "-o", "pgid=,stat="], text=True)
    rows = map(str.split, table.splitlines())
    return {int(group) for group, state in rows if not state.startswith("Z")}


def admin_link(site):
    """The path that `serve` printed."""
    found = re.search(r"first admin at (\S+)\n", site.output)
    return found and urlsplit(found[1]).path


def send_form(http, path, **fields):
    hidden = LexborHTMLParser(http.get(path).text).css("main input[type=hidden]")
    sent = {field.attributes["name"]: field.attributes["value"] or "" for field in hidden}
    return http.post(path, data=sent | fields, follow_redirects=True)


def one_line(result):
    """The complaint of a command that failed."""
    assert result.returncode == 1, result
    (line,) = result.stderr.splitlines()
    return line
