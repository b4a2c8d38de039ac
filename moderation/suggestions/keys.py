from yolonews.core.store.keyspace import Key

suggestions = Key(
    "post:<id>:suggestions", "hash", "By `<user id> <title or tags>`, the value that they suggest."
)
open_suggestions = Key(
    "suggestions.open", "sorted set", "Ids of the posts that have some, by the first.", derived=True
)
