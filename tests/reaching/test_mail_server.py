"""`receivemail` as a mail server runs it, and the shipped set-up in a real Postfix on loopback."""

import os
import shutil
import smtplib
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from django.conf import settings

from tests.support.sites import eventually, free_port

from .test_bounces import REPORT


@pytest.fixture
def site(new_site, reply_address):
    shared = ("REDIS_URL", "SECRET_KEY", "REPLY_ADDRESS")
    return new_site(**{name: getattr(settings, name) for name in shared})


def reply(mail, sender="dora@example.org"):
    return f"From: {sender}\nTo: {mail['Reply-To']}\n\nVery high.\n"


@pytest.mark.parametrize(
    ("options", "sender", "status", "words"),
    [
        ({}, "dora@example.org", 0, "Added comment"),
        ({}, "eve@example.org", 65, "Reply from the address"),
        (
            {"YOLONEWS_REDIS_URL": "unix:///nowhere.sock"},
            "dora@example.org",
            75,
            "Can't reach Redis",
        ),
        ({"YOLONEWS_REDIS_URL": ""}, "dora@example.org", 75, "There is no site"),
        ({"YOLONEWS_MAIL_DELAY": "soon"}, "dora@example.org", 75, "YOLONEWS_MAIL_DELAY must be"),
    ],
)
def test_it_exits_as_a_mail_server_expects(site, mail, options, sender, status, words):
    site.env |= options

    result = site.command("receivemail", stdin=reply(mail, sender))

    assert (result.returncode, (result.stdout + result.stderr)[: len(words)]) == (status, words)


@pytest.fixture(params=["news.example.org", "mail.example.org"], ids=["its own domain", "another"])
def postfix(request):
    """Its port and folder. The command that it runs only files each mail, since its user can't reach the site."""
    if os.geteuid() or not shutil.which("postfix"):
        pytest.skip("Postfix runs only as root.")
    with tempfile.TemporaryDirectory() as name:
        folder, port = Path(name), free_port()
        folder.chmod(0o755)
        for part in ("etc", "queue", "taken"):
            (folder / part).mkdir()
        (folder / "taken").chmod(0o777)
        shutil.copy("/usr/share/postfix/master.cf.dist", folder / "etc/master.cf")
        (folder / "etc/main.cf").write_text(
            f"compatibility_level = 3.6\nmyhostname = {request.param}\nqueue_directory = {folder}/queue\n"
            f"data_directory = {folder}/data\nmaillog_file = {folder}/log\nmaillog_file_prefixes = {folder}\n"
            "inet_interfaces = loopback-only\ninet_protocols = ipv4\nmynetworks =\nalias_maps =\n"
            "default_transport = discard\nrelay_transport = discard\nsmtpd_peername_lookup = no\n"
        )
        (program := folder / "yolonewsctl").write_text(
            f'#!/bin/sh\ncat >{folder}/taken/.$$ && mv {folder}/taken/.$$ "{folder}/taken/$1.$$"\n'
        )
        program.chmod(0o755)
        script = (settings.BASE_DIR / "deploy/postfix-setup").read_text()
        script = script.replace("argv=/usr/local/bin", f"argv={folder}").replace(
            "user=yolonews", "user=nobody"
        )

        def run(*command):
            environment = os.environ | {"MAIL_CONFIG": f"{folder}/etc"}
            subprocess.run(command, env=environment, check=True, stdout=sys.stderr)

        run("postconf", "-MX", "smtp/inet")
        run("postconf", "-M", f"127.0.0.1:{port}/inet=127.0.0.1:{port} inet n - n - - smtpd")
        run("postconf", "-F", "*/*/chroot = n")
        for _ in range(2):
            run("sh", "-c", script, "sh", "reply@news.example.org")
        run("postfix", "start")
        try:
            yield port, folder / "taken"
        finally:
            run("postfix", "stop")


def test_postfix_hands_over_replies_and_bounces_and_nothing_else(postfix, site, mail, dora):
    port, taken = postfix
    away = reply(mail).replace("Very high", "Away")
    bounce = REPORT.format(to=mail.sender, status="5.1.1", words="")

    with smtplib.SMTP("127.0.0.1", port, local_hostname="mail.example.com") as smtp:
        smtp.sendmail("dora@example.org", [mail["Reply-To"]], reply(mail))
        smtp.sendmail("", [mail["Reply-To"]], away)
        smtp.sendmail("", [mail.sender], bounce)
        for other in ("someone@news.example.org", "reply@example.com"):
            with pytest.raises(smtplib.SMTPRecipientsRefused):
                smtp.sendmail("dora@example.org", [other], "\nHello")
    eventually(lambda: len(list(taken.glob("receivemail.*"))) == 3)
    results = [site.command("receivemail", stdin=file.read_text()) for file in taken.iterdir()]

    assert sorted(result.stdout.split()[0] for result in results) == ["Added", "Ignored", "Stopped"]
    assert dora.results("posts/1/comments/")[1]["text"] == "Very high."
