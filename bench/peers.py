"""Many other servers on loopback: each has actors, and an inbox that notes when it got its first delivery.

Usage: python -m bench.peers PUBLIC_KEY COUNT. It prints their ports. A tenth of them never answer.
"""

import asyncio
import resource
import socket
import sys
import time
from contextlib import suppress

import orjson

HOST = "127.0.0.1"
DEAD_EVERY = 10
arrivals: dict[int, float] = {}


async def answer(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    port = writer.get_extra_info("sockname")[1]
    with suppress(asyncio.IncompleteReadError, ConnectionError):
        head = (await reader.readuntil(b"\r\n\r\n")).decode().lower()
        method, path, _rest = head.split(" ", 2)
        base, body = f"http://{HOST}:{port}", b""
        if method == "post":
            await reader.readexactly(int(head.partition("content-length:")[2].split()[0]))
            arrivals.setdefault(port, time.time())
        elif path == "/arrivals":
            body = orjson.dumps(list(arrivals.values()))
        elif path == "/forget":
            arrivals.clear()
        else:
            key = {"id": f"{base}{path}#key", "publicKeyPem": sys.argv[1]}
            name = path.rpartition("/")[2]
            body = orjson.dumps(
                {
                    "id": base + path,
                    "type": "Person",
                    "preferredUsername": name,
                    "inbox": f"{base}/inbox",
                    "publicKey": key,
                }
            )
        headers = f"Content-Type: application/activity+json\r\nContent-Length: {len(body)}\r\nConnection: close"
        writer.write(f"HTTP/1.1 200 OK\r\n{headers}\r\n\r\n".encode() + body)
        await writer.drain()
    writer.close()


async def main() -> None:
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 10_000), most))
    sockets = [socket.create_server((HOST, 0)) for _ in range(int(sys.argv[2]))]
    servers = [
        await asyncio.start_server(answer, sock=each)
        for n, each in enumerate(sockets, 1)
        if n % DEAD_EVERY
    ]
    print(*(each.getsockname()[1] for each in sockets), flush=True)
    await servers[0].serve_forever()


if __name__ == "__main__":
    asyncio.run(main())
