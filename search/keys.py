from yolonews.core.store.keyspace import Key

search_changes = Key(
    "search.changes",
    "stream",
    "The newest `SEARCH_BACKLOG` changes that a search index must follow: `what`, `id`.",
    derived=True,
)
search_term = Key(
    "search:<term>", "sorted set", "Format 2's search index. Its migration frees it.", derived=True
)
indexed_terms = Key("post.terms:<id>", "string", "The same.", derived=True)
