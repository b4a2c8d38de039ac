from yolonews.core.store.keyspace import Key

invitation = Key(
    "invitation:<digest>",
    "string",
    "Id of the member who issued it.",
    expires="INVITATION_LIFETIME, or as staff choose",
)
open_invitations = Key(
    "user:<id>:invitations",
    "hash",
    "By digest, JSON: its `uses`, how many are `left`, when it `ends`, and a `label`.",
)
invitees = Key(
    "user:<id>:invitees",
    "sorted set",
    "Ids of those whom the user brought in, by time.",
    derived=True,
)
