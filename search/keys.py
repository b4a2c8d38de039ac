from yolonews.core.store.keyspace import Key

search_changes = Key(
    "search.changes",
    "stream",
    "The newest `SEARCH_BACKLOG` changes that a search index must follow: `what`, `id`.",
    derived=True,
)
