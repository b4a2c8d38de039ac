from yolonews.core.store.keyspace import Key

imported_items = Key(
    "import.items:<source>", "hash", "By what an item is known by in its source, its id here."
)
imported_authors = Key(
    "import.authors:<source>",
    "hash",
    "By an author's name in the source, in lower case, their user id.",
)
