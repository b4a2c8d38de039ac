from yolonews.core.store.keyspace import Key

actor = Key(
    "actor:<kind>:<id>",
    "hash",
    "Of a `user` or a `section`: its ActivityPub `id`, `public_key`, and `private_key` or, if remote, `inbox`.",
)
remote_followers = Key(
    "actor.followers:<kind>:<id>", "hash", "By a remote follower's id, their inbox."
)
federated_ids = Key(
    "federated:<bucket>",
    "hash",
    "By the rest of the SHA-1 of an ActivityPub id, what has it here: `post 7`, `comment 9`, `user 2` or `section 1`.",
)
