"""The Caddy in the data folder, which gets and renews the certificate, and serves HTTPS."""

import json
import re
import shutil
import socket
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError

from yolonews.core import clock

from . import ports
from .supervisor import Child

# With Caddy's own ten minutes, a certificate that ended during downtime would stay that long.
RENEWAL_CHECK = "10s"
ACME_ERROR = re.compile(r"urn:ietf:params:acme:error:(\w+)")
# By the authority's error type, from RFC 8555, 6.7.
CAUSES = {
    "dns": "the authority's DNS lookup fails: check its records, its name servers and DNSSEC",
    "connection": "the authority can't connect to it: "
    "point its DNS records, AAAA too, to this server, and open ports 80 and 443",
    "unauthorized": "another server answers for it: point its DNS records, AAAA too, to this one",
    "caa": "its CAA record in DNS forbids this authority",
    "rateLimited": "the authority has had too many requests for it",
    "rejectedIdentifier": "the authority issues none for such a name",
}
CAUSES["tls"] = CAUSES["incorrectResponse"] = CAUSES["unauthorized"]


def folder() -> Path:
    return Path(settings.DATA_DIR, "caddy")


@dataclass
class Caddy:
    domain: str
    host: str  # empty for all of the machine's addresses
    http_port: int
    https_port: int
    web_port: int
    _log_read: int = 0
    _last_error: str = ""
    _given_up: float = 0
    _child: Child | None = None
    _told: dict[str, float] = field(default_factory=dict)

    @property
    def url(self) -> str:
        return f"https://{self.domain}" + (f":{self.https_port}" if self.https_port != 443 else "")

    @property
    def has_certificate(self) -> bool:
        return any(folder().glob(f"certificates/*/{self.domain}/{self.domain}.crt"))

    def refuse_unless_it_can_start(self) -> None:
        if not shutil.which("caddy"):
            raise CommandError("--domain needs Caddy on PATH. `bin/run` installs it.")
        for port in (self.https_port, self.http_port):
            if reason := ports.obstacle(self.host, port, for_caddy=True):
                raise self._port_error(port, reason)
        try:
            if not self.has_certificate:  # with one, a resolver that is late at boot is no matter
                socket.getaddrinfo(self.domain, self.https_port)
        except OSError:
            raise CommandError(
                f"{self.domain} has no DNS record: add one that points to this server."
            ) from None

    def _port_error(self, port: int | str, reason: str) -> CommandError:
        if "in use" in reason:
            return CommandError(
                f"Another program has port {port}: stop it, or make it the site's proxy and leave out --domain."
            )
        if "denied" in reason:
            return CommandError(
                f"This user may not listen on port {port}: start with `bin/run`, or as `yolonews service` shows."
            )
        return CommandError(f"Can't listen on port {port}: {reason}.")

    def _configuration(self) -> dict[str, Any]:
        def proxy(port: int) -> list[dict[str, object]]:
            upstreams = [{"dial": f"127.0.0.1:{port}"}]
            return [{"handler": "reverse_proxy", "upstreams": upstreams}]

        own = {"host": [self.domain]}
        location = {"Location": [self.url + "{http.request.uri}"]}
        redirect = {"handler": "static_response", "status_code": 308, "headers": location}
        limits = {"read_header_timeout": "20s", "protocols": ["h1", "h2"]}
        servers = {
            "https": {
                "listen": [ports.joined(self.host, self.https_port)],
                "routes": [
                    {
                        "match": [own | {"path": ["/live/*"]}],
                        "handle": proxy(self.web_port + 1),
                    },
                    {"match": [own], "handle": proxy(self.web_port)},
                ],
                "automatic_https": {"disable_redirects": True},
                **limits,
            },
            "http": {
                "listen": [ports.joined(self.host, self.http_port)],
                "routes": [{"handle": [redirect]}],
                **limits,
            },
        }
        issuer = {
            "module": "acme",
            "ca": settings.ACME_URL,
            "challenges": {"bind_host": self.host},
        }
        policy = {"subjects": [self.domain], "issuers": [issuer], "disable_ocsp_stapling": True}
        return {
            "admin": {"disabled": True, "config": {"persist": False}},
            "storage": {"module": "file_system", "root": str(folder())},
            # The lines about requests would hold one-time links.
            "logging": {
                "logs": {"default": {"level": "ERROR", "exclude": ["http.log", "http.handlers"]}}
            },
            "apps": {
                "http": {
                    "http_port": self.http_port,
                    "https_port": self.https_port,
                    "grace_period": "2s",  # streams never end by themselves
                    "servers": servers,
                },
                "tls": {"automation": {"policies": [policy], "renew_interval": RENEWAL_CHECK}},
            },
        }

    def child(self) -> Child:
        folder().mkdir(0o700, exist_ok=True)
        (path := folder() / "caddy.json").write_text(json.dumps(self._configuration(), indent=1))
        homes = [f"XDG_{kind}_HOME={settings.DATA_DIR}" for kind in ("CONFIG", "DATA")]
        command = ["env", *homes, "caddy", "run", "--config", str(path)]
        self._child = Child("caddy", command, (folder() / "caddy.log").open("wb"))
        return self._child

    def watch(self, report: Callable[[str], object]) -> None:
        """Puts what Caddy has complained of in plain words, once a day."""
        with (log := folder() / "caddy.log").open("rb") as file:
            file.seek(self._log_read)
            lines = [line for line in file if line.endswith(b"\n")]
        self._log_read += sum(map(len, lines))
        for line in (each.decode(errors="replace") for each in lines):
            if unbound := re.search(r":(\d+): bind: (.*)", line):
                raise self._port_error(unbound[1], unbound[2])
            if kind := ACME_ERROR.search(line):  # it may come some lines before the failure
                self._last_error = kind[1]
            if "will retry" in line or ("job failed" in line and "context canceled" not in line):
                self._tell(CAUSES.get(self._last_error, f"of what {log} says"), report)
                self._last_error = ""
                self._given_up = clock.now() if "job failed" in line else 0
        if self._given_up and clock.now() > self._given_up + clock.HOUR and self._child:
            self._given_up = 0
            self._child.stop()  # it is started again, and then tries anew

    def _tell(self, cause: str, report: Callable[[str], object]) -> None:
        start = "Can't renew the certificate" if self.has_certificate else "No certificate yet"
        sentence = f"{start} for {self.domain}, since {cause} (a restart tries again at once)."
        if clock.now() > self._told.get(sentence, 0) + clock.DAY:
            self._told[sentence] = clock.now()
            report(sentence)
