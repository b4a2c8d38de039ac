from yolonews.core.store.keyspace import Key

push_subscriptions = Key(
    "user:<id>:push",
    "hash",
    "JSON by id: a device's `endpoint` and `keys`, its `name`, and the digest of its `token`.",
)
vapid_key = Key("site.vapid", "string", "The private key that signs pushes, in Base64.")
