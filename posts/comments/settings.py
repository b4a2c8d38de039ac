from yolonews.core.clock import DAY
from yolonews.core.environment import option

MAX_COMMENT_LENGTH = option("MAX_COMMENT_LENGTH", 20_000, "Characters in a comment.")
MAX_REPLY_DEPTH = option("MAX_REPLY_DEPTH", 200, "Levels of replies under a comment.")
THREAD_PAGE_SIZE = option("THREAD_PAGE_SIZE", 500, "Comments on one page of a thread.")
PACK_COMMENTS_AFTER = option(
    "PACK_COMMENTS_AFTER",
    90 * DAY,
    "Seconds for which a thread must have been quiet before it is compressed.",
)
READING_LIFETIME = option(
    "READING_LIFETIME", 90 * DAY, "Seconds a visit to a thread is remembered."
)
