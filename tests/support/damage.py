import shlex

from yolonews.core.store import fsck


def found_and_mended(redis, command):
    """Damages the store. Gives the keys that `fsck` complained of, once it has mended them all."""
    redis.execute_command(*shlex.split(command))
    found = {problem.key for problem in fsck.check()}
    assert fsck.repair()[1] == []
    return found
