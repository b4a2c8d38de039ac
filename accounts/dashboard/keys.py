from yolonews.core.store.keyspace import Key

dashboard = Key(
    "dashboard/<id>",
    "set",
    "Nodes with answers that the user hasn't read.",
    expires="DASHBOARD_LIFETIME",
)
reading = Key(
    "readings/<node>/<user>",
    "string",
    "When the user last read the node.",
    expires="READING_LIFETIME",
)
subscribers = Key(
    "nodes/<node>/subscribers", "sorted set", "Ids of those told of every comment, by time."
)
silencers = Key("nodes/<node>/silencers", "set", "Ids of those told of nothing in this thread.")
