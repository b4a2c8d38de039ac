from yolonews.core.store.keyspace import Key

actor = Key(
    "actor:<kind>:<id>",
    "hash",
    "Of a `user`, a `section` (0 for posts without one) or the `site`: its `public_key` and `private_key`, made when first "
    "needed, and its ActivityPub `id` if it was imported. Of a remote user, their `id` and `inbox`.",
)
closed_actor = Key(
    "actor.closed:<id>",
    "hash",
    "The same for a closed account, to sign its deletions.",
    expires="two weeks",
)
remote_followers = Key(
    "actor.followers:<kind>:<id>", "hash", "By a remote follower's id, their inbox."
)
follower_inboxes = Key(
    "actor.inboxes:<kind>:<id>",
    "hash",
    "By inbox, how many of those followers have it.",
    derived=True,
)
