from yolonews.core.store.keyspace import Key

erasures = Key(
    "erasures",
    "hash",
    "By `<kind> <id> <time it was made>` of what was erased on request: for an account, when, and each name's SHA-1 or `?`.",
)
unflushed = Key(
    "erasures.unflushed",
    "string",
    "Until Redis's log is written anew after an erasure: `new`, `mail` while mail from before waits, or `started`.",
)
stream_copy = Key(
    "erasures.copy:<token>", "stream", "A stream that is being written anew.", expires="an hour"
)
