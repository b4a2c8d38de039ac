from yolonews.core.store.keyspace import Key

invitation = Key(
    "invitation:<digest>",
    "string",
    "Id of the member who issued it.",
    expires="INVITATION_LIFETIME",
)
invitees = Key(
    "user:<id>:invitees",
    "sorted set",
    "Ids of those whom the user brought in, by time.",
    derived=True,
)
