from yolonews.core.store.keyspace import Key

search_term = Key(
    "search:<term>",
    "sorted set",
    "Listed posts that have the term, by the second of publication, plus 0.5 if it is in the title, tags or domain.",
    derived=True,
)
indexed_terms = Key(
    "post.terms:<id>", "string", "The terms under which the post is indexed.", derived=True
)
