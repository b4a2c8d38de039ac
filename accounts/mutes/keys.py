from yolonews.core.store.keyspace import Key

mutes = Key(
    "user:<id>:mutes",
    "set",
    "`user:<name>`, `domain:<host>`, `tag:<tag>` and `word:<words>`, in lower case; "
    "`bots:all`; and `post:<id>` for a hidden post.",
)
