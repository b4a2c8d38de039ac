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
    "With fewer than `TIMELINE_SIZE`, it is all of them.",
    expires="TIMELINE_LIFETIME",
    derived=True,
)
empty_timeline = Key(
    "timeline.empty:<user>",
    "string",
    "`1`: the timeline is built, and has no post.",
    expires="TIMELINE_LIFETIME",
    derived=True,
)
