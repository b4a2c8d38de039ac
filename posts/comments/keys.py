from yolonews.core.store.keyspace import Key

comment = Key(
    "comment:<id>",
    "hash",
    "`id`, `postId`, `parentId`, `depth`, `userId`, `author`, `text`, `mentions`, `score`, `baseScore`, "
    "`headStart` (among replies of equal score the highest comes first; from an import), "
    "`createdTime`, `editedTime`, `bot`, `official`, `reported`, `neverShown` (it has been held from the start); and as "
    "in a post, `state`, `heldFor`, `approved`, `deleted`, `removed`, `removalReason`, `removalEntry`, "
    "`removedBy`, `erased`, `federatedId`, `federatedUrl`, `federatedTime`, `activityId`, `bytes`, `shortId`. "
    "Empty fields are left out. "
    "An old one's `text` is packed: a zero byte, a dictionary's name, and Zstandard in Base64.",
)
replies = Key(
    "replies:<id>",
    "sorted set",
    "The direct replies to a post or comment, best first, then oldest first.",
    derived=True,
)
post_comments = Key(
    "post.comments:<id>", "sorted set", "The post's public comments, by time.", derived=True
)
user_comments = Key(
    "user:<id>:comments", "sorted set", "The user's public comments, by time.", derived=True
)
latest_comments = Key(
    "comments.latest",
    "sorted set",
    "Every comment that is public by itself, by time; its post may hide it.",
    derived=True,
)
saved_comments = Key(
    "user:<id>:saved_comments", "sorted set", "Comments that the user saved, by time."
)
saved_by_post = Key(
    "user:<id>:saved_by_post",
    "sorted set",
    "The same, by their post's id: one read gives those of a thread.",
    derived=True,
)
commented_recently = Key(
    "slow/<post>/<user>", "string", "While it lives, they wait.", expires="the thread's slow mode"
)
packing = Key(
    "comments.packing",
    "hash",
    "The `dictionary` in use, and the `last_id` that packing has reached.",
)
reading = Key(
    "readings/<node>/<user>",
    "string",
    "When the user last read the post's thread.",
    expires="READING_LIFETIME",
)
