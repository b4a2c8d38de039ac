from yolonews.core.store.keyspace import Key

mail_drafts = Key(
    "user:<id>:mail_drafts",
    "hash",
    "Replies by mail that wait for their author, as JSON by id: what it `answers`, `text`, the whole `mail`, `time`.",
    expires="30 days from the last one",
)
