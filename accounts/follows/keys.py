from yolonews.core.store.keyspace import Key

following = Key("user:<id>:following", "sorted set", "Ids of the people the user follows, by time.")
followers = Key(
    "user:<id>:followers", "sorted set", "Ids of the user's followers, by time.", derived=True
)
# `posts` fills these, but they are declared here because a follow deletes them in the same step.
timeline = Key(
    "timeline:<user>",
    "sorted set",
    "The newest posts of the home timeline, by time in ten-thousandths of a second. "
    "With fewer than the size that it was built for, it is all of them.",
    expires="TIMELINE_LIFETIME",
    derived=True,
)
timeline_size = Key(
    "timeline.size:<user>",
    "string",
    "The `TIMELINE_SIZE` that the timeline was built for, or `0` if it is built and has no post.",
    expires="TIMELINE_LIFETIME",
    derived=True,
)
