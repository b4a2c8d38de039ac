from yolonews.core.clock import DAY
from yolonews.core.environment import option

DOWNVOTE_KARMA = option("DOWNVOTE_KARMA", 30, "Karma needed to vote down; staff always may.")
COMMENT_KARMA_RANGE = option(
    "COMMENT_KARMA_RANGE",
    10,
    "Votes move karma only while a comment's score is within this, either way.",
)
VOTE_WINDOW = option(
    "VOTE_WINDOW", 90 * DAY, "Seconds a post's vote can be changed, and a comment takes votes."
)
