from yolonews.core.keyspace import Key

mutes = Key(
    "user:<id>:mutes",
    "set",
    "`user:<name>`, `domain:<host>`, `tag:<tag>` and `word:<words>`, in lower case.",
)
