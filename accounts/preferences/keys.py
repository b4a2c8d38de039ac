from yolonews.core.store.keyspace import Key

digests_due = Key(
    "digests.due", "sorted set", "Ids of those who get a digest, by when their next is due."
)
