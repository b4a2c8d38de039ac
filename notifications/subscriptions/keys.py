from yolonews.core.store.keyspace import Key

subscribers = Key(
    "nodes/<post>/subscribers", "sorted set", "Ids of those told of every comment, by time."
)
silencers = Key("nodes/<post>/silencers", "set", "Ids of those told of nothing in this thread.")
