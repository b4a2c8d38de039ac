from yolonews.core.store.keyspace import Key

purges = Key("purges", "set", "Ids of the spammers whose removal is under way.")
sanctioned = Key(
    "users.sanctioned", "sorted set", "Ids of the users who have had a sanction, by the latest one."
)
