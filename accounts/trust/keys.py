from yolonews.core.store.keyspace import Key

filters = Key(
    "site.filters", "hash", "Lines of `hold_words`, `refuse_words` and `blocked_mail_domains`."
)
network = Key(
    "user:<id>:network",
    "string",
    "A keyed hash of the network that they joined from.",
    expires="NETWORK_LIFETIME",
)
applications = Key(
    "applications",
    "sorted set",
    "Ids of the accounts that wait to be let in, by time.",
    derived=True,
)
