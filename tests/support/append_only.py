"""What a write adds to Redis's append-only file."""

import hiredis

from yolonews.operations import append_only_file, private_redis

from .sites import eventually


def logged_by(redis, write):
    """Its result, and the bytes that it appended."""
    redis.config_set("auto-aof-rewrite-percentage", 0)
    try:
        eventually(lambda: not redis.info("persistence")["aof_rewrite_in_progress"])
        path = append_only_file.newest_part(private_redis.folder())
        start, result = path.stat().st_size, write()
        with path.open("rb") as log:
            log.seek(start)
            return result, log.read()
    finally:
        redis.config_set("auto-aof-rewrite-percentage", 100)


def commands_in(log):
    """Without the MULTI and EXEC around them."""
    reader = hiredis.Reader()
    reader.feed(log)
    return [c for c in iter(reader.gets, False) if c[0] not in (b"MULTI", b"EXEC", b"SELECT")]
