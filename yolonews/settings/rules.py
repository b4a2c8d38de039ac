"""Every number in the site's rules. Lua scripts read them as `settings.NAME`."""

from .environment import option

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR

RATE_LIMITS = option("RATE_LIMITS", True, "`off` lifts every throttle but the submit interval.")
WRITE_RATE = option("WRITE_RATE", "120/minute", "Writes by one member, or one visitor's address.")
SIGN_UP_RATE = option("SIGN_UP_RATE", "10/hour", "Sign-ups from one address.")
SIGN_IN_RATE = option(
    "SIGN_IN_RATE", "10/10 minutes", "Wrong passwords for one name from one address."
)
SIGN_IN_ADDRESS_RATE = option("SIGN_IN_ADDRESS_RATE", "50/10 minutes", "Sign-ins from one address.")
SIGN_IN_NAME_RATE = option(
    "SIGN_IN_NAME_RATE", "100/hour", "Wrong passwords for one name from anywhere."
)

TOKEN_LIFETIME = option("TOKEN_LIFETIME", 30 * DAY, "Seconds an unused token lasts.")
FRESH_SIGN_IN = option(
    "FRESH_SIGN_IN", 10 * MINUTE, "Seconds for which a provider's sign-in stands in for a password."
)
MAX_TOKENS = option("MAX_TOKENS", 100, "Tokens of one user; past it the least recently used ends.")
SETUP_LINK_LIFETIME = option(
    "SETUP_LINK_LIFETIME", DAY, "Seconds the link to create the first admin lasts."
)
IDEMPOTENCY_LIFETIME = option(
    "IDEMPOTENCY_LIFETIME", DAY, "Seconds an idempotency key is remembered."
)
MIN_USERNAME_LENGTH = option("MIN_USERNAME_LENGTH", 2, "Characters in a username, at least.")
MAX_USERNAME_LENGTH = option("MAX_USERNAME_LENGTH", 32, "Characters in a username.")
MIN_PASSWORD_LENGTH = option("MIN_PASSWORD_LENGTH", 8, "Characters in a password, at least.")
MAX_PASSWORD_LENGTH = option("MAX_PASSWORD_LENGTH", 1024, "Characters in a password.")
MAX_ABOUT_LENGTH = option("MAX_ABOUT_LENGTH", 5000, "Characters in a profile's about text.")

STARTING_KARMA = option("STARTING_KARMA", 1, "Karma of a new account.")
VISIT_KARMA = option("VISIT_KARMA", 1, "Karma for each later day (UTC) with a visit.")
DOWNVOTE_KARMA = option("DOWNVOTE_KARMA", 30, "Karma needed to vote down; staff always may.")
COMMENT_KARMA_RANGE = option(
    "COMMENT_KARMA_RANGE",
    10,
    "Votes move karma only while a comment's score is within this, either way.",
)
VOTE_WINDOW = option(
    "VOTE_WINDOW", 90 * DAY, "Seconds a post's vote can be changed, and a comment takes votes."
)

