from yolonews.core.store.keyspace import Key

tag_details = Key(
    "tags.details",
    "hash",
    "By listed tag, JSON: `description`, `category`, `staff_only`, `not_for_newcomers`, `retired`.",
)
tag_weights = Key("tags.weights", "hash", "By tag, its rank weight, unless that is 0.")
tag_synonyms = Key(
    "tags.synonyms", "hash", "By synonym or former name, the tag that it stands for."
)
followed_tags = Key("user:<id>:tags", "set", "The tags in the user's timeline.")
