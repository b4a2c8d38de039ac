from yolonews.core.store.keyspace import Key

federated_ids = Key(
    "federated:<bucket>",
    "hash",
    "By the rest of the SHA-1 of an ActivityPub id, what has it here: `post 7`, `comment 9`, `user 2` or `section 1`.",
)
lane = Key(
    "federation.lane:<direction>/<host>",
    "list",
    "In order, what has come `in` from a host, as JSON; or what is to go `out` to it: a letter's id, its form, "
    "and an inbox if that isn't the host's usual one.",
)
due_lanes = Key(
    "federation.due:<direction>",
    "sorted set",
    "Hosts whose lane isn't empty, by when a worker may next take it.",
    derived=True,
)