SUBMIT_INTERVAL = option(
    "SUBMIT_INTERVAL", 15 * MINUTE, "Seconds between one user's posts; `0` turns it off."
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
MAX_TITLE_LENGTH = option("MAX_TITLE_LENGTH", 200, "Characters in a title.")
MAX_URL_LENGTH = option("MAX_URL_LENGTH", 2048, "Characters in a link.")
MAX_TEXT_LENGTH = option("MAX_TEXT_LENGTH", 200_000, "Characters in a post's text.")
MAX_TAGS = option("MAX_TAGS", 12, "Tags on a post.")
MAX_TAG_LENGTH = option("MAX_TAG_LENGTH", 32, "Characters in a tag.")
MAX_COMMENT_LENGTH = option("MAX_COMMENT_LENGTH", 20_000, "Characters in a comment.")
MAX_REPLY_DEPTH = option("MAX_REPLY_DEPTH", 200, "Levels of replies under a comment.")
MAX_MENTIONS = option("MAX_MENTIONS", 50, "Names in one text that are linked and notified.")
MAX_BODY_SIZE = option("MAX_BODY_SIZE", 2 * 1024 * 1024, "Bytes in a request's body.")
RENDER_BUDGET = option(
    "RENDER_BUDGET", 0.7, "Seconds of processor time one text's Markdown may take."
)
MAX_PAGE_SIZE = option(
    "MAX_PAGE_SIZE",
    1_000_000,
    "Characters of members' text and HTML at which a page or feed is cut.",
)
PAGE_RENDER_BUDGET = option(
    "PAGE_RENDER_BUDGET", 2.0, "Seconds of formatting those texts at which it is cut."
)
THREAD_PAGE_SIZE = option("THREAD_PAGE_SIZE", 500, "Comments on one page of a thread.")

MAX_FOLLOWING = option("MAX_FOLLOWING", 5000, "People one user can follow.")
TIMELINE_SIZE = option("TIMELINE_SIZE", 100, "Posts in a reader's cached timeline.")
TIMELINE_LIFETIME = option("TIMELINE_LIFETIME", 7 * DAY, "Seconds an unread timeline stays cached.")
READING_LIFETIME = option(
    "READING_LIFETIME", 90 * DAY, "Seconds a visit to a thread is remembered."
)
DASHBOARD_LIFETIME = option(
    "DASHBOARD_LIFETIME", 7 * DAY, "Seconds a dashboard lasts after its latest answer."
)
MAX_DASHBOARD = option(
    "MAX_DASHBOARD", 1000, "Threads on one dashboard; past it the oldest leaves."
)
MAX_MUTES = option("MAX_MUTES", 500, "Things one user can mute.")
MAX_REASON_LENGTH = option(
    "MAX_REASON_LENGTH", 500, "Characters in the reason for a staff action or a report."
)

BOARD_SIZE = option("BOARD_SIZE", 100, "Messages that a board keeps.")
MAX_MESSAGE_LENGTH = option("MAX_MESSAGE_LENGTH", 500, "Characters in a board message.")
MAX_EVENT_BOARDS = option("MAX_EVENT_BOARDS", 200, "Event boards, open or closed.")
PUSH_BACKLOG = option(
    "PUSH_BACKLOG", 5000, "Pushed events, site-wide, that a browser can catch up on."
)
STREAM_LIFETIME = option("STREAM_LIFETIME", HOUR, "Seconds a stream's address lasts.")
MAX_STREAMS = option("MAX_STREAMS", 10_000, "Open streams on one live process.")
MAX_STREAM_LAG = option(
    "MAX_STREAM_LAG", 256, "Unsent events after which a slow reader is dropped."
)
STREAM_HEARTBEAT = option(
    "STREAM_HEARTBEAT",
    20.0,
    "Seconds between heartbeats, and between checks of each reader's right.",
)
MIN_POLL_ANSWERS = option("MIN_POLL_ANSWERS", 2, "Answers of a poll, at least.")
MAX_POLL_ANSWERS = option("MAX_POLL_ANSWERS", 20, "Answers of a poll.")
POLL_ADDRESS_INTERVAL = option(
    "POLL_ADDRESS_INTERVAL", DAY, "Seconds before a visitor's address may answer again."
)

DRAFT_KARMA = option("DRAFT_KARMA", 5, "Karma needed to edit a draft without an invitation.")
PUBLICATION_KARMA = option("PUBLICATION_KARMA", 50, "Karma for the author of a published article.")
ACCEPT_DIVISOR = option(
    "ACCEPT_DIVISOR", 7, "Moderators may accept when for minus against exceeds staff over this."
)
REFUSE_DIVISOR = option(
    "REFUSE_DIVISOR", 6, "Moderators may refuse when against minus for exceeds staff over this."
)
REVIEW_COUNT_LIFETIME = option(
    "REVIEW_COUNT_LIFETIME", 31 * DAY, "Seconds a day's count of review votes is kept."
)
LINK_LOCK = option("LINK_LOCK", 300, "Seconds a lock on a link lasts.")
PARAGRAPH_LOCK = option("PARAGRAPH_LOCK", 1200, "Seconds a lock on a paragraph lasts.")
REORGANIZE_LOCK = option("REORGANIZE_LOCK", 1800, "Seconds a lock on a whole article lasts.")
CLAIM_LIFETIME = option(
    "CLAIM_LIFETIME", 30 * DAY, "Seconds for which a lapsed lock still guards against overwriting."
)
MAX_ARTICLE_LINKS = option("MAX_ARTICLE_LINKS", 100, "Links of an article.")
MAX_INVITED = option("MAX_INVITED", 100, "People invited to one draft.")
CONTENTS_LENGTH = option(
    "CONTENTS_LENGTH",
    1500,
    "Characters from which an article with headings gets a table of contents.",
)

MAX_SANCTION_DAYS = option(
    "MAX_SANCTION_DAYS", 3650, "Days of a block, plonk or ban that has an end."
)
MAX_NOTE_LENGTH = option("MAX_NOTE_LENGTH", 5000, "Characters in staff's note about a user.")
REPORT_RATE = option("REPORT_RATE", "30/hour", "Reports by one member.")
INVITATION_RATE = option("INVITATION_RATE", "10/day", "Invitations by one member.")
INVITATION_LIFETIME = option("INVITATION_LIFETIME", 14 * DAY, "Seconds an invitation lasts.")
MAX_BANNERS = option("MAX_BANNERS", 20, "Banners that rotate on the home page.")
MAX_BANNER_LENGTH = option("MAX_BANNER_LENGTH", 1000, "Characters in a banner.")
MAX_LOGO_SIZE = option("MAX_LOGO_SIZE", 256 * 1024, "Bytes in the logo.")
STATS_INTERVAL = option("STATS_INTERVAL", 5 * MINUTE, "Seconds between roll-ups of the statistics.")

MAX_IMAGES = option("MAX_IMAGES", 100, "Images in one text.")
MAX_IMAGE_SIZE = option("MAX_IMAGE_SIZE", 5 * 1024 * 1024, "Bytes in a fetched image.")
MAX_IMAGE_PIXELS = option("MAX_IMAGE_PIXELS", 40_000_000, "Pixels in an image.")
IMAGE_CACHE_SIZE = option(
    "IMAGE_CACHE_SIZE", 1024**3, "Bytes of cached images; past it the least recently seen go."
)
IMAGE_FRESHNESS = option("IMAGE_FRESHNESS", HOUR, "Seconds before a cached image is revalidated.")
IMAGE_RETRY_AFTER = option("IMAGE_RETRY_AFTER", HOUR, "Seconds a failed fetch is remembered.")
IMAGE_TIMEOUT = option("IMAGE_TIMEOUT", 10.0, "Seconds an image's fetch may take.")
TITLE_TIMEOUT = option("TITLE_TIMEOUT", 4.0, "Seconds the fetch of a page's title may take.")
TITLE_RATE = option("TITLE_RATE", "20/minute", "Titles fetched for one member.")
MAX_REDIRECTS = option("MAX_REDIRECTS", 3, "Redirects that a fetch follows.")
MAX_CSS_LENGTH = option(
    "MAX_CSS_LENGTH", 50_000, "Characters in the site's stylesheet, or a member's."
)

TWO_FACTOR_RATE = option("TWO_FACTOR_RATE", "10/hour", "Wrong two-factor codes for one account.")
RESET_RATE = option("RESET_RATE", "10/hour", "Requests for a password reset from one address.")
MAIL_RATE = option("MAIL_RATE", "12/hour", "Links mailed to one address, or for one account.")
EXPORT_RATE = option("EXPORT_RATE", "5/hour", "Exports by one member.")
CONFIRMATION_LIFETIME = option(
    "CONFIRMATION_LIFETIME", 3 * DAY, "Seconds the link that confirms an address lasts."
)
RESET_LIFETIME = option("RESET_LIFETIME", HOUR, "Seconds the link that resets a password lasts.")

SEARCH_LANGUAGE = option(
    "SEARCH_LANGUAGE",
    "english",
    "The Snowball stemmer for search. Run `reindex` after changing it.",
)
MAX_QUERY_LENGTH = option("MAX_QUERY_LENGTH", 400, "Characters in a search.")
SEARCH_RESULTS = option(
    "SEARCH_RESULTS", 500, "A search ranks about this many of the newest matches."
)
SEARCH_DEPTH = option(
    "SEARCH_DEPTH",
    20_000,
    "A search looks at this many of the newest posts that have its rarest word.",
)
