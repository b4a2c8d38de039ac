"""Where `serve` listens."""

import errno
import os
import socket
from contextlib import suppress
from ipaddress import ip_address


def obstacle(host: str, port: int, for_caddy: bool = False) -> str:
    """Granian and Caddy share a port willingly, and would split the traffic with whoever has it."""
    try:
        socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        ).close()
    except OverflowError as error:
        return str(error)
    except OSError as error:
        if not (for_caddy and error.errno == errno.EACCES):  # Caddy may have the right
            return os.strerror(error.errno) if error.errno and error.errno > 0 else str(error)
    return ""


def is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host).is_loopback
    return host == "localhost"


def joined(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def local_url(host: str, port: int) -> str:
    return "http://" + joined({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host), port)
