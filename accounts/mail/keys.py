from yolonews.core.store.keyspace import Key

email_owners = Key(
    "email:<SHA-1 of the address in lower case>",
    "set",
    "Ids of the users whose confirmed address it is.",
    derived=True,
)
mailed_link = Key(
    "mail.link:<digest>",
    "hash",
    "`purpose` (`confirm`, `approve` or `reset`), `user`, and a `stamp` of the address and password for which it was sent.",
    expires="CONFIRMATION_LIFETIME or RESET_LIFETIME",
)
