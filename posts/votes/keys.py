from yolonews.core.store.keyspace import Key

ledger = Key(
    "user:<id>:votes",
    "hash",
    "By post or comment id: the vote, the karma that it credited and its day's number, as `1 1 20800`; "
    "then `uncounted`, if it was cast on probation, or `earned`, if it helped to end the author's.",
)
post_upvotes = Key("post.upvotes:<id>", "sorted set", "User ids by time of vote.")
post_downvotes = Key("post.downvotes:<id>", "sorted set", "User ids by time of vote.")
open_vote = Key(
    "nodes/<node>/votes/<user>",
    "string",
    "`1` or `-1`. While it lives, the vote can change.",
    expires="VOTE_WINDOW",
)
upvoted = Key("user:<id>:upvoted", "sorted set", "Post ids by time of vote.", derived=True)
downvoted = Key("user:<id>:downvoted", "sorted set", "Post ids by time of vote.", derived=True)
comment_votes_for = Key(
    "comments/<id>/votes/for", "set", "User ids.", expires="VOTE_WINDOW", derived=True
)
comment_votes_against = Key(
    "comments/<id>/votes/against", "set", "User ids.", expires="VOTE_WINDOW", derived=True
)
voted_comments = Key(
    "user:<id>:voted_comments",
    "sorted set",
    "Comment ids by their post's id: one read gives a thread's votes.",
    derived=True,
)
