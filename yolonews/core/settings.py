from .clock import DAY
from .environment import option

RATE_LIMITS = option("RATE_LIMITS", True, "`off` lifts every throttle but the submit interval.")
WRITE_RATE = option("WRITE_RATE", "120/minute", "Writes by one member, or one visitor's address.")
IDEMPOTENCY_LIFETIME = option(
    "IDEMPOTENCY_LIFETIME", DAY, "Seconds an idempotency key is remembered."
)
MAX_URL_LENGTH = option("MAX_URL_LENGTH", 2048, "Characters in a link.")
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
MAX_REASON_LENGTH = option(
    "MAX_REASON_LENGTH", 500, "Characters in the reason for a staff action or a report."
)
PUSH_BACKLOG = option(
    "PUSH_BACKLOG", 5000, "Pushed events, site-wide, that a browser can catch up on."
)
MAX_IMAGES = option("MAX_IMAGES", 100, "Images in one text.")
MAX_IMAGE_PIXELS = option(
    "MAX_IMAGE_PIXELS",
    64_000_000,
    "Pixels in an image. An uploaded JPEG can have four times as many.",
)
MAX_REDIRECTS = option("MAX_REDIRECTS", 3, "Redirects that a fetch follows.")
MAX_CSS_LENGTH = option(
    "MAX_CSS_LENGTH", 50_000, "Characters in the site's stylesheet, or a member's."
)
MAX_UPLOAD_SIZE = option("MAX_UPLOAD_SIZE", 12 * 1024**2, "Bytes in a file that is uploaded.")
LANGUAGE = (
    option(
        "LANGUAGE",
        "en",
        "For readers who ask for none that the site offers, and of posts that state none.",
    )
    .lower()
    .replace("_", "-")
)
SHARED_CACHE_LIFETIME = option(
    "SHARED_CACHE_LIFETIME",
    3,
    "Seconds for which a proxy or CDN may keep a visitor's page, even one that has changed. 0 forbids it.",
)
