"""What can be checked of the shipped units without a running systemd."""

import getpass
import re
import subprocess
import sys
from pathlib import Path

import pytest
from django.conf import settings

from tests.support.people import PASSWORD

DEPLOY = Path(settings.BASE_DIR, "deploy")


@pytest.mark.parametrize("unit", ["yolonews.service", "yolonews@.service"])
def test_the_units_can_write_where_the_manual_says(unit):
    manual = "".join(page.read_text() for page in Path(settings.BASE_DIR, "docs").glob("*.md"))
    writable = re.search(r"^ReadWritePaths=(.*)", (DEPLOY / unit).read_text(), re.MULTILINE)[1]
    folders = dict(re.findall(r"YOLONEWS_(IMAGE|BACKUP)_DIR=(\S+?)[`\s]", manual))

    assert set(folders) == {"IMAGE", "BACKUP"}
    for folder in folders.values():
        assert any(Path(folder).is_relative_to(path[1:]) for path in writable.split()), folder


@pytest.mark.parametrize("in_file", [False, True], ids=["the unit's folder", "the file's"])
def test_yolonewsctl_backs_up_the_site_that_the_unit_runs(new_site, tmp_path, in_file):
    site, shell = new_site(), new_site()
    site.command("createuser", "alice", "--password-stdin", stdin=PASSWORD)
    lines = [f"YOLONEWS_BACKUP_DIR={tmp_path}/kept", *[f"YOLONEWS_DATA_DIR={site.data}"] * in_file]
    (tmp_path / "env").write_text("\n".join(lines))
    script, unit = ((DEPLOY / name).read_text() for name in ("yolonewsctl", "yolonews.service"))
    for shipped, here in {
        "/etc/yolonews.env": tmp_path / "env",
        "/var/lib/yolonews": tmp_path / "unused" if in_file else site.data,
        "/opt/yolonews/bin/yolonews": f"{sys.executable} -m yolonews",
    }.items():
        assert shipped in unit
        script = script.replace(shipped, str(here))
    script = script.replace("= yolonews ]", f"= {getpass.getuser()} ]")
    del shell.env["YOLONEWS_DATA_DIR"]

    subprocess.run(
        ["sh", "-c", script, "sh", "backup"], env=shell.env, cwd=shell.folder, check=True
    )

    assert len(list(tmp_path.glob("kept/nightly-*.zip"))) == 1
    assert list(shell.folder.iterdir()) == []
