from yolonews.core.store.keyspace import Key

uploads = Key(
    "user:<id>:uploads",
    "hash",
    "By the name of a picture's file, JSON: `size`, `width`, `height`, `time`. "
    "An imported attachment has a `filename` in place of its measures.",
)
