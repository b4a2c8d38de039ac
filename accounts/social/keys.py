from yolonews.core.store.keyspace import Key

identity = Key(
    "identity:<digest>",
    "string",
    "User id, under the digest of an issuer and its subject.",
    derived=True,
)
user_identities = Key(
    "user:<id>:identities", "hash", "By provider, JSON: `digest`, and the `name` there."
)
