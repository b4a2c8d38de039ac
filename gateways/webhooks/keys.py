from yolonews.core.store.keyspace import Key

webhooks = Key("webhooks", "hash", "JSON by id: `url`, `events`, `format`, `tags`, `secret`.")
last_webhook_id = Key("webhooks.last_id", "string", "The last webhook's id.")
deliveries = Key(
    "webhook:<id>:deliveries",
    "list",
    "JSON, the newest 50 attempts: `event`, `time`, `status`, `error`.",
)
paused_webhooks = Key(
    "webhooks.paused",
    "hash",
    "By id, the time before which nothing is sent; `inf` for one that answered 410.",
)
