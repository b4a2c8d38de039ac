from yolonews.core.store.keyspace import Key

mirrored_threads = Key(
    "federation.mirrored",
    "sorted set",
    "Mirrored posts that no member has taken part in, by their latest comment.",
)
mirrored_parts = Key(
    "federation.mirrored:<post>",
    "list",
    "What such a thread has, oldest first: a comment's id, or for a vote the item's id and the voter's.",
)
