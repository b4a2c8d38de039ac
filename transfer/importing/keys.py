from yolonews.core.store.keyspace import Key

imported_items = Key(
    "import.items:<source>",
    "hash",
    "By what a record is known by in its source: its id here, and then, with `|` between them, "
    "what the last import saw of it (digests of its fields, a number, a set).",
)
imported_authors = Key(
    "import.authors:<source>",
    "hash",
    "By a member's id in the source, or an author's name in lower case (once erased, `#` and its SHA-1), their user id.",
)
