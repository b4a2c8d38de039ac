from yolonews.core.store.keyspace import Key

held_items = Key(
    "held",
    "sorted set",
    "Ids of the posts and comments that wait for approval, by time.",
    derived=True,
)
held_comments = Key(
    "user:<id>:held",
    "sorted set",
    "Ids of the user's held comments, by their post's id.",
    derived=True,
)
repeats = Key(
    "repeats:<fingerprint>",
    "set",
    "Ids of the threads that have this text or link.",
    expires="REPEAT_WINDOW",
)
