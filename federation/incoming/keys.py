from yolonews.core.store.keyspace import Key

seen_activities = Key(
    "federation.seen:<host>",
    "sorted set",
    "By time, digests of the host's last 10,000 activities that were handled or undone, of the ids that it deleted, "
    "and of who voted on what.",
    expires="two weeks",
)
parked = Key(
    "federation.parked:<host>",
    "hash",
    "By number, the host's activities that have to wait for something.",
)
last_activity_number = Key(
    "federation.last_number", "string", "The last number given to an activity that came in."
)
parked_due = Key("federation.parked", "sorted set", "The host and number of each, by its next try.")
awaited = Key(
    "federation.awaited:<digest>",
    "set",
    "Those of them that wait for the item with this id.",
    expires="three days",
)
