from yolonews.core.store.keyspace import Key

pending_karma = Key(
    "users/<id>/diff_karma", "string", "Karma from votes, until the daily job adds it to the user."
)
users_with_pending_karma = Key(
    "karma.pending", "set", "Ids of the users who have a `diff_karma`.", derived=True
)
