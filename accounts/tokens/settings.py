from yolonews.core.clock import DAY, MINUTE
from yolonews.core.environment import option

TOKEN_LIFETIME = option("TOKEN_LIFETIME", 30 * DAY, "Seconds an unused token lasts.")
FRESH_SIGN_IN = option(
    "FRESH_SIGN_IN", 10 * MINUTE, "Seconds for which a provider's sign-in stands in for a password."
)
MAX_TOKENS = option("MAX_TOKENS", 100, "Tokens of one user; past it the least recently used ends.")
