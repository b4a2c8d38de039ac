from yolonews.core.store.keyspace import Key

export_wanted = Key(
    "user:<id>:export",
    "string",
    "While it lives, a worker is writing their export.",
    expires="ten minutes",
)
