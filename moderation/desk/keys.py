from yolonews.core.store.keyspace import Key

work_arrived = Key("desk.arrived", "string", "When something last came to the desk.")
staff_mailed = Key(
    "desk.mailed",
    "hash",
    "By user id, when they were last mailed about the desk. "
    "By `<id> idle`, when there was no work left to tell of.",
)
