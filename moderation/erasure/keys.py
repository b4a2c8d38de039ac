from yolonews.core.store.keyspace import Key

erasures = Key(
    "erasures",
    "hash",
    "By `<kind> <id> <time it was made>` of what was erased on request: for an account, the SHA-1 of each name, or `?`.",
)
unflushed = Key(
    "erasures.unflushed",
    "string",
    "`new` until Redis's log has been written anew after an erasure, and `mail` while mail from before may be in it.",
)
stream_copy = Key(
    "erasures.copy:<token>", "stream", "A stream that is being written anew.", expires="an hour"
)
