from yolonews.core.store.keyspace import Key

redirects = Key("redirects", "hash", "By old path or pattern, JSON: `to`, or `same_as` and `feed`.")
old_addresses = Key(
    "redirects:<bucket>",
    "hash",
    "By the rest of the SHA-1 of an old path, what it leads to, such as `post 7`.",
)
