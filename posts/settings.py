from yolonews.core.clock import DAY, HOUR, MINUTE
from yolonews.core.environment import option

SUBMIT_INTERVAL = option(
    "SUBMIT_INTERVAL",
    15 * MINUTE,
    "Seconds between one member's posts, staff aside; `0` turns it off.",
)
DUPLICATE_WINDOW = option(
    "DUPLICATE_WINDOW", 48 * HOUR, "Seconds during which the same link leads to the first post."
)
REMOVED_LINK_WINDOW = option(
    "REMOVED_LINK_WINDOW", 30 * DAY, "Seconds during which a link that staff removed is refused."
)
EDIT_WINDOW = option("EDIT_WINDOW", 2 * HOUR, "Seconds an author can edit a post or comment.")
RANK_EXPONENT = option(
    "RANK_EXPONENT", 1.8, "How fast posts sink: rank = score / (hours + 2) ^ this."
)
RANK_INTERVAL = option("RANK_INTERVAL", 30, "Seconds between re-rankings.")
TOP_SIZE = option("TOP_SIZE", 1000, "How many of the newest posts are ranked.")
MAX_SCHEDULED = option("MAX_SCHEDULED", 1000, "Posts on the whole site that wait for their time.")
MAX_TITLE_LENGTH = option("MAX_TITLE_LENGTH", 200, "Characters in a title.")
MAX_TEXT_LENGTH = option("MAX_TEXT_LENGTH", 200_000, "Characters in a post's text.")
MAX_TAGS = option("MAX_TAGS", 12, "Tags on a post.")
MAX_TAG_LENGTH = option("MAX_TAG_LENGTH", 32, "Characters in a tag.")
