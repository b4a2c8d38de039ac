from yolonews.core.clock import DAY
from yolonews.core.environment import option

FEDERATION_MEMORY = option(
    "FEDERATION_MEMORY",
    400,
    "Megabytes that all other servers' words, votes and accounts may take; one host gets a quarter.",
)
MIRROR_LIFETIME = option(
    "MIRROR_LIFETIME",
    90 * DAY,
    "Seconds that a quiet mirrored thread is kept, unless a member took part in it.",
)
KEY_FETCH_RATE = option(
    "KEY_FETCH_RATE",
    "600/minute",
    "Keys of remote accounts that one address can have the site fetch.",
)
