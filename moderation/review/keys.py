from yolonews.core.store.keyspace import Key

reviewers = Key(
    "news/<id>/reviewers",
    "set",
    "Logins of all who ever voted on it, so that each is counted once.",
)
review_count = Key("users/<login>/nb_votes", "string", "Articles that this moderator has voted on.")
daily_review_count = Key(
    "users/<login>/nb_votes/<day of year>",
    "string",
    "The same, for one day.",
    expires="REVIEW_COUNT_LIFETIME",
)
