"""Redis servers on loopback, as an operator would set them up: alone, or watched by sentinels."""

import subprocess
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from urllib.parse import quote

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from redis import Redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from yolonews.operations import private_redis

from .faults import IN_FULL, once_redis_is_back
from .sites import free_port

# With the characters that mean something in a URL, or in Celery's list of them.
REDIS_PASSWORD, SENTINEL_PASSWORD = "p@ss/w;rd%41", "watchword"
DURABLE = ["appendonly yes", "appendfsync always", "aof-load-truncated no"]
SERVICE = "yolonews"
DOWN_AFTER_MS = 5000 if IN_FULL else 2000


def make_certificate(path):
    """Self-signed, for 127.0.0.1, in one file with its key."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "Redis")])
    day, serial = timedelta(days=1), x509.random_serial_number()
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), serial, now - day, now + day)
        .add_extension(
            x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), False
        )
        .sign(key, hashes.SHA256())
    )
    pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, plain)
    path.write_bytes(certificate.public_bytes(pem) + private)
    return path


class Server:
    def __init__(self, folder, *lines, certificate=None, sentinel=False):
        self.folder, self.port, self.certificate = folder, free_port(), certificate
        self.is_sentinel = sentinel
        password = SENTINEL_PASSWORD if sentinel else REDIS_PASSWORD
        listening = [f"port {self.port}"]
        if certificate:
            files = [f'tls-{kind}-file "{certificate}"' for kind in ("cert", "key", "ca-cert")]
            listening = ["port 0", f"tls-port {self.port}", "tls-auth-clients no", *files]
            listening.append("tls-replication yes")
        storage = [] if sentinel else [*DURABLE, 'save ""', "repl-diskless-sync-delay 0"]
        common = ["bind 127.0.0.1", f'requirepass "{password}"']
        (folder / "redis.conf").write_text("\n".join([*common, *listening, *storage, *lines, ""]))
        self.client = Redis(
            "127.0.0.1",
            self.port,
            password=password,
            ssl=bool(certificate),
            ssl_ca_certs=certificate and str(certificate),
            decode_responses=True,
            protocol=2,
            retry=Retry(NoBackoff(), 0),
        )

    def start(self):
        command = [private_redis.executable(), "redis.conf", *["--sentinel"] * self.is_sentinel]
        # It goes on ignoring SIGXFSZ as Python does, so a limit on its files acts like a full disk.
        self.process = subprocess.Popen(
            command, cwd=self.folder, stdout=subprocess.DEVNULL, restore_signals=False
        )
        once_redis_is_back(self.client.ping)
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()

    def url(self, database=0, host=None):
        place = f":{quote(REDIS_PASSWORD, safe='')}@{host or f'127.0.0.1:{self.port}'}/{database}"
        if self.certificate:
            return f"rediss://{place}?ssl_ca_certs={quote(str(self.certificate))}"
        return f"redis://{place}"


class Replicated:
    """A primary, two replicas and three sentinels."""

    def __init__(self, new_redis, certificate=None):
        # Each replica has an account of its own, by which it can be cut off.
        accounts = [f"user replica{n} on >copy ~* &* +@all" for n in range(2)]
        self.primary = new_redis(*accounts, certificate=certificate)
        source = f"127.0.0.1 {self.primary.port}"
        self.replicas = [
            new_redis(
                *accounts,
                f"replicaof {source}",
                f"masteruser replica{n}",
                "masterauth copy",
                certificate=certificate,
            )
            for n in range(2)
        ]
        for replica in self.replicas:
            once_redis_is_back(lambda r=replica: r.client.info()["master_link_status"] == "up")
        self.primary.client.config_set("masterauth", REDIS_PASSWORD)
        self.sentinels = [
            new_redis(
                f"sentinel monitor {SERVICE} {source} 2",
                f'sentinel auth-pass {SERVICE} "{REDIS_PASSWORD}"',
                f"sentinel down-after-milliseconds {SERVICE} {DOWN_AFTER_MS}",
                f"sentinel failover-timeout {SERVICE} {DOWN_AFTER_MS}",
                certificate=certificate,
                sentinel=True,
            )
            for _ in range(3)
        ]
        self.url = self.primary.url(host=SERVICE)

    def wait_until_watched(self):
        def knows_all(sentinel):
            state = sentinel.client.sentinel_master(SERVICE)
            return state["num-slaves"] == state["num-other-sentinels"] == 2

        once_redis_is_back(lambda: all(map(knows_all, self.sentinels)))

    @property
    def options(self):
        """For a site."""
        return {
            "REDIS_URL": self.url,
            "REDIS_SENTINELS": ",".join(f"127.0.0.1:{each.port}" for each in self.sentinels),
            "REDIS_SENTINEL_PASSWORD": SENTINEL_PASSWORD,
        }

    @property
    def settings(self):
        """For this process."""
        return {
            "REDIS_SERVICE": SERVICE,
            "REDIS_SENTINELS": [("127.0.0.1", each.port) for each in self.sentinels],
            "REDIS_SENTINEL_PASSWORD": SENTINEL_PASSWORD,
        }

    def cut_off(self, number):
        """That many replicas hear no more from the primary, though the sentinels still see them."""
        for n in range(number):
            self.primary.client.acl_deluser(f"replica{n}")


@pytest.fixture
def new_redis(tmp_path_factory):
    """Ask for it before `new_site`, so that sites stop before their Redis does."""
    with ExitStack() as stack:

        def make(*lines, **options):
            server = Server(tmp_path_factory.mktemp("redis"), *lines, **options)
            stack.callback(server.kill)
            return server.start()

        yield make
