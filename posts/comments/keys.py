from yolonews.core.store.keyspace import Key

comment = Key(
    "comment:<id>",
    "hash",
    "`id`, `postId`, `parentId`, `depth`, `userId`, `author`, `text`, `mentions`, `score`, `baseScore`, "
    "`headStart` (among replies of equal score the highest comes first; from an import), "
    "`createdTime`, `editedTime`, `bot`, `official`, `reported`, `neverShown` (it has been held from the start); and as "
    "in a post, `state`, `heldFor`, `approved`, `deleted`, `removed`, `removalReason`, `removalEntry`, "
    "`removedBy`, `removedThere`, `erased`, `federatedId`, `federatedUrl`, `federatedTime`, `activityId`, `bytes`, "
    "`sentTo`, `shortId`. "
    "Empty fields are left out. "
    "A sealed one has no hash. One that was opened again keeps as its `text` a zero byte and where that is.",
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
    "comments.at:<hour>",
    "sorted set",
    "That hour's comments that are public by themselves, by time; their post may hide them.",
    derived=True,
)
comment_hours = Key(
    "comments.hours", "sorted set", "The hours that have any, counted from 1970.", derived=True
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
sealed_comments = Key(
    "comments.sealed:<bucket>",
    "hash",
    "By id, for 128 ids, a sealed comment's line: post, parent, depth, user, author, score, time, part, "
    "and other fields as JSON.",
)
sealed_texts = Key(
    "post.sealed:<post>:<id>",
    "string",
    "One part of a thread's sealed texts: by id, as JSON, in Zstandard.",
)
loose_threads = Key(
    "threads.loose",
    "sorted set",
    "Posts with comments that may be sealed, by the last change to one.",
)
replaced_texts = Key(
    "threads.replaced",
    "set",
    "Post, part and id of each text that has yet to be taken out of its part.",
)
reading = Key(
    "readings/<node>/<user>",
    "string",
    "When the user last read the post's thread.",
    expires="READING_LIFETIME",
)
